"""Papers: each figure of the two papers, rebuilt and judged."""

import streamlit as st

from gsvis.experiments.papers import FIGURES
from gsvis.experiments.papers.curves import CurveFigure
from gsvis.experiments.papers.figure import Figure, Options
from gsvis.experiments.papers.results import Reproduction
from gsvis.ui.papers.data import offer_better_data, offer_data, stands_in
from gsvis.ui.papers.drawing import show_actions, show_panels, show_verdicts
from gsvis.ui.papers.running import show_run
from gsvis.views.papers import report


def page() -> None:
    st.html(report.STYLE)
    key = _chosen_figure()
    figure = FIGURES[key]
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        st.subheader(report.heading(figure), anchor=False, width="stretch")
        options = _options(figure)

    # Each figure has a place of its own, so that nothing of the last one lingers beneath it.
    place = {name: st.empty() for name in FIGURES}[key]
    with place.container():
        if not isinstance(figure, CurveFigure):
            _show_toy(key, options)
        elif offer_data(figure):
            result = show_run(key, options)
            offer_better_data(figure)
            st.html(report.settings(figure, result))
        else:
            st.html(report.settings(figure, None))


def _chosen_figure() -> str:
    """The address names the figure, so that a link can."""
    if "papers-figure" not in st.session_state:
        linked = st.query_params.get("figure", st.session_state.get("papers-last", "")).lower()
        st.session_state["papers-figure"] = linked if linked in FIGURES else next(iter(FIGURES))
    key = st.segmented_control(
        "Figure",
        list(FIGURES),
        format_func=lambda key: FIGURES[key].name,
        key="papers-figure",
        required=True,
        label_visibility="collapsed",
    )
    assert key
    st.session_state["papers-last"] = key
    if st.query_params.to_dict() != {"figure": key}:
        st.query_params.from_dict({"figure": key})
    return key


def _options(figure: Figure) -> Options:
    corrected = figure.correctable and st.toggle(
        "Add the corrected method",
        key="papers-corrected",
        persist_state="session",
        help="The corrected estimate and the robust stop, beside the method as printed.",
    )
    quick = isinstance(figure, CurveFigure) and st.toggle(
        "Quick", key="papers-quick", persist_state="session", help=figure.quick_means
    )
    return Options(quick=quick, corrected=corrected, stand_in=stands_in(figure))


def _show_toy(key: str, options: Options) -> None:
    figure = FIGURES[key]
    picture = next(figure.reproduce(options))
    show_panels(key, picture)
    verdicts, actions = st.container(), st.empty()
    st.html(report.settings(figure, picture))
    with verdicts:
        with st.spinner("Trying the other seeds"):
            result = _judged(key, options)
        show_verdicts(result)
    with actions:
        show_actions(key, result)


@st.cache_data(show_spinner=False)
def _judged(key: str, options: Options) -> Reproduction:
    *_, result = FIGURES[key].reproduce(options)
    return result
