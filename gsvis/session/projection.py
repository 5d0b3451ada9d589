"""Two-dimensional coordinates for drawing a data set."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from importlib.util import find_spec
from threading import Lock
from weakref import WeakKeyDictionary

import numpy as np
from sklearn.decomposition import PCA

from gsvis.arrays import UNLABELLED, Floats, Ints, dense, fingerprint, read_only
from gsvis.datasets.dataset import UNSCALED, Dataset
from gsvis.graph.layout import layout
from gsvis.jobs.cancellation import holding
from gsvis.jobs.job import Job, Report
from gsvis.jobs.queue import QUEUE, Priority
from gsvis.jobs.shared_cache import CACHE
from gsvis.neighbors.datasets import index_of
from gsvis.neighbors.index import AUTO_SIGMA_NEIGHBORS, NeighborIndex
from gsvis.session.tsne import tsne

MAX_DRAWN_POINTS = 50_000
MAX_DRAWN_NODES, MAX_DRAWN_EDGES = 20_000, 200_000
"""Of a given graph, which is drawn whole or not at all."""
TSNE_POINTS = range(30, MAX_DRAWN_POINTS + 1)
"""The numbers of distinct rows for which t-SNE is computed."""
_TSNE_BYTES_PER_POINT = 1000
_SEARCH_LOCKS: WeakKeyDictionary[NeighborIndex, Lock] = WeakKeyDictionary()
_TSNE_JOBS: WeakKeyDictionary[NeighborIndex, Job[float]] = WeakKeyDictionary()
_TSNE_JOBS_LOCK = Lock()

Bounds = tuple[float, float, float, float]
"""Left, bottom, right, top."""

EMPTY_BOUNDS: Bounds = (-1.5, -1.0, 2.5, 1.5)


@dataclass(frozen=True, eq=False)
class Projection:
    """Coordinates in the plane for every row."""

    xy: Floats
    axes: tuple[str, str]
    note: str = ""
    """How the coordinates were made; empty if they are the data's own two features."""
    kind: str = "pca"
    """The value of the setting `picture` that gives these coordinates."""
    progress: float | None = None
    """From 0 to 1, while these coordinates stand in for a t-SNE that is being computed."""
    columns: tuple[int, ...] = ()
    """The features on the axes, where those are features."""

    def units(self, dataset: Dataset) -> list[tuple[float, float]]:
        """The offset and scale that turn each axis into the values in the user's file."""
        own = [dataset.units[column] for column in self.columns if column < len(dataset.units)]
        return [*own, UNSCALED, UNSCALED][:2]

    @property
    def nbytes(self) -> int:
        return self.xy.nbytes

    @property
    def is_exact(self) -> bool:
        return not self.note

    @cached_property
    def bounds(self) -> Bounds:
        """The bounding box of the points with a margin, leaving out extreme outliers."""
        if len(self.xy) < 2:
            return EMPTY_BOUNDS
        low, high = np.percentile(self.xy[:: 1 + len(self.xy) // 2000], [3, 97], axis=0)
        reach = 1.5 * (high - low).max() or np.inf
        low = np.maximum([column.min() for column in self.xy.T], low - reach)
        high = np.minimum([column.max() for column in self.xy.T], high + reach)
        margin = 0.04 * (high - low).max() or 1.0
        left, bottom, right, top = np.r_[low - margin, high + margin].tolist()
        return left, bottom, right, top


def neighbor_index_of(dataset: Dataset) -> NeighborIndex:
    return CACHE.get_or_compute(("neighbor index", dataset.key), lambda: index_of(dataset, CACHE))


def search_neighbors(index: NeighborIndex, k: int) -> None:
    """Search in one thread at a time, so that jobs which run side by side share the search."""
    if not index.has_neighbors(k):
        with holding(_SEARCH_LOCKS.setdefault(index, Lock())):
            index.neighbors(k)


def projection_of(dataset: Dataset, kind: str = "tsne", wait: bool = True) -> Projection:
    """`kind` is "tsne", "pca", or two features counted from 1, as in "3-7".

    Unless told to `wait`, this gives the PCA for as long as the t-SNE is being computed.
    """
    if (W := dataset.graph) is not None:
        if too_large := why_not_drawn(dataset):
            return Projection(np.zeros((len(dataset), 2)), ("", ""), too_large)
        note = "The positions are only a layout of the edges."
        return CACHE.get_or_compute(
            ("layout", fingerprint(W)), lambda: Projection(read_only(layout(W)), ("", ""), note)
        )
    if dataset.metric == "precomputed" or (dataset.features.shape[1] > 2 and len(dataset) > 2):
        if (match := re.fullmatch(r"(\d+)-(\d+)", kind)) and dataset.metric != "precomputed":
            return _two_features(dataset, [int(number) - 1 for number in match.groups()])
        linear = CACHE.get_or_compute(("linear projection", dataset.key), lambda: _linear(dataset))
        return _tsne_or(linear, dataset, wait) if kind == "tsne" else linear
    key = "own features", dataset.key, dataset.feature_names[:2]
    return CACHE.get_or_compute(key, lambda: _own_features(dataset))


def why_not_drawn(dataset: Dataset) -> str:
    """Empty unless the data set has a graph that is too large for the player."""
    if dataset.graph is None:
        return ""
    nodes, edges = len(dataset), dataset.graph.nnz // (1 if dataset.is_directed else 2)
    if nodes <= MAX_DRAWN_NODES and edges <= MAX_DRAWN_EDGES:
        return ""
    return (
        f"The graph has {nodes:,} nodes and {edges:,} edges, and up to {MAX_DRAWN_NODES:,} nodes "
        f"and {MAX_DRAWN_EDGES:,} edges can be drawn."
    )


def drawn_rows(given: Ints) -> Ints:
    """All rows, or a random sample that includes the labelled ones if they are few."""
    if len(given) <= MAX_DRAWN_POINTS:
        return np.arange(len(given))
    priority = np.random.default_rng(0).random(len(given))
    if np.count_nonzero(given != UNLABELLED) <= MAX_DRAWN_POINTS // 10:
        priority[given != UNLABELLED] = -1
    return np.sort(np.argpartition(priority, MAX_DRAWN_POINTS)[:MAX_DRAWN_POINTS])


def _own_features(dataset: Dataset) -> Projection:
    X, names = np.asarray(dense(dataset.features), dtype=float), (*dataset.feature_names, "", "")
    if X.shape[1] >= 2:
        note = _note(dataset, "the first two") if X.shape[1] > 2 else ""
        return Projection(read_only(X[:, :2]), (names[0], names[1]), note, columns=(0, 1))
    jitter = np.random.default_rng(0).uniform(-0.03, 0.03, len(X)) * (np.ptp(X) or 1)
    note = "One feature: the vertical position is random jitter."
    return Projection(read_only(np.column_stack([X, jitter])), (names[0], ""), note, columns=(0,))


def _two_features(dataset: Dataset, columns: list[int]) -> Projection:
    if not all(0 <= column < dataset.features.shape[1] for column in columns):
        linear = projection_of(dataset, "pca")
        return replace(linear, note=f"The data lacks the two chosen features. {linear.note}")
    x, y = (
        dataset.feature_names[c] if c < len(dataset.feature_names) else f"feature {c + 1}"
        for c in columns
    )
    xy, kind = (
        dense(dataset.features[:, columns]).astype(float),
        f"{columns[0] + 1}-{columns[1] + 1}",
    )
    return Projection(read_only(xy), (x, y), _note(dataset, "two"), kind, columns=tuple(columns))


def _linear(dataset: Dataset) -> Projection:
    X = dataset.features
    if dataset.metric == "precomputed":
        scaled = np.asarray(neighbor_index_of(dataset).features())
        note = _note(dataset, "a classical multidimensional scaling")
        return Projection(read_only(np.pad(scaled, ((0, 0), (0, 2)))[:, :2]), ("", ""), note)
    if not abs(X.max(axis=0) - X.min(axis=0)).max():
        return Projection(np.zeros((len(dataset), 2)), ("", ""), "All rows are the same.")
    pca = PCA(2, random_state=0)
    xy = pca.fit_transform(X).astype(float)
    shows = f"two principal components ({pca.explained_variance_ratio_.sum():.0%} of the variance)"
    return Projection(read_only(xy), ("PC 1", "PC 2"), _note(dataset, shows))


def _tsne_or(linear: Projection, dataset: Dataset, wait: bool) -> Projection:
    index, key = neighbor_index_of(dataset), ("t-SNE", dataset.key)
    if index.n not in TSNE_POINTS:
        limits = f"t-SNE is for {TSNE_POINTS[0]} to {TSNE_POINTS[-1]:,} points."
        return replace(linear, note=f"{linear.note} {limits}")
    if not find_spec("openTSNE"):  # it has no wheel for Linux on ARM
        return replace(linear, note=f"{linear.note} t-SNE needs the package openTSNE.")

    def embed(report: Report[float]) -> None:
        with QUEUE.job(_TSNE_BYTES_PER_POINT * index.n, lambda: Priority.NORMAL):
            search_neighbors(index, AUTO_SIGMA_NEIGHBORS)
            near = index.neighbors(AUTO_SIGMA_NEIGHBORS)
            xy = read_only(tsne(near, linear.xy[index.rows], report)[index.nodes])
        done = Projection(xy, ("", ""), _note(dataset, "a t-SNE"), "tsne")
        CACHE.get_or_compute(key, lambda: done)

    if found := CACHE.get(key):
        return found
    with _TSNE_JOBS_LOCK:
        job = _TSNE_JOBS.get(index)
        if not job or job.state == "finished":  # a finished one's result may have left the cache
            job = _TSNE_JOBS[index] = Job(embed)
    if wait:
        job.wait()
    if job.error:
        return replace(linear, note=f"{linear.note} t-SNE failed.")
    return CACHE.get(key) or replace(linear, progress=job.result or 0.0)


def _note(dataset: Dataset, shows: str) -> str:
    given = dataset.metric == "precomputed"
    uses = "the given distances" if given else f"all {dataset.features.shape[1]:,} features"
    return (
        f"The graph uses {uses}. The picture shows {shows}, so its distances are not the graph's."
    )
