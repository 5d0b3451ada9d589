"""Nearest-neighbour search."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.spatial import KDTree
from sklearn.neighbors import NearestNeighbors

from gsvis.arrays import Floats, Ints, Matrix, read_only

MAX_TREE_DIMENSIONS = 10


@dataclass(frozen=True)
class Neighbors:
    """Row i lists the points nearest to point i, nearest first."""

    indices: Ints
    distances: Floats

    def __post_init__(self) -> None:
        read_only(self.indices)
        read_only(self.distances)

    @property
    def k(self) -> int:
        return self.indices.shape[1]

    def first(self, k: int) -> "Neighbors":
        return Neighbors(self.indices[:, :k], self.distances[:, :k])


def suits_a_tree(points: Matrix) -> bool:
    return not sparse.issparse(points) and points.shape[1] <= MAX_TREE_DIMENSIONS


def locality_order(points: Matrix) -> Ints:
    """An order in which near points are near in memory, which speeds up every later stage."""
    return _tree(points).indices if suits_a_tree(points) else np.arange(points.shape[0])


def query(points: Matrix, targets: Matrix, k: int) -> Neighbors:
    """The k points nearest to each target."""
    if suits_a_tree(points):
        workers = -1 if len(targets) > 2000 else 1
        distances, indices = _tree(points).query(targets, k, workers=workers)
    else:
        index = NearestNeighbors(n_neighbors=k, algorithm="brute").fit(points)
        distances, indices = index.kneighbors(targets)
    return Neighbors(indices.reshape(-1, k).astype(np.int32), distances.reshape(-1, k))


def search(points: Matrix, k: int) -> Neighbors:
    """The k nearest neighbours of each point, itself left out."""
    found = query(points, points, k + 1)
    others = found.indices != np.arange(points.shape[0])[:, None]
    others[others.all(axis=1), -1] = False  # its copies can push a point out of its own list
    return Neighbors(found.indices[others].reshape(-1, k), found.distances[others].reshape(-1, k))


def _tree(points: Floats) -> KDTree:
    return KDTree(points, leafsize=16, balanced_tree=False, compact_nodes=False)
