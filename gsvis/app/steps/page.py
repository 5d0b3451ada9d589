"""Step by step. The browser edits the example; the server computes it and keeps its address."""

import asyncio
from dataclasses import dataclass, field
from typing import Any

import streamlit as st
from starlette.websockets import WebSocket

from gsvis.app.address import Query, came_from_menu, sync_address
from gsvis.app.player_socket import Endpoint
from gsvis.app.state import sent_value, visitor_state
from gsvis.errors import InputError
from gsvis.player.bundle import script, stylesheet
from gsvis.session.store import STORE
from gsvis.steps.example import Example
from gsvis.steps.payload import description, numbers

_KEY = "steps"


def _answer(example: Example) -> dict[str, Any]:
    return {"example": example.model_dump(), "numbers": numbers(example)}


async def _serve(socket: WebSocket) -> None:
    async for text in socket.iter_text():
        await socket.send_json(await asyncio.to_thread(_answer, Example.model_validate_json(text)))


@dataclass
class _Visitor:
    example: Example = field(default_factory=Example)
    links_opened: int = 0
    """The browser gives up its own example for this one only when this number changes."""
    problem: str = ""
    endpoint: Endpoint = field(default_factory=lambda: Endpoint(_serve))
    token: str = ""
    """Of the stored example, for a visitor who reloads another page and returns by the menu."""

    def visit(self, link: Query | None, token: str) -> None:
        is_returning = link is None and came_from_menu() and self.example == Example()
        saved = STORE.load(token, Example)
        self.open(saved.to_query() if saved and is_returning else link)

    def open(self, link: Query | None) -> None:
        if link is None:
            return
        try:
            self.example, self.problem = Example.from_query(link), ""
        except InputError as error:
            self.problem = f"This link cannot be opened: {error}"
        self.links_opened += 1

    def receive(self) -> None:
        if message := sent_value(_KEY, "message"):
            self.example = Example(**message["example"])


def page() -> None:
    visitor = visitor_state(_Visitor)
    if _KEY not in st.session_state:  # the visitor has just arrived; the menu passes no query
        visitor.problem = ""
        visitor.open(st.query_params.to_dict() or None)
    visitor.token = STORE.save(visitor.example, [], visitor.token)
    sync_address("steps", visitor.example.to_query(), visitor.visit, visitor.token)
    data = {
        "description": description(),
        "token": visitor.endpoint.token,
        "linksOpened": visitor.links_opened,
        "problem": visitor.problem,
        **_answer(visitor.example),
    }
    css = stylesheet() + script("steps.css")
    component = st.components.v2.component(
        "gsvis_steps", js=script("steps.js"), css=css, isolate_styles=False
    )
    component(key=_KEY, data=data, on_message_change=visitor.receive)
