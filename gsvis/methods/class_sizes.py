"""How large each class is, when the labels need not be a fair sample of the classes.

Scaling one class's scores moves its border. Of the places where the border could lie, the likely
ones cut few edges, keep the labels on their own sides, and hold a class's labels in few rows.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.special import expit, logit, softmax

from gsvis.arrays import Floats, Ints
from gsvis.graph.graph import Graph

_LOG_ODDS_TRIED = np.linspace(-4, 4, 81)
_LARGEST_SHIFT = 50
_ODDS_ON_NO_SHIFT = 40
_CUT_WEIGHT = 6
_NEGLIGIBLE_CUT = 0.004
_COST_OF_A_STRANDED_LABEL = 3
_BLUR = 0.5
_ERROR_RATES = (0.03, 0.15, 0.4, 0.7)


@dataclass(frozen=True)
class HeldOut:
    """Labelled rows' classes, and the scores that they get while their label is hidden."""

    classes: Ints
    scores: Floats


def class_weights(graph: Graph, scores: Floats, Y: Floats, held_out: HeldOut) -> Floats:
    """A factor for each column of `scores`, which as they come favour classes of equal size."""
    weights = np.ones(Y.shape[1])
    if not len(held_out.classes):
        return weights  # a thin place in the graph may as well lie inside a class
    upper = sparse.triu(graph.distance_weights, format="coo")
    ranking = _Ranking.of(scores)
    # An order that the names of the classes do not decide. Two classes share one border.
    order = np.argsort(scores.max(axis=0))
    for c in order if len(order) > 2 else order[:1]:
        border = _Border(c, ranking, len(weights))
        if len(border.shifts) == 1:
            continue
        hidden = _Ranking.of(held_out.scores * weights)
        log_odds = (
            border.log_prior(Y)
            - _CUT_WEIGHT * np.log(border.cut(upper, graph.root_degrees[:, 0] ** 2))
            + border.log_likelihood(hidden, held_out.classes)
        )
        log_odds[border.shifts == 0] += np.log(_ODDS_ON_NO_SHIFT)
        if shift := border.shifts[np.searchsorted(softmax(log_odds).cumsum(), 0.5)]:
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
        """How far class c is behind its best rival, and that rival: a class of its own if none."""
        rival = np.where(self.first == c, self.second, self.first)
        best = self.logs[np.arange(len(rival)), rival]
        with np.errstate(invalid="ignore"):
            behind = np.where(np.isinf(self.logs[:, c]), np.inf, best - self.logs[:, c])
        # Rounded, so that equal rows fall on the same side of every border.
        return behind.round(7), np.where(np.isinf(best), self.logs.shape[1], rival)


class _Border:
    """The partitions that arise as class c gains on the others. Results have a row for each."""

    def __init__(self, c: int, ranking: _Ranking, classes: int) -> None:
        self._c, self._classes = c, classes
        behind, self._rival = ranking.against(c)
        values, counts = np.unique(behind, return_counts=True)
        wanted = expit(_LOG_ODDS_TRIED + logit(1 / classes)) * len(behind)
        last = np.searchsorted(counts.cumsum(), wanted)
        last = last[last < len(values) - 1]
        with np.errstate(invalid="ignore"):
            between = (values[last] + values[last + 1]) / 2
        self.shifts = np.union1d(between[np.abs(between) < _LARGEST_SHIFT], [0.0])
        self._joins = np.searchsorted(self.shifts, behind)
        self._counts = self._table(self._joins, self._rival, np.ones(len(behind)))
        self._sizes = self._totals(self._counts) + 0.5

    def log_prior(self, Y: Floats) -> Floats:
        """From the labels as they lie, and from their counts unless someone made those equal."""
        rows, given = np.nonzero(Y)
        joined = self._table(self._joins[rows], given, np.ones(len(rows))).cumsum(axis=0)
        own = joined[:-1, self._c]
        stranded = (joined[-1, self._c] - own) + (joined[:-1].sum(axis=1) - own)
        counts = np.bincount(given)
        sampled = counts * (np.ptp(counts) > 0)
        return np.log(self._sizes) @ (1 + sampled) - _COST_OF_A_STRANDED_LABEL * stranded

    def cut(self, upper: sparse.coo_array, degrees: Floats) -> Floats:
        """The normalised cut: the mean share of a class's edge weight that leaves it."""
        (i, j), joins, rival = upper.coords, self._joins, self._rival
        later, sooner = np.maximum(joins[i], joins[j]), np.minimum(joins[i], joins[j])
        within = self._totals(self._table(sooner, rival[i], upper.data * (rival[i] == rival[j])))
        within[:, self._c] = np.bincount(later, upper.data, len(self.shifts) + 1).cumsum()[:-1]
        volumes = self._totals(self._table(joins, rival, degrees))
        leaving = np.clip(1 - 2 * within / np.maximum(volumes, 1e-9), 0, 1)
        return leaving.mean(axis=1) + _NEGLIGIBLE_CUT

    def log_likelihood(self, hidden: _Ranking, given: Ints) -> Floats:
        """Of the hidden labels, if each is a random row of its class or, now and then, any row."""
        place = logit(self._sizes[:, self._c] / (len(self._joins) + 1))
        steps = np.concatenate([place[:1] - 0.05, (place[1:] + place[:-1]) / 2, place[-1:] + 0.05])
        # A hidden label's scores are noisy, so near the border it counts partly for both sides.
        inside = expit((place[:, None] - steps) / _BLUR)
        sizes = (1 - inside) @ self._counts[:, :-1]
        sizes[:, self._c] = inside @ self._counts.sum(axis=1)

        behind, rival = hidden.against(self._c)
        inside = inside[:, np.searchsorted(self.shifts, behind)]
        at_home = np.where(given == self._c, inside, (1 - inside) * (rival == given))
        ratio = at_home * len(self._joins) / (sizes[:, given] + 0.5)
        return np.max([np.log(e + (1 - e) * ratio).sum(axis=1) for e in _ERROR_RATES], axis=0)

    def _table(self, joins: Ints, rival: Ints, amounts: Floats) -> Floats:
        """Amounts summed by the shift at which they join c, and by the class that they leave."""
        shape = len(self.shifts) + 1, self._classes + 1
        sums = np.bincount(joins * shape[1] + rival, amounts, shape[0] * shape[1])
        return np.asarray(sums, dtype=np.float64).reshape(shape)

    def _totals(self, table: Floats) -> Floats:
        """What each class holds of a table after each shift."""
        joined = table.cumsum(axis=0)[:-1]
        totals = (table.sum(axis=0) - joined)[:, :-1]
        totals[:, self._c] = joined.sum(axis=1)
        return np.maximum(totals, 0)
