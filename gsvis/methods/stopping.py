"""The generative model's curves and stops as data, and the ways to stop that are not He's."""

from dataclasses import dataclass
from numbers import Integral
from typing import Any, NamedTuple, TypeVar

import numpy as np
from scipy.sparse import csgraph

from gsvis.arrays import Bools, Floats, Ints, Matrix
from gsvis.errors import InputError
from gsvis.methods.parameters import MAX_STEPS, Parameter

INFLECTION, CONVERGED, STEP_LIMIT = "inflection", "converged", "step limit"
DELAYED, CHOSEN = "delayed", "chosen"

_STOP_AT = Parameter("A step in stop_at", "", low=0, high=MAX_STEPS.high, whole=True)

Step = TypeVar("Step", int, Ints)


class Stop(NamedTuple):
    """Where one class stops, judging by its curve L so far."""

    step: int
    reason: str
    is_final: bool
    """False if more of the curve could still change it."""


@dataclass(frozen=True)
class Curves:
    """Table 1's iteration so far. `L` and `converged` have a row for each of the `steps`."""

    steps: Ints
    L: Floats
    converged: Bools
    f: Floats | None = None
    """At the last step, if it is at hand."""
    stops: tuple[Stop, ...] = ()
    """For each class, once all have stopped."""

    @classmethod
    def at_step_0(cls, classes: int) -> "Curves":
        return cls(np.array([0]), np.zeros((1, classes)), np.zeros((1, classes), dtype=bool))

    def extended(self, steps: Ints, L: Floats, converged: Bools, f: Floats | None) -> "Curves":
        converged = np.vstack([self.converged, converged])
        return Curves(np.append(self.steps, steps), np.vstack([self.L, L]), converged, f)

    @property
    def nbytes(self) -> int:
        return self.steps.nbytes + self.L.nbytes + (0 if self.f is None else self.f.nbytes)


def earliest_stop(S: Matrix, labelled: Ints) -> int:
    """For `stop="delayed"`: 2h − 1, where no point is more than h edges from its nearest label.

    On a kNN graph, a label beside another class puts an inflection in L at once, before f has
    spread. f reaches every point at step h. Twice as long was measured to gain more, and three or
    four times as long to lose over 3 points on some data.
    """
    if isinstance(S, np.ndarray):  # all pairs
        return 1
    edges = csgraph.dijkstra(S, indices=labelled, unweighted=True, min_only=True)
    return 2 * int(edges[np.isfinite(edges)].max()) - 1


def end_of_curve(inflection: Step) -> Step:
    """A step late enough to confirm that inflection, and to show the S shape of L."""
    return 4 * inflection + 8


def median_over(P: Floats, selected: Bools) -> Floats:
    """For `stop="robust"`: the median of P (steps, rows, classes) over each class's rows."""
    medians = np.zeros((len(P), P.shape[2]))
    for c in np.flatnonzero(selected.any(axis=0)):
        ordered = np.sort(P[:, selected[:, c], c])  # far faster than np.median
        middle = ordered.shape[1] // 2
        medians[:, c] = (ordered[:, middle] + ordered[:, ~middle]) / 2
    return medians


def steepest_rise(steps: Ints, L: Floats, negligible: float, converged: bool) -> Stop:
    """For `stop="robust"`: where L rose most steeply, once `end_of_curve` has shown no steeper."""
    slopes = np.diff(L) / np.diff(steps) * (L[1:] > negligible)
    steepest_before = np.maximum.accumulate(np.append(0, slopes))[:-1]
    is_record = (slopes > steepest_before) | (steepest_before == 0)
    candidates = np.maximum.accumulate(np.where(is_record, steps[1:], 0))
    if (confirmed := steps[1:] >= end_of_curve(candidates)).any():
        return Stop(int(candidates[confirmed.argmax()]), INFLECTION, True)
    reason = INFLECTION if candidates[-1] < steps[-1] else CONVERGED if converged else STEP_LIMIT
    return Stop(int(candidates[-1]), reason, converged)


def chosen_steps(stop_at: Any, classes: list[Any]) -> dict[int, int]:
    """`stop_at` by class number. A class without labels is ignored."""
    if stop_at is None:
        return {}
    try:
        steps = dict.fromkeys(classes, stop_at) if isinstance(stop_at, Integral) else dict(stop_at)
    except (TypeError, ValueError):
        raise InputError("stop_at must be a step, or a dict from classes to steps.") from None
    for step in steps.values():
        _STOP_AT.check(step)
    return {c: int(steps[label]) for c, label in enumerate(classes) if label in steps}
