"""The density ρ, and Wang's way of letting it steer a graph."""

import numpy as np
from scipy.special import expit

from gsvis.arrays import Floats, Matrix, read_only
from gsvis.graph.geometry import Geometry
from gsvis.graph.graph import Graph
from gsvis.graph.weights import at_rows, kernel, on_edges, row_normalised

MAX_EXACT_PARZEN_POINTS = 10_000
TRUNCATED_PARZEN_NEIGHBORS = 30

_ROUNDING = 1e-12
_FAINTEST = 1e-305


def parzen(geometry: Geometry, sigma: float) -> Floats:
    """ρ: the kernel summed over all other points (Wang, Eq. 4), scaled to mean 1.

    Above 10,000 points the sum runs over each point's 30 nearest neighbours.
    """
    return geometry.remember(("parzen", sigma), lambda: read_only(_parzen(geometry, sigma)))


def _parzen(geometry: Geometry, sigma: float) -> Floats:
    if geometry.n > MAX_EXACT_PARZEN_POINTS:
        distances = geometry.neighbors(TRUNCATED_PARZEN_NEIGHBORS).distances
        rho = sum(kernel(column**2, sigma) for column in distances.T)
    else:
        rho = np.empty(geometry.n)
        for rows, squared in geometry.squared_distances(geometry.points):
            weights = kernel(squared, sigma)
            np.fill_diagonal(weights[:, rows], 0)
            rho[rows] = weights.sum(axis=1)
    return rho / np.mean(rho)


def density_differences(edges: Matrix, rho: Floats) -> Floats:
    """ρ_i − ρ_j for each edge (i, j)."""
    own = at_rows(edges, rho)
    differences = own - rho[edges.indices]
    # The automatic r would blow rounding error up to full size.
    differences[np.abs(differences) < _ROUNDING * own] = 0
    return differences


def density_gate(edges: Matrix, rho: Floats, r: float | str) -> Matrix:
    """G: g_ij = 1 / (1 + exp(−r (ρ_i − ρ_j))) (Wang, Eq. 8).

    `r="auto"` is the paper's r_i = 1 / |max_j (ρ_i − ρ_j)|, or its limit where the maximum is 0.
    """
    differences = density_differences(edges, rho)
    if r != "auto":
        return on_edges(edges, expit(float(r) * differences))
    largest = np.abs(np.maximum.reduceat(differences, edges.indptr[:-1]))
    with np.errstate(over="ignore"):
        return on_edges(edges, expit(differences / at_rows(edges, largest + _FAINTEST)))


def smooth_with_density(W: Matrix, rho: Floats, r: float | str) -> Graph:
    """The graph of S = D⁻¹(W ∘ G), for any sparse weights W (Wang, Table 2)."""
    G = density_gate(W, rho, r)
    # A gate may all but close an edge. It never removes one, which could cut a point off.
    gated = np.where(W.data > 0, np.maximum(W.data * G.data, _FAINTEST), 0)
    S = row_normalised(on_edges(W, gated))
    return Graph(S, distance_weights=W, density_factors=G, density=rho)
