"""The limit of F ← aSF + B, found without iterating it."""

import warnings
from collections.abc import Callable
from functools import cached_property, partial

import numpy as np
from scipy import linalg, sparse
from scipy.sparse import linalg as sparse_linalg
from sklearn.exceptions import ConvergenceWarning

from gsvis.arrays import Floats, Matrix

ALMOST_ONE = 1 - 1e-13
"""Stands in for a = 1, so that a group of points tied on by a hair cannot make I − aS singular."""

_TOLERANCE = 1e-11
_TRUSTED = 1e-7
_MAX_ITERATIONS = 5000


class Solver:
    """Solves (I − aS)F = B, for a non-negative S of spectral radius at most 1."""

    def __init__(self, S: Matrix, a: float, symmetric: bool, dimensions: int) -> None:
        self._S, self._a, self._symmetric = S, a, symmetric
        n = S.shape[0]
        # Factors stay sparse where the points lie in a plane.
        self._direct = not sparse.issparse(S) or n <= (30_000 if dimensions <= 2 else 2000)

    @property
    def nbytes(self) -> int:
        """An upper estimate, with the factors."""
        return (120 if self._direct else 12) * self._S.nnz if self._sparse else 2 * self._S.nbytes

    @property
    def _sparse(self) -> bool:
        return bool(sparse.issparse(self._S))

    def solve(self, B: Floats) -> Floats:
        """For B ≥ 0, a row is either accurate in proportion to its own size, or 0."""
        if self._direct:
            return self._factors(B)
        F = np.column_stack([self._iterate(column) for column in B.T])
        if (B >= 0).all():
            F[F.max(axis=1) < _TRUSTED * F.max()] = 0
            np.maximum(F, 0, out=F)
        return F

    @cached_property
    def _system(self) -> Matrix:
        n = self._S.shape[0]
        return (
            sparse.eye_array(n, format="csr") if self._sparse else np.eye(n)
        ) - self._a * self._S

    @cached_property
    def _factors(self) -> Callable[[Floats], Floats]:
        if not self._sparse:
            return partial(linalg.lu_solve, linalg.lu_factor(self._system))
        # Pivots on the diagonal avoid all cancellation, so even the tiniest scores are exact.
        return sparse_linalg.splu(
            self._system.tocsc(), "MMD_AT_PLUS_A", 0.0, options={"SymmetricMode": True}
        ).solve

    def _iterate(self, b: Floats) -> Floats:
        method = sparse_linalg.cg if self._symmetric else sparse_linalg.lgmres
        x, failed = method(self._system, b, rtol=_TOLERANCE, maxiter=_MAX_ITERATIONS)
        if failed:
            warnings.warn("The solver did not converge.", ConvergenceWarning, stacklevel=2)
        return x
