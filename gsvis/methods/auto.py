"""Propagation with nothing to tune."""

import numpy as np

from gsvis.arrays import Floats
from gsvis.graph.geometry import Geometry
from gsvis.graph.graph import Graph
from gsvis.graph.weights import at_rows, kernel, on_edges, symmetric_graph
from gsvis.methods.linear import Diffusion


class AutoPropagation(Diffusion):
    """`Consistency` on weights scaled to each point's own neighbourhood, with balanced classes.

    >>> X = [[0.0], [0.1], [0.2], [5.0], [5.1], [5.2]]
    >>> AutoPropagation(k=2).fit(X, ["low", None, None, None, None, "high"]).transduction_.tolist()
    ['low', 'low', 'low', 'high', 'high', 'high']
    """

    def __init__(self, k: int = 10, *, a: float = 0.99, metric: str = "euclidean") -> None:
        self.k = k
        self.a = a
        self.metric = metric

    def _build_graph(self, geometry: Geometry) -> Graph:
        edges = geometry.edges(self.k_, symmetric=False)
        reach = np.maximum.reduceat(edges.data, edges.indptr[:-1])
        E = on_edges(edges, kernel((edges.data / at_rows(edges, reach)) ** 2, 8**-0.5))
        return symmetric_graph(E.minimum(E.T) + 0.025 * (E + E.T))

    def _evidence(self, scores: Floats) -> Floats:
        return scores / scores.sum(axis=0)
