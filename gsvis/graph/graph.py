"""A weighted graph, ready to carry labels."""

from dataclasses import dataclass, fields

import numpy as np
from scipy import sparse

from gsvis.arrays import Floats, Matrix, read_only, size_in_bytes


@dataclass(frozen=True, eq=False)
class Graph:
    """`S[i, j]` is how much point i listens to point j. The other fields say how S came about."""

    S: Matrix
    degrees: Floats | None = None
    """D, where S = D^-1/2 W D^-1/2 for a symmetric W. None where S is not symmetric."""
    distance_weights: Matrix | None = None
    """E, on the edges of S."""
    density_factors: Matrix | None = None
    """G, on the edges of S."""
    density: Floats | None = None
    """ρ, for each point."""

    def __post_init__(self) -> None:
        for part in self._parts():
            read_only(part)

    @property
    def symmetric(self) -> bool:
        return self.degrees is not None

    @property
    def root_degrees(self) -> Floats:
        """D^1/2 of a symmetric graph, as a column."""
        assert self.degrees is not None
        return np.sqrt(self.degrees)[:, None]

    def random_walk(self) -> Matrix:
        """D⁻¹W of a symmetric graph."""
        root = self.root_degrees[:, 0]
        return sparse.diags_array(1 / root, format="csr") @ self.S @ sparse.diags_array(root)

    @property
    def nbytes(self) -> int:
        return sum(size_in_bytes(part) for part in self._parts())

    def _parts(self) -> list[Matrix]:
        return [part for f in fields(self) if (part := getattr(self, f.name)) is not None]
