"""Holding an object that only the thread which made it can free.

SciPy's SuperLU is one: dropped by any other thread, it leaks all its memory. The app's threads end
with each run of a page, and the cache outlives them, so lasting threads make and free it instead.
"""

import weakref
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import Generic, TypeVar

T = TypeVar("T")


class Kept(Generic[T]):
    """`value` is what `make` returned. Use it from any thread, and keep no reference to it."""

    def __init__(self, make: Callable[[], T]) -> None:
        box: list[T] = []
        made: Future[None] = Future()

        def fill() -> None:
            try:
                box.append(make())
                made.set_result(None)
            except Exception as error:
                made.set_exception(error)

        keeper = _idle_keeper()
        keeper.tasks.put(fill)
        weakref.finalize(self, keeper.tasks.put, box.clear)
        try:
            made.result()
        finally:
            _IDLE.append(keeper)
        self._box = box

    @property
    def value(self) -> T:
        return self._box[0]


class _Keeper(Thread):
    def __init__(self) -> None:
        super().__init__(daemon=True)
        self.tasks: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self.start()

    def run(self) -> None:
        while True:
            self.tasks.get()()


_IDLE: list[_Keeper] = []


def _idle_keeper() -> _Keeper:
    """Never a busy one, so that a slow object holds up nobody else."""
    with suppress(IndexError):
        if (keeper := _IDLE.pop()).is_alive():  # none is, after a fork
            return keeper
    return _Keeper()
