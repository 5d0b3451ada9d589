"""Measurements that tell why a result is poor, and which point to label next."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from gsvis.arrays import UNLABELLED, fingerprint
from gsvis.datasets.sampling import accuracy
from gsvis.evaluation.active_learning import select_queries
from gsvis.graph.connectivity import components
from gsvis.jobs.shared_cache import CACHE
from gsvis.methods.base import GraphClassifier
from gsvis.methods.baselines.nearest_label import NearestLabel
from gsvis.methods.registry import method_of
from gsvis.player.details import Fields, number, once_per_fit
from gsvis.session.projection import neighbor_index_of
from gsvis.session.run import Run
from gsvis.session.spec import FIELDS, MAX_K, RunSpec

_GOOD_ACCURACY = 0.8
_MARGIN_TO_BASELINE = 0.02
_MIN_SHARE_OF_POINTS = 0.03
"""A cause must concern this many of the points to be named."""
_SWAMPING_WITHOUT_TRUTH = 0.9
_SIGMA_RATIOS = 1 / 3, 5
"""Of σ to the mean edge length. Outside them the weights are nearly all 0, or nearly all 1."""


@dataclass(frozen=True)
class _Cause:
    share: float
    """The fraction of the points that it may account for."""
    text: str
    remedy: tuple[str, str, Any] | None
    """The words of a button, and the name and value of the setting that it changes."""


def baseline_accuracy(run: Run) -> float | None:
    """Of giving each point the class of its nearest label."""
    if (truth := run.truth) is None or not run.fits:
        return None

    def compute() -> float | None:
        model = NearestLabel(run.dataset.metric).fit(neighbor_index_of(run.dataset), run.given)
        return accuracy(model.transduction_, truth, run.given)

    key = "baseline", run.dataset.key, fingerprint(run.given), fingerprint(truth)
    return CACHE.get_or_compute(key, compute)


def crossing_share(run: Run, model: GraphClassifier) -> float:
    """The fraction of the edges that join different true classes; on all pairs, of the weight."""
    assert run.truth is not None
    graph, truth = model.node_graph_, run.truth[model.neighbor_index_.rows]
    is_all_pairs = isinstance(graph.S, np.ndarray)
    edges = sparse.coo_array(graph.weights() if is_all_pairs else graph.S)
    weights = (edges.data if is_all_pairs else edges.data > 0) * (edges.row != edges.col)
    return float(weights[truth[edges.row] != truth[edges.col]].sum() / (weights.sum() or 1))


def likeliest_cause(run: Run, model: GraphClassifier, names: tuple[str, ...]) -> Fields | None:
    """None unless the result is poor: below 80% or the baseline or, with no truth, suspect."""
    if run.truth is not None:
        found = accuracy(model.transduction_, run.truth, run.given)
        good = max(_GOOD_ACCURACY, (baseline_accuracy(run) or 0) - _MARGIN_TO_BASELINE)
        if found is None or found >= good:
            return None
    causes = [c for c in _causes(run, model, names) if c.share >= _MIN_SHARE_OF_POINTS]
    if run.truth is not None:
        text = "No fault in the graph was found. More labels may help."
        causes = causes or [_Cause(0, text, _more_labels(run))]
    if not causes:
        return None
    cause = max(causes, key=lambda cause: cause.share)
    remedy = cause.remedy and dict(zip(("text", "name", "value"), cause.remedy, strict=True))
    return {"text": cause.text, "remedy": remedy}


def suggestion(run: Run) -> Fields | None:
    """The drawn point to label next, by the first panel's uncertainty."""
    recording = next((recording for recording in run.recordings.values() if recording), None)
    if recording:
        return once_per_fit(_next_query, run, recording)
    return _next_query(run, None) if len(run.dataset) > 1 else None


def _next_query(run: Run, model: GraphClassifier | None) -> Fields | None:
    index = model.neighbor_index_ if model else neighbor_index_of(run.dataset)
    not_drawn = ~np.isin(np.arange(len(run.given)), run.rows)
    queries = select_queries(index, run.given, model, count=1, skip=not_drawn)
    return {"row": queries[0].row, "reason": queries[0].reason} if queries else None


