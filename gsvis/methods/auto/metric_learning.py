"""Distances learned first from the points alone, and then from their predicted classes.

For vectors, both whiten the variation that says nothing about the class, as relevant component
analysis does (Bar-Hillel et al. 2005): first that between nearest neighbours, then that within the
classes. A table's columns are only rescaled, and texts stretched between their classes.
"""

from dataclasses import dataclass

import numpy as np
from scipy import linalg, sparse, stats
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from gsvis.arrays import Bools, Floats, Matrix, dense
from gsvis.graph.graph import Graph
from gsvis.jobs.cancellation import raise_if_cancelled
from gsvis.methods.auto.column_statistics import correlation_ratios, sample_of
from gsvis.neighbors.search import nearest_neighbors

_SAMPLE_ROWS = 3000
_COMPONENTS = 100
"""Whitening would magnify the noise in later principal components."""
_SAME_CLASS_NEIGHBORS = 3
_SHRINKAGE = 0.3
"""Towards a sphere. It bounds how far any direction is stretched."""
_OFF_DISCRIMINANT = 0.5
"""The factor on directions that separate no class means. They still follow curved classes."""
_TEXT_COMPONENTS = 256
_HEAVY_SKEW = 1.5
_QUANTILES = 200
_SMOOTHED_COMPONENTS = 200
_SMOOTHING_STEPS, _SMOOTHING_A = 10, 0.85


@dataclass(frozen=True, eq=False)
class LinearMap:
    matrix: Floats
    to_sphere: bool = False
    """Whether all points then get length 1, so that only their angles count."""

    def __call__(self, points: Matrix) -> Floats:
        mapped = np.asarray(points @ self.matrix)
        return normalize(mapped) if self.to_sphere else mapped


@dataclass(frozen=True, eq=False)
class ColumnMap:
    """Keeps some columns, and interpolates those that have a curve."""

    kept: Bools
    curves: dict[int, tuple[Floats, Floats]]

    def __call__(self, points: Matrix) -> Floats:
        X = np.ascontiguousarray(dense(points[:, self.kept]))
        for column, curve in self.curves.items():
            X[:, column] = np.interp(X[:, column], *curve)
        return X


def ranked_columns(points: Matrix, kept: Bools) -> ColumnMap:
    """Replace skewed columns by their ranks, or a few large values would decide all distances."""
    X = dense(points[sample_of(points.shape[0], _SAMPLE_ROWS)][:, kept])
    curves = {}
    for column, x in enumerate(X.T):
        values, counts = np.unique(x, return_counts=True)
        if len(values) > 2 and abs(stats.skew((x - x.min()) / np.ptp(x))) > _HEAVY_SKEW:
            ranks = counts.cumsum() - counts / 2
            # Outliers inflate a standard deviation, so it is capped at that of a typical column.
            scale = min(x.std(), np.quantile(X.std(axis=0), 0.75)) / ranks.repeat(counts).std()
            knots = sample_of(len(values), _QUANTILES)
            curves[column] = values[knots], scale * ranks[knots]
    return ColumnMap(kept, curves)


