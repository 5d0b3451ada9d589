"""Diffusion with a chosen a, and class sizes estimated from held-out labels."""

from dataclasses import dataclass

import numpy as np

from gsvis.arrays import Floats
from gsvis.graph.graph import Graph
from gsvis.linalg.solver import Solver
from gsvis.methods.auto.class_sizes import class_weights
from gsvis.methods.auto.held_out import Folds
from gsvis.neighbors.graph_index import GraphIndex
from gsvis.neighbors.index import NeighborIndex

_MAX_NODES_FOR_LU = 200_000
_MAX_CLASSES_WITH_ESTIMATED_SIZES = 50
"""Each class's size is a pass over all edges. Beyond this, sizes follow the label counts."""


@dataclass(frozen=True, eq=False)
class Spread:
    scores: Floats
    class_weights: Floats
    """A factor for each column of `scores`."""
    held_out: Floats
    """The weighted scores of the tested labels, each without its fold."""


def choose_a(index: NeighborIndex, labelled: int) -> float:
    """1 − a is about a tenth of the labelled fraction, unless the system would be slow to solve.

    Most given graphs are networks, whose short paths soon mix the classes, so there it is larger.
    """
    nodes, factor = index.n, 1 if isinstance(index, GraphIndex) else 0.1
    by_lu = index.dimensions <= 2 and nodes <= _MAX_NODES_FOR_LU
    least = 0 if by_lu else np.clip(5e-8 * nodes, 5e-4, 0.01)
    # A power of 2, so that one more label seldom needs a new solver.
    return float(1 - 2 ** np.round(np.log2(np.clip(factor * labelled / nodes, least, 0.1))))


def spread(graph: Graph, solver: Solver, a: float, Y: Floats, folds: Folds) -> Spread:
    """`solver` solves (I − aS)F = B."""
    scores = solver.solve((1 - a) * Y)
    held_out = np.empty((len(folds.tested), Y.shape[1]))
    for _, test in folds.splits():
        nodes, rest = folds.nodes[folds.tested[test]], Y.copy()
        rest[nodes, folds.tested_classes[test]] = 0
        F = solver.solve((1 - a) * rest)
        held_out[test] = F[nodes] * _equalising_weights(graph, F)

    balance = _equalising_weights(graph, scores)
    if Y.shape[1] > _MAX_CLASSES_WITH_ESTIMATED_SIZES:
        sizes = Y.sum(axis=0)
    else:
        sizes = class_weights(graph, scores * balance, Y, held_out, folds.tested_classes)
    return Spread(scores, balance * sizes / (balance * sizes).max(), held_out * sizes)


def _equalising_weights(graph: Graph, scores: Floats) -> Floats:
    """Factors that give every class the same total score."""
    return 1 / (scores / graph.root_degrees).sum(axis=0)
