"""Work in blocks, on all cores. NumPy and SciPy release the GIL for large arrays."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVar

from joblib import Parallel, cpu_count, delayed

from gsvis.jobs.cancellation import raise_if_cancelled

T = TypeVar("T")
R = TypeVar("R")

CORES = cpu_count()
PROCESSES = min(CORES, 4)
"""Each has a cache of its own."""


def thread_map(function: Callable[[T], R], items: Sequence[T], parallel: bool = True) -> list[R]:
    """The threads inherit the caller's cancellation and NumPy error settings."""

    def call(item: T) -> R:
        raise_if_cancelled()
        return function(item)

    if not parallel or min(len(items), CORES) < 2:
        return [call(item) for item in items]
    context = copy_context()
    with ThreadPoolExecutor(CORES) as pool:
        return list(pool.map(lambda item: context.copy().run(call, item), items))


def process_map(
    tasks: Iterable[Callable[[], R]], setup: Sequence[Callable[[], object]], parallel: bool = True
) -> Iterator[R]:
    """The tasks' results in order. Each of `setup` is called before each task, in its process."""
    # joblib takes a process's growing cache for a leak, and replaces the process. No task is lost.
    warnings.filterwarnings("ignore", "A worker stopped while some jobs", UserWarning)
    with Parallel(PROCESSES if parallel else 1, return_as="generator", batch_size=1) as pool:
        yield from pool(delayed(_after_setup)(setup, task) for task in tasks)


def _after_setup(setup: Sequence[Callable[[], object]], task: Callable[[], R]) -> R:
    for prepare in setup:
        prepare()
    return task()


def blocks(length: int, size: int) -> list[slice]:
    """Slices of at most `size` that cover `range(length)`."""
    size = max(size, 1)
    return [slice(start, min(start + size, length)) for start in range(0, length, size)]
