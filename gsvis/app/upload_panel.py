"""The sidebar's controls for the upload that is shown."""

import csv
from dataclasses import dataclass, replace
from typing import Any

import streamlit as st

from gsvis.app.address import switch_page
from gsvis.app.file_controls import FileControls
from gsvis.app.form import Form
from gsvis.app.graph_panel import directed_switch
from gsvis.app.pages import page_of
from gsvis.app.session_state import session
from gsvis.app.state import bind, visitor_state
from gsvis.app.text import literal
from gsvis.app.widgets import embedding_bar
from gsvis.session.scaling import is_scaled
from gsvis.session.table_file import TableFile
from gsvis.session.upload import Upload
from gsvis.tables.table import listed


def upload_panel(upload: Upload) -> None:
    controls = _file_controls(upload)
    controls.show_label_column()
    controls.show_sentence_model()
    controls.show_error()
    controls.show_set_aside()
    for note in controls.file.table.notes:
        if note.startswith(("Guessed", "Cannot read")):
            st.warning(literal(note))
    if not upload.read().dataset.fully_labelled:
        _added_classes(upload)
    directed_switch(upload)
    _scaling_switch(upload)
    if st.button("Columns and file format", width="stretch"):
        _file_dialog()
    unused = [column.name for column in controls.file.schema.columns if not column.used]
    if unused and not upload.is_graph_alone:
        st.caption(literal(f"Not used as features: {listed(unused)}."))
    if st.button("Go on in Label my table", type="tertiary"):
        session().is_handed_over = True
        switch_page(page_of("table"))


def _change(upload: Upload, **choices: Any) -> None:
    session().change(lambda workspace: workspace.with_upload(replace(upload, **choices)))


def _scaling_switch(upload: Upload) -> None:
    parsed = upload.read()
    if not any(column.kind in ("number", "vector") for column in parsed.file.schema.features):
        return
    scaled = is_scaled(parsed.dataset) or bool(upload.scaled)
    binding = bind("unscaled", not scaled, lambda on: _change(upload, scaled=not on))
    with st.container(gap=None):
        st.toggle("Use the values as they are", **binding)
        st.caption(
            "The features are standardised: distances and σ are in standard deviations."
            if scaled
            else "Distances and σ are in the file's units."
        )


def _added_classes(upload: Upload) -> None:
    """As a line of CSV, so that a name can hold a comma."""
    parsed = upload.read()
    cells = ('"{}"'.format(n.replace('"', '""')) if "," in n else n for n in parsed.added_classes)

    def change(text: str) -> None:
        names = (name.strip() for name in next(csv.reader([text], skipinitialspace=True), []))
        _change(upload, added_classes=tuple(filter(None, names)))

    st.text_input(
        "Further classes" if parsed.file.schema.classes else "Classes",
        placeholder="Names, with commas between",
        help="Any number of names, with commas between them.",
        max_chars=5000,
        **bind("added-classes", ", ".join(cells), change),
    )


@dataclass
class _UploadForm(Form):
    upload: Upload | None = None
    """The upload that the widgets show."""


def _file_controls(upload: Upload) -> FileControls:
    form = visitor_state(_UploadForm)
    if form.upload != upload:  # after Undo, Back or another file
        form.upload, form.errors, form.revision = upload, {}, form.revision + 1

    def change(file: TableFile) -> None:
        with embedding_bar():
            changed = session().workspace.with_upload(upload.read_as(file))
        session().change(lambda _: changed)
        form.upload = changed.upload

    return FileControls(upload.read().file, form, change)


@st.dialog("Columns and file format", width="large", on_dismiss="rerun")
def _file_dialog() -> None:
    if upload := session().workspace.upload:
        controls = _file_controls(upload)
        controls.show_error()
        controls.show_columns()
        controls.show_read_options()
