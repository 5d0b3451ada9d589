"""The iteration F ← AF + B, step by step."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import Any

import numpy as np

from gsvis.arrays import Floats, Matrix
from gsvis.jobs.cancellation import raise_if_cancelled
from gsvis.jobs.parallel import CORES, blocks
from gsvis.linalg.product import product, sorted_by_length

_PRODUCTS_BETWEEN_CHECKS = 50_000_000
"""Multiplications between two checks for cancellation: about 50 ms."""
_MIN_THREADED_ENTRIES = 500_000
_PRODUCTS_PER_BATCH = 5_000_000
"""Multiplications in a batch of Chebyshev terms. The stop is tested once a batch."""
_MIN_BATCH_TERMS = 16
_MAX_BATCH_TERMS, _MAX_BATCH_VALUES = 128, 2**21


class Iteration:
    """F ← AF + B, or the power iteration F ← AF if there is no B.

    With A, B and F non-negative nothing is subtracted, so even a tiny value has full precision.
    """

    def __init__(self, A: Matrix, B: Floats | None = None) -> None:
        self.A = A
        self.B = np.empty((0, 0)) if B is None else np.array(B, dtype=np.float64, order="C")

    def advance(self, F: Floats, steps: int) -> Floats:
        """F after this many steps."""
        for block in blocks(steps, _PRODUCTS_BETWEEN_CHECKS // (self.A.size * F.shape[1])):
            iterates, length = np.array([F, F], float, order="C"), block.stop - block.start
            self._iterate(iterates, length, chebyshev=False)
            F = iterates[(length + 1) % 2]
        return F

    def chebyshev_terms(self, F: Floats) -> Iterator[Floats]:
        """T_j(A)F for j = 0, 1, …, in batches along a first axis. Each overwrites the last."""
        products = self.A.size * F.shape[1]
        wanted = np.clip(_PRODUCTS_PER_BATCH // products, _MIN_BATCH_TERMS, _MAX_BATCH_TERMS)
        affordable = min(_MAX_BATCH_VALUES // F.size, _PRODUCTS_BETWEEN_CHECKS // products)
        length = max(min(int(wanted), affordable), 2)
        terms = np.empty((length + 2, *F.shape))
        terms[:2] = self.advance(F, 1), F  # T_−1 = T_1
        self._iterate(terms, length, chebyshev=True)
        yield terms[1:]
        while True:
            terms[:2] = terms[-2:]
            self._iterate(terms, length, chebyshev=True)
            yield terms[2:]

    def _iterate(self, F: Floats, steps: int, chebyshev: bool) -> None:
        """`compiled.iterate`, for a dense A too."""
        raise_if_cancelled()
        A = self.A
        if isinstance(A, np.ndarray):
            for t in range(1, steps + 1):
                AF = product(A, F[t % len(F)]) + (self.B if len(self.B) else 0)
                F[(t + 1) % len(F)] = 2 * AF - F[t - 1] if chebyshev else AF
            return
        from gsvis.linalg.compiled import iterate

        rows, indptr, *entries = self._sorted_csr

        def take_steps(first: int, last: int, part: slice) -> None:
            starts = indptr[part.start : part.stop + 1]
            iterate(rows[part], starts, *entries, self.B, F, first, last, chebyshev)

        if A.size < _MIN_THREADED_ENTRIES or CORES < 2:
            take_steps(1, steps, slice(0, len(rows)))
            return
        # A step takes about as long as starting a thread, so one thread serves all the steps.
        half = len(rows) // 2
        with ThreadPoolExecutor(1) as pool:
            for t in range(1, steps + 1):
                other_half = pool.submit(take_steps, t, t, slice(half, len(rows)))
                take_steps(t, t, slice(0, half))
                other_half.result()

    @cached_property
    def _sorted_csr(self) -> tuple[Any, ...]:
        assert not isinstance(self.A, np.ndarray)
        rows = sorted_by_length(self.A)
        A = self.A[rows]
        # Unsigned indices spare the compiled loop a test for negative ones.
        return *(part.astype(np.uint32) for part in (rows, A.indptr, A.indices)), A.data
