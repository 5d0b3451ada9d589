"""Kernel density estimates on a regular grid over the projection."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from gsvis.arrays import Floats
from gsvis.session.projection import Bounds


@dataclass(frozen=True)
class Grid:
    """Square cells; arrays on the grid have the shape (rows, columns), bottom row first."""

    left: float
    bottom: float
    cell: float
    columns: int
    rows: int

    @classmethod
    def over(cls, bounds: Bounds, cells: int, margin: float) -> "Grid":
        """About `cells` cells, reaching beyond the bounds by `margin` times their longer side."""
        left, bottom, right, top = bounds
        pad = 2 * margin * max(right - left, top - bottom)
        width, height = right - left + pad, top - bottom + pad
        cell = (width * height / cells) ** 0.5
        columns, rows = int(width / cell) + 1, int(height / cell) + 1
        corner = (left + right - columns * cell) / 2, (bottom + top - rows * cell) / 2
        return cls(*corner, cell, columns, rows)

    def centres(self) -> Floats:
        x, y = np.meshgrid(np.arange(self.columns) + 0.5, np.arange(self.rows) + 0.5)
        return np.column_stack([x.ravel(), y.ravel()]) * self.cell + (self.left, self.bottom)


class KernelSum:
    """Σ_i w_i exp(−‖x − x_i‖² / 2σ²) at each cell x, which is He's Eq. 10, for many weights w.

    It uses linear binning onto the four nearest cells, then a Gaussian filter along each axis.
    """

    def __init__(self, grid: Grid, xy: Floats, sigma: float) -> None:
        self._shape = (grid.rows, grid.columns)
        position = (xy - (grid.left, grid.bottom)) / grid.cell - 0.5
        points = np.flatnonzero(
            ((position >= 0) & (position < np.flip(self._shape) - 1)).all(axis=1)
        )
        corner, fraction = np.divmod(position[points], 1)
        steps = np.array([[0, 0], [1, 0], [0, 1], [1, 1]])[:, None]
        weights = np.where(steps, fraction, 1 - fraction).prod(axis=2)
        cells = ((corner + steps) @ (1, grid.columns)).astype(int)
        self._binning = sparse.csr_array(
            (weights.ravel(), (cells.ravel(), np.tile(points, 4))),
            shape=(grid.rows * grid.columns, len(xy)),
        )
        variance = max((sigma / grid.cell) ** 2 - 1 / 6, 0.15)  # binning adds a variance of 1/6
        self._blur_y, self._blur_x = (
            np.exp(-(np.subtract.outer(np.arange(size), np.arange(size)) ** 2) / (2 * variance))
            for size in self._shape
        )

    def __call__(self, weights: Floats) -> Floats:
        """From weights of shape (points, classes) to sums of shape (classes, rows, columns)."""
        binned = np.stack([self._binning @ column for column in weights.T])
        return self._blur_y @ binned.reshape(-1, *self._shape) @ self._blur_x
