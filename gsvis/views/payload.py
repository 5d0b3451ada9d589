"""A run, packed into the bytes that the player reads.

The format is a 4-byte length, a JSON header of that length, and the arrays. In the header,
`{"$array": [type, offset, length]}` stands for a typed array. player/types.js describes the fields.
"""

import json
import struct
from dataclasses import asdict
from typing import Any

import numpy as np
from scipy import sparse

from gsvis.arrays import UNLABELLED, Floats
from gsvis.experiments.cache import CACHE
from gsvis.experiments.grid import Grid
from gsvis.experiments.run import Run
from gsvis.experiments.scene import geometry_of
from gsvis.experiments.trace import NO_CLASS, Densities, Trace, shown_steps
from gsvis.graph.density import parzen
from gsvis.methods.base import GraphClassifier
from gsvis.methods.generative import Generative
from gsvis.methods.registry import METHODS
from gsvis.views import style
from gsvis.views.sliders import describe_sliders
from gsvis.views.view import View
from gsvis.views.why import explanation

_DETAIL_LAYERS = {"edges", "direction", "density", "regions"}
_MOST_EDGES = 200_000
_DENSE_EDGES_A_POINT = 12
_REGION_CELLS = 2400
_CURVE_POINTS = 300


def payload(
    run: Run, view: View, details: bool = False, selected: int | None = None, **extra: Any
) -> bytes:
    """Edges, ρ and regions take time, and go along only if `details` or a layer asks for them."""
    details = details or not _DETAIL_LAYERS.isdisjoint(view.layers)
    traces = [trace for trace in run.traces.values() if trace]
    left, bottom, right, top = run.picture.bounds
    # Far from 0, float32 could not tell the points apart.
    origin = np.array([left + right, bottom + top]) / 2
    truth = run.truth if view.scores else None
    explained = selected is not None and selected < len(run.dataset) and bool(traces)
    header = {
        "run": f"{run.key}:{','.join(map(str, view.sliders.values()))}",
        "name": run.dataset.name,
        "classes": [
            {"name": name, "colour": style.colour(c), "shape": style.shape(c)}
            for c, name in enumerate(run.dataset.classes)
        ],
        "bounds": run.picture.bounds,
        "axes": run.picture.axes,
        "projection": run.picture.note,
        "drawable": run.picture.is_exact,
        "origin": origin.tolist(),
        "xy": (run.picture.xy[run.rows] - origin).astype(np.float32),
        "rows": run.rows.astype(np.uint32),
        "given": run.given[run.rows].astype(np.int16),
        "truth": None if truth is None else truth[run.rows].astype(np.int16),
        "steps": _timeline(run, traces),
        "panels": [_panel(run, title, details, view.scores) for title in run.traces],
        "detailed": details,
        "model": next(
            (_model(trace) for trace in traces if trace.densities and view.densities), None
        ),
        "sliders": describe_sliders(run, view.sliders),
        "why": explanation(run, selected) if explained and selected is not None else None,
        "view": asdict(view)
        | {"notes": [*view.notes, *run.notes], "alert": view.alert or _lack(run)},
        **extra,
    }
    return _pack(header)


def _lack(run: Run) -> str:
    """What the user must do before anything can run."""
    if any(run.traces.values()):
        return ""
    if not len(run.dataset):
        return "There are no points yet. Pick Spray and a class, and draw."
    return "Two classes need a labelled row. Pick a class below the picture, and click a point."


def _timeline(run: Run, traces: list[Trace]) -> list[int]:
    if not traces:
        return [0]
    end = max(trace.steps[-1] for trace in traces)
    steps = shown_steps(len(run.rows), len(traces[0].model.classes_))
    return [*(step for step in steps if step < end), end]


def _panel(run: Run, title: str, details: bool, scores: bool) -> dict[str, Any]:
    trace = run.traces[title]
    source = next((method.source for method in METHODS.values() if method.title == title), "")
    if trace is None:
        return {"title": title, "source": source, "trace": None}
    model = trace.model
    panel = {
        "title": title,
        "source": source,
        "trace": {
            "steps": trace.steps,
            "endsAtLimit": trace.ends_at_limit,
            "classes": model.classes_.tolist(),
            "depth": trace.leaders.shape[1],
            "leaders": trace.leaders,
            "shares": trace.shares,
            "topScores": trace.top_scores,
            "accuracies": trace.accuracies if scores else [],
            "reached": model.reached_[run.rows].astype(np.uint8),
            "unreached": int(np.count_nonzero(~model.reached_)),
        },
    }
    return panel | (_details(run, trace) if details else {})


