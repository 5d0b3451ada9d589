"""A run whose fits are computed in the background, with what the viewer looks at first."""

import time
from collections.abc import Callable, Hashable
from dataclasses import replace

import numpy as np

from gsvis.jobs.cancellation import raise_if_cancelled
from gsvis.jobs.job import Job, Report
from gsvis.jobs.queue import Priority
from gsvis.session.fit import Fit
from gsvis.session.recording import Recorder, Recording
from gsvis.session.run import Run

SLOW_SECONDS = 0.3
"""A fit that takes longer is shown as far as it has got, and updated this often."""
_DRAG_SECONDS = 0.15
"""A run that is replaced sooner was part of a drag, and its other frames are never recorded."""


class _BackgroundFit:
    """Records a fit. For a viewer at the end of the timeline, its last frame comes first."""

    def __init__(self, fit: Fit, step: int | None, is_first: bool, wake: Callable[[], None]):
        self.key, self.step, self._is_first = fit.key, step, is_first
        self._started = time.monotonic()
        self.all_frames, self._last_frame = fit.cached(), fit.cached(all_frames=False)
        self.recorder: Recorder | None = None
        self.seconds = 0.0
        """The processor time that the last frame took."""
        self._job: Job[object] | None = None
        if not self.all_frames:
            self._job = Job(lambda report: self._record(fit, report), wake)

    @property
    def error(self) -> str:
        return self._job.error if self._job else ""

    @property
    def is_slow(self) -> bool:
        return time.monotonic() - self._started > SLOW_SECONDS

    @property
    def has_step(self) -> bool:
        """Whether the frame that the viewer looks at is known."""
        if self.all_frames or self.step is None:
            return bool(self.all_frames or self._last_frame)
        return bool(self.recorder and self.recorder.has_step(self.step))

    def recording(self) -> Recording | None:
        """The best that there is to show at the viewer's step."""
        if self.all_frames or (self.step is None and self._last_frame):
            return self.all_frames or self._last_frame
        if self.recorder and (self.has_step or self.is_slow):
            return self.recorder.snapshot()
        return self._last_frame if self.step == 0 else None  # which holds the first frame too

    def cancel(self) -> None:
        if self._job:
            self._job.cancel()

    def _priority(self) -> Priority:
        if self.step is None and self._last_frame:
            return Priority.IDLE
        return Priority.URGENT if self._is_first else Priority.NORMAL

    def _record(self, fit: Fit, report: Report[object]) -> None:
        def on_first_frame(recorder: Recorder) -> None:
            self.recorder = recorder
            report(recorder)

        if self.step is None:
            self._last_frame = fit.record(all_frames=False, priority=self._priority)
            self.seconds = time.thread_time()
            report(self._last_frame)
            drag_end = time.monotonic() + _DRAG_SECONDS
            while self.step is None and time.monotonic() < drag_end:
                time.sleep(_DRAG_SECONDS / 3)
                raise_if_cancelled()
        self.all_frames = fit.record(True, self._priority, on_first_frame)


class BackgroundRun:
    """Computes one viewer's latest run, and cancels the fits that it no longer needs.

    `wake` is called from other threads when a fit has more to show.
    """

    def __init__(self, wake: Callable[[], None]) -> None:
        self._wake = wake
        self._fits: dict[str, _BackgroundFit] = {}
        self._run: Run | None = None
        self._shown: dict[str, Recording | None] = {}
        self._shown_keys: dict[str, Hashable] = {}
        self._seconds: dict[str, float] = {}
        self.has_all_frames = False
        """Whether the run that `so_far` last returned is final."""

    def so_far(self, run: Run, step: int | None) -> Run:
        """The run as far as it is known, for a viewer at this step. None is the end.

        A title is pending if it has nothing to show yet. It then keeps an earlier run's recording.
        """
        if not (self._run and _same_points(run, self._run)):
            self.cancel()
        self._run = run
        fits = self._update_fits(run, step)
        failures = {title: fit.error for title, fit in fits.items() if fit.error}
        self.has_all_frames = all(fit.all_frames or t in failures for t, fit in fits.items())
        self.has_all_frames &= len(fits) == len(run.pending)
        known = {t: r for t, fit in fits.items() if t not in failures and (r := fit.recording())}
        waiting = run.pending - known.keys() - failures.keys()
        self._shown = run.recordings | {t: self._shown.get(t) for t in waiting} | known
        return replace(run, recordings=dict(self._shown), pending=waiting, failures=failures)

    def mark_as_shown(self, run: Run) -> None:
        """The viewer has been sent this result of `so_far`."""
        self._shown_keys |= {t: fit.key for t, fit in run.fits.items() if t not in run.pending}

    @property
    def is_recording_frames(self) -> bool:
        return any(fit.recorder and not fit.all_frames for fit in self._fits.values())

    def changed_titles(self, run: Run) -> list[str]:
        """Those whose fits differ from the ones that were last shown."""
        return [
            title
            for title in self._in_order(run)
            if run.fits[title].key != self._shown_keys.get(title)
        ]

    def _in_order(self, run: Run) -> list[str]:
        """The pending titles. Those that were quickest last time go first."""
        pending = (title for title in run.fits if title in run.pending)
        return sorted(pending, key=lambda title: self._seconds.get(title, 0))

    def cancel(self) -> None:
        for fit in self._fits.values():
            fit.cancel()
        self._fits, self._shown, self._shown_keys = {}, {}, {}

    def _update_fits(self, run: Run, step: int | None) -> dict[str, _BackgroundFit]:
        """Start and cancel fits, and return those that belong to this run."""
        for title in self._fits.keys() - run.pending:
            self._fits.pop(title).cancel()
        current, changed = {}, self.changed_titles(run)
        for title in self._in_order(run):
            fit, running, is_first = run.fits[title], self._fits.get(title), [title] == changed[:1]
            if running and running.key != fit.key:
                # During a drag, a slower method would otherwise never get to show anything.
                may_finish = not (running.has_step or running.error or running.is_slow)
                if may_finish and not (is_first or fit.cached() or fit.cached(step is not None)):
                    continue
                if running.has_step:
                    self._shown[title] = running.recording()
                if running.seconds or not running.has_step:
                    self._seconds[title] = running.seconds or SLOW_SECONDS
                running.cancel()
                running = None
            running = running or _BackgroundFit(fit, step, is_first, self._wake)
            running.step = step
            current[title] = self._fits[title] = running
        return current


def _same_points(run: Run, other: Run) -> bool:
    """Whether one's recordings can be drawn on the other's points."""
    first, second = ((r.dataset.key, r.dataset.classes) for r in (run, other))
    return first == second and np.array_equal(run.rows, other.rows)
