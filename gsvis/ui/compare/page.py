"""The comparison page."""

import streamlit as st

from gsvis.experiments.run import run_spec
from gsvis.experiments.spec import MAX_COMPARED
from gsvis.methods.registry import METHODS
from gsvis.ui.bench import bench
from gsvis.ui.compare.sweep import sweep_panel
from gsvis.ui.data_panel import data_panel
from gsvis.ui.player import show_player
from gsvis.ui.widgets import busy


def page() -> None:
    state = bench()
    state.follow_address()
    side_by_side, sweep = st.tabs(["Side by side", "Sweep"], key="compare-tabs", on_change="rerun")
    if sweep.open:
        with sweep:
            sweep_panel()
    else:
        with side_by_side:
            with busy():
                run = run_spec(state.spec, state.workspace.dataset, state.spec.compare)
            view = state.view(
                tools=("label", "draw"), densities=False, layers=("errors", "disagreements")
            )
            show_player(run, view, "compare", state.handle)
    with st.sidebar:
        st.session_state["compared"] = list(state.spec.compare)
        st.pills(
            f"Methods (up to {MAX_COMPARED})",
            list(METHODS),
            format_func=lambda key: METHODS[key].title,
            selection_mode="multi",
            key="compared",
            on_change=lambda: state.set(compare=tuple(st.session_state["compared"])),
        )
        data_panel()
