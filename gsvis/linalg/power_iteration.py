"""Many steps of f ← Sf from few products, for a symmetric S ≥ 0 with spectral radius 1, and f ≥ 0.

xᵗ is a sum of Chebyshev polynomials, Σ_j c_j(t) T_j(x), where c_j(t) is the probability that a
random walk of t steps of ±1 ends at distance j from its start. The terms beyond j = √(74 t) sum to
less than rounding, so 860 products with S stand for 10,000 steps (Sachdeva and Vishnoi, Faster
Algorithms via Approximation Theory, 2014, Theorem 3.3).
"""

from collections.abc import Iterator, Sequence
from math import isqrt, prod
from typing import NamedTuple

import numpy as np
from scipy.fft import dct, next_fast_len

from gsvis.arrays import Floats, Ints, Matrix
from gsvis.jobs.parallel import blocks
from gsvis.linalg.iteration import Iteration

_TERMS_SQUARED_PER_STEP = 74
_PLAIN_STEPS, _MAX_PLAIN_PRODUCTS = 100, 60_000_000
"""Up to either of these, `powers` goes step by step, which keeps even the tiniest values."""
_MAX_VALUES = 2**22
"""Bounds the size of the arrays that an expansion holds."""
_RTOL = 1e-13
"""Bounds the error of an entry of Sᵗf, relative to its largest value in any T_j(S)f."""


class Summary(NamedTuple):
    """All that a stopping rule needs of f. Each array has a row for each of the steps."""

    steps: Ints
    at_rows: Floats
    """f at a few rows, of shape (steps, rows, columns)."""
    squared_norms: Floats
    """Of each column of f."""
    squared_changes: Floats
    """Of each column's change in one step."""
    whole: Floats | None = None
    """All of f at the last of the steps, if it is at hand."""

    @classmethod
    def of(cls, step: int, f: Floats, previous: Floats, rows: Ints) -> "Summary":
        squares = _squared_norms(np.array([f, f - previous]))
        return cls(np.array([step]), f[None, rows], squares[:1], squares[1:], f)


