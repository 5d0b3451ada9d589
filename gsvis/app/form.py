"""Widgets that edit a state which may refuse a change."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import streamlit as st

from gsvis.app.state import bind, sent_value
from gsvis.app.text import literal
from gsvis.errors import InputError
from gsvis.tables.table import AmbiguousInput

Edits = dict[int, dict[str, Any]]
"""A data editor's changed cells, by row position and column."""


@dataclass
class Form:
    revision: int = 0
    """Counts changes. It is part of a data editor's key, so a change resets that to this state."""
    opened: int = 0
    """Counts the documents opened. A late report from an earlier one's widget is dropped."""
    errors: dict[str, str] = field(default_factory=dict)
    """Why the last change was refused, by the section that shows the message."""
    answers: dict[str, Callable[[], object]] = field(default_factory=dict)
    """If that is a question: under each answer's title, the change with that answer."""
    _edits: Counter[str] = field(default_factory=Counter)

    def try_change(self, section: str, change: Callable[[], object]) -> None:
        """Make a change. If it raises `InputError`, keep the message for `show_error`."""
        self.revision += 1
        self.errors, self.answers = {}, {}
        try:
            change()
        except InputError as error:
            self.errors[section] = str(error)

    def show_error(self, section: str) -> None:
        slot = st.empty()  # always there, so that what follows keeps its place and its state
        if section in self.errors:
            with slot.container(gap="xsmall"):
                (st.warning if self.answers else st.error)(literal(self.errors[section]))
                self.show_answers(section)

    def asking(self, change: Callable[..., object], **options: Any) -> None:
        """Call `change(**options)`. If its file is ambiguous, keep the answers to offer."""
        try:
            change(**options)
        except AmbiguousInput as question:
            self.answers = {
                title: partial(self.asking, change, **options | dict(answer))
                for title, answer in question.choices.items()
            }
            raise

    def show_answers(self, section: str) -> None:
        if self.answers:
            with st.container(horizontal=True, width="content"):
                for title, change in self.answers.items():
                    st.button(literal(title), on_click=self.try_change, args=(section, change))

    def bind(
        self, name: str, section: str, value: Any, change: Callable[[Any], object]
    ) -> dict[str, Any]:
        """`gsvis.app.state.bind`, for a `change` whose `InputError` is to be shown in `section`."""
        opened = self.opened

        def on_change(new: Any) -> None:
            if opened == self.opened:
                self.try_change(section, lambda: change(new))

        return bind(f"table-{name}-{opened}", value, on_change)

    def editor_args(
        self, name: str, section: str, change: Callable[[Edits], object]
    ) -> dict[str, Any]:
        """For a data editor, which cannot be given a value. Its own edits keep it scrolled."""
        key, opened = f"table-{name}-{self.revision - self._edits[name]}", self.opened

        def on_change() -> None:
            edits = sent_value(key, "edited_rows")
            # With no edits, the editor has only dropped those that its data now hold.
            if not edits or opened != self.opened:
                return
            self.try_change(section, lambda: change({int(row): edits[row] for row in edits}))
            self._edits[name] += not self.errors

        return {"key": key, "on_change": on_change}
