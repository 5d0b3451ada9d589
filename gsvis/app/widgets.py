"""Widgets that several pages use."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import streamlit as st

from gsvis.app.interruption import interruptible
from gsvis.app.session_state import session
from gsvis.app.state import bind, visitor_state
from gsvis.app.text import literal
from gsvis.errors import InputError
from gsvis.session.spec import FIELDS
from gsvis.tables.sentence_model import embedding_progress


def spec_widget(widget: Callable[..., Any], label: str, name: str, **options: Any) -> None:
    """A widget bound to the field `name` of the visitor's `RunSpec`."""
    state = session()
    binding = bind(f"spec-{name}", getattr(state.spec, name), lambda new: state.set(**{name: new}))
    widget(label, **binding, **options)


def spec_number(widget: Callable[..., Any], label: str, name: str, step: float) -> None:
    setting = FIELDS[name]
    kind = int if setting.whole else float
    spec_widget(
        widget,
        label,
        name,
        min_value=kind(setting.low or 0),
        max_value=kind(setting.high),
        step=step,
    )


@dataclass
class _Uploads:
    count: int = 0
    """Part of the uploader's key, since only a new key empties an uploader."""


def file_picker(
    label: str, name: str, on_file: Callable[[str, bytes], None], **options: Any
) -> None:
    """An uploader that passes each file's name and content to `on_file` once, and then empties."""
    uploads = visitor_state(_Uploads, name)
    key = f"{name}-{uploads.count}"

    def on_change() -> None:
        if file := st.session_state.get(key):
            on_file(file.name, file.getvalue())
            uploads.count += 1

    st.file_uploader(label, key=key, on_change=on_change, **options)


@contextmanager
def busy(name: str = "") -> Iterator[None]:
    """A spinner that appears after half a second and does not shift the layout.

    A second one on a page needs a `name`.
    """
    with st.container(key=f"busy{name}"), st.spinner("Computing", show_time=True), interruptible():
        yield


@contextmanager
def plain_errors() -> Iterator[None]:
    """Bad input ends the block with its message, and no traceback."""
    try:
        yield
    except InputError as error:
        st.error(literal(str(error)))


@contextmanager
def embedding_bar() -> Iterator[None]:
    """Shows the progress of the sentence model while it embeds texts."""
    slot = st.empty()

    def report(done: int, total: int) -> None:
        if done < total:
            slot.progress(done / total, f"Embedding texts: {done:,} of {total:,}")
        else:
            slot.empty()

    with embedding_progress(report):
        yield
