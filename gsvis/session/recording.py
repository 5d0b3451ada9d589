"""A method's animation, recorded compactly for the player."""

import math
from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gsvis.arrays import UNLABELLED, Bools, Floats, Ints, read_only
from gsvis.datasets.sampling import accuracy
from gsvis.graph.connectivity import nearest_source
from gsvis.methods.base import GraphClassifier
from gsvis.methods.frames import FRAME_STEPS, Frame
from gsvis.neighbors.index import NeighborIndex
from gsvis.session.grid import Grid, KernelSum
from gsvis.session.projection import Projection

NO_CLASS = 255

_FRAME_BYTES = 5 * 2**20
"""For each method, whatever the number of points and steps. Frames are left out to keep to it."""
_TYPICAL_FRAMES = 64
_DENSITY_CELLS = 2800
_MAX_DENSITIES_PER_FRAME = 6
"""On average. With more classes, the densities of some frames are left out."""
_MAX_SCORE = 2.0**127
"""Larger scores, as `Poisson` has with a tiny σ, are recorded as this one."""


@dataclass(frozen=True, eq=False)
class Densities:
    grid: Grid
    steps: Ints
    """Of the frames that are here."""
    heights: NDArray[np.uint8]
    """(frames, classes, rows, columns), with 255 at each class's peak in each frame."""
    priors: Floats
    curve: Floats
    """L at each frame, for as long as the model has no `stopping_curves_`."""


@dataclass(frozen=True, eq=False)
class Recording:
    """Arrays have the shape (frames, top classes, drawn points), most probable class first."""

    model: GraphClassifier
    steps: list[int]
    ends_at_limit: bool
    top_classes: NDArray[np.uint8]
    probabilities: NDArray[np.uint8]
    top_scores: NDArray[np.uint16]
    """(frames, drawn points), as bfloat16."""
    accuracies: list[float | None]
    densities: Densities | None
    reached: Bools
    """For each row, whether a path leads to it from a labelled one."""
    complete: bool
    """If not, more frames are to come, and `model` may have no more than its graph."""
    token: object
    """Names the fit in cache keys, without keeping it alive."""

    @property
    def computed_step(self) -> int:
        """The last step that the iteration has taken."""
        return self.steps[-2 if self.ends_at_limit else -1]

    @property
    def nbytes(self) -> int:
        recorded = 2 * self.top_classes.nbytes + self.top_scores.nbytes
        fitted = 5 * self.model.scores_.nbytes + self.model.node_graph_.nbytes
        fitted += self.model.neighbor_index_.nbytes  # which this keeps alive
        return recorded + fitted + (self.densities.heights.nbytes if self.densities else 0)


def top_class_count(classes: int) -> int:
    """How many classes are recorded for each point. With two, one determines the other."""
    return 1 if classes <= 2 else 3


