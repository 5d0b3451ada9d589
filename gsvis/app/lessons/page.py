"""The lessons: predict, then see."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from pathlib import Path
from urllib.parse import urlencode

import streamlit as st
from pydantic import ValidationError
from streamlit.delta_generator import DeltaGenerator

from gsvis.app.address import sync_address
from gsvis.app.interruption import interruptible
from gsvis.app.lessons import controls, worksheet_panel
from gsvis.app.lessons.controls import slide_html
from gsvis.app.lessons.progress import Progress
from gsvis.app.player import Event, show_player
from gsvis.app.session_state import open_in_explorer
from gsvis.app.state import visitor_state
from gsvis.app.text import literal
from gsvis.app.widgets import busy, plain_errors
from gsvis.errors import InputError
from gsvis.lessons.course import Course, load_course
from gsvis.lessons.slide import STYLE, SlideText, view_of
from gsvis.player.view import View
from gsvis.session.run import Run, given_labels
from gsvis.session.validation import errors_in
from gsvis.session.workspace import Workspace
from gsvis.steps.example import Example

_STYLE = STYLE + Path(__file__).with_name("page.css").read_text(encoding="utf-8")
_KEYS = (
    '<p class="lesson-keys"><span><kbd>F</kbd> full screen, then <kbd>Page Down</kbd> or a '
    "clicker</span></p>"
)


def page() -> None:
    st.html(f"<style>{_STYLE}</style>")
    course = load_course()
    progress = visitor_state(Progress)
    wanted = progress.slide.lesson or st.query_params.get("lesson", "").lower()
    if wanted in course.invalid:
        _invalid_lesson(course, wanted, progress)
        return
    progress.sync(course.lessons, st.query_params.to_dict())
    sync_address("lesson", progress.query, progress.visit, progress.save())
    if progress.slide.in_worksheet and not progress.worksheet:
        worksheet_panel.ask_for_name(progress)
    else:
        _slide(progress, course)


def _slide(progress: Progress, course: Course) -> None:
    # The player has the same position on every slide, or it would drop out of full screen.
    with st.container(key="lesson"):
        top, main, footer = (st.container(key=f"lesson-{key}") for key in ("top", "main", "footer"))
    with top:
        (worksheet_panel.header if progress.worksheet else controls.menu)(progress)
        controls.navigation(progress)
        for problem in course.problems:
            st.warning(literal(problem))
        place_of_text = st.empty()
    try:
        with busy():
            _, text, view = _contents(progress)
    except InputError as error:
        place_of_text.error(literal(str(error)))
        return
    with main:
        _player_and_text(progress, _page_inputs(progress), place_of_text)
    if not progress.slide.revealed:
        with top:
            controls.answer_controls(progress, text)
    with footer:
        _footer(progress, text, view)


def _contents(progress: Progress) -> tuple[Run, SlideText, View]:
    step, revealed, spec = progress.step, progress.slide.revealed, progress.session.spec
    with errors_in(f"{progress.lesson.file_name}: step {progress.slide.index + 1}"):
        run, text = step.run(spec, revealed), SlideText.of(step, revealed, spec)
        return run, text, _view(progress, text, _verdict(progress, text))


@st.fragment
def _player_and_text(progress: Progress, page_inputs: object, place: DeltaGenerator) -> None:
    """A fragment, so that a class's many moves of the sliders rerun no more than this."""
    if _page_inputs(progress) != page_inputs:
        st.rerun()
    progress.save()
    step, revealed, workspace = progress.step, progress.slide.revealed, progress.session.workspace

    def preview(events: Sequence[Event]) -> Run:
        return step.run(reduce(Workspace.after, events, workspace).spec, revealed)

    with plain_errors(), interruptible():
        run, text, view = _contents(progress)
        previews = preview if progress.has_controls else None
        show_player(run, view, "lesson-player", progress.handle, previews)
        with place:
            slide_html(text.text_html(_verdict(progress, text)))


def _page_inputs(progress: Progress) -> object:
    """What the page outside the fragment depends on, and the player can change."""
    can_reset = progress.session.history.can_undo
    return progress.slide, progress.worksheet, can_reset, _step_by_step_link(progress)


def _invalid_lesson(course: Course, name: str, progress: Progress) -> None:
    """An author who makes a mistake in the file keeps their place in the lesson."""
    st.error(literal(course.invalid[name]))
    with st.container(horizontal=True):
        st.button("Read the file again", type="primary")
        st.button("Other lessons", on_click=progress.restart, args=(course.lessons,))


def _verdict(progress: Progress, text: SlideText) -> str:
    if not text.revealed:
        return ""
    if progress.answer is None:
        return "✗ You gave no answer." if progress.worksheet else ""
    return text.key.verdict(progress.answer)


def _view(progress: Progress, text: SlideText, verdict: str) -> View:
    slide, state = progress.slide, progress.session
    heading = f"{progress.lesson.title} · {slide.index + 1}/{len(progress.lesson.steps)}"
    return replace(
        view_of(progress.step, slide.revealed, state.spec, state.view(), slide.in_worksheet),
        reset_key=str(progress.resets),
        caption=text.caption(heading, verdict, "next" if slide.in_worksheet else ""),
        alert_key=state.refusals + progress.uploads,
        alert=" ".join(filter(None, [progress.note, state.problem, *text.problems])),
    )


def _footer(progress: Progress, text: SlideText, view: View) -> None:
    if text.equation:
        slide_html(text.equation_html())
    with st.container(horizontal=True, key="lesson-actions"):
        if progress.has_controls or not progress.worksheet:
            is_changed = progress.session.history.can_undo
            icon = ":material/restart_alt:"
            st.button("Reset", icon=icon, on_click=progress.reset, disabled=not is_changed)
        is_open = not progress.worksheet or progress.worksheet.handed_in
        if is_open and st.button("Open in explorer", icon=":material/explore:"):
            _open_in_explorer(progress, view)
        if text.revealed and (link := _step_by_step_link(progress)):
            st.link_button("Every number, step by step", link, icon=":material/grid_on:")
        if progress.worksheet:
            worksheet_panel.hand_in(progress, progress.worksheet)
    if not progress.worksheet:
        slide_html(_KEYS)


def _step_by_step_link(progress: Progress) -> str:
    """For a step with a small example's points, if that page can show the same run."""
    step, workspace = progress.step, progress.session.workspace
    if "points" not in step.settings:
        return ""
    spec, dataset = step.for_explorer(workspace.spec), workspace.dataset
    names = ("method", "sigma", *(("k", "r", "a") if spec.method == "dsml" else ()))
    fields = {name: spec.value(name) for name in names}
    fields["points"] = dataset.dense_features.round(2).tolist()
    fields["labels"] = given_labels(dataset, spec).tolist()
    try:
        return f"steps?{urlencode(Example.model_validate(fields).to_query())}"
    except ValidationError:
        return ""


def _open_in_explorer(progress: Progress, view: View) -> None:
    shown = progress.session.workspace
    spec = replace(progress.step.for_explorer(shown.spec), layers=view.layers)
    open_in_explorer(replace(shown, spec=spec))
