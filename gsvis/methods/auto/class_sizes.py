"""How large each class is, when the labels need not be a fair sample of the classes.

Scaling one class's scores moves its decision boundary. Each candidate shift of its log score gets a
posterior probability, which is high where the boundary has a small normalised cut and leaves the
labels, given and held out, in their own classes. The posterior median is taken.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.special import expit, logit, softmax

from gsvis.arrays import Floats, Ints
from gsvis.graph.graph import Graph
from gsvis.jobs.cancellation import raise_if_cancelled

_LOG_ODDS_TRIED = np.linspace(-4, 4, 81)
_LARGEST_SHIFT = 50
_ODDS_ON_NO_SHIFT = 40
_ODDS_ON_NO_UNTESTED_SHIFT = 200
"""With no label to hold out, a region with few edges may as well lie inside a class."""
_CUT_WEIGHT = 6
_NEGLIGIBLE_CUT = 0.004
_COST_OF_A_MISCLASSIFIED_LABEL = 3
_LOG_ODDS_NOISE = 0.5
_ERROR_RATES = (0.03, 0.15, 0.4, 0.7)


def class_weights(graph: Graph, scores: Floats, Y: Floats, held_out: Floats, given: Ints) -> Floats:
    """A factor for each column of `scores`, which as they come favour classes of equal size.

    `held_out` has the scores of the tested labels, without their folds, and `given` their classes.
    """
    weights = np.ones(Y.shape[1])
    odds_on_no_shift = _ODDS_ON_NO_SHIFT if len(given) else _ODDS_ON_NO_UNTESTED_SHIFT
    upper = sparse.coo_array(sparse.triu(graph.weights()))
    ranking = _Ranking.of(scores)
    # An order that the names of the classes do not decide. Two classes share one boundary.
    order = np.argsort(scores.max(axis=0))
    for c in order if len(order) > 2 else order[:1]:
        raise_if_cancelled()
        boundary = _Boundary(c, ranking, len(weights))
        if len(boundary.shifts) == 1:
            continue
        log_odds = (
            boundary.log_prior(Y)
            - _CUT_WEIGHT * np.log(boundary.cut(upper, graph.root_degrees[:, 0] ** 2))
            + boundary.log_likelihood(_Ranking.of(held_out * weights), given)
        )
        log_odds[boundary.shifts == 0] += np.log(odds_on_no_shift)
        if shift := boundary.shifts[np.searchsorted(softmax(log_odds).cumsum(), 0.5)]:
            weights[c] *= np.exp(shift)
            ranking = _Ranking.of(scores * weights)
    return weights


@dataclass(frozen=True)
class _Ranking:
    """Each row's logarithms of scores, and its two best classes."""

    logs: Floats
    first: Ints
    second: Ints

    @classmethod
    def of(cls, scores: Floats) -> "_Ranking":
        with np.errstate(divide="ignore"):
            logs = np.log(scores)
        second, first = np.argpartition(logs, -2, axis=1)[:, -2:].T
        return cls(logs, first, second)

    def against(self, c: int) -> tuple[Floats, Ints]:
        """Class c's deficit to the best other class, and that class: one past the last if none."""
        other = np.where(self.first == c, self.second, self.first)
        best = self.logs[np.arange(len(other)), other]
        with np.errstate(invalid="ignore"):
            behind = np.where(np.isinf(self.logs[:, c]), np.inf, best - self.logs[:, c])
        # Rounded, so that equal scores fall on the same side of every boundary.
        return behind.round(7), np.where(np.isinf(best), self.logs.shape[1], other)


class _Boundary:
    """The partitions that arise as class c gains on the others. Results have a row for each."""

    def __init__(self, c: int, ranking: _Ranking, classes: int) -> None:
        self._c, self._classes = c, classes
        behind, self._other = ranking.against(c)
        values, counts = np.unique(behind, return_counts=True)
        wanted = expit(_LOG_ODDS_TRIED + logit(1 / classes)) * len(behind)
        last = np.searchsorted(counts.cumsum(), wanted)
        last = last[last < len(values) - 1]
        with np.errstate(invalid="ignore"):
            between = (values[last] + values[last + 1]) / 2
        self.shifts = np.union1d(between[np.abs(between) < _LARGEST_SHIFT], [0.0])
        self._joins = np.searchsorted(self.shifts, behind)
        self._counts = self._table(self._joins, self._other, np.ones(len(behind)))
        self._sizes = self._totals(self._counts) + 0.5

    def log_prior(self, Y: Floats) -> Floats:
        """From the labels' positions, and from their counts unless someone made those equal."""
        rows, given = np.nonzero(Y)
        joined = self._table(self._joins[rows], given, np.ones(len(rows))).cumsum(axis=0)
        own = joined[:-1, self._c]
        misclassified = (joined[-1, self._c] - own) + (joined[:-1].sum(axis=1) - own)
        counts = np.bincount(given)
        sampled = counts * (np.ptp(counts) > 0)
        return np.log(self._sizes) @ (1 + sampled) - _COST_OF_A_MISCLASSIFIED_LABEL * misclassified

    def cut(self, upper: sparse.coo_array, degrees: Floats) -> Floats:
        """The normalised cut: the mean fraction of a class's edge weight that leaves it."""
        (i, j), joins, other = upper.coords, self._joins, self._other
        later, sooner = np.maximum(joins[i], joins[j]), np.minimum(joins[i], joins[j])
        within = self._totals(self._table(sooner, other[i], upper.data * (other[i] == other[j])))
        within[:, self._c] = np.bincount(later, upper.data, len(self.shifts) + 1).cumsum()[:-1]
        volumes = self._totals(self._table(joins, other, degrees))
        leaving = np.clip(1 - 2 * within / np.maximum(volumes, 1e-9), 0, 1)
        return leaving.mean(axis=1) + _NEGLIGIBLE_CUT

    def log_likelihood(self, held_out: _Ranking, given: Ints) -> Floats:
        """Of the held-out labels, if each is a random row of its class or, at times, any row."""
        place = logit(self._sizes[:, self._c] / (len(self._joins) + 1))
        steps = np.concatenate([place[:1] - 0.05, (place[1:] + place[:-1]) / 2, place[-1:] + 0.05])
        # A held-out label's scores are noisy, so near the boundary it counts partly for both sides.
        inside = expit((place[:, None] - steps) / _LOG_ODDS_NOISE)
        sizes = (1 - inside) @ self._counts[:, :-1]
        sizes[:, self._c] = inside @ self._counts.sum(axis=1)

        behind, other = held_out.against(self._c)
        inside = inside[:, np.searchsorted(self.shifts, behind)]
        in_own_class = np.where(given == self._c, inside, (1 - inside) * (other == given))
        ratio = in_own_class * len(self._joins) / (sizes[:, given] + 0.5)
        return np.max([np.log(e + (1 - e) * ratio).sum(axis=1) for e in _ERROR_RATES], axis=0)

    def _table(self, joins: Ints, other: Ints, amounts: Floats) -> Floats:
        """Amounts summed by the shift at which they join c, and by the class that they leave."""
        shape = len(self.shifts) + 1, self._classes + 1
        sums = np.bincount(joins * shape[1] + other, amounts, shape[0] * shape[1])
        return np.asarray(sums, dtype=np.float64).reshape(shape)

    def _totals(self, table: Floats) -> Floats:
        """What each class holds of a table after each shift."""
        joined = table.cumsum(axis=0)[:-1]
        totals = (table.sum(axis=0) - joined)[:, :-1]
        totals[:, self._c] = joined.sum(axis=1)
        return np.maximum(totals, 0)
