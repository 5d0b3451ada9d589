"""What `AutoPropagation` learns from the features: a metric, and classifiers to vote."""

from dataclasses import replace
from functools import cached_property, partial

import numpy as np
from scipy.special import softmax

from gsvis.arrays import Floats, dense
from gsvis.graph.graph import Graph
from gsvis.methods.auto.classifiers import (
    Classifier,
    forest_classifier,
    ridge_classifier,
    self_trained,
)
from gsvis.methods.auto.column_statistics import MIN_PIXELS, describe_columns, useful_columns
from gsvis.methods.auto.held_out import Folds
from gsvis.methods.auto.metric_learning import (
    discriminant_map,
    leading_directions,
    neighbor_whitening,
    ranked_columns,
    relevance_map,
    smoothed_features,
    topic_map,
)
from gsvis.methods.auto.voting import GraphPrior, Vote
from gsvis.methods.base import normalise_rows
from gsvis.neighbors.graph_index import GraphIndex
from gsvis.neighbors.index import NeighborIndex
from gsvis.neighbors.mapped_index import MappedIndex
from gsvis.neighbors.precomputed import DistanceIndex

_MIN_FEATURES = 3
"""Points in a plane keep the distances that a plot shows."""
_MIN_NODES = 50
"""Fewer cannot estimate a covariance."""
_MAX_NODES_FOR_SECOND_METRIC, _MAX_SCORES_FOR_SECOND_METRIC = 20_000, 500_000
"""It takes another neighbour search and another diffusion."""

_PSEUDO_LABEL_MARGIN = 2.8
"""In logits. A typical row then has odds of 16 to 1, and an uncertain one shapes no class."""

_SHARED_NEIGHBORS, _PLAIN_WEIGHTS = (0.65, 0.75), (0, 0.5)

_TEXT_KINDS = ("text", "embedding")
_MANY_CLASSES = 10
"""With so many, no class lies at the centre of an embedding, so angles from there compare its rows.
And a linear classifier errs on other rows than the graph, so it helps even while it errs more."""

# Votes before any label is tested. On a table, distances across unlike columns deserve less trust.
_PRIOR_VOTES: dict[str, dict[str, float]] = {
    "vectors": {"graph": 6, "linear": 1, "forest": 0.5},
    "embedding": {"graph": 4, "linear": 1},
    "embedding of many classes": {"graph": 2, "linear": 1},
    "text": {"graph": 7, "linear": 1},
    "table": {"graph": 1, "linear": 1, "forest": 1},
    "given graph": {"graph": 0, "linear": 0, "forest": 0, "smoothed": 1.5},
}


def has_features_to_learn_from(index: NeighborIndex) -> bool:
    if isinstance(index, DistanceIndex):
        return False
    if isinstance(index, GraphIndex):
        return index.has_features
    return index.n_features >= _MIN_FEATURES and index.n >= _MIN_NODES


