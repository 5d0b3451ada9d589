"""Which points a label can get to."""

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from gsvis.arrays import Bools, Ints, Matrix
from gsvis.graph.graph import Graph


def components(graph: Graph) -> Ints:
    """A number for each point, shared by all points joined to it in either direction."""
    if not sparse.issparse(graph.S):
        return np.zeros(len(graph.S), dtype=np.int32)
    if graph.symmetric:  # the strong kind is the same here, and needs no transpose
        return csgraph.connected_components(graph.S, connection="strong")[1]
    return csgraph.connected_components(_flow(graph.S), directed=False)[1]


def reached_from(graph: Graph, labelled: Bools) -> Bools:
    """The points to which some labelled point has a path."""
    if graph.symmetric:
        component = components(graph)
        return np.isin(component, component[labelled])
    flow, n = _flow(graph.S), len(labelled)
    # One extra point, with an edge to every label, turns many searches into one.
    root = sparse.csr_array(np.append(labelled, False)[None, :].astype(float))
    flow.resize(n, n + 1)
    order = csgraph.breadth_first_order(sparse.vstack([flow, root]), n, return_predecessors=False)
    reached = np.zeros(n, dtype=bool)
    reached[order[1:]] = True
    return reached


def nearest_along_edges(graph: Graph, sources: Bools) -> Ints:
    """For each point, the source whose strongest path to it is strongest; negative if none."""
    nearest = np.where(sources, np.arange(len(sources)), -1)
    others = np.flatnonzero(~sources)
    # Only the edges into the other points matter, and these are usually few.
    inward = sparse.coo_array(graph.S[others])
    inward.eliminate_zeros()
    border = np.unique(inward.col[sources[inward.col]])
    if border.size:
        costs = 1e-9 - np.log(np.minimum(inward.data, 1))
        ends = inward.col, others[inward.row].astype(inward.col.dtype)
        flow = sparse.csr_array((costs, ends), shape=graph.S.shape)
        found = csgraph.dijkstra(flow, indices=border, min_only=True, return_predecessors=True)[2]
        nearest[others] = found[others]
    return nearest


def _flow(S: Matrix) -> Matrix:
    """Labels travel against the direction of listening."""
    flow = S.T.tocsr()
    flow.eliminate_zeros()
    return flow
