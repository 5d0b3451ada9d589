"""What the visitor has chosen on this page. It is kept in the URL, for links and reloads."""

from contextlib import suppress
from dataclasses import dataclass, field

import streamlit as st

from gsvis.app.address import Query, sync_address
from gsvis.app.state import visitor_state
from gsvis.errors import InputError
from gsvis.papers import FIGURES
from gsvis.papers.figure import Display, Figure
from gsvis.papers.results import SEED

QUICK, FULL = "quick", "full"


@dataclass
class Choices:
    key: str = next(iter(FIGURES))
    corrected: bool = False
    extras: bool = False
    play: bool = False
    seed: int = 0
    runs: dict[str, str] = field(default_factory=dict)
    """`QUICK` or `FULL`, by figure. A figure with no entry shows its stored results."""
    stand_ins: set[str] = field(default_factory=set)
    """The figures to run on stand-in data."""
    _started: bool = False

    @property
    def figure(self) -> Figure:
        return FIGURES[self.key]

    @property
    def display(self) -> Display:
        return Display(self.corrected, self.extras and self.figure.has_extras, self.seed)

    def sync_url(self) -> None:
        if not self._started:
            self._started = True
            self._open(st.query_params.to_dict())
        sync_address("papers", self.query, lambda link, token: self._open(link or {}))

    def _open(self, query: Query) -> None:
        """A value that is not valid is ignored."""
        if (key := query.get("figure", "").lower()) not in FIGURES:
            return
        self.key = key
        self.corrected, self.extras, self.play = (
            query.get(name) == "true" for name in ("corrected", "extras", "play")
        )
        with suppress(InputError):
            self.seed = SEED.parse(query.get("seed", "0"))
        self.runs.pop(key, None)
        if query.get("run") in (QUICK, FULL):
            self.runs[key] = query["run"]
        if query.get("stand_in") == "true":
            self.stand_ins.add(key)

    @property
    def query(self) -> dict[str, str]:
        is_toy = not self.figure.needs
        values = {
            "figure": self.key,
            "run": self.runs.get(self.key),
            "corrected": self.corrected,
            "extras": self.display.extras,
            "play": is_toy and self.play,
            "seed": is_toy and self.seed,
            "stand_in": self.key in self.stand_ins,
        }
        return {name: str(value).lower() for name, value in values.items() if value}


def choices() -> Choices:
    return visitor_state(Choices)
