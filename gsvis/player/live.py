"""The Python side of a player whose runs are computed on demand. js/src/live.js is the other side.

Whichever transport carries it, a slider's move takes one route. The player sends a `Request`, which
`LivePlayer.receive` takes. The run that its events lead to is computed in the background, and sent
as far as it is known. The page applies the same events to its own state with `handle_events`, and
then calls `show`, which acknowledges them.
"""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from functools import partial
from threading import Event as Signal
from threading import Lock
from typing import Any

from pydantic import BaseModel, Field

from gsvis.errors import InputError
from gsvis.jobs.cancellation import cancellable, raise_if_cancelled
from gsvis.jobs.job import Job, failure_message
from gsvis.jobs.queue import HEAVY_BYTES, QUEUE, Priority
from gsvis.player.packing import Packer
from gsvis.player.payload import describe
from gsvis.player.view import View
from gsvis.session.background_run import SLOW_SECONDS, BackgroundRun
from gsvis.session.run import Run

Event = dict[str, Any]
"""What the user did. `PlayerEvent` in js/types.d.ts lists the types and their fields."""
Preview = Callable[[Sequence[Event]], Run]
"""The run that settings and labels would lead to. It changes nothing, and runs in any thread."""
Send = Callable[[bytes | str], None]
"""Takes a payload or, as text, the version of a `Content` whose payloads are to follow."""

_PREVIEWED = ("set", "label", "labels")
_POLL_SECONDS = 0.05
_FIRST_PICTURE_SECONDS = 0.6
"""A replaced request gets this long to send its first picture, or a drag would show none."""
_PREFETCH_SECONDS, _PREFETCH_BYTES = 3.0, 5 * 2**20
"""For each request. That covers a whole slider on a few hundred points."""


class _NumberedEvent(BaseModel, extra="allow"):
    type: str
    number: int = 0
    preview: bool = False
    """Whether it is a position in the middle of a drag, which the page never hears of."""


class Request(BaseModel):
    """What a player wants to see. Each request replaces the one before."""

    number: int = 0
    client: str = ""
    """Tells the players apart that one page has had, since each numbers its events from 1."""
    events: list[_NumberedEvent] = []
    """Those that the player has not seen acknowledged."""
    details: list[str] = []
    step: int | None = None
    """Where the user is on the timeline. None is the end."""
    prefetch: list[tuple[str, Any]] = Field(default=[], max_length=100)
    """Sliders and values that may come next. Their runs are sent if the server is idle."""

    def events_after(self, client: str, number: int) -> list[Event]:
        last = number if client == self.client else 0
        return [event.model_dump() for event in self.events if event.preview or event.number > last]


@dataclass(frozen=True)
class Content:
    """What a page wants its player to show."""

    version: int
    run: Run
    view: View
    preview: Preview | None
    selected_row: int | None
    """The row that "Why?" explains."""
    acknowledged: tuple[str, int]
    """The player, and the number of its last event that this includes."""

    def after(self, events: Sequence[Event]) -> "Content":
        """What the page will show once it has handled these events."""
        changes = [event for event in events if event["type"] in _PREVIEWED]
        if not (changes and self.preview):
            return self
        try:
            run = self.preview(changes)
        except InputError:
            return self  # the page refuses the change too, and says why
        values = {event["name"]: event["value"] for event in changes if event["type"] == "set"}
        sliders, switches = (
            {name: values.get(name, value) for name, value in controls.items()}
            for controls in (self.view.sliders, self.view.switches)
        )
        return replace(self, run=run, view=replace(self.view, sliders=sliders, switches=switches))

    def header(self, run: Run, request: Request, has_all_frames: bool = True) -> dict[str, Any]:
        """With the fields of `Answer` in js/live.d.ts."""
        header = describe(run, self.view, request.details, self.selected_row)
        return header | {
            "version": self.version,
            "request": request.number,
            "acknowledged": self.acknowledged,
            "hasLastFrame": run.is_complete,
            "progress": header["progress"] or (None if has_all_frames else {"step": 0}),
        }

    def prefetched_header(self, request: Request) -> dict[str, Any]:
        whole = request.step is not None
        return self.header(self.run.completed(whole), request, whole) | {"prefetched": True}


class LivePlayer:
    """Its methods may be called from any thread. Call `show` before `connect`."""

    content: Content

    def __init__(self) -> None:
        self.request = Request()
        self._version = 0
        self._acknowledged = ("", 0)
        self._selected_row: int | None = None
        self._selected_in = ("", "")
        """The view's reset_key and the data set's key. A change of either clears the selection."""
        self._connection: Connection | None = None

    def show(self, run: Run, view: View, preview: Preview | None = None) -> None:
        """With `preview`, the picture follows a slider or a click without waiting for the page."""
        if self._selected_in != (shown := (view.reset_key, run.dataset.key)):
            self._selected_in, self._selected_row = shown, view.explained
        self._version += 1
        self.content = Content(
            self._version, run, view, preview, self._selected_row, self._acknowledged
        )
        if self._connection:
            self._connection.wake()

    def receive(self, request: Request) -> None:
        """A request may arrive twice, by two transports, and so after a later one."""
        if request.client != self.request.client or request.number > self.request.number:
            self.request = request
            if self._connection:
                self._connection.wake()

    def handle_events(self, handle: Callable[[Event], None]) -> None:
        """Pass on each event that the page has not had yet. "Why?" is handled here."""
        request = self.request
        for event in request.events_after(*self._acknowledged):
            if event.pop("preview"):
                continue
            self._acknowledged = request.client, event["number"]
            if event["type"] == "select":
                self._selected_row = event["row"]
            elif event["type"] != "details":
                handle(event)

    def connect(self, send: Send) -> "Connection":
        """Answer requests through `send`, in place of any earlier connection."""
        if self._connection:
            self._connection.close()
        self._connection = Connection(self, send)
        return self._connection

    def whole_payload(self) -> bytes:
        """For a transport that carries one answer each time that the page runs."""
        return Packer().pack(self.content.header(self.content.run.completed(), self.request))


