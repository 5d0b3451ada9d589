"""One method on one labelled data set: the unit of work that is queued, cached and cancelled."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from typing import cast

from sklearn.base import clone

from gsvis.arrays import Ints
from gsvis.graph.weights import check_graph_size
from gsvis.jobs.queue import QUEUE, Priority
from gsvis.jobs.shared_cache import CACHE
from gsvis.methods.base import GraphClassifier
from gsvis.neighbors.graph_index import GraphIndex
from gsvis.neighbors.index import NeighborIndex
from gsvis.session.projection import Projection, search_neighbors
from gsvis.session.recording import Recorder, Recording

# Peak memory, rounded up from measurements on two moons and on blobs of ten classes.
_BYTES_PER_EDGE = 90
_BYTES_PER_SCORE = 200


@dataclass(frozen=True, eq=False)
class Fit:
    key: Hashable
    estimator: GraphClassifier
    """It stays unfitted: a copy is fitted."""
    index: NeighborIndex
    given: Ints
    projection: Projection
    rows: Ints
    truth: Ints | None
    run_on: bool

    @property
    def k(self) -> int | None:
        """The estimator's k, lowered to the number of other points. None on a given graph."""
        k = None if self.index.is_graph else self.estimator.k
        return None if k is None else min(k, max(self.index.n - 1, 1))

    @property
    def estimated_bytes(self) -> int:
        n, classes = self.index.n, int(self.given.max()) + 1
        if self.index.is_graph:
            graph = _BYTES_PER_EDGE * cast(GraphIndex, self.index).weights.nnz
        else:
            graph = 16 * n * n if self.k is None else _BYTES_PER_EDGE * n * self.k
        return graph + _BYTES_PER_SCORE * len(self.given) * classes

    def cached(self, all_frames: bool = True) -> Recording | None:
        return CACHE.get((self.key, all_frames))

    def record(
        self,
        all_frames: bool = True,
        priority: Callable[[], Priority] = lambda: Priority.URGENT,
        on_first_frame: Callable[[Recorder], None] = lambda _: None,
    ) -> Recording:
        """From the cache, or else computed in its turn.

        Without `all_frames`, the first and the last frame are enough, which is much quicker.
        """

        def compute() -> Recording:
            if self.k:
                search_neighbors(self.index, self.k)
            model, steps = clone(self.estimator), None if all_frames else (0,)
            recorder = Recorder(model, self.given, self.projection, self.rows, self.truth, steps)
            recording = recorder.record(self.index, self.run_on, on_first_frame)
            return replace(recording, token=self.key)  # so that both kinds share edges and regions

        if recording := self.cached(all_frames) or self.cached():
            return recording
        if not self.index.is_graph:
            check_graph_size(self.index.n, self.k)
        with QUEUE.job(self.estimated_bytes, priority):
            return CACHE.get_or_compute((self.key, all_frames), compute)
