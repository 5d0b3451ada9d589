"""The widgets with which a visitor chooses a lesson, moves through it and answers."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from gsvis.app.lessons.progress import Progress, Slide
from gsvis.app.state import bind
from gsvis.app.text import literal
from gsvis.lessons.course import MAX_DATA_MEGABYTES
from gsvis.lessons.markup import to_markdown
from gsvis.lessons.slide import SlideText


def slide_html(body: str) -> None:
    st.html(f'<div class="lesson-slide">{body}</div>')


def menu(progress: Progress) -> None:
    slide, lessons = progress.slide, progress.lessons
    # The options are the titles themselves, so that the menu follows an edited title.
    titles = {name: f"{number}. {lessons[name].title}" for number, name in enumerate(lessons, 1)}
    names = {title: name for name, title in titles.items()}
    choice = bind("lesson-name", titles[slide.lesson], lambda new: progress.show(Slide(names[new])))
    st.selectbox("Lesson", list(names), label_visibility="collapsed", **choice)
    with st.container(horizontal=True, key="lesson-menu"):
        worksheet = replace(slide, index=0, in_worksheet=True)
        st.button("Worksheet", icon=":material/edit:", on_click=progress.show, args=(worksheet,))
        _lesson_uploader(progress)


def _lesson_uploader(progress: Progress) -> None:
    key = f"lesson-files-{progress.uploads}"  # only a new key empties it, and closes its box

    def on_change() -> None:
        if files := st.session_state.get(key):
            progress.open_files({file.name: file.getvalue() for file in files})

    with st.popover("Open file", key=f"{key}-box"):
        st.file_uploader(
            "Your own lesson: a .toml file, with any data files that it names",
            accept_multiple_files=True,
            max_upload_size=MAX_DATA_MEGABYTES,
            key=key,
            on_change=on_change,
        )


def navigation(progress: Progress) -> None:
    slide, following = progress.slide, progress.neighbor(1)
    if not following:
        forward = "The end"
    elif following.lesson != slide.lesson:
        forward = "Next lesson"
    else:
        forward = "Reveal" if following.index == slide.index else "Next"
    with st.container(horizontal=True, vertical_alignment="center", key="lesson-navigation"):
        st.button("Back", on_click=progress.advance, args=(-1,), disabled=not progress.neighbor(-1))
        count = f"Question {slide.index + 1} of {len(progress.lesson.steps)}"
        slide_html(f'<p class="lesson-count">{count}</p>')
        st.button(
            forward,
            key="lesson-forward",
            type="secondary" if forward == "Reveal" else "primary",
            on_click=progress.advance,
            args=(1,),
            disabled=not following,
        )


def answer_controls(progress: Progress, text: SlideText) -> None:
    slide = progress.slide
    for index, (letter, choice) in enumerate(text.choices.items()):
        st.button(
            to_markdown(choice, literal),
            key=f"lesson-choice-{index}",
            icon=":material/radio_button_checked:" if letter == progress.answer else None,
            type="primary" if letter == progress.answer else "secondary",
            on_click=progress.predict,
            args=(slide, letter),
            width="stretch",
        )
    if text.number and slide.in_worksheet:  # with no button, which a student could forget
        name = f"worksheet-number-{progress.worksheet_key}-{slide.index}"
        shown = "" if progress.answer is None else f"{progress.answer:.10g}"
        _number_box(text.number.prompt, **bind(name, shown, partial(progress.give_number, slide)))
    elif text.number:
        _number_form(progress, text.number.prompt)


def _number_form(progress: Progress, prompt: str) -> None:
    slide = progress.slide
    key = f"lesson-number-{slide.lesson}-{slide.index}"

    def submit() -> None:
        if typed := st.session_state.get(key, "").strip():
            progress.give_number(slide, typed)

    with (
        st.form(f"{key}-form", border=False),
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        _number_box(prompt, key=key)
        st.form_submit_button("Check", key="lesson-check", on_click=submit)


def _number_box(prompt: str, **options: Any) -> None:
    """A browser's own field for numbers drops a decimal comma, and so reads 0,5 as 5."""
    with st.container(key="lesson-number"):  # by which the player's keys know a number field
        st.text_input(prompt, autocomplete="off", **options)
