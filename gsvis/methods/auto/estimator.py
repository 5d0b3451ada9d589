"""Propagation with nothing to tune."""

from collections import deque
from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from gsvis.arrays import Floats, Matrix
from gsvis.graph.adaptive import adaptive_graph, with_edges_at
from gsvis.graph.connectivity import components
from gsvis.graph.graph import Graph
from gsvis.graph.weights import gaussian_graph, relative_kernel
from gsvis.linalg.solver import Solver
from gsvis.methods.auto.calibration import (
    Calibration,
    expected_accuracy,
    floored,
    smoothing_by_component,
)
from gsvis.methods.auto.classifiers import Classifier, mean_margin
from gsvis.methods.auto.feature_model import FeatureModel, has_features_to_learn_from
from gsvis.methods.auto.held_out import Folds
from gsvis.methods.auto.self_training import Round, self_train
from gsvis.methods.auto.spreading import Spread, choose_a, spread
from gsvis.methods.auto.voting import GraphPrior, hold_vote, logits
from gsvis.methods.base import normalise_rows
from gsvis.methods.frames import Frame, FrameRequest
from gsvis.methods.linear import CONVERGED_RTOL, Diffusion
from gsvis.methods.parameters import NEIGHBOR_SEARCH, K
from gsvis.methods.probability_steps import ProbabilityStep, scaled, softmax_of_sum
from gsvis.neighbors.index import NeighborIndex
from gsvis.neighbors.novelty import novelty

_MAX_NODES_FOR_ALL_FOLDS, _MAX_SCORES_FOR_ALL_FOLDS = 20_000, 300_000
_KERNEL_WIDTHS_TO_NEIGHBORS = 3
"""As on the graph, a new point's kernel is about a third as wide as its neighbourhood."""
_MAX_NOVELTY = 3
"""Confidence fades with a new point's novelty, but its classes keep their order."""

Points = Callable[[Classifier], Matrix]
"""The rows in question, in the coordinates that a classifier takes."""


