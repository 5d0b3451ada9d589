"""A run as the player reads it. js/types.d.ts describes the fields."""

import hashlib
from collections.abc import Collection
from typing import Any

import numpy as np

from gsvis.arrays import fingerprint
from gsvis.errors import InputError
from gsvis.methods.base import REPLACED_BY_A_GRAPH
from gsvis.methods.registry import settings_of
from gsvis.player.details import Fields, once_per_fit
from gsvis.player.diagnosis import baseline_accuracy, suggestion
from gsvis.player.generative import describe_model, describe_regression
from gsvis.player.items import describe_items
from gsvis.player.packing import Packer
from gsvis.player.panel import describe_panel
from gsvis.player.sliders import describe_sliders
from gsvis.player.spectrum import describe_spectrum
from gsvis.player.view import View
from gsvis.player.why import explanation
from gsvis.plotting import style
from gsvis.session.projection import why_not_drawn
from gsvis.session.recording import Recording, shown_steps
from gsvis.session.run import Run
from gsvis.session.spec import LAYERS

DETAILS = ("edges", "density", "regions")
"""The layers whose data a page with no server holds, besides those that are on."""


def payload(
    run: Run, view: View, details: Collection[str] = (), selected: int | None = None
) -> bytes:
    return Packer().pack(describe(run, view, details, selected))


def describe(run: Run, view: View, details: Collection[str], selected: int | None) -> Fields:
    """Most layers take time, so only the view's own and those in `details` are computed."""
    if too_large := why_not_drawn(run.dataset):
        raise InputError(too_large)
    details = [name for name in LAYERS if name in details or name in view.layers]
    recordings = [recording for recording in run.recordings.values() if recording]
    left, bottom, right, top = run.projection.bounds
    # Far from 0, float32 could not tell the points apart.
    origin = np.array([left + right, bottom + top]) / 2
    truth = run.truth if view.scores else None
    diagnoses = view.diagnose or "diagnosis" in details
    header = {
        "run": f"{run.key}:{','.join(map(str, view.sliders.values()))}",
        "withoutLabels": _key_without_labels(run),
        "otherSettings": _key_without_sliders(run, view, details, selected),
        "progress": None if run.is_complete else _progress(run),
        "name": run.dataset.name,
        "classes": [
            {"name": name, "colour": style.colour(c), "shape": style.shape(c)}
            for c, name in enumerate(run.dataset.classes)
        ],
        "bounds": run.projection.bounds,
        "axes": run.projection.axes,
        "units": run.projection.units(run.dataset),
        "pointsKey": _digest(run.dataset.key, fingerprint(run.rows)),
        "picture": run.projection.kind,
        "projection": run.projection.note,
        "projectionProgress": run.projection.progress,
        "hasAxes": run.projection.is_exact or any(run.projection.axes),
        "drawable": run.projection.is_exact,
        "givenGraph": run.dataset.graph is not None,
        "names": list(run.dataset.node_names),
        "items": describe_items(run.dataset, run.rows),
        "origin": origin.tolist(),
        "xy": (run.projection.xy[run.rows] - origin).astype(np.float32),
        "rows": run.rows.astype(np.uint32),
        "given": run.given[run.rows].astype(np.int16),
        "truth": None if truth is None else truth[run.rows].astype(np.int16),
        "steps": _timeline(run, recordings),
        "panels": [describe_panel(run, title, view, details) for title in run.recordings],
        "details": details,
        **_generative_figures(run, view, details),
        "spectrum": describe_spectrum(run) if "eigenvectors" in details else None,
        "baseline": baseline_accuracy(run) if diagnoses and view.scores else None,
        "sliders": describe_sliders(run, _sliders_in_use(run, view), details),
        "view": vars(view)
        | {"notes": [*view.notes, *run.notes], "alert": view.alert or _why_nothing_runs(run)},
    }
    # An unfinished run lacks these two, and the player keeps the last ones meanwhile.
    if run.is_complete or "suggestion" not in details:
        header["suggestion"] = suggestion(run) if "suggestion" in details else None
    if selected is None or selected >= len(run.dataset) or not recordings:
        header["why"] = None
    elif run.is_complete:
        header["why"] = explanation(run, selected, "walkers" in details)
    return header


def _generative_figures(run: Run, view: View, details: Collection[str]) -> Fields:
    figures: Fields = {"model": None, "regression": None}
    recording = next((r for r in run.recordings.values() if r and r.densities), None)
    if recording and view.densities:
        figures["model"] = describe_model(run, recording, "bend" in details and view.scores)
    if recording and recording.complete and "priors" in details:
        regression = once_per_fit(describe_regression, run, recording)
        figures["regression"] = regression if view.scores else regression | {"truth": None}
    return figures


def _sliders_in_use(run: Run, view: View) -> dict[str, Any]:
    """Without those that a given graph replaces."""
    unused = [fit.estimator.unused_parameters(fit.index) for fit in run.fits.values()]
    if not unused and run.dataset.graph is not None:
        unused = [REPLACED_BY_A_GRAPH]
    void = frozenset.intersection(*unused) if unused else ()
    return {name: value for name, value in view.sliders.items() if name not in void}


def _key_without_sliders(run: Run, view: View, *options: object) -> str:
    """Equal for payloads that differ only in the positions of the sliders."""
    fixed = [
        {
            name: value
            for name, value in settings_of(fit.estimator).items()
            if name not in view.sliders or value is None
        }
        for fit in run.fits.values()
    ]
    labels = map(fingerprint, (run.given, run.dataset.labels))
    data = run.dataset.key, run.dataset.name, run.dataset.classes, run.projection.kind, *labels
    names = list(run.dataset.node_names)
    parts = *data, names, list(run.recordings), fixed, run.run_on, view.reset_key, *options
    return _digest(parts, run.projection.progress)


def _key_without_labels(run: Run) -> str:
    """Equal for runs that differ only in the labels that the methods get."""
    settings = [(title, fit.estimator.get_params()) for title, fit in run.fits.items()]
    return _digest(run.dataset.key, fingerprint(run.dataset.labels), settings, run.run_on)


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def _progress(run: Run) -> dict[str, int]:
    """The step that the slowest unfinished iteration has got to."""
    steps = [r.computed_step for r in run.recordings.values() if r and not r.complete]
    return {"step": 0 if run.pending else min(steps)}


def _why_nothing_runs(run: Run) -> str:
    """Why all methods failed, or what the user must do before anything can run."""
    if run.failures and len(run.failures) == len(run.fits):
        return " ".join(dict.fromkeys(run.failures.values()))
    if run.fits or any(run.recordings.values()):
        return ""
    if len(run.needs) == len(run.recordings):
        return " ".join(run.needs.values())
    if not len(run.dataset):
        return "There are no points yet. With Spray on, pick a class in the legend and drag here."
    click = "pick a class in the legend, and click a point"
    if run.truth is not None:
        click = "then click a point of each class"
    return f"Two classes need a labelled row. Choose Label, {click}."


def _timeline(run: Run, recordings: list[Recording]) -> list[int]:
    if not recordings:
        return [0]
    end = max(recording.steps[-1] for recording in recordings)
    steps = shown_steps(len(run.rows), len(recordings[0].model.classes_))
    return [*(step for step in steps if step < end), end]
