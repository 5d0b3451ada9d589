"""The small plots beside σ, r and a: each parameter's function, over the values that it acts on."""

import numpy as np
from scipy.special import expit

from gsvis.arrays import Floats
from gsvis.graph.density import density_differences
from gsvis.graph.weights import kernel
from gsvis.methods.base import GraphClassifier
from gsvis.neighbors.index import AUTO_SIGMA_NEIGHBORS
from gsvis.player.details import Fields, number, once_per_fit
from gsvis.session.run import Run

_BINS, _CURVE_POINTS = 28, 81
_MAX_PATH_LENGTH = 10_000


def slider_plot(run: Run, name: str) -> Fields | None:
    """For the first method that has this parameter."""
    for recording in run.recordings.values():
        if name in _PLOTS and recording and name in recording.model.get_params(deep=False):
            return once_per_fit(_PLOTS[name], run, recording)
    return None


def _kernel_plot(run: Run, model: GraphClassifier) -> Fields | None:
    if model.sigma_ is None:
        return None
    lengths = model.neighbor_index_.neighbors(model.k_ or AUTO_SIGMA_NEIGHBORS).distances.ravel()
    end = _rounded(1.5 * np.percentile(lengths, 99))
    x = np.linspace(0, end, _CURVE_POINTS)
    return _plot("weight against edge length", x, kernel(x, model.sigma_), lengths)


def _sigmoid_plot(run: Run, model: GraphClassifier) -> Fields | None:
    graph, r = model.node_graph_, model.get_params(deep=False)["r"]
    if graph.density_factors is None or graph.density is None:
        return None
    differences = density_differences(graph.density_factors, graph.density)
    title = "g against ρ_{i} − ρ_{j}"
    if r == "auto":  # each point has an r of its own
        largest = np.abs(np.maximum.reduceat(differences, graph.density_factors.indptr[:-1]))
        r = 1 / (np.median(largest) or 1)
        title += f", median r {number(r)}"
    end = _rounded(1.2 * np.percentile(np.abs(differences), 98))
    x = np.linspace(-end, end, _CURVE_POINTS)
    return _plot(title, x, expit(r * x), differences)


def _path_plot(run: Run, model: GraphClassifier) -> Fields:
    """A path's weight falls by a factor at each edge: a, or D / (D + μ) in the exact solution."""
    settings = model.get_params(deep=False)
    factor = a = settings["a"]
    if settings.get("solve") == "exact":
        factor = 2 / (2 + (1 - a) / a)  # the mean of D is 2
    lengths = np.geomspace(1, _MAX_PATH_LENGTH, _CURVE_POINTS)
    title = f"weight against path length, mean length {number(factor / (1 - factor))}"
    return {
        "title": title,
        "ticks": ["1", "10", "100", "1,000", "10,000"],
        "curve": (factor**lengths).astype(np.float32),
        "histogram": [],
    }


def _rounded(end: float | np.floating) -> float:
    return float(f"{end:.2g}") or 1.0


def _plot(title: str, x: Floats, y: Floats, values: Floats) -> Fields:
    counts, _ = np.histogram(values, _BINS, (x[0], x[-1]))
    return {
        "title": title,
        "ticks": [number(tick) for tick in np.linspace(x[0], x[-1], 3)],
        "curve": y.astype(np.float32),
        "histogram": (counts / (counts.max() or 1)).round(3).tolist(),
    }


_PLOTS = {"sigma": _kernel_plot, "r": _sigmoid_plot, "a": _path_plot}
