"""The app's pages, in the order of the menu."""

from importlib import import_module

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from gsvis.app.address import start_page

TITLES = {
    "explorer": "Explore",
    "steps": "Step by step",
    "lessons": "Lessons",
    "compare": "Compare",
    "papers": "Papers",
    "table": "Label my table",
}
"""Each key is a page's URL path, and a package of `gsvis.app` with a function `page.page`."""


def page_of(key: str) -> StreamlitPage:
    def show() -> None:
        start_page(key, list(TITLES))
        import_module(f"gsvis.app.{key}.page").page()

    return st.Page(show, title=TITLES[key], url_path=key, default=key == "explorer")
