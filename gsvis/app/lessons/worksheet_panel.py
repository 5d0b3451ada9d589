"""The parts of the page that only a worksheet has: the name, keeping the answers, handing in."""

import html
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import streamlit as st

from gsvis.app.lessons.controls import slide_html
from gsvis.app.lessons.progress import UPLOADED, Progress, Slide
from gsvis.app.state import sent_value
from gsvis.app.text import literal
from gsvis.app.widgets import busy
from gsvis.errors import InputError
from gsvis.lessons.worksheet import MAX_NAME_LENGTH, Worksheet

_SCRIPT = Path(__file__).with_name("browser_storage.js").read_text(encoding="utf-8")


def ask_for_name(progress: Progress) -> None:
    lesson, slide = progress.lesson, progress.slide

    def submit() -> None:
        progress.submitted_name = st.session_state.get("worksheet-name")

    with st.container(key="worksheet-start"):
        st.subheader(f"Worksheet · {literal(lesson.title)}", anchor=False)
        st.write(
            "Each name gets its own random data, so your numbers differ from other students'. "
            "Your answers are kept in this browser: enter the same name to continue. At the end "
            "you hand them in as one file, and only then see the right answers."
        )
        with st.form("worksheet-form", border=False):
            label = "Your name or student number"
            st.text_input(label, progress.student, max_chars=MAX_NAME_LENGTH, key="worksheet-name")
            st.form_submit_button("Start", type="primary", on_click=submit)
        if progress.submitted_name is not None:
            try:
                with busy():
                    progress.start_worksheet(progress.submitted_name)
            except InputError as error:
                progress.submitted_name = None
                st.error(literal(str(error)))
            else:
                st.rerun()
        link = "the lesson's file" if slide.lesson == UPLOADED else "this page's address"
        st.caption(
            f"To set this worksheet, give your students {link}. Mark the files that they hand in "
            "with `gsvis mark FOLDER`."
        )
        ordinary = Slide(slide.lesson)
        st.button("Back to the lesson", type="tertiary", on_click=progress.show, args=(ordinary,))


def header(progress: Progress) -> None:
    worksheet = progress.worksheet
    assert worksheet
    slide_html(f'<p class="lesson-heading">Worksheet · {html.escape(worksheet.lesson)}</p>')
    with st.container(horizontal=True, vertical_alignment="center", key="lesson-menu"):
        state = "handed in" if worksheet.handed_in else f"{_count(worksheet)} answered"
        slide_html(f'<p class="lesson-student">{html.escape(worksheet.student)} · {state}</p>')
        st.button("Leave", type="tertiary", on_click=progress.change_student)
        _keep_in_browser(progress, worksheet)


def hand_in(progress: Progress, worksheet: Worksheet) -> None:
    handed_in = worksheet.as_handed_in()
    name = re.sub(r"\W+", "-", f"{worksheet.student} {worksheet.lesson}").strip("-")[:60]

    def download_button(label: str) -> None:
        def lock() -> None:
            progress.slide = replace(progress.slide, index=0)
            progress.open_worksheet(handed_in)

        st.download_button(
            label,
            handed_in.to_json(),
            f"{name}.answers.json",
            "application/json",
            icon=":material/download:",
            type="secondary" if worksheet.handed_in else "primary",
            on_click="ignore" if worksheet.handed_in else lock,
        )

    if worksheet.handed_in:
        download_button("Your answers file")
        return
    with st.popover("Hand in", type="primary" if None not in worksheet.answers else "secondary"):
        st.write(
            f"You have answered {_count(worksheet)} questions. Give your lecturer the file that "
            "this saves. You then see the right answers, and can no longer change yours."
        )
        download_button("Hand in and save the file")


def _count(worksheet: Worksheet) -> str:
    answers = worksheet.answers
    return f"{len(answers) - answers.count(None)} of {len(answers)}"


def _keep_in_browser(progress: Progress, worksheet: Worksheet) -> None:
    """Homework outlasts a tab and a server's restart, which the store in memory does not."""
    key = f"gsvis-worksheet:{progress.worksheet_key}"

    def receive() -> None:
        report = sent_value("worksheet-storage", "newer")
        if report and report["key"] == f"gsvis-worksheet:{progress.worksheet_key}":
            with suppress(InputError):
                progress.open_worksheet(Worksheet.read(report["text"]))

    component = st.components.v2.component("gsvis_worksheet", js=_SCRIPT, isolate_styles=False)
    data = {"key": key, "text": worksheet.to_json()}
    component(key="worksheet-storage", data=data, on_newer_change=receive)
