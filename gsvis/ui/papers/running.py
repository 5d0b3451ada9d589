"""Figures that take a while. A visitor runs one at a time, and everyone sees the finished ones."""

import threading
from functools import partial
from typing import NamedTuple

import streamlit as st
from cachetools import LRUCache

from gsvis.experiments.papers import FIGURES
from gsvis.experiments.papers.figure import Options
from gsvis.experiments.papers.results import Reproduction
from gsvis.experiments.papers.tasks import first_present
from gsvis.ui import jobs
from gsvis.ui.papers.drawing import show_actions, show_panels, show_verdicts

_JOB = "papers"


class _Order(NamedTuple):
    """Equal orders give equal figures, since every draw is seeded."""

    key: str
    options: Options
    sources: tuple[str | None, ...]


_finished: LRUCache[_Order, Reproduction] = LRUCache(32)
_lock = threading.Lock()


def show_run(key: str, options: Options) -> Reproduction | None:
    """Show the figure as far as it has got, and start it if nothing stands in the way."""
    order = _Order(key, options, tuple(map(first_present, FIGURES[key].needs)))
    job = jobs.current(_JOB)
    with _lock:
        if job and job.state == "finished":
            _finished[job.tag] = job.result
        result = _finished.get(order)
    if result:
        if job and job.tag.key == key:
            job.cancel()  # the same figure with other switches, which nobody is watching
        _draw(key, result)
        show_actions(key, result)
        return result

    if job and job.active and job.tag.key != key:
        other = FIGURES[job.tag.key].name
        st.info(f"{other} is still running.")
        st.button(f"Stop {other} and run this figure", on_click=_start, args=(order,))
        return None
    if not job or job.tag != order:
        _start(order)
        job = jobs.current(_JOB)
    assert job
    jobs.follow(job, partial(_draw, key))
    if not job.active:
        st.button("Run again", on_click=_start, args=(order,))
    return job.result


def _start(order: _Order) -> None:
    jobs.start(_JOB, partial(FIGURES[order.key].reproduce, order.options), order)


def _draw(key: str, result: Reproduction) -> None:
    show_panels(key, result)
    show_verdicts(result)
