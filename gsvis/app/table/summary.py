"""What is always on show: how many rows got a class, the verdict on them, and the downloads."""

from collections.abc import Callable
from functools import partial
from pathlib import PurePath

import numpy as np
import pyarrow as pa
import streamlit as st

from gsvis.app.interruption import interruptible
from gsvis.app.table.outcome import Outcome
from gsvis.app.table.state import LABEL_MORE, TablePageState
from gsvis.app.text import literal
from gsvis.arrays import UNLABELLED
from gsvis.jobs.shared_cache import CACHE
from gsvis.labelling.cross_validation import CONFIDENT, CrossValidation
from gsvis.labelling.predictions import Predictions
from gsvis.labelling.verdict import GOOD_ACCURACY, describe_unlike
from gsvis.labelling.writing import fits_a_sheet, to_xlsx
from gsvis.session.table_file import TableFile
from gsvis.tables import Table
from gsvis.tables.table import counted, quoted
from gsvis.tables.writing import apostrophe_note, to_csv

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_MAX_SCORES_TO_WAIT_FOR = 50_000
"""With more rows × classes, a download marks suspect labels only once the test has ended."""
_TESTING = "Testing the predictions on your labels"
_DOWNLOAD_HELP = (
    "Your own cells stay as they are. The labels that you entered here are in the added column "
    "`predicted`, with the `status` “given”."
)


def show_counts(predictions: Predictions) -> None:
    with st.container(horizontal=True, gap="medium", wrap=False):
        for title, rows in (
            ("Your labels", predictions.given),
            ("Predicted", predictions.predicted),
            ("No prediction", predictions.unreached),
        ):
            st.metric(title, f"{rows.sum():,}", width="content")


def show_verdict(state: TablePageState, outcome: Outcome) -> None:
    if outcome.fitted is None:
        st.info(_why_nothing_is_predicted(outcome))
        return
    if not outcome.is_validated:
        if unlike := describe_unlike(outcome.coverage):
            st.warning(f"{unlike} “{LABEL_MORE}” suggests them first.", icon=":material/warning:")
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown("**The accuracy is not tested yet.** On a large table that takes a while.")
            request_validation_button(state, outcome, "verdict")
        return
    slot = st.empty()
    slot.progress(0.0, _TESTING)
    with interruptible():
        validation = outcome.validation(lambda done: slot.progress(done, _TESTING))
    verdict = validation.verdict
    box, icon = {
        "yes": (slot.success, "check_circle"),
        "partly": (slot.warning, "warning"),
        "no": (slot.error, "cancel"),
        "unknown": (slot.info, "help"),
    }[verdict.answer]
    advice = _advice(validation)
    if outcome.predictions.given.all():
        advice = f" Every row has a label, so this is what to expect on new rows.{advice}"
    if (files := len(outcome.project.files.files)) > 1:
        advice = f" The test covers all {files} files.{advice}"
    first = f"**{verdict.untested_rows}**  \n" if verdict.untested_rows else ""
    box(f"{first}**{verdict.headline}**  \n{verdict.evidence}{advice}", icon=f":material/{icon}:")


def _advice(validation: CrossValidation) -> str:
    """The one next step. Where many predictions are wrong, so are many of the suspicions."""
    answer, suspects = validation.verdict.answer, len(validation.contradicted)
    if validation.verdict.untested_rows:
        return f" “{LABEL_MORE}” suggests the unlike rows first."
    if suspects and (answer == "yes" or not validation.contradicted_note):
        return f" See “Suspect labels” for {counted(suspects, 'label')} that may be wrong."
    if answer in ("yes", "no"):
        return ""
    confident = validation.confident
    if answer == "partly" and confident and confident.value >= GOOD_ACCURACY:
        return (
            f" At a confidence of {CONFIDENT} or more, {confident.value:.0%} were correct. "
            f"For the rest, try “{LABEL_MORE}”."
        )
    return f" Try “{LABEL_MORE}”."


def request_validation_button(state: TablePageState, outcome: Outcome, name: str) -> None:
    st.button(
        "Test the accuracy",
        key=f"table-test-{name}",
        on_click=setattr,
        args=(state, "requested_validation", outcome.key),
    )


def show_downloads(state: TablePageState, outcome: Outcome) -> None:
    def predictions() -> Predictions:
        is_short = len(dataset) * len(dataset.classes) <= _MAX_SCORES_TO_WAIT_FOR
        return outcome.predictions_for(file, is_short or bool(outcome.cached_validation()))

    file, dataset = state.shown_file, outcome.dataset
    with st.container(gap="xsmall"):
        download_buttons(file.table, predictions, "Download", stretch=True)
        st.caption("Where your labels go", help=_DOWNLOAD_HELP)


def csv_note(file: TableFile, predictions: Predictions) -> str:
    """What the CSV download changes in the cells, if anything."""
    classes = Table.of("", {"class": pa.array(predictions.classes, pa.string())})
    if apostrophe_note(classes):
        return apostrophe_note(predictions.as_table())
    key = ("apostrophes", file.digest, repr(file.read_options))
    return CACHE.get_or_compute(key, lambda: apostrophe_note(file.table))


def download_buttons(
    table: Table, predictions: Callable[[], Predictions], verb: str, stretch: bool = False
) -> None:
    """`predictions` is called only once a button is pressed."""
    stem = f"{PurePath(table.name).stem}-labelled"
    button = partial(
        st.download_button, on_click="ignore", width="stretch" if stretch else "content"
    )
    button(
        f"{verb} CSV",
        lambda: to_csv(predictions().as_table()),
        f"{stem}.csv",
        "text/csv",
        type="primary",
    )
    if fits_a_sheet(table):
        button(f"{verb} Excel", lambda: to_xlsx(predictions().as_table()), f"{stem}.xlsx", XLSX)


def _why_nothing_is_predicted(outcome: Outcome) -> str:
    project = outcome.project
    codes = np.setdiff1d(project.prepared.training_labels, UNLABELLED)
    found = "no labels"
    if len(codes):
        found = f"only one class, {quoted(project.prepared.dataset.classes[codes[0]])}"
    return (
        "**To get predictions, label at least one row in each of two classes.**  \n"
        f"{literal(f'{project.file.table.name} has {found}.')} "
        f"Label rows under “{LABEL_MORE}”, or choose another label column above."
    )