def shown_steps(points: int, classes: int) -> tuple[int, ...]:
    frame_bytes = points * (2 + 2 * top_class_count(classes))
    return FRAME_STEPS[:: 1 + _TYPICAL_FRAMES * frame_bytes // _FRAME_BYTES]


class Recorder:
    """Fits a model to the given labels, and records the drawn `rows` of its frames."""

    def __init__(
        self,
        model: GraphClassifier,
        given: Ints,
        projection: Projection,
        rows: Ints,
        truth: Ints | None,
        steps: Sequence[int] | None = None,
    ) -> None:
        """`steps` are the frames to record, besides the last. By default, `shown_steps`."""
        self._model, self._given, self._projection, self._truth = model, given, projection, truth
        self._rows = rows if len(rows) < len(projection.xy) else slice(None)
        self._classes = np.unique(given[given != UNLABELLED])
        self._codes = np.append(self._classes, NO_CLASS).astype(np.uint8)
        self._shown_steps = steps or shown_steps(len(rows), len(self._classes))
        self._token = object()
        self._frames: list[tuple[Any, ...]] = []
        self._density_frames: list[tuple[Any, ...]] = []

    def record(
        self, index: NeighborIndex, run_on: bool, on_first_frame: Callable[["Recorder"], None]
    ) -> Recording:
        """From the call of `on_first_frame`, other threads may use `has_step` and `snapshot`."""

        def on_frame(frame: Frame) -> None:
            self._latest = frame
            if frame.step in self._shown_steps:
                self._add(frame)
            if not frame.step:
                self._early_model = copy(self._model)  # a cancelled fit resets the model
                on_first_frame(self)

        self._model.fit_with_frames(index, self._given, on_frame, run_on, self._shown_steps)
        if self._latest.step not in self._shown_steps:
            self._add(self._latest)
        if self._density_frames and self._density_frames[-1][0] != self._latest.step:
            self._add_densities(self._latest)
        return self._recording(self._model, self._frames, self._latest.is_limit, complete=True)

    def has_step(self, step: int) -> bool:
        """Whether the frame at this step is known."""
        return step <= self._frames[-1][0]

    def snapshot(self) -> Recording:
        """The frames so far."""
        return self._recording(self._early_model, list(self._frames), False, complete=False)

    @cached_property
    def _has_path(self) -> Bools:
        model = self._early_model
        nodes = model.neighbor_index_.nodes
        labelled = np.zeros(model.neighbor_index_.n, dtype=bool)
        labelled[nodes[self._given != UNLABELLED]] = True
        return (nearest_source(model.node_graph_, labelled) >= 0)[nodes]

    def _recording(
        self, model: GraphClassifier, frames: list[tuple[Any, ...]], is_limit: bool, complete: bool
    ) -> Recording:
        steps, top_classes, probabilities, top_scores, accuracies = zip(*frames, strict=True)
        densities = None
        if self._density_frames:
            parts = zip(*self._density_frames[:], strict=True)
            densities = Densities(self._grid, *map(_stacked, parts))
        return Recording(
            model,
            list(steps),
            is_limit,
            _stacked(top_classes),
            _stacked(probabilities),
            _stacked(top_scores),
            list(accuracies),
            densities,
            model.reached_ if hasattr(model, "reached_") else self._has_path,
            complete,
            self._token,
        )

    def _add(self, frame: Frame) -> None:
        every = math.ceil(len(self._classes) / _MAX_DENSITIES_PER_FRAME)
        if frame.density_weights is not None and len(self._frames) % every == 0:
            self._add_densities(frame)
        self._frames.append(self._compressed(frame))

    def _add_densities(self, frame: Frame) -> None:
        assert frame.density_weights is not None
        heights = self._density_heights(frame.density_weights)
        self._density_frames.append((frame.step, heights, frame.priors, frame.curve))

    def _compressed(self, frame: Frame) -> tuple[Any, ...]:
        top, probabilities = _top_classes(frame.probabilities, top_class_count(len(self._classes)))
        codes = self._codes[top]
        scores = np.clip(frame.scores.max(axis=1)[self._rows], -_MAX_SCORE, _MAX_SCORE)
        return (
            frame.step,
            codes[:, self._rows],
            (probabilities[:, self._rows] * 255 + 0.5).astype(np.uint8),
            (scores.astype(np.float32).view(np.uint32) + 0x8000 >> 16).astype(np.uint16),
            None if self._truth is None else accuracy(codes[0], self._truth, self._given),
        )

    def _density_heights(self, weights: Floats) -> NDArray[np.uint8]:
        if not self._density_frames:
            left, bottom, right, top = bounds = self._projection.bounds
            is_layout = self._model.sigma_ is None  # whose nodes are about 1 apart
            margin = max(0.03, is_layout / max(right - left, top - bottom, 1))
            self._grid = Grid.over(bounds, _DENSITY_CELLS, margin)
            # A projection has no σ of its own, so there the density is only smoothed for display.
            sigma = self._model.sigma_ if self._projection.is_exact else self._grid.cell
            if is_layout:
                sigma = max(sigma, 0.5)
            self._kernel_sum = KernelSum(self._grid, self._projection.xy, sigma)
        sums = self._kernel_sum(weights)
        peaks = np.maximum(sums.max(axis=(1, 2), keepdims=True), 1e-300)
        return (sums * (255.5 / peaks)).astype(np.uint8)


def _top_classes(probabilities: Floats, count: int) -> tuple[Ints, Floats]:
    """Each row's `count` most probable classes (-1 at probability 0), and their probabilities."""
    left, n = probabilities.T.copy(), len(probabilities)
    classes, best = np.empty((count, n), dtype=int), np.empty((count, n))
    for place in range(count):
        best[place] = left.max(axis=0)
        for c in reversed(range(len(left))):  # faster than argmax along so short an axis
            classes[place][left[c] == best[place]] = c
        if place + 1 < count:
            left[classes[place], np.arange(n)] = 0
    classes[best == 0] = UNLABELLED
    return classes, best


def _stacked(frames: tuple[Any, ...]) -> NDArray[Any]:
    return read_only(np.stack(frames))
