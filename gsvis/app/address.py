"""The browser's address and history, kept in step with a page's state.

`st.query_params` can only add history entries, and cannot tell Back from a change of page, so
address.js writes the address instead. Each entry also holds a token for the visitor's own data.
The token is not in the URL, so a copied link cannot pass the data on.
"""

import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from gsvis.app.state import sent_value, visitor_state

_SCRIPT = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")

Query = Mapping[str, str]


@dataclass
class _Owner:
    """One of the states that the address can show."""

    id: str = field(default_factory=secrets.token_hex)
    first_query: str = field(default_factory=lambda: urlencode(st.query_params.to_dict()))
    """The one that the page opened by itself, before any report from the browser."""
    received: str = ""
    """The id of the browser's last report."""
    needs_rerun: bool = False


@dataclass
class _Shown:
    page: str = ""
    menu: Sequence[str] = ()
    """The URL paths of all pages."""
    query: Query | None = None
    """None on a page that does not set the address."""
    opened: set[str] = field(default_factory=set)
    """The pages that this visitor has opened since the last reload."""


def sync_address(
    name: str,
    query: Query,
    on_visit: Callable[[Query | None, str], None],
    token: str = "",
    waiting: bool = False,
) -> None:
    """Show `query` in the address. A new query or token makes one history entry.

    After Back or Forward, `on_visit` gets that entry's query and token. After a reload or a link,
    whose query the page has opened already, it gets None and the entry's token, or else the tab's
    last under this `name`; if there is no token, only when `waiting` is set.
    """
    owner, key = visitor_state(_Owner, name), f"address-{name}"

    def receive() -> None:
        report = sent_value(key, "report")
        if report and report["id"] != owner.received:
            text = report["query"]
            on_visit(None if text is None else dict(parse_qsl(text)), report["token"])
            owner.received, owner.needs_rerun = report["id"], True

    if owner.needs_rerun:  # of the whole page, as this may be a fragment
        owner.needs_rerun = False
        st.rerun()
    shown = visitor_state(_Shown)
    shown.query = query
    data = {
        "name": name,
        "page": shown.page,
        "menu": shown.menu,
        "owner": owner.id,
        "firstQuery": owner.first_query,
        "received": owner.received,
        "waiting": waiting,
        "query": urlencode(query),
        "token": token,
    }
    component = st.components.v2.component("gsvis_address", js=_SCRIPT, isolate_styles=False)
    component(key=key, data=data, on_report_change=receive)


def start_page(key: str, menu: Sequence[str]) -> None:
    shown = visitor_state(_Shown)
    shown.page, shown.menu, shown.query = key, menu, None
    shown.opened.add(key)


def came_from_menu() -> bool:
    """Whether the visitor was on another page before, and so did not open this one by a link."""
    return len(visitor_state(_Shown).opened) > 1


def switch_page(page: StreamlitPage) -> None:
    """With any other query, Streamlit would add a history entry for the page that is left."""
    query = visitor_state(_Shown).query
    st.switch_page(page, query_params=dict(st.query_params if query is None else query))
