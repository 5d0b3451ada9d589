"""The edges that a panel draws."""

import numpy as np
from scipy import sparse

from gsvis.arrays import Floats, Ints
from gsvis.graph.weights import at_rows
from gsvis.methods.base import GraphClassifier
from gsvis.player.details import Fields, as_bytes, colour_scale
from gsvis.session.run import Run

EDGE_QUANTITIES = {"edges-e": "E", "edges-g": "G", "edges-s": "S"}
"""The matrix by which each of these layers colours the edges."""

_MAX_EDGES = 200_000
_ALL_PAIRS_EDGES_PER_POINT = 12


def model_edges(run: Run, model: GraphClassifier, quantity: str | None) -> Fields:
    """The entries of S between drawn points, coloured by `quantity` if the method has it."""
    index, graph = model.neighbor_index_, model.node_graph_
    if isinstance(S := graph.S, np.ndarray):
        keep = min(_ALL_PAIRS_EDGES_PER_POINT, len(S))
        S = sparse.csr_array(S * (np.partition(S, -keep, axis=1)[:, [-keep]] <= S))
    place = np.full(index.n, -1)
    place[index.nodes[run.rows]] = np.arange(len(run.rows))
    rows, columns = at_rows(S, place), place[S.indices]
    once = rows > columns if graph.symmetric else rows != columns
    shown = np.flatnonzero(once & (rows >= 0) & (columns >= 0) & (S.data > 0))
    if len(shown) > _MAX_EDGES:
        shown = shown[np.argpartition(-S.data[shown], _MAX_EDGES)[:_MAX_EDGES]]
    edges = _packed(rows[shown], columns[shown], S.data[shown], not graph.symmetric)
    if quantity is None or not len(shown):
        return edges

    stages = model.stages()
    # Where a method has no density factor, its weights W are the distance weights themselves.
    name = "W" if quantity == "E" and "E" not in stages else quantity
    if name not in stages:
        return edges | {"note": f"this method has no {quantity}"}
    values = stages[name][run.rows[rows[shown]], run.rows[columns[shown]]]
    return edges | {"colours": colour_scale(name, values, (0, 1) if name == "G" else None)}


def given_edges(run: Run) -> Fields:
    """The edges of a given graph, whose arrows point from the source to the target."""
    assert run.dataset.graph is not None
    entries, directed = sparse.coo_array(run.dataset.graph), run.dataset.is_directed
    shown = entries.row != entries.col if directed else entries.row > entries.col
    return _packed(entries.col[shown], entries.row[shown], entries.data[shown], directed)


def _packed(rows: Ints, columns: Ints, weights: Floats, directed: bool) -> Fields:
    return {
        "directed": directed,
        "rows": rows.astype(np.uint16),
        "columns": columns.astype(np.uint16),
        "weights": as_bytes(weights / np.percentile(weights, 98) if len(weights) else weights),
    }
