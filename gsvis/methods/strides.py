"""Many steps of f ← Sf at once, for a symmetric S.

`Steps` takes them one by one. `Leap` gets the same values from far fewer products: by the Lanczos
method, t steps from f lie within rounding of a space of at most √(70 t) dimensions.
"""

from collections.abc import Iterator

import numpy as np
from scipy.linalg import eigh_tridiagonal

from gsvis.arrays import Bools, Floats, Matrix

_STEPS_PER_SQUARED_DIMENSION = 1 / 70
_ROUNDING = 1e-15
_TRUSTED = 1e-10
_FADED = 1e-20


def longest_leap(dimensions: int) -> int:
    return int(dimensions**2 * _STEPS_PER_SQUARED_DIMENSION)


class Steps:
    """The next `length` values of one class's f."""

    doubt: Floats | float = 0.0
    """For each point, the value below which f is lost in the error."""

    def __init__(self, values: Floats) -> None:
        self._values = values

    @classmethod
    def of_all_classes(cls, S: Matrix, f: Floats, length: int) -> list["Steps"]:
        values = np.empty((length + 1, *f.shape))
        values[0] = f
        for t in range(length):
            values[t + 1] = S @ values[t]
        return [cls(values[:, :, c]) for c in range(f.shape[1])]

    def at(self, step: int) -> Floats:
        return self._values[step]

    def watch(self, rows: Bools) -> Iterator[tuple[Floats, Floats]]:
        """For runs of steps from 1 on: P = f² / Σf² at `rows`, and f's relative change."""
        f = self._values[1:]
        totals = np.einsum("ti,ti->t", f, f)
        change = np.full(len(f), np.inf)  # measuring it at every step would cost more than the step
        change[-1] = np.linalg.norm(f[-1] - self._values[-2]) / np.sqrt(totals[-1])
        yield f[:, rows] ** 2 / totals[:, None], change


class Leap:
    """Stands in for `Steps`. After t steps, f is a sum of modes, each scaled by its rate^t."""

    def __init__(self, S: Matrix, f: Floats, length: int) -> None:
        self._length, self._size = length, np.linalg.norm(f)
        limit = int((length / _STEPS_PER_SQUARED_DIMENSION) ** 0.5) + 1
        basis, diagonal, beside = np.empty((limit + 1, len(f))), np.empty(limit), np.empty(limit)
        basis[0], next_look = f / self._size, 48
        for j in range(limit):
            new = S @ basis[j]
            if j:
                new -= beside[j - 1] * basis[j - 1]
            diagonal[j] = new @ basis[j]
            new -= diagonal[j] * basis[j]
            beside[j] = np.sqrt(new @ new)
            exhausted = beside[j] < _ROUNDING
            if exhausted or j + 1 in (next_look, limit):
                self._rates, self._modes = eigh_tridiagonal(diagonal[: j + 1], beside[:j])
                if exhausted or self._spill() < _ROUNDING:
                    break
                next_look = next_look * 3 // 2
            np.divide(new, beside[j], out=basis[j + 1])
        self._basis = basis = basis[: len(self._rates)]
        self.doubt = _TRUSTED * self._size * np.maximum(basis.max(axis=0), -basis.min(axis=0))

    def _spill(self) -> float:
        """How much of f gets to the newest dimension, and so would go on beyond it."""
        steps = np.geomspace(1, self._length, 12).round()
        return float(
            np.abs(self._rates ** steps[:, None] @ (self._modes[0] * self._modes[-1])).max()
        )

    def at(self, step: int) -> Floats:
        """A value too small to tell from the error of the sum is 0."""
        f = self._modes @ (self._size * self._modes[0] * self._rates**step) @ self._basis
        return np.where(f < self.doubt, 0, f)

    def watch(self, rows: Bools) -> Iterator[tuple[Floats, Floats]]:
        seen, first = self._modes.T @ self._basis[:, rows], 1
        while first <= self._length:
            steps = np.arange(first, min(2 * first + 8, first + 2048, self._length + 1))
            alive = np.abs(self._modes[0] * self._rates**first) > _FADED
            amounts = self._modes[0, alive] * self._rates[alive] ** steps[:, None]
            energy = amounts**2
            totals = energy.sum(axis=1)
            change = np.sqrt(energy @ (1 - self._rates[alive]) ** 2 / totals)
            yield (amounts @ seen[alive]) ** 2 / totals[:, None], change
            first += len(steps)