def _details(run: Run, trace: Trace) -> dict[str, Any]:
    geometry = geometry_of(run.dataset)
    rho = parzen(geometry, trace.model.sigma_)[geometry.rank[run.rows]]
    details = {"edges": _edges(run, trace.model), "rho": _bytes(rho / rho.max())}
    if run.picture.is_exact:
        grid = Grid.over(run.picture.bounds, _REGION_CELLS, margin=0.1)
        key = ("regions", trace.token)
        shares = CACHE.remember(key, lambda: trace.model._shares_at(grid.centres()))
        leaders = np.where(
            shares.any(axis=1), trace.model.classes_[shares.argmax(axis=1)], NO_CLASS
        )
        details["regions"] = {
            "grid": asdict(grid),
            "leaders": leaders.astype(np.uint8),
            "shares": _bytes(shares.max(axis=1)),
        }
    return details


def _edges(run: Run, model: GraphClassifier) -> dict[str, Any]:
    """Listener, speaker and weight, for the edges between drawn points."""
    S = model._graph.S
    if not sparse.issparse(S):
        keep = min(_DENSE_EDGES_A_POINT, len(S))
        S = sparse.csr_array(S * (np.partition(S, -keep, axis=1)[:, [-keep]] <= S))
    place = np.full(len(run.dataset), UNLABELLED)
    place[model._geometry.rank[run.rows]] = np.arange(len(run.rows))
    entries = S.tocoo()
    listeners, speakers = place[entries.row], place[entries.col]
    once = listeners > speakers if model._graph.symmetric else listeners != speakers
    shown = np.flatnonzero(once & (listeners >= 0) & (speakers >= 0) & (entries.data > 0))
    if len(shown) > _MOST_EDGES:
        shown = shown[np.argpartition(-entries.data[shown], _MOST_EDGES)[:_MOST_EDGES]]
    weights = entries.data[shown]
    return {
        "directed": not model._graph.symmetric,
        "listeners": listeners[shown].astype(np.uint16),
        "speakers": speakers[shown].astype(np.uint16),
        "weights": _bytes(weights / np.percentile(weights, 98) if len(shown) else weights),
    }


def _model(trace: Trace) -> dict[str, Any]:
    """What only the generative model has: densities, priors and stopping curves."""
    model, densities = trace.model, trace.densities
    assert isinstance(model, Generative) and isinstance(densities, Densities)
    L = model.stopping_curves_
    even = np.linspace(0, len(L) - 1, _CURVE_POINTS).astype(int)
    kept = np.unique(np.r_[even, model.stop_steps_, [s for s in trace.steps if s < len(L)]])
    later = np.array(trace.steps) >= len(L)
    bend = np.pad(np.diff(L, 2, axis=0), ((1, 1), (0, 0)), constant_values=np.nan)
    return {
        "steps": trace.steps,
        "classes": model.classes_.tolist(),
        "grid": asdict(densities.grid),
        "heights": densities.heights,
        "priors": densities.priors.round(4).tolist(),
        "stops": model.stop_steps_.tolist(),
        "reasons": model.stop_reasons_,
        "average": "mean" if model.stop == "paper" else "median",
        "recordedSteps": len(L) - 1,
        "curveSteps": np.r_[kept, np.array(trace.steps)[later]].astype(np.uint32),
        "curves": np.vstack([L[kept], densities.curve[later]]).T.astype(np.float64),
        "bends": np.vstack([bend[kept], densities.curve[later] * np.nan]).T.astype(np.float64),
    }


def _bytes(fractions: Floats) -> np.ndarray:
    return (np.minimum(fractions, 1) * 255 + 0.5).astype(np.uint8)


def _pack(header: dict[str, Any]) -> bytes:
    chunks: list[bytes] = []

    def refer(array: np.ndarray) -> dict[str, Any]:
        offset = sum(map(len, chunks))
        chunks.append(array.tobytes())
        return {"$array": [array.dtype.name, offset, array.nbytes]}

    text = json.dumps(header, default=refer, separators=(",", ":"), allow_nan=False).encode()
    return b"".join([struct.pack("<I", len(text)), text, *chunks])
