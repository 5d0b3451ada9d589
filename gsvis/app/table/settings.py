"""How the file was read and which method runs, with the controls that change both."""

import re
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from gsvis.app.edge_controls import edge_controls
from gsvis.app.file_controls import FileControls, show_set_aside, show_with_button
from gsvis.app.table.state import TablePageState
from gsvis.app.text import literal
from gsvis.errors import InputError
from gsvis.labelling.predictions import DEFAULT_METHOD
from gsvis.labelling.project import Project
from gsvis.methods.base import GraphClassifier
from gsvis.methods.registry import METHODS
from gsvis.session.spec import MAX_K
from gsvis.session.table_file import TableFile
from gsvis.tables import SAMPLE_NOTE, sample_csv
from gsvis.tables.table import counted, listed

_WARNING = re.compile(
    "target leakage|have shifted|Cannot read |compared only by|Guessed|quotation mark"
)
"""Finds the notes that must be seen without opening the list of them."""
_METHOD_HELP = (
    "AutoPropagation needs no tuning. The others are published methods at their default settings."
)


def file_controls(state: TablePageState, project: Project) -> FileControls:
    return FileControls(project.file, state, lambda file: state.change(lambda p: p.with_file(file)))


def notes_of(project: Project) -> tuple[list[str], list[str]]:
    """The warnings about the project's files, and the other notes on how they were read."""
    file = project.file
    try:
        notes = project.prepared.dataset.notes
    except InputError:  # the page says why
        notes = (*file.table.notes, *file.schema.notes)
    if file.data == sample_csv():
        notes = (SAMPLE_NOTE, *notes)
    warnings = [note for note in notes if _WARNING.search(note)]
    return warnings, [note for note in notes if note not in warnings]


def show_lines_set_aside(state: TablePageState, project: Project) -> int:
    """Returns how many messages it shows."""
    file = state.shown_file
    controls = file_controls(state, project)
    if file is not project.file:
        controls = FileControls(
            file, state, lambda new: state.change(lambda p: p.with_added_file(file, new))
        )
    shown = int(controls.show_set_aside())
    if edges := project.edges:
        notes = [note for note in project.prepared.dataset.notes if note not in file.table.notes]
        is_kept = edges.options.keep_lines
        switch = partial(state.set_edges, edges.with_options(keep_lines=not is_kept))
        if is_kept:
            text = f"No comment, title or total in {edges.name} is set aside now."
            show_with_button(text, "Set those lines aside again", state, "schema", switch)
        shown += is_kept or show_set_aside(notes, "Keep them as edges", state, "schema", switch)
    return shown


def what_to_add(file: TableFile) -> str:
    """Advice for a table whose columns only name its rows."""
    if not file.only_names_its_rows:
        return ""
    advice = " If the rows are the nodes of a graph, upload its edge list next."
    if file.table.results:
        advice += " If they are pictures or vectors, upload those, and then this table again."
    return advice


def show_settings(state: TablePageState, project: Project, fitted: GraphClassifier | None) -> None:
    schema, controls = project.file.schema, file_controls(state, project)
    reading, rest = st.columns([5, 3], gap="large")
    with reading:
        controls.show_read_options()
        controls.show_columns()
        edge_controls(project.edges, state, state.set_edges)
    with rest:
        _show_method(state, project)
        if description := getattr(fitted, "description_", ""):
            st.markdown(literal(description))
        classes = f" The file's classes are {listed(schema.classes)}." if schema.classes else ""
        links = [counted(len(schema.features), "column")] if schema.features else []
        links += ["the edges"] if project.edges else []
        compared = f"Rows are compared by {' and '.join(links) or 'no column'}.{classes}"
        warnings, notes = notes_of(project)
        st.markdown("\n".join(f"- {literal(note)}" for note in (compared, *warnings, *notes)))


def _show_method(state: TablePageState, project: Project) -> None:
    def change(**changes: Any) -> None:
        state.change(lambda project: replace(project, **changes))

    keys = list(dict.fromkeys([DEFAULT_METHOD, *METHODS]))
    with st.container(horizontal=True):
        st.selectbox(
            "Method",
            keys,
            format_func=lambda key: METHODS[key].title + " (recommended)" * (key == DEFAULT_METHOD),
            help=_METHOD_HELP,
            **state.bind("method", "schema", project.method, lambda key: change(method=key)),
        )
        st.number_input(
            "Neighbours, k",
            min_value=1,
            max_value=MAX_K,
            value=None,
            placeholder="Default",
            help="How many similar rows each row is linked to. More links reach more rows.",
            width=150,
            **state.bind("k", "schema", project.k, lambda k: change(k=k)),
        )
