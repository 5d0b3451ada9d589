"""A graph whose weights follow each point's own neighbourhood."""

import numpy as np

from gsvis.graph.geometry import Geometry
from gsvis.graph.graph import Graph
from gsvis.graph.weights import at_rows, kernel, on_edges, symmetric_graph


def adaptive_graph(geometry: Geometry, k: int) -> Graph:
    edges = geometry.edges(k, symmetric=False)
    reach = np.maximum.reduceat(edges.data, edges.indptr[:-1])
    E = on_edges(edges, kernel((edges.data / at_rows(edges, reach)) ** 2, 8**-0.5))
    return symmetric_graph(E.minimum(E.T) + 0.025 * (E + E.T))
