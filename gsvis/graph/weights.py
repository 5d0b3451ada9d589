"""From distances to edge weights, and the two ways to normalise them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from gsvis.arrays import Bools, Floats, Matrix, Sparse
from gsvis.errors import InputError
from gsvis.graph.graph import Graph
from gsvis.neighbors.graph_index import GraphIndex
from gsvis.neighbors.index import NeighborIndex
from gsvis.neighbors.weight_matrix import MAX_EDGES

MAX_ALL_PAIRS_POINTS = 16_000
"""All pairs of this many points fill 2 GB."""

_MAX_EXPONENT = 600.0


def kernel(distances: Floats, sigma: float) -> Floats:
    """The Gaussian exp(−d² / 2σ²), but never 0.

    Beyond 34σ, just short of underflow, it falls only as a power of d. So a remote point keeps its
    edges, and which edges exist does not depend on σ.
    """
    with np.errstate(over="ignore", under="ignore"):
        exponent = distances / sigma
        exponent *= exponent
        exponent *= -0.5
    if exponent.min(initial=0) < -_MAX_EXPONENT:
        far = exponent < -_MAX_EXPONENT
        exponent[far] = -_MAX_EXPONENT - np.minimum(4 * np.log(exponent[far] / -_MAX_EXPONENT), 80)
    return np.exp(exponent, out=exponent)


def relative_kernel(distances: Floats, sigma: float) -> Floats:
    """Each row's kernel divided by its largest value, which stays accurate far from all points."""
    nearest = distances.min(axis=1, keepdims=True)
    return kernel(np.sqrt(distances - nearest) * np.sqrt(distances + nearest), sigma)


def on_edges(edges: Sparse, values: Floats) -> Sparse:
    """A sparse matrix with the same edges and other values."""
    return sparse.csr_array((values, edges.indices, edges.indptr), shape=edges.shape)


def at_rows(edges: Sparse, values: NDArray[Any]) -> NDArray[Any]:
    """`values[i]` for each edge (i, j)."""
    return np.repeat(values, np.diff(edges.indptr))


def gaussian_weights(index: NeighborIndex, k: int | None, sigma: float, symmetric: bool) -> Sparse:
    """exp(−d² / 2σ²) on the edges of the kNN graph, or the user's own weights if given.

    Row i holds the neighbours of i. If `symmetric`, each edge is used in both directions.
    """
    if isinstance(index, GraphIndex):
        return index.undirected if symmetric else index.weights
    edges = index.edges(k, symmetric)
    return on_edges(edges, kernel(edges.data, sigma))


def row_normalised(W: Sparse) -> Sparse:
    """D⁻¹W, whose rows sum to 1."""
    return on_edges(W, W.data / at_rows(W, np.asarray(W @ np.ones(W.shape[1]))))


def symmetric_graph(W: Sparse) -> Graph:
    """The graph of S = D^-1/2 W D^-1/2, for a symmetric W."""
    degrees = np.asarray(W.sum(axis=1), dtype=float)
    scale = degrees**-0.5
    values = at_rows(W, scale)
    values *= W.data
    values *= scale.take(W.indices)
    return Graph(on_edges(W, values), degrees, distance_weights=W)


def gaussian_graph(index: NeighborIndex, k: int | None, sigma: float, loops: bool = False) -> Graph:
    """S = D^-1/2 W D^-1/2 for Gaussian weights on the union kNN graph or, without k, all pairs.

    The user's own weights, if given, take their place.
    """
    if isinstance(index, GraphIndex):
        return undirected_graph(index, loops)

    def build() -> Graph:
        if k is None:
            return _all_pairs_graph(index, sigma, loops or index.n == 1)
        W = gaussian_weights(index, k, sigma, symmetric=True)
        return symmetric_graph(W + sparse.eye_array(index.n, format="csr") if loops else W)

    return index.get_or_compute(("gaussian", k, sigma, loops), build)


def undirected_graph(index: GraphIndex, loops: bool = False) -> Graph:
    """The symmetric graph of the given weights. A loop weighs as much as the heaviest edge."""

    def build() -> Graph:
        W = index.undirected
        if loops:
            W = sparse.csr_array(W + sparse.diags_array(index.largest_weight - W.diagonal()))
        return symmetric_graph(W)

    return index.get_or_compute(("undirected", loops), build)


@np.errstate(under="ignore")
def between_rows(M: Matrix, index: NeighborIndex, powers: tuple[float, float] = (1, 1)) -> Matrix:
    """A copy of a matrix on the nodes, with a row and a column for each row of X.

    m_ij is divided by the numbers of rows of nodes i and j, each to its power. By default that
    shares an edge's weight equally among the pairs of its rows.
    """
    nodes, counts = index.nodes, index.counts.astype(float)
    left, right = (counts**power for power in powers)
    if isinstance(M, np.ndarray):
        check_graph_size(len(nodes), None)
        return (M / np.outer(left, right))[np.ix_(nodes, nodes)]
    if index.is_graph:  # a node without edges has a loop only for its degree
        M = on_edges(M, M.data * at_rows(M, ~_has_only_a_loop(M)))
    if (edges := (at_rows(M, counts) * counts[M.indices]).sum()) > 2 * MAX_EDGES:
        raise InputError(f"With its duplicate rows, this graph has {edges:,.0f} edges.")
    M = on_edges(M, M.data / (at_rows(M, left) * right[M.indices]))[nodes][:, nodes]
    M.eliminate_zeros()
    M.sum_duplicates()
    return M


def check_graph_size(n: int, k: int | None) -> None:
    """Refuse a graph that would not fit in memory, before any of it is built."""
    if k is None and n > MAX_ALL_PAIRS_POINTS:
        raise InputError(
            f"All pairs of {n:,} points would need {8 * n * n / 2**30:,.1f} GB; the limit is "
            f"{MAX_ALL_PAIRS_POINTS:,} points. Use a nearest-neighbour graph, such as k=10."
        )
    if k is not None and n * k > MAX_EDGES:
        raise InputError(
            f"{k:,} neighbours for each of {n:,} points make {n * k:,} edges; the limit is "
            f"{MAX_EDGES:,}. Use fewer neighbours, such as k=10."
        )


def _has_only_a_loop(W: Sparse) -> Bools:
    return np.asarray((np.diff(W.indptr) == 1) & (W.diagonal() > 0))


def _all_pairs_graph(index: NeighborIndex, sigma: float, loops: bool) -> Graph:
    W = np.empty((index.n, index.n))
    for rows, distances in index.distances_from():
        W[rows] = kernel(distances, sigma)
    np.fill_diagonal(W, 1.0 if loops else 0.0)
    degrees = W.sum(axis=1)
    W *= degrees[:, None] ** -0.5  # in place: there may be room for only one such matrix
    W *= degrees**-0.5
    return Graph(W, degrees)