def summaries(S: Matrix, f: Floats, step: int, last: int, rows: Ints) -> Iterator[Summary]:
    """Continue from f at `step` to the `last` step, as far as the caller reads."""
    iteration, max_steps = Iteration(S), _MAX_VALUES // (len(rows) * f.shape[1])
    while step < last:
        origin, step = step, step + 1
        yield Summary.of(step, iteration.advance(f, 1), f, rows)
        at_rows, norms, at_last = [], [], _PowerSums(f, np.array([last - origin]))
        for terms in iteration.chebyshev_terms(f):
            at_rows.append(terms[:, rows])
            norms.append(_squared_norms(terms))
            count = at_last.add(terms)
            known = origin + max(count - 1, (count - 1) ** 2 // _TERMS_SQUARED_PER_STEP)
            if known < min(1.2 * step, last):  # too few new steps to be worth summing the series
                continue
            steps = np.arange(step, min(known, last)) + 1
            angles, weights = _quadrature(np.concatenate(at_rows), steps[0] - origin)
            for part in blocks(len(steps), max_steps):
                exponents = steps[part] - origin
                values = _sums_of_powers(angles, weights, exponents)
                whole = at_last.power(0) if steps[part][-1] == last else None
                yield Summary(steps[part], values, *_norms_at(np.vstack(norms), exponents), whole)
            step = min(known, last)
            if step == last or count > 2 * max_steps:  # a new expansion frees the memory
                break
        if step < last:
            [f] = powers(S, f, [step - origin])


def powers(S: Matrix, f: Floats, steps: Sequence[int]) -> Iterator[Floats]:
    """Sᵗf for each t of the ascending `steps`, computed as the caller reads."""
    iteration, t, waiting = Iteration(S), 0, list(steps)
    while waiting:
        if waiting[0] <= _PLAIN_STEPS or S.size * waiting[-1] <= _MAX_PLAIN_PRODUCTS:
            batch = waiting[:1]
            yield (f := iteration.advance(f, batch[0] - t))
        else:
            batch = waiting[: max(_MAX_VALUES // f.size, 1)]
            sums, terms, count = _PowerSums(f, np.array(batch) - t), iteration.chebyshev_terms(f), 0
            for i, needed in enumerate(sums.term_counts):
                while count < needed:
                    count = sums.add(next(terms))
                yield (f := sums.power(i))
        t, waiting = batch[-1], waiting[len(batch) :]


class _PowerSums:
    """Sᵗf = Σ_j c_j(t) T_j(S)f for a few ascending `exponents`, summed as the terms arrive."""

    def __init__(self, f: Floats, exponents: Ints) -> None:
        enough = np.sqrt(_TERMS_SQUARED_PER_STEP * exponents).astype(int)
        self.term_counts = np.minimum(exponents, enough) + 1
        count = self.term_counts[-1]
        self._coefficients = dct(_powers_of_cosines(_angles(count), exponents), type=2) / count
        self._coefficients[:, 0] /= 2
        self._sums, self._largest = np.zeros((len(exponents), *f.shape)), np.zeros(f.shape)
        self._count = 0

    def add(self, terms: Floats) -> int:
        """Take the next terms, and return how many have been taken in all."""
        first = np.searchsorted(self.term_counts, self._count, "right")  # the others are complete
        coefficients = self._coefficients[first:, self._count : self._count + len(terms)]
        # BLAS pays only for several sums: its threads go on spinning, and slow down the loop's.
        operands, by_blas = (coefficients, terms[: coefficients.shape[1]]), len(coefficients) > 2
        self._sums[first:] += np.einsum("ej,jic->eic", *operands, optimize=by_blas)
        np.maximum(self._largest, np.abs(terms[-1]), out=self._largest)
        self._count += len(terms)
        return self._count

    def power(self, i: int) -> Floats:
        """For the i-th exponent. An entry below its error bound is returned as 0."""
        return np.where(self._sums[i] > _RTOL * self._largest, self._sums[i], 0)


def _norms_at(norms: Floats, exponents: Ints) -> tuple[Floats, Floats]:
    """The squared norms of Sᵗf and of its change in one step, from those of the T_j(S)f."""
    # fᵀ T_2j(S) f = 2 ‖T_j(S)f‖² − ‖f‖², and ‖Sᵗf‖² = fᵀS²ᵗf has no odd terms.
    moments = np.zeros((2 * len(norms), norms.shape[1]))
    moments[::2] = 2 * norms - norms[0]
    angles, weights = _quadrature(moments, 2 * exponents[0] - 4)
    # The change in one step is taken as half of that in two, which needs no odd terms either.
    factors = np.array([np.cos(angles) ** 4, np.sin(angles) ** 4 / 4]).T
    sums = _sums_of_powers(angles, factors[:, :, None] * weights[:, None], 2 * exponents - 4)
    return sums[:, 0], sums[:, 1]


def _sums_of_powers(angles: Floats, weights: Floats, exponents: Ints) -> Floats:
    """Σ w cosᵗθ for m evenly spaced t. Since cosᵃ⁺ᵇ = cosᵃ cosᵇ, 2√m powers of each suffice."""
    root = isqrt(len(exponents))
    coarse = _powers_of_cosines(angles, exponents[::root])
    fine = _powers_of_cosines(angles, exponents[:root] - exponents[0])
    sums = fine @ (coarse[:, :, None] * weights.reshape(len(angles), prod(weights.shape[1:])))
    return sums.reshape(-1, *weights.shape[1:])[: len(exponents)]


def _quadrature(terms: Floats, least_exponent: int) -> tuple[Floats, Floats]:
    """Angles θ and weights w with Σ_j c_j(t) terms[j] = Σ w cosᵗθ (Gauss–Chebyshev).

    Only the few angles near 0 and π are kept, since cosᵗθ vanishes at the others.
    """
    count = next_fast_len(len(terms), real=True)  # further terms are 0
    angles = _angles(count)
    kept = np.abs(np.cos(angles)) ** least_exponent > 1e-20
    return angles[kept], dct(terms, type=3, n=count, axis=0)[kept] / count


def _angles(count: int) -> Floats:
    """Their cosines are the zeros of T_count."""
    return np.pi * (np.arange(count) + 0.5) / count


def _powers_of_cosines(angles: Floats, exponents: Ints) -> Floats:
    """cosᵗθ, with a row for each t. Logarithms keep it exact near ±1."""
    t, sines = exponents[:, None], np.sin(np.minimum(angles, np.pi - angles) / 2)
    logs = np.log1p(-np.minimum(2 * sines**2, 1 - 1e-16))  # |cos θ| = 1 − 2 sin²(θ / 2)
    return np.exp(t * logs) * np.where((angles > np.pi / 2) & (t % 2 == 1), -1, 1)


def _squared_norms(stacked: Floats) -> Floats:
    """Of each column of each of the stacked matrices."""
    return np.transpose([np.einsum("ti,ti->t", f, f) for f in stacked.transpose(2, 0, 1)])