class AutoPropagation(Diffusion):
    """Diffusion in a learned metric, with self-training and a vote of supervised classifiers.

    The distances are learned from the rows and their labels. `scores_` is (1 − a)(I − aS)⁻¹Y on a
    locally scaled graph, where a is nearer to 1 the fewer labels there are. Each class's column is
    scaled to its estimated size, and self-training moves the class boundaries to where the graph
    has few edges. A linear classifier and a random forest then vote, as far as cross-validation
    supports them. Last, the probabilities are calibrated on the held-out labels.
    docs/reference/accuracy.md has the details.

    Parameters
    ----------
    k : int, default=10
        The number of nearest neighbours.
    metric : {"euclidean", "cosine", "precomputed"}, default="euclidean"
        With "precomputed", X holds the distances between the rows.
    search : {"exact", "approximate"}, default="exact"
        How the neighbours are found. "approximate" needs Faiss.

    Attributes
    ----------
    transduction_ : ndarray of shape (n_samples,)
        The class of each row, or -1 where no label has a path to it.
    label_distributions_, scores_ : ndarray of shape (n_samples, n_classes)
        The calibrated class probabilities, and the scores of the diffusion.
    a_ : float
        The a that was chosen.
    description_ : str
        What the fit chose, in a line of plain words.

    References
    ----------
    Zhou, Bousquet, Lal, Weston and Schölkopf, "Learning with Local and Global Consistency", 2004.

    Examples
    --------
    >>> X, y = [[0], [1], [2], [8], [9], [10]], ["low", None, None, None, None, "high"]
    >>> AutoPropagation(k=2).fit(X, y).transduction_.tolist()
    ['low', 'low', 'low', 'high', 'high', 'high']
    """

    parameters: ClassVar = {"k": K, **NEIGHBOR_SEARCH}
    _clamps_labels = True
    k_: int  # None on a given graph, where it is not used

    def __init__(self, k: int = 10, *, metric: str = "euclidean", search: str = "exact") -> None:
        self.k = k
        self.metric = metric
        self.search = search

    @property
    def a(self) -> float:  # type: ignore[override]
        """What `Diffusion` takes as a parameter is fitted here."""
        return self.a_

    @property
    def distance_index_(self) -> NeighborIndex:
        return self._distance_index

    def influence(self, marked: Floats) -> Floats:
        return self._solver().solve((1 - self.a_) * marked)

    def _prepare(self, index: NeighborIndex, classes: NDArray[Any], given: NDArray[Any]) -> None:
        """Every stage before the one that is animated."""
        self._features, self._distance_index = None, index
        super()._prepare(index, classes, given)
        if index.is_graph:
            self._learn_from_features(index)
        features, graph = self._features, self.node_graph_
        self.a_ = choose_a(index, int(self._Y.any(axis=1).sum()))
        first = self._spread_on(graph)
        # The labels shape the second metric, so only the first graph can be tested on them.
        self._vote = hold_vote(
            first.held_out,
            features.graph_prior if features else GraphPrior(),
            features.classifiers(graph) if features else {},
            self._folds.tested_classes,
        )
        if features and features.learns_from_labels:
            start = normalise_rows(first.scores * first.class_weights)
            self._distance_index = features.second(
                self._last_round(start).probabilities, self._vote
            )
            self.sigma_ = self._distance_index.auto_sigma
            self._spread_on(self._build_graph(index))
        self.description_ = self._description()

    def _set_k_and_sigma(self, index: NeighborIndex) -> None:
        self._learn_from_features(index)
        super()._set_k_and_sigma(self._distance_index)

    def _learn_from_features(self, index: NeighborIndex) -> None:
        large = index.n > _MAX_NODES_FOR_ALL_FOLDS or self._Y.size > _MAX_SCORES_FOR_ALL_FOLDS
        self._folds = Folds(self._Y, only_one=large)
        if has_features_to_learn_from(index):
            self._features = FeatureModel(index, self._Y, self._folds)
            self._distance_index = self._features.first

    def _graph_key(self) -> Hashable:
        return super()._graph_key(), self._distance_index

    def _build_graph(self, index: NeighborIndex) -> Graph:
        if index.is_graph:
            return gaussian_graph(index, None, self.sigma_)
        return adaptive_graph(self._distance_index, self.k_)

    def _spread_on(self, graph: Graph) -> Spread:
        """Make this the graph, and diffuse the labels on it."""
        if self._features and self._distance_index is not (index := self.neighbor_index_):
            # A learned metric must not cut off rows that the labels would otherwise reach.
            component = components(graph)
            reached = np.isin(component, component[self._folds.nodes])
            factors = np.where(reached, self._features.plain_weight, 1.0)
            if factors.any():
                graph = with_edges_at(graph, factors, adaptive_graph(index, self.k_))
        self.node_graph_ = graph
        self._spread = spread(graph, self._solver(), self.a_, self._Y, self._folds)
        return self._spread

    def _solver(self) -> Solver:
        index, graph = self._distance_index, self.node_graph_
        return index.get_or_compute(
            ("solver", graph, self.a_), lambda: Solver(graph.S, self.a_, True, index.dimensions)
        )

    def _description(self) -> str:
        distances = self._features.in_words() if self._features else ""
        is_given = self.neighbor_index_.is_graph
        where = "along the given edges" if is_given else f"between nearest neighbours{distances}"
        return f"Labels spread {where}. {self._vote.in_words()}".strip()

    def _propagate(self, graph: Graph, Y: Floats) -> Floats:
        return self._spread.scores

    def _class_scores(self, scores: Floats) -> Floats:
        return scores * self._spread.class_weights

    def _refined(self, probabilities: Floats) -> Floats:
        on_graph = self._on_graph = self._last_round(probabilities).probabilities
        predicted = on_graph.any(axis=1) & ~self._Y.any(axis=1)
        self._graph_margin = mean_margin(np.log(floored(on_graph[predicted])))
        self._smoothing = self._vote.graph_weight * smoothing_by_component(
            self.node_graph_, self._Y
        )
        voted = self._voted(on_graph, lambda model: model.index.points)
        voted[self._folds.nodes] = on_graph[self._folds.nodes]
        accuracy = expected_accuracy(self._vote.right, len(self.classes_))
        self._calibration = Calibration.to(accuracy, voted[predicted])
        return self._calibration(voted, self._smoothing)

    def _last_round(self, probabilities: Floats) -> Round:
        return deque(self_train(self.node_graph_, probabilities, self._Y), maxlen=1)[0]

    def _votes(self, on_graph: Floats, points: Points) -> dict[str, Floats]:
        """Each model's weighted logits, by its name."""
        vote, scores = self._vote, np.log(floored(on_graph))
        return {"the graph": logits(scores, vote.graph_weight, self._graph_margin)} | {
            model.name: logits(model.score(points(model)), weight, model.margin)
            for model, weight in vote.weights.items()
        }

    def _voted(self, on_graph: Floats, points: Points) -> Floats:
        """An unreached row stays so, unless only a given graph's edges fail to get there."""
        if not self._vote.weights:
            return on_graph.copy()
        total = np.sum(list(self._votes(on_graph, points).values()), axis=0)
        is_given = self.neighbor_index_.is_graph
        return softmax(total, axis=1) * (on_graph.any(axis=1, keepdims=True) | is_given)

    def _probabilities_at(self, X: Matrix) -> Floats:
        """The nearest nodes stand in for the graph. The vote and the calibration follow."""
        if self.neighbor_index_.is_graph:  # a new row has no edges
            return super()._probabilities_at(X)
        near = self._distance_index.query(X, self.k_)
        weights = relative_kernel(near.distances, self.sigma_ / _KERNEL_WIDTHS_TO_NEIGHBORS)
        on_graph = normalise_rows(np.einsum("ij,ijc->ic", weights, self._on_graph[near.indices]))
        voted = self._voted(on_graph, lambda model: model.index.embed(X))

        plain = self.neighbor_index_
        nearest = (near if plain is self._distance_index else plain.query(X, 1)).distances[:, 0]
        familiarity = novelty(plain, nearest).clip(1, _MAX_NOVELTY) ** -4
        return self._calibration(voted, 1 - familiarity * (1 - self._smoothing[near.indices[:, 0]]))

    def _class_score_steps(self, scores: Floats, node: int) -> list[ProbabilityStep]:
        factors = self._spread.class_weights
        return scaled("Score", scores[node], "Factor for the class's size", factors)

    def _probability_steps(self, node: int) -> list[ProbabilityStep]:
        on_graph = self._on_graph[[node]]
        steps = self._graph_steps(node) if on_graph.any() else []
        if self._vote.weights and not self._Y[node].any():
            votes = self._votes(on_graph, lambda model: model.index.points[[node]])
            steps = steps or [ProbabilityStep("start", "Score", on_graph[0])]
            steps += softmax_of_sum({f"Vote: logit from {name}": v[0] for name, v in votes.items()})
        return steps + self._calibration.steps(steps[-1].values, self._smoothing[node])

    def _graph_steps(self, node: int) -> list[ProbabilityStep]:
        *steps, first = super()._probability_steps(node)
        steps.append(replace(first, name=f"{first.name}, before self-training"))
        last = self._last_round(self._probabilities(self._fitted_frame(0).scores))
        if self._Y[node].any():
            steps.append(ProbabilityStep("start", "Labels of equal rows", last.probabilities[node]))
        else:
            steps += softmax_of_sum(
                {
                    "Self-training: logit from the line above": last.first_logits[node],
                    "Logit from the neighbours' classes": last.neighbor_logits[node],
                    "Logit from the class's size": last.size_logits,
                }
            )
        return steps

    def _animate(self, graph: Graph, Y: Floats, request: FrameRequest) -> Iterator[Frame]:
        """The diffusion until it has converged, a step for each round of self-training, and one
        for the vote."""
        for frame in super()._animate(graph, Y, request):
            if not frame.step:
                scores = self._fitted_frame(0).scores
            if (
                frame.is_limit
                or np.abs(frame.scores - scores).max() <= CONVERGED_RTOL * scores.max()
            ):
                break
            yield frame
        start = self._probabilities(scores)
        yield Frame(frame.step, scores, start, frame.is_limit)
        for step, result in enumerate(self_train(graph, start, Y), frame.step + 1):
            calibrated = self._calibration(result.probabilities, self._smoothing)
            yield Frame(step, scores, calibrated, frame.is_limit)
        if self._vote.weights:
            yield replace(self._fitted_frame(step + 1), is_limit=frame.is_limit)
