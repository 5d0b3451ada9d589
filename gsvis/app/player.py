"""The player as a Streamlit component."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from gsvis.app.interruption import interruptible
from gsvis.app.player_socket import Endpoint, serve_player
from gsvis.app.state import sent_value, visitor_state
from gsvis.player.bundle import script, stylesheet
from gsvis.player.live import Event, LivePlayer, Preview, Request
from gsvis.player.view import View
from gsvis.session.run import Run

__all__ = ["Event", "show_player"]


class _BrowserTab:
    """What the server keeps about the player in one tab."""

    def __init__(self) -> None:
        self.player = LivePlayer()
        self.endpoint = Endpoint(partial(serve_player, self.player))
        self.has_socket = True
        """If not, as behind some proxies, each rerun computes the whole run and carries it."""


def show_player(
    run: Run,
    view: View,
    key: str,
    on_event: Callable[[Event], None] = lambda event: None,
    preview: Preview | None = None,
) -> None:
    """`on_event` is called for each event, in order, before the page runs again.

    The run's pending fits are computed in the background. With `preview`, the picture follows a
    slider or a click without waiting for the page.
    """
    tab = visitor_state(_BrowserTab, key)

    def receive() -> None:
        if request := sent_value(key, "request"):
            tab.player.receive(Request.model_validate(request))
            tab.player.handle_events(on_event)

    def do_without_socket() -> None:
        tab.has_socket = False

    tab.player.show(run, view, preview)
    # While the data stays the same, Streamlit sends only a hash in place of the script.
    data: object = {"token": tab.endpoint.token}
    if not tab.has_socket:
        with interruptible():
            data = tab.player.whole_payload()
    component = st.components.v2.component(
        "gsvis_player", js=script("streamlit.js"), css=stylesheet(), isolate_styles=False
    )
    component(
        key=key, data=data, on_request_change=receive, on_unavailable_change=do_without_socket
    )
