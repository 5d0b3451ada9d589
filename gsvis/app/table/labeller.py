"""Active learning: the form in which the user labels suggested rows, one key for each."""

from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any

import numpy as np
import streamlit as st

from gsvis.app.state import sent_value, visitor_state
from gsvis.app.table.outcome import Outcome
from gsvis.app.table.rows import MAX_COLUMNS
from gsvis.app.table.state import TablePageState
from gsvis.app.table.upload import uploader
from gsvis.app.widgets import busy
from gsvis.arrays import fingerprint
from gsvis.datasets.dataset import Dataset
from gsvis.evaluation.active_learning import Query, select_queries
from gsvis.jobs.shared_cache import CACHE
from gsvis.labelling.project import Project
from gsvis.player.bundle import script
from gsvis.session.projection import neighbor_index_of
from gsvis.tables.items import item_picture, item_text
from gsvis.tables.table import counted, listed, quoted

_QUERY_COUNT = 12
"""The form works through these while the server refits."""
_LIKELIEST = 9
_MAX_CELL_LENGTH, _MAX_TEXT_LENGTH = 200, 10_000
_PIXELS = ("number", "constant")
_KEY = "table-labeller"


@dataclass
class _Received:
    """The form repeats an event until this acknowledges it."""

    client: str = ""
    number: int = 0


def show_labeller(state: TablePageState, outcome: Outcome) -> None:
    project, received = outcome.project, visitor_state(_Received)
    opened = state.opened
    rows = f"{opened}:{outcome.dataset.key}:{project.file.label_position}"

    def receive() -> None:
        if not (message := sent_value(_KEY, "message")) or opened != state.opened:
            return
        if message["client"] != received.client:
            received.client, received.number = message["client"], 0
        for event in message["events"]:
            if event["number"] <= received.number:
                continue
            received.number = event["number"]
            if event["type"] == "undo":
                state.try_change("labels", state.undo)
            elif 0 <= event["row"] < len(outcome.dataset):
                state.try_change("labels", partial(state.set_label, event["row"], event["name"]))

    with busy("tab"):
        questions = [_question(outcome, query) for query in _queries(outcome)]
    data = {
        "table": rows,
        "classes": outcome.dataset.classes,
        "questions": questions,
        "last": _last_entry(project),
        "received": (received.client, received.number),
    }
    _show_label_table_upload(state, project)
    state.show_error("labels")
    form = st.components.v2.component(
        "gsvis_labeller", js=script("labeller.js"), isolate_styles=False
    )
    form(key=_KEY, data=data, on_message_change=receive)


def _show_label_table_upload(state: TablePageState, project: Project) -> None:
    def join(name: str, content: bytes) -> None:
        file = project.file.with_label_table(name, content)
        state.open(file.table.name, file.data)

    with st.container(horizontal=True, vertical_alignment="center"):
        if project.file.takes_label_table and not project.prepared.dataset.classes:
            st.markdown(
                "Are the labels in a table? Upload it here. It names each picture in a column, "
                "or has a row for each vector, in order.",
                width="stretch",
            )
            uploader(state, "Table of labels", "labels", join, width=300)


def _queries(outcome: Outcome) -> list[Query]:
    prepared = outcome.project.prepared
    skip = prepared.all_missing.copy()
    skip[outcome.project.skipped] = True
    index, labels = neighbor_index_of(prepared.dataset), prepared.training_labels
    return CACHE.get_or_compute(
        ("queries", outcome.key, fingerprint(skip)),
        lambda: select_queries(index, labels, outcome.fitted, _QUERY_COUNT, skip),
    )


def _question(outcome: Outcome, query: Query) -> dict[str, Any]:
    project, dataset = outcome.project, outcome.dataset
    file, row = project.files.locate(query.row)
    text, hidden = item_text(dataset, query.row), _hidden_columns(project)
    texts = {c.name for c in project.file.schema.columns if c.kind in ("text", "picture")}
    cells = (
        (name, cell[:_MAX_CELL_LENGTH])
        for name, column in zip(file.table.names, file.table.columns, strict=True)
        if name not in hidden and (cell := column[row].as_py().strip())
        if not (name in texts and cell in text)
    )
    reason, likeliest = query.reason, _likeliest(outcome, query.row)
    if likeliest and outcome.coverage.unlike[query.row]:
        name, confidence = likeliest[0]
        reason += (
            f" It may be of a new class: the prediction, {quoted(name)}, "
            f"has a confidence of {confidence:.0%}."
        )
        likeliest = []  # so that Enter gives no class
    return {
        "row": query.row,
        "title": project.files.name_of(query.row),
        "reason": reason,
        "text": text[:_MAX_TEXT_LENGTH],
        "picture": item_picture(dataset, query.row),
        "cells": [*islice(cells, MAX_COLUMNS), *_linked_nodes(dataset, query.row)],
        "likeliest": likeliest,
    }


def _linked_nodes(dataset: Dataset, row: int) -> list[tuple[str, str]]:
    """A node's edges may be all that is known about it."""
    if dataset.graph is None:
        return []
    linked = dataset.graph[[row]].indices.tolist()
    return [("Linked to", listed([dataset.node_names[j] for j in linked]) or "no node")]


def _hidden_columns(project: Project) -> set[str]:
    """Those that tell a person nothing, such as the pixels of a picture that is shown."""
    schema, is_pixels = project.file.schema, bool(project.prepared.dataset.image_shape)
    hidden = (c for c in schema.columns if c.kind == "vector" or (is_pixels and c.kind in _PIXELS))
    results = (name for names in project.file.table.results.values() for name in names)
    return {schema.label, *results, *(column.name for column in hidden)}


def _likeliest(outcome: Outcome, row: int) -> list[tuple[str, float]]:
    fitted, classes = outcome.fitted, outcome.dataset.classes
    if fitted is None or not fitted.reached_[row]:
        return []
    probabilities = fitted.label_distributions_[row] * outcome.coverage.confidence_factors[row]
    order = np.argsort(-probabilities, kind="stable")[:_LIKELIEST]
    return [(classes[fitted.classes_[j]], float(probabilities[j])) for j in order]


def _last_entry(project: Project) -> str:
    if not project.last_entry:
        return ""
    row, entry = project.last_entry
    if row is None:
        last = f"Added the class {entry.label}"
    else:
        label = "skipped" if entry.label is None else entry.label or "label removed"
        last = f"{project.files.name_of(row)}: {label}"
    return f"{last}. {counted(len(project.entered), 'label')} entered."
