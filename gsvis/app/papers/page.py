"""Papers: each figure of the two papers, reproduced and compared with the paper's claims."""

from functools import partial
from typing import Any

import streamlit as st

from gsvis.app.papers import figure_view
from gsvis.app.papers.choices import choices
from gsvis.app.papers.runs import results_to_show, run_buttons, show_progress
from gsvis.app.state import bind
from gsvis.papers import FIGURES, report
from gsvis.papers.figure import Figure, Reproduction
from gsvis.papers.results import SEED


def page() -> None:
    st.html(report.STYLE)
    choices().sync_url()
    figure = choices().figure
    shown = figure.show(results_to_show(figure), choices().display)
    animation = figure.animation(shown.display)

    with st.container(gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            _figure_menu()
            st.space("stretch")
            if animation:
                st.toggle("Play the propagation", **_bound("play"))
            playing = animation if choices().play else None
            if not playing:  # the player has a button of its own
                figure_view.present_button()
            figure_view.explorer_button(shown)
            figure_view.save_button(shown)

        above = st.container(gap="xsmall")
        wide = shown.is_wide and not playing
        left, right = (
            (st.container(), st.container()) if wide else st.columns([2.1, 1], gap="medium")
        )
        with left.container(key="paper-figure", gap="xsmall"):
            _heading_and_switches(shown)
            with st.container(gap="xsmall"):
                if playing:
                    figure_view.show_animation(playing)
                else:
                    figure_view.show_panels(shown)
                    st.html(report.caption(shown))
        # A run's progress goes on top, where it is in view.
        with above if figure.key in choices().runs else left.container(gap="xsmall"):
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
                st.html(report.origin_html(shown))
                run_buttons(figure)
            show_progress(figure, shown.results)
        right.html(report.beside(shown))
        st.html(report.settings(shown))


def _bound(name: str) -> dict[str, Any]:
    return bind(f"papers-{name}", getattr(choices(), name), partial(setattr, choices(), name))


def _figure_menu() -> None:
    st.segmented_control(
        "Figure",
        list(FIGURES),
        format_func=lambda key: FIGURES[key].short_name,
        required=True,
        label_visibility="collapsed",
        **_bound("key"),
    )


def _heading_and_switches(shown: Reproduction) -> None:
    figure = shown.figure
    with st.container(horizontal=True, vertical_alignment="center"):
        st.html(report.heading(shown))
        _form_switch(figure)
        st.markdown("", help=figure.paper.correction, width="content")
        if figure.has_extras:
            st.toggle(report.EXTRAS, **_bound("extras"))
        if not figure.needs:
            st.markdown("Seed", width="content")
            high = int(SEED.high)
            st.number_input(
                "Seed", 0, high, label_visibility="collapsed", width=125, **_bound("seed")
            )


def _form_switch(figure: Figure) -> None:
    forms = figure.paper.forms

    def choose(form: str) -> None:
        choices().corrected = form == forms[1]

    st.segmented_control(
        "Form of the method",
        forms,
        required=True,
        label_visibility="collapsed",
        **bind(f"papers-form-{figure.paper.first_author}", forms[choices().corrected], choose),
    )