class FeatureModel:
    """Chooses the stages that suit the kind of features, and fits them.

    Attributes
    ----------
    first : the index in the first metric, which knows no more of the labels than which of the
        independent columns they need.
    graph_prior : the graph's prior votes.
    """

    def __init__(self, index: NeighborIndex, Y: Floats, folds: Folds) -> None:
        self._index, self._Y, self._folds = index, Y, folds
        self._columns = index.get_or_compute("columns", lambda: describe_columns(index.points))
        labelled = np.flatnonzero(Y.any(axis=1))
        self._useful = useful_columns(self._columns, index.points[labelled], Y[labelled])
        self._dropped = np.count_nonzero(self._columns.varying & ~self._useful)
        self._kind = "given graph" if isinstance(index, GraphIndex) else self._columns.kind
        self._is_table = self._kind == "table"
        # A few measurements are whitened as vectors are, but their classes overlap as a table's do.
        few = self._kind == "vectors" and self._useful.sum() < MIN_PIXELS
        many = self._kind == "embedding" and Y.shape[1] >= _MANY_CLASSES
        voters = "table" if few else "embedding of many classes" if many else self._kind
        self._voters, self._by_angle = voters, many or self._kind == "text"
        self.graph_prior = GraphPrior(_PRIOR_VOTES[voters]["graph"], is_final=many)
        self.first = index
        if self._is_table or self._kind == "vectors":
            learn = ranked_columns if self._is_table else neighbor_whitening
            self.first = index.get_or_compute(
                ("first metric", self._useful.tobytes()),
                lambda: MappedIndex(index, learn(index.points, self._useful)),
            )

    @property
    def learns_from_labels(self) -> bool:
        """Whether `second` is worth its time. Columns are weighted only by labels that repeat."""
        small = self._index.n <= _MAX_NODES_FOR_SECOND_METRIC
        small &= self._Y.size <= _MAX_SCORES_FOR_SECOND_METRIC
        repeated = len(self._folds.tested) > 0
        return small and self._kind != "given graph" and (repeated or not self._is_table)

    @cached_property
    def plain_weight(self) -> float:
        """How much the graph in the given distances counts beside that in a learned metric.

        On pixels the two err on different rows. But where whitening has replaced many neighbours,
        it has removed something large, such as lighting, and the given distances mislead.
        """
        if self._voters != "vectors" or self._index.n > _MAX_NODES_FOR_SECOND_METRIC:
            return 0.0
        given, whitened = (index.neighbors(10).indices for index in (self._index, self.first))
        shared = (given[:, :, None] == whitened[:, None]).any(axis=2).mean()
        return float(np.interp(shared, _SHARED_NEIGHBORS, _PLAIN_WEIGHTS))

    def classifiers(self, graph: Graph) -> dict[Classifier, float]:
        """With their prior votes."""
        index, folds, votes = self._index, self._folds, _PRIOR_VOTES[self._voters]
        found = {}
        if self._kind == "given graph":
            smooth = partial(smoothed_features, graph)
            smoothed = index.get_or_compute("smoothed", lambda: MappedIndex(index, smooth))
            name = "a linear classifier on features averaged along the edges"
            found[self_trained(ridge_classifier(name, smoothed, folds), folds)] = votes["smoothed"]
        if not self._is_table and not len(folds.tested):
            return found  # one label a class teaches a classifier less than the graph knows
        linear = ridge_classifier("a linear classifier", self.first, folds)
        found[self_trained(linear, folds) if self._voters == "table" else linear] = votes["linear"]
        if self._columns.kind not in _TEXT_KINDS:
            forest = forest_classifier("a random forest", index, folds, self._useful)
            found[forest] = votes["forest"]
        if self._dropped:  # independent columns can matter together, though none does alone
            name = "a random forest on all columns"
            found[forest_classifier(name, index, folds, self._columns.varying)] = 0
        return found

    def second(self, on_graph: Floats, vote: Vote) -> NeighborIndex:
        """The index in the metric of the classes that the first graph and the vote predict."""
        Z, labelled = self.first.points, self._Y.any(axis=1)
        predicted = vote.graph_weight * on_graph
        for model, weight in vote.weights.items():
            scores = _PSEUDO_LABEL_MARGIN / model.margin * model.score(model.index.points)
            predicted += weight * softmax(scores, axis=1)
        predicted[labelled] = normalise_rows(self._Y[labelled])
        if self._is_table:
            weighting = relevance_map(dense(Z), self._Y, predicted)
            return MappedIndex(self.first, weighting, temporary=True)
        classes = normalise_rows(1.0 * (predicted > (1 - 1e-7) * predicted.max(axis=1)[:, None]))
        if self._kind in _TEXT_KINDS:
            basis = self.first.get_or_compute("directions", lambda: leading_directions(Z))
            topics = replace(topic_map(Z, basis, classes), to_sphere=self._by_angle)
            return MappedIndex(self.first, topics, temporary=True)
        return MappedIndex(self.first, discriminant_map(dense(Z), classes), temporary=True)

    def in_words(self) -> str:
        """What was done to the distances, as words to follow "between nearest neighbours"."""
        words = ""
        if self.learns_from_labels and self._is_table:
            words = ", with columns weighted by the labels"
        elif self.learns_from_labels:
            words = ", in distances learned from the labels"
        elif self._kind == "vectors":
            words = ", in distances learned from the rows"
        if self._dropped:
            words += f", ignoring {self._dropped:,} of the columns as noise"
        return words
