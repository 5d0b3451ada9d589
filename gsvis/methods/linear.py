"""Methods whose scores are the limit of a linear iteration."""

from abc import abstractmethod
from collections.abc import Callable, Iterator
from itertools import pairwise

import numpy as np

from gsvis.arrays import Floats
from gsvis.graph.graph import Graph
from gsvis.graph.products import Multiplier
from gsvis.graph.solvers import Solver
from gsvis.methods.base import GraphClassifier, normalise_rows
from gsvis.methods.frames import FRAME_STEPS, Frame, replay_budget

Update = Callable[[Floats], Floats]

_SETTLED = 2e-3


class LinearMethod(GraphClassifier):
    """`_propagate` solves for the limit directly; `_iteration` is the way there, step by step."""

    @abstractmethod
    def _iteration(self, graph: Graph, Y: Floats) -> tuple[Floats, Update]:
        """The first F, and the function from one F to the next."""

    def _replay(self, graph: Graph, Y: Floats) -> Iterator[Frame]:
        final_scores, final_shares = self._answer()
        near_enough = _SETTLED * np.abs(final_scores).max()
        budget = replay_budget(graph.S.size, Y.shape[1])
        F, update = self._iteration(graph, Y)
        for step, next_step in pairwise(FRAME_STEPS):
            scores = np.asfortranarray(F)  # sums over a few classes are far quicker this way round
            shares = normalise_rows(self._evidence(scores))
            if (
                np.abs(scores - final_scores).max() <= near_enough
                and np.abs(shares - final_shares).max() <= _SETTLED
            ):
                yield Frame(step, final_scores, final_shares)
                return
            yield Frame(step, scores, shares)
            if next_step > budget:
                yield Frame(next_step, final_scores, final_shares, is_limit=True)
                return
            for _ in range(next_step - step):
                F = update(F)

    def _solver(self, graph: Graph, a: float) -> Solver:
        """Shared by all fits on this graph, so that a factorisation is made once."""
        return self._geometry.remember(
            ("solver", self._graph_key(), a),
            lambda: Solver(graph.S, a, graph.symmetric, self.n_features_in_),
        )


class Diffusion(LinearMethod):
    """F ← aSF + (1 − a)Y, whose limit is (1 − a)(I − aS)⁻¹Y. Subclasses differ only in S."""

    a: float

    def _propagate(self, graph: Graph, Y: Floats) -> Floats:
        return self._solver(graph, self.a).solve((1 - self.a) * Y)

    def _iteration(self, graph: Graph, Y: Floats) -> tuple[Floats, Update]:
        aS, source = Multiplier(self.a * graph.S), (1 - self.a) * Y
        return Y, lambda F: aS @ F + source