class Connection:
    """Answers a player's latest request in the background. Closing it cancels the fits."""

    def __init__(self, player: LivePlayer, send: Send) -> None:
        self._player, self._send = player, send
        self._woken, self._sending, self._packer = Signal(), Lock(), Packer()
        self._run = BackgroundRun(self.wake)
        self._announced = 0
        self._job: Job[None] = Job(lambda report: self._serve())

    def wake(self) -> None:
        self._woken.set()

    def close(self) -> None:
        self._job.cancel()
        self.wake()

    def _serve(self) -> None:
        try:
            while True:
                raise_if_cancelled()
                with suppress(CancelledError):
                    self._answer(self._player.content, self._player.request)
        finally:
            self._run.cancel()

    def _answer(self, content: Content, request: Request) -> None:
        """Ends with `CancelledError`, once there is other content or another request."""
        self._first_picture_due = time.monotonic() + _FIRST_PICTURE_SECONDS

        def is_replaced() -> bool:
            latest = self._player.content
            if latest.version != self._announced:  # the player is busy until it has this version
                self._announced = latest.version
                self._send(str(latest.version))
            is_old = content is not latest or request is not self._player.request
            return is_old and time.monotonic() > self._first_picture_due

        events, shown = request.events_after(*content.acknowledged), content
        with cancellable(is_replaced), ExitStack() as when_replaced:
            try:
                raise_if_cancelled()
                shown = content.after(events)
                unsent = self._send_what_is_awaited(shown, request)

                def send_the_rest(report: object) -> None:
                    if unsent:
                        self._send_when_idle(lambda: shown.header(unsent, request))
                    self._prefetch(content, events, request)

                # In a job, so that this thread is free for the next request.
                when_replaced.callback(Job(send_the_rest).cancel)
            except CancelledError:
                raise
            except Exception as error:
                self._run.cancel()
                failed = replace(shown, view=replace(shown.view, alert=failure_message(error)))
                self._send_header(failed.header(shown.run.without_results(), request))
            self._first_picture_due = 0
            while True:
                self._wait(None)

    def _send_what_is_awaited(self, content: Content, request: Request) -> Run | None:
        """Until the run has all frames. Returns it if the viewer needs none of the unsent ones."""
        changed = self._run.changed_titles(content.run)
        sent: object = None
        asked_at = sent_at = time.monotonic()
        is_awaited = True
        while True:
            run = self._run.so_far(content.run, request.step)
            is_stale = bool(changed) and run.pending.issuperset(changed)
            has_gaps = not all(run.recordings[title] for title in run.pending)
            unfinished = [t for t, r in run.recordings.items() if r and not r.complete]
            state = run.pending, unfinished, run.failures, self._run.has_all_frames
            is_overdue = time.monotonic() > sent_at + SLOW_SECONDS
            if sent is None:  # a short wait saves the flicker of an empty or a dimmed panel
                is_due = is_overdue or not (is_stale or has_gaps)
            else:
                is_due = state != sent or bool(unfinished and is_overdue)
            if is_due and is_awaited:
                with QUEUE.job(0):
                    header = content.header(run, request, self._run.has_all_frames)
                self._send_header(header | {"stale": is_stale})
                self._run.mark_as_shown(run)
                sent, sent_at = state, time.monotonic()
                is_awaited = request.step is not None or not run.is_complete
                if not is_stale:
                    self._first_picture_due = 0
            if self._run.has_all_frames:
                return None if state == sent else run
            # A fit wakes this thread with its results, but not with each frame, nor at a deadline.
            if is_awaited and self._run.is_recording_frames:
                self._wait(_POLL_SECONDS)
            else:
                is_early = is_awaited and time.monotonic() < asked_at + _FIRST_PICTURE_SECONDS
                self._wait(SLOW_SECONDS if is_early else None)

    def _prefetch(self, content: Content, events: list[Event], request: Request) -> None:
        """Send the runs of the moves that may come next, until the server has other work."""
        with QUEUE.job(0, lambda: Priority.IDLE):
            pass  # waits for the jobs of the request before, which take a moment to cancel
        deadline, sent = time.monotonic() + _PREFETCH_SECONDS, 0
        while request.prefetch and QUEUE.is_idle:
            name, value = request.prefetch[0]
            moved = content.after([*events, {"type": "set", "name": name, "value": value}])
            if any(fit.estimated_bytes >= HEAVY_BYTES for fit in moved.run.fits.values()):
                return  # these are slow to cancel
            sent += self._send_when_idle(partial(moved.prefetched_header, request))
            del request.prefetch[0]
            if sent > _PREFETCH_BYTES or time.monotonic() > deadline:
                request.prefetch.clear()

    def _send_when_idle(self, make_header: Callable[[], dict[str, Any]]) -> int:
        with QUEUE.job(0, lambda: Priority.IDLE):
            header = make_header()
        return self._send_header(header)

    def _send_header(self, header: dict[str, Any]) -> int:
        """Returns the number of bytes."""
        with self._sending:  # each payload builds on the one before
            raise_if_cancelled()
            self._send(packed := self._packer.pack(header))
        return len(packed)

    def _wait(self, seconds: float | None) -> None:
        raise_if_cancelled()
        self._woken.wait(seconds)
        self._woken.clear()
        raise_if_cancelled()