def neighbor_whitening(points: Matrix, kept: Bools) -> LinearMap:
    """Shrink the directions in which nearest neighbours differ, such as a face's lighting."""
    X = dense(points[sample_of(points.shape[0], _SAMPLE_ROWS)][:, kept])
    X = X - X.mean(axis=0)
    X /= np.abs(X).max()
    rank = min(_COMPONENTS, len(X) // 2)
    if rank < X.shape[1]:
        basis = randomized_svd(X, rank, n_iter=2, random_state=0)[2].T
    else:
        basis = np.eye(X.shape[1])
    Z = X @ basis
    near = nearest_neighbors(Z, _SAME_CLASS_NEIGHBORS).indices
    whitening = _whitening((Z[near] - Z[:, None]).reshape(-1, Z.shape[1]))
    matrix = np.zeros((len(kept), Z.shape[1]))
    matrix[kept] = basis @ _keeping_variance(whitening, Z)
    return LinearMap(matrix)


def discriminant_map(Z: Floats, classes: Floats) -> LinearMap:
    """Whiten within the classes, and favour the directions between their means (Fisher 1936).

    `classes` has rows that sum to 1, or are 0 where the class is unknown.
    """
    Z, classes = Z[classes.any(axis=1)], classes[classes.any(axis=1)]
    Z = Z / (np.abs(Z).max() or 1)
    means = classes.T @ Z / classes.sum(axis=0)[:, None]
    whitening = _whitening(Z - classes @ means)
    return LinearMap(_keeping_variance(whitening @ _emphasis(means @ whitening), Z))


def leading_directions(points: Matrix, count: int = _TEXT_COMPONENTS) -> Floats:
    """As columns: the first right singular vectors, as in latent semantic analysis."""
    if points.shape[1] <= 2 * count:  # too few to be worth reducing
        return np.eye(points.shape[1])
    sample = points[sample_of(points.shape[0], _SAMPLE_ROWS)]
    return np.asarray(randomized_svd(sample, count, n_iter=2, random_state=0)[2].T)


def topic_map(points: Matrix, basis: Floats, classes: Floats) -> LinearMap:
    """Within `basis`, favour the directions between the class means.

    Nothing is whitened: where texts of a class differ most, related classes differ too.
    """
    Z = np.asarray(points @ basis)
    emphasis = _emphasis(classes.T @ Z / classes.sum(axis=0)[:, None])
    return LinearMap(basis @ _keeping_variance(emphasis, Z))


def relevance_map(Z: Floats, Y: Floats, predicted: Floats) -> LinearMap:
    """Scale each column by how well it separates the given and the predicted classes.

    The given labels together count as much as all predictions. Each column also gets the η² that
    noise would have with so few labels, so that a few labels change little.
    """
    explained = correlation_ratios(Z, Y / Y.sum() + predicted / predicted.sum())
    by_chance = (Y.shape[1] - 1) / (Y.sum() - 1)
    return LinearMap(_keeping_variance(np.diag(np.sqrt(explained + by_chance / 2)), Z))


def smoothed_features(graph: Graph, points: Matrix) -> Floats:
    """The nodes' features, diffused over a given graph as in SGC (Wu et al. 2019)."""
    if sparse.issparse(points):  # as idf does, this lifts the rare words
        rms = np.sqrt((points**2).mean(axis=0))
        points = normalize(points @ sparse.diags_array((rms + rms.mean() / 10 + 1e-150) ** -0.5))
    if min(points.shape) > _SMOOTHED_COMPONENTS:
        points = points @ leading_directions(points, _SMOOTHED_COMPONENTS)
    X = dense(points)
    H = X = X - X.mean(axis=0)
    for _ in range(_SMOOTHING_STEPS):
        raise_if_cancelled()
        H = _SMOOTHING_A * (graph.S @ H) + (1 - _SMOOTHING_A) * X
    return np.asarray(normalize(H))


def _emphasis(means: Floats) -> Floats:
    """Shrinks the directions in which no two of these means differ."""
    between = linalg.orth((means - means.mean(axis=0)).T, rcond=1e-6)
    identity = np.eye(means.shape[1])
    return _OFF_DISCRIMINANT * identity + (1 - _OFF_DISCRIMINANT) * between @ between.T


def _whitening(deviations: Floats) -> Floats:
    variances, directions = linalg.eigh(deviations.T @ deviations)
    shrunk = (1 - _SHRINKAGE) * variances.clip(0) + _SHRINKAGE * (variances.mean() or 1)
    return directions / np.sqrt(shrunk / shrunk.max())


def _keeping_variance(matrix: Floats, Z: Floats) -> Floats:
    """So that distances stay in about the units of X."""
    return matrix * np.sqrt((Z.var(axis=0).sum() or 1) / ((Z @ matrix).var(axis=0).sum() or 1))
