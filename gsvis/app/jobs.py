"""Long runs that a page can watch and cancel, each in a process of its own.

    if st.button("Run"):
        jobs.start("sweep", partial(generator_function, arguments), tag=settings)
    if (job := jobs.current("sweep")) and job.tag == settings:
        jobs.follow(job, draw)

Each result replaces the one before, and has a `progress` from 0 to 1.
"""

import time
from collections.abc import Callable, Iterable
from functools import partial
from threading import BoundedSemaphore
from typing import Any
from weakref import WeakSet

import streamlit as st
from streamlit import runtime

from gsvis.app.state import run_context, visitor_state
from gsvis.app.text import literal
from gsvis.jobs.cancellation import cancellable, holding
from gsvis.jobs.job import Job, Report
from gsvis.jobs.process import run_in_process
from gsvis.methods.method_files import LOADED, load

MAX_RUNNING = 2
"""Further jobs wait. A figure of the papers can take a gigabyte."""
UNWATCHED_SECONDS = 600.0
"""How long a job goes on while none of its visitors is connected."""
UNWATCHED_SECONDS_IF_OTHERS_WAIT = 15.0
"""Enough for a reload."""

_PROGRESS_SECONDS = 1.0
_CHART_SECONDS = 4.0
"""A chart flickers when its data changes, so it is redrawn less often than the progress bar."""
_slots = BoundedSemaphore(MAX_RUNNING)
_jobs: WeakSet["PageJob"] = WeakSet()


class PageJob(Job[Any]):
    """Starts as soon as fewer than `MAX_RUNNING` run, and ends once its visitors have left."""

    def __init__(self, work: Callable[[], Iterable[Any]], visitor: str, tag: Any = None) -> None:
        self.tag, self.visitors = tag, {visitor}
        self.has_started = False
        self._last_watched = time.monotonic()
        super().__init__(partial(self._run_in_turn, work))
        _jobs.add(self)

    def cancel(self) -> None:
        super().cancel()
        self.wait()  # so that the page's next run shows it as cancelled

    def _run_in_turn(self, work: Callable[[], Iterable[Any]], report: Report[Any]) -> None:
        with cancellable(self._is_abandoned), holding(_slots):
            self.has_started = True
            run_in_process(work, report, setup=[partial(load, file) for file in LOADED])

    def _is_abandoned(self) -> bool:
        if any(map(_is_connected, list(self.visitors))):
            self._last_watched = time.monotonic()
            return False
        others_wait = any(job.active and not job.has_started for job in _jobs.copy())
        limit = UNWATCHED_SECONDS_IF_OTHERS_WAIT if others_wait else UNWATCHED_SECONDS
        return time.monotonic() - self._last_watched > limit


class VisitorJobs(dict[str, PageJob]):
    """A visitor's latest job of each name."""


def start(name: str, work: Callable[[], Iterable[Any]], tag: Any = None) -> PageJob:
    """Run `work` in place of this visitor's last job of this name."""
    # Reading the state can interrupt this rerun, so do it before there is a job to lose track of.
    own = visitor_state(VisitorJobs)
    last, own[name] = own.get(name), PageJob(work, run_context().session_id, tag)
    if last:
        last.cancel()
    return own[name]


def current(name: str) -> PageJob | None:
    return visitor_state(VisitorJobs).get(name)


def follow(job: PageJob, draw: Callable[[Any], None]) -> bool:
    """Show a progress bar with a Cancel button, and `draw` the latest result until the end.

    The job then goes on for this visitor too, whoever started it. Returns whether it has ended;
    if not, the page runs again when it does.
    """
    job.visitors.add(run_context().session_id)
    live = job.active
    shown, since = job.result, time.monotonic()

    @st.fragment(run_every=_PROGRESS_SECONDS if live else None)
    def latest() -> None:
        nonlocal shown, since
        if live and not job.active:
            st.rerun()  # only a run of the whole page stops the timer
        with st.container():
            _status(job)
        if shown is None or time.monotonic() - since > _CHART_SECONDS:
            shown, since = job.result, time.monotonic()
        if shown is not None:
            draw(shown)

    latest()
    return not live


def _status(job: PageJob) -> None:
    if job.active:
        done = job.result.progress if job.result is not None else 0.0
        doing = getattr(job.result, "doing", "") or "Running"
        text = literal(doing) if job.has_started else "Waiting for other runs to end"
        with st.container(horizontal=True, vertical_alignment="bottom"):
            st.progress(done, f"{text} · {done:.0%}")
            st.button("Cancel", key=f"cancel:{id(job)}", on_click=job.cancel)
    elif job.state == "cancelled":
        st.info("Cancelled." if job.result is None else "Cancelled. This is what had finished.")
    elif job.state == "failed":
        st.error(literal(job.error))


def _is_connected(visitor: str) -> bool:
    return not runtime.exists() or runtime.get_instance().is_active_session(visitor)
