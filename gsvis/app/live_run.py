"""The player for the visitor's own run, in a fragment so that its events rerun only the player."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial, reduce
from typing import Any

import streamlit as st

from gsvis.app.player import Event, show_player
from gsvis.app.session_state import session
from gsvis.app.widgets import busy, plain_errors
from gsvis.player.layers import default_layers
from gsvis.player.sliders import SLIDERS
from gsvis.session.run import Run, plan_spec
from gsvis.session.spec import RunSpec
from gsvis.session.workspace import Workspace

_SHOWN_ONLY_IN_THE_PLAYER = (*SLIDERS, "parameters", "run_on", "stop_at", "clicks", "layers")


def show_live_run(key: str, methods: Sequence[str] = (), **view_options: Any) -> None:
    state = session()
    page_inputs = _page_inputs(state.workspace)

    @st.fragment
    def player() -> None:
        with plain_errors():
            if _page_inputs(state.workspace) != page_inputs:
                st.rerun()
            state.sync_url()
            preview = partial(_run_after, state.workspace, methods)
            with busy():
                run = preview([])
            layers = default_layers(run, view_options.get("layers"))
            options: dict[str, Any] = {"methods": methods, **view_options, "layers": layers}
            view = state.view(**options)
            show_player(run, view, key, state.handle, preview)

    player()


def _run_after(workspace: Workspace, methods: Sequence[str], events: Sequence[Event]) -> Run:
    workspace = reduce(Workspace.after, events, workspace)
    return plan_spec(workspace.spec, workspace.dataset, methods, wait_for_picture=False)


def _page_inputs(workspace: Workspace) -> tuple[Workspace, bool]:
    """The part of the workspace that the page outside the player depends on."""
    defaults = {name: getattr(RunSpec, name) for name in _SHOWN_ONLY_IN_THE_PLAYER}
    return replace(workspace, spec=replace(workspace.spec, **defaults)), workspace.spec.is_large
