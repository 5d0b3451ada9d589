"""The supervised classifiers that can vote with `AutoPropagation`'s graph."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.utils.extmath import safe_sparse_dot

from gsvis.arrays import Bools, Floats, Matrix, dense
from gsvis.jobs.cancellation import raise_if_cancelled
from gsvis.methods.auto.column_statistics import sample_of
from gsvis.methods.auto.held_out import Folds
from gsvis.neighbors.index import NeighborIndex

_PENALTY = 1.5
"""Times a row's mean squared length. So few labels give nearly the nearest class mean."""
_MAX_RIDGE_SYSTEM = 2000
_MAX_PSEUDO_LABELS = 5000
_TREES = 60
_MAX_ROWS_PER_TREE = 2000
_MAX_TREE_VALUES = 100_000
"""A tree stores a number for each class in each of its nodes."""
_MARGIN_ROWS = 2000


@dataclass(frozen=True, eq=False)
class Classifier:
    """`score` gives a number for each class to points of `index`."""

    name: str
    index: NeighborIndex
    score: Callable[[Matrix], Floats]
    held_out: Floats
    """The scores of the tested labels, each without its fold."""

    @cached_property
    def margin(self) -> float:
        return mean_margin(self.score(self.index.points[sample_of(self.index.n, _MARGIN_ROWS)]))


def ridge_classifier(name: str, index: NeighborIndex, folds: Folds) -> Classifier:
    """Penalised least squares on one-hot labels."""
    X, held_out = index.points[folds.nodes], np.empty((len(folds.tested), folds.class_count))
    for train, test in folds.splits():
        raise_if_cancelled()
        held_out[test] = _Ridge(X[train], folds.one_hot[train])(X[folds.tested[test]])
    return Classifier(name, index, _Ridge(X, folds.one_hot), held_out)


def self_trained(ridge: Classifier, folds: Folds) -> Classifier:
    """Fitted again, to the labels and to the surer half of each class that it predicts."""
    rows = np.setdiff1d(sample_of(ridge.index.n, _MAX_PSEUDO_LABELS), folds.nodes)
    scores = ridge.score(ridge.index.points[rows])
    classes, leads = scores.argmax(axis=1), _margins(scores)
    sure = np.zeros(len(rows), dtype=bool)
    for c in np.unique(classes):
        sure |= (classes == c) & (leads > np.median(leads[classes == c]) + 1e-9)
    X = ridge.index.points[np.concatenate([folds.nodes, rows[sure]])]
    Y = np.vstack([folds.one_hot, np.eye(folds.class_count)[classes[sure]]])
    return replace(ridge, score=_Ridge(X, Y))


def forest_classifier(name: str, index: NeighborIndex, folds: Folds, columns: Bools) -> Classifier:
    """Extremely randomised trees (Geurts et al. 2006). The folds' trees together are the forest."""
    X = dense(index.points[folds.nodes][:, columns])
    forest = _Forest(columns, np.abs(X).max() or 1.0, [])
    X = X / forest.unit
    held_out = np.empty((len(folds.tested), folds.class_count))
    splits = list(folds.splits()) or [(np.arange(len(X)), np.empty(0, dtype=int))]
    most = min(_MAX_ROWS_PER_TREE, _MAX_TREE_VALUES // folds.class_count)
    for seed, (train, test) in enumerate(splits):
        raise_if_cancelled()
        trees = ExtraTreesClassifier(_TREES // len(splits), random_state=seed)
        if len(train) > most:
            trees.set_params(bootstrap=True, max_samples=most)
        with warnings.catch_warnings(action="ignore"):  # that few labels a class look like numbers
            forest.parts.append(trees.fit(X[train], folds.classes[train]))
        if len(test):
            held_out[test] = trees.predict_proba(X[folds.tested[test]])
    return Classifier(name, index, forest, held_out)


def mean_margin(scores: Floats) -> float:
    """The mean lead of a row's best class: the unit in which different models' scores compare."""
    return max(float(_margins(scores).mean()), 1e-3) if len(scores) else 1.0


def _margins(scores: Floats) -> Floats:
    second, first = np.partition(scores, -2, axis=1)[:, -2:].T
    return np.asarray(first - second)


class _Ridge:
    def __init__(self, X: Matrix, Y: Floats) -> None:
        if min(X.shape) > _MAX_RIDGE_SYSTEM:
            rows = sample_of(len(Y), _MAX_RIDGE_SYSTEM)
            X, Y = X[rows], Y[rows]
        mean, shares = np.asarray(X.mean(axis=0)), Y.mean(axis=0)
        # X is centred implicitly, since it may be sparse.
        if dual := X.shape[1] > len(Y):
            gram = safe_sparse_dot(X, X.T, dense_output=True)
            gram -= gram.mean(axis=0)
            gram -= gram.mean(axis=1, keepdims=True)
        else:
            gram = safe_sparse_dot(X.T, X, dense_output=True) - len(Y) * np.outer(mean, mean)
        unit = max(np.trace(gram) / len(Y), 1e-300)
        gram = gram / unit + _PENALTY * np.eye(len(gram))
        right_side = Y - shares if dual else X.T @ (Y - shares)
        solution = np.linalg.solve(gram, right_side) / unit
        self._weights = X.T @ solution if dual else solution
        self._intercepts = shares - mean @ self._weights
        # As in discriminant analysis. Otherwise a class that lies between two others never wins.
        self._intercepts -= (self(X) * Y).sum(axis=0) / Y.sum(axis=0).clip(1) / 2

    def __call__(self, X: Matrix) -> Floats:
        return np.asarray(X @ self._weights + self._intercepts)


@dataclass(frozen=True, eq=False)
class _Forest:
    columns: Bools
    unit: float
    """Trees work in single precision, with an absolute tolerance."""
    parts: list[ExtraTreesClassifier]

    def __call__(self, X: Matrix) -> Floats:
        X = (dense(X[:, self.columns]) / self.unit).clip(-2, 2).astype(np.float32)
        return np.mean([part.predict_proba(X) for part in self.parts], axis=0)
