"""Taking a file with its labels from Explore to this page, and back."""

from dataclasses import replace

import streamlit as st

from gsvis.app.address import switch_page
from gsvis.app.pages import page_of
from gsvis.app.session_state import session
from gsvis.app.table.state import TablePageState
from gsvis.app.text import literal
from gsvis.arrays import UNLABELLED
from gsvis.errors import InputError
from gsvis.labelling.project import Entry, Project
from gsvis.session.run import given_labels
from gsvis.session.upload import Upload
from gsvis.session.workspace import Workspace
from gsvis.tables.labels import class_key
from gsvis.tables.table import counted


def receive_from_explorer(state: TablePageState) -> None:
    """Open the explorer's upload if the visitor came here to go on with it."""
    explorer = session()
    if explorer.is_handed_over:
        explorer.is_handed_over = False
        _open(state)


def offer_explorers_upload(state: TablePageState) -> None:
    if upload := session().workspace.upload:
        st.button(f"Go on with {literal(upload.name)} from Explore", on_click=_open, args=(state,))


def explore_button(state: TablePageState, project: Project) -> None:
    if len(project.files.files) > 1 or not st.button("Open in Explore", type="tertiary"):
        return

    def show() -> None:
        changed = with_project(session().workspace, project)
        session().open(lambda _: changed)

    state.try_change("file", show)
    if state.errors:
        st.rerun()
    switch_page(page_of("explorer"))


def _open(state: TablePageState) -> None:
    workspace = session().workspace.with_settings(data="upload")

    def show() -> None:
        state.show(project_of(workspace, state.project))
        state.notice = hidden_labels_note(workspace)

    state.try_change("file", show)


def hidden_labels_note(workspace: Workspace) -> str:
    dataset = workspace.dataset
    shown = int((given_labels(dataset, workspace.spec) != UNLABELLED).sum())
    if not dataset.fully_labelled or shown == len(dataset):
        return ""
    return (
        f"Explore gave the methods only {counted(shown, 'label')}, and hid the rest to test them. "
        f"This page uses all {len(dataset):,} labels of your file."
    )


def project_of(workspace: Workspace, earlier: Project | None = None) -> Project:
    """The upload, with the clicked labels entered. `earlier` goes on if it has the same rows."""
    assert workspace.upload
    upload = workspace.upload
    file, dataset = upload.read().file, workspace.dataset
    if earlier and earlier.file.labels_key == file.labels_key:
        project = earlier
    else:
        project = Project.of(file.with_overrides())
    if project.label_is_a_guess:  # the user has seen it, and worked with it, in Explore
        project = project.with_file(project.file.with_overrides(label=file.schema.label))
    if upload.edges and project.edges != upload.edges:
        project = project.with_edges(upload.edges)
    known = project.prepared.dataset
    clicks = [
        (row, "" if label == UNLABELLED else dataset.classes[label])
        for row, label in workspace.spec.clicks
        # In a fully labelled file, taking a label away only hides it from the methods.
        if label != UNLABELLED or not dataset.fully_labelled
    ]
    scope, names = (file.table.sheet, file.label_position), (*known.classes, "")
    entries = [Entry(name, *scope) for name in upload.added_classes if name not in names]
    entries += [
        Entry(name, *scope, *project.files.place_of(row))
        for row, name in clicks
        if name != names[known.labels[row]]
    ]
    return replace(project, entries=(*project.entries, *entries))


def with_project(workspace: Workspace, project: Project) -> Workspace:
    """Show the project's file, with its entered labels as clicks."""
    if len(project.files.files) > 1:
        raise InputError("Explore shows one file, and this project has several.")
    file, classes = project.file, project.prepared.dataset.classes
    overrides = file.overrides | ({} if project.label_is_a_guess else {"label": file.schema.label})
    upload = Upload(file.table.name, file.data, file.read_options, overrides, project.edges)
    earlier = workspace.upload
    scaled = earlier.scaled if earlier and earlier.is_like(upload) else None
    added = classes[len(file.schema.classes) :]
    shown = workspace.with_upload(replace(upload, scaled=scaled, added_classes=added))
    numbers = {class_key(name): i for i, name in enumerate(shown.dataset.classes)}
    entered = project.entered.items()
    return shown.with_labels({row: numbers.get(class_key(n), UNLABELLED) for row, n in entered})
