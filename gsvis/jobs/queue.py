"""The order in which all visitors' computations run.

A small fit is thousands of short NumPy calls. Several at once, in threads, spend much of their time
contending for the global interpreter lock, so they take turns, by priority. A heavy fit must also
wait until there is memory for it.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from dataclasses import dataclass, field
from enum import IntEnum
from operator import attrgetter
from threading import Event, Lock

from gsvis.jobs.cancellation import POLL_SECONDS, cancellable, raise_if_cancelled

HEAVY_BYTES = 32 * 2**20
_POLLING_JOBS = 4
"""If more wait, each polls less often, or the polls alone would keep a server busy."""


class Priority(IntEnum):
    URGENT = 0
    """A visitor sees nothing new until it is done."""
    NORMAL = 1
    """A visitor waits for it, but has something else to look at."""
    IDLE = 2
    """Nobody waits for it yet."""


@dataclass(eq=False)
class _Entry:
    nbytes: int
    priority: Priority
    seconds_left: float
    """Of its time slice."""
    has_memory: bool
    may_go_on: Event = field(default_factory=Event)


_PRIORITY = attrgetter("priority")
_is_queued: ContextVar[bool] = ContextVar("is_queued", default=False)


class JobQueue:
    """One job has the turn: the earliest of the highest priority.

    A job that has had the turn for `time_slice` seconds runs on beside the others and delays none.
    It still pauses for those of a higher priority, unless it is heavy: a heavy job seldom holds
    the interpreter lock, and a busy server must not stall it.
    """

    def __init__(self, max_heavy_jobs: int, max_bytes: int, time_slice: float) -> None:
        self._max_heavy_jobs, self._max_bytes = max_heavy_jobs, max_bytes
        self._time_slice = time_slice
        self._entries: list[_Entry] = []
        """In the order of their arrival."""
        self._turn: _Entry | None = None
        self._turn_start = 0.0
        self._lock = Lock()

    @property
    def is_idle(self) -> bool:
        return not self._entries

    @contextmanager
    def job(
        self,
        nbytes: int,
        priority: Callable[[], Priority] = lambda: Priority.URGENT,
    ) -> Iterator[None]:
        """Run a block that needs about `nbytes`. It may pause wherever it can be cancelled.

        `priority` is asked again from time to time. A block inside another shares its turn.
        """
        is_light, is_nested = nbytes < HEAVY_BYTES, _is_queued.get()
        if is_light and is_nested:
            yield
            return
        entry = _Entry(nbytes, priority(), 0 if is_nested else self._time_slice, is_light)
        caller = copy_context()

        def pause() -> bool:
            while not self._may_run(entry, priority()):
                entry.may_go_on.wait(POLL_SECONDS * max(len(self._entries) / _POLLING_JOBS, 1))
                entry.may_go_on.clear()
                caller.copy().run(raise_if_cancelled)
            return False

        token = _is_queued.set(True)
        with self._lock:
            self._entries.append(entry)
            self._schedule()
        try:
            with cancellable(pause):
                raise_if_cancelled()
                yield
        finally:
            _is_queued.reset(token)
            with self._lock:
                self._entries.remove(entry)
                self._schedule()

    def _may_run(self, entry: _Entry, priority: Priority) -> bool:
        with self._lock:
            is_over = self._turn and time.monotonic() > self._turn_start + self._turn.seconds_left
            if is_over or priority != entry.priority:
                entry.priority = priority
                self._schedule()
            if not entry.has_memory or entry.seconds_left > 0:
                return entry is self._turn
            is_heavy = entry.nbytes >= HEAVY_BYTES
            return is_heavy or not self._turn or entry.priority <= self._turn.priority

    def _schedule(self) -> None:
        """Admit the heavy jobs that have room, and decide whose turn it is."""
        now = time.monotonic()
        if self._turn:
            self._turn.seconds_left -= now - self._turn_start
        if waiting := [entry for entry in self._entries if not entry.has_memory]:
            self._admit(sorted(waiting, key=_PRIORITY))
        ready = [entry for entry in self._entries if entry.has_memory and entry.seconds_left > 0]
        self._turn, self._turn_start = min(ready, key=_PRIORITY, default=None), now
        for entry in [self._turn] if self._turn else self._entries:
            entry.may_go_on.set()

    def _admit(self, waiting: list[_Entry]) -> None:
        heavy = [e.nbytes for e in self._entries if e.has_memory and e.nbytes >= HEAVY_BYTES]
        for entry in waiting:
            # A job that exceeds the memory by itself runs as the only heavy one.
            is_full = sum(heavy) + entry.nbytes > self._max_bytes
            if heavy and (is_full or len(heavy) >= self._max_heavy_jobs):
                break
            entry.has_memory = True
            heavy.append(entry.nbytes)


QUEUE = JobQueue(max_heavy_jobs=4, max_bytes=1500 * 2**20, time_slice=0.15)
