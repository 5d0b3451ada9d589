"""Opening a table or a project: the introduction before it, and the bar above it."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from gsvis.app.file_controls import ENCODINGS, encoding_title
from gsvis.app.table.explorer_link import explore_button, offer_explorers_upload
from gsvis.app.table.settings import file_controls
from gsvis.app.table.state import TablePageState
from gsvis.app.text import literal
from gsvis.app.widgets import file_picker
from gsvis.labelling import project_file
from gsvis.labelling.project import Project
from gsvis.session.edge_file import EdgeFile
from gsvis.tables import PAGE_LIMITS, SAMPLE_NAME, sample_csv
from gsvis.tables.table import counted

_MAX_NAME_LENGTH = 30
_INPUTS = f"""
| You have | Upload |
|---|---|
| A table of numbers, categories or texts | CSV, Excel, Parquet, JSON or ARFF, as it was saved. \
Leave a label blank where you do not know it |
| Pictures | A zip, with the labelled ones in a folder for each class |
| Your own embeddings | `.npy`, `.npz` or Parquet. You can add a table of labels next |
| A graph, such as friendships or citations | The table of its nodes, and then its edge list. Or \
one GraphML, GEXF, GML or Pajek file |
| Earlier work | Its `{project_file.SUFFIX}` project file, or the table that you downloaded |
"""


def show_introduction(state: TablePageState) -> None:
    st.header("Label my table", anchor=False)
    st.markdown(
        "##### Upload a table in which some rows have a label. gsvis predicts the missing labels, "
        "and tests how often it is right."
    )
    with st.container(horizontal=True, vertical_alignment="center", width=900):
        _uploader(state)
        st.button(
            "Try the sample",
            type="primary",
            on_click=state.try_change,
            args=("file", lambda: state.open(SAMPLE_NAME, sample_csv())),
        )
        offer_explorers_upload(state)
    _show_unopened(state)
    st.markdown(_INPUTS)
    st.caption(
        f"Up to {PAGE_LIMITS.megabytes} MB, {PAGE_LIMITS.rows:,} rows and {PAGE_LIMITS.columns:,} "
        "columns. With no labels at all, you start by labelling the rows that the page suggests."
    )


def show_file_bar(state: TablePageState, project: Project) -> None:
    files, shown, controls = project.files.files, state.shown_file, file_controls(state, project)
    with st.container(horizontal=True, vertical_alignment="center", key="table-bar"):
        edges = f", with the edges of {literal(project.edges.name)}" if project.edges else ""
        size = f":gray[{counted(len(shown.table), 'row')}{edges}]"
        if len(files) == 1:
            st.markdown(f"**{literal(shown.table.name)}** &nbsp;{size}", width="stretch")
        else:
            names = {file.id: file.table.name for file in files}
            st.selectbox(
                "File to show and download",
                names,
                format_func=lambda file_id: names[file_id],
                label_visibility="collapsed",
                width=260,
                **state.bind("shown", "file", shown.id, partial(setattr, state, "shown_id")),
            )
            st.markdown(size, width="stretch")
        if state.previous:
            name, token = state.previous
            st.button(
                f"Back to {literal(name[:_MAX_NAME_LENGTH])}",
                type="tertiary",
                help="The labels and files that you added there are kept.",
                on_click=state.try_change,
                args=("file", partial(state.restore, token)),
            )
        controls.show_sentence_model()
        st.markdown("Label column", width="content")
        controls.show_label_column(label_visibility="collapsed", width=240)
        explore_button(state, project)
        st.download_button(
            "Save project",
            partial(project_file.dumps, project),
            project_file.file_name(project),
            icon=":material/save:",
            help="Your files, choices and labels in one file. Upload it here to carry on.",
            on_click="ignore",
        )
        _uploader(state, width=110)
    controls.show_error()
    _show_unopened(state)


def uploader(
    state: TablePageState,
    title: str,
    section: str,
    on_upload: Callable[[str, bytes], None],
    megabytes: int = PAGE_LIMITS.megabytes,
    width: int | None = None,
) -> None:
    file_picker(
        title,
        f"table-{section}-upload",
        lambda name, data: state.try_change(section, lambda: on_upload(name, data)),
        max_upload_size=megabytes,
        label_visibility="collapsed",
        width=width or "stretch",
    )


def _uploader(state: TablePageState, width: int | None = None) -> None:
    uploader(state, "Your table", "file", state.open, project_file.MAX_MEGABYTES, width)


def _show_unopened(state: TablePageState) -> None:
    """Why the last upload is not open, with what the user can do about it."""

    def button(title: str, change: Callable[[], object], **options: Any) -> None:
        st.button(title, on_click=state.try_change, args=("file", change), **options)

    error, slot = state.errors.get("file", ""), st.empty()
    if not (error or state.graph_hint):
        return
    current = state.project and state.project.file.table.name
    with slot.container(horizontal=True, vertical_alignment="center"):
        if error and state.answers:
            st.warning(literal(error))
            state.show_answers("file")
        elif error:
            st.error(literal(error + (" Your work below is unchanged." if current else "")))
        else:
            first = "" if current else " If you have a table of the nodes, upload that first."
            st.info(literal(state.graph_hint + first))
        if (upload := state.unopened) and state.graph_hint and not (error and state.answers):
            edges = EdgeFile(*upload)
            if current:
                use = partial(state.set_edges, edges)
                button(f"Use as edges of {literal(current)}", use, type="primary")
            button("Open as a new graph", partial(state.open_graph, edges))
            if "no table" not in state.graph_hint:
                button("Open as a table", partial(state.open, *upload, as_table=True))
        elif upload and "encoding" in error:
            st.selectbox(
                "Text encoding",
                ENCODINGS,
                None,
                encoding_title,
                placeholder="Choose its text encoding",
                label_visibility="collapsed",
                width=240,
                **state.bind(
                    "retry", "file", None, lambda name: state.open(*upload, encoding=name)
                ),
            )
        button("Close", state.dismiss_upload, type="tertiary")