def _causes(run: Run, model: GraphClassifier, names: tuple[str, ...]) -> Iterator[_Cause]:
    settings, uses_graph = model.get_params(deep=False), not method_of(type(model)).is_baseline
    k = model.k_ if uses_graph else None
    printed = [name for name in ("solve", "stop", "estimate") if settings.get(name) == "paper"]
    correction = ("Switch off As printed", "as_printed", False) if printed else None

    if model.has_class_densities and run.truth is not None:
        if settings["stop_at"]:
            yield _Cause(3, "A stop has been moved from its place.", ("Reset stop", "stop_at", []))
        elif run.run_on:
            text = "The classes ran past their stops, so their densities have merged."
            yield _Cause(3, text, ("Stop again", "run_on", False))

    if model.sigma_ and settings.get("sigma", "auto") != "auto":
        length = model.neighbor_index_.auto_sigma
        if not _SIGMA_RATIOS[0] < (ratio := model.sigma_ / length) < _SIGMA_RATIOS[1]:
            text = (
                f"σ = {number(model.sigma_)} is far {'above' if ratio > 1 else 'below'} the edge "
                f"lengths, which are about {number(length)}."
            )
            # A wide kernel only makes the edges equal, so any other cause is likelier.
            yield _Cause(
                _MIN_SHARE_OF_POINTS if ratio > 1 else 2, text, ("Try σ = auto", "sigma", "auto")
            )

    if unreached := np.count_nonzero(~model.reached_):
        is_connected = not components(model.node_graph_).any()
        remedy = (correction if is_connected else None) or (
            _with_k(max(2 * k, RunSpec.k)) if k and k < MAX_K else None
        )
        text = f"{unreached:,} points are unreached: no path leads to them from a label."
        yield _Cause(unreached / len(run.given), text, remedy or _more_labels(run))

    classes = len(names)
    predicted = np.bincount(model.transduction_ + 1, minlength=classes + 1)[1:] / len(run.given)
    known = run.given[run.given != UNLABELLED] if run.truth is None else run.truth
    expected = np.bincount(known, minlength=classes) / len(known)
    largest = int((predicted - expected).argmax())
    excess = predicted[largest] - expected[largest]
    if excess > 0.1 and (run.truth is not None or predicted[largest] > _SWAMPING_WITHOUT_TRUTH):
        has = "has {:.0%} of the labels" if run.truth is None else "only {:.0%} belong to it"
        text = (
            f"Class “{names[largest]:.30}” swamps the others: it gets "
            f"{predicted[largest]:.0%} of the points, but {has.format(expected[largest])}."
        )
        counts = np.bincount(run.given[run.given != UNLABELLED], minlength=classes)
        if counts[largest] >= 3 * np.median(np.delete(counts, largest)):
            text = (
                f"The labels are unbalanced: “{names[largest]:.30}” has {counts[largest]} of the "
                f"{counts.sum()}, and so takes {predicted[largest]:.0%} of the points."
            )
            correction = None
        # Poisson learning was made for this fault of propagation from few labels.
        poisson = ("Try Poisson", "method", "poisson") if "solve" in settings else None
        yield _Cause(excess, text, correction or poisson or _more_labels(run))

    if run.truth is not None and uses_graph:
        share = crossing_share(run, model)
        text = f"{share:.0%} of the edges join different classes."
        yield _Cause(share, text, _with_k(max(k // 2, 4)) if k and k > 5 else _more_labels(run))


def _with_k(k: int) -> tuple[str, str, int]:
    return f"Try k = {min(k, MAX_K)}", "k", min(k, MAX_K)


def _more_labels(run: Run) -> tuple[str, str, int] | None:
    """Three times as many, where they can be drawn from the truth."""
    wanted = 3 * int(np.median(np.bincount(run.given[run.given != UNLABELLED])) or 1)
    if run.truth is None or wanted > FIELDS["labels"].high:
        return None
    return f"Try {wanted} labels per class", "labels", wanted
