"""What a player is sent while runs are computed, superseded and abandoned."""

import time
from concurrent.futures import CancelledError
from contextlib import contextmanager
from dataclasses import replace
from queue import Queue
from threading import Event

import numpy as np
import pytest

from gsvis import DSML, Generative
from gsvis.jobs.cancellation import raise_if_cancelled
from gsvis.player.live import LivePlayer, Request
from gsvis.player.payload import payload
from gsvis.player.view import View
from gsvis.session.run import given_labels, load_data, plan, plan_spec, run_spec
from gsvis.session.spec import RunSpec
from gsvis.session.workspace import Workspace
from tests.player.unpacking import Unpacker, unpack

TIMEOUT = 60


class Player:
    """The browser's side, which asks for the end of the timeline unless it is told a step."""

    def __init__(self, content, step):
        self.messages, self.unpacker, self.received = Queue(), Unpacker(), 0
        self.live = LivePlayer()
        self.live.show(*content)
        self.live.receive(Request(client="tab", step=step))
        self.connection = self.live.connect(self.messages.put)

    def until(self, condition):
        while True:
            if isinstance(blob := self.messages.get(timeout=TIMEOUT), str):
                continue
            self.received += len(blob)
            if condition(run := self.unpacker.unpack(blob) | {"bytes": self.received}):
                return run

    def complete(self, request=0):
        return self.until(lambda run: run["request"] == request and not run["progress"])

    def move(self, number, name, value, **fields):
        event = {"type": "set", "number": number, "name": name, "value": value, "preview": True}
        self.live.receive(Request(number=number, client="tab", events=[event], **fields))


@contextmanager
def watching(content, step=None):
    player = Player(content, step)
    try:
        yield player
    finally:
        player.connection.close()


def content_of(spec):
    def preview(events):
        workspace = Workspace(spec)
        for event in events:
            workspace = workspace.after(event)
        return plan_spec(workspace.spec)

    return preview([]), View(sliders={"k": spec.k, "a": spec.a}), preview


def held_at_step_5(method):
    """A subclass whose animation waits for `released`, and sets `cancelled` if it is."""

    class Held(method):
        released, cancelled = Event(), Event()

        def fit_with_frames(self, X, y, on_frame, *options, **named):
            def hold(frame):
                on_frame(frame)
                while frame.step == 5 and not self.released.wait(0.01):
                    try:
                        raise_if_cancelled()
                    except CancelledError:
                        self.cancelled.set()
                        raise

            return super().fit_with_frames(X, y, hold, *options, **named)

    return Held


def content_with(**estimators):
    dataset = load_data(RunSpec())
    return plan(dataset, given_labels(dataset, RunSpec()), estimators), View()


def computed_steps(run):
    return [(panel["recording"] or {}).get("computedStep", "none") for panel in run["panels"]]


def test_a_preview_is_the_run_itself_and_sends_only_the_panel_that_changed():
    spec = RunSpec(seed=21)
    with watching(content_of(spec)) as player:
        first = player.complete()
        player.move(1, "a", 0.5)
        moved = player.complete(1)
    spec = replace(spec, a=0.5)
    expected = unpack(payload(run_spec(spec), content_of(spec)[1]))
    np.testing.assert_equal({name: moved[name] for name in expected}, expected)
    assert moved["otherSettings"] == first["otherSettings"]
    assert moved["bytes"] - first["bytes"] < moved["model"]["heights"].nbytes < first["bytes"]


def test_a_request_that_is_replaced_at_once_still_gets_its_first_picture(monkeypatch):
    monkeypatch.setattr("gsvis.player.live._FIRST_PICTURE_SECONDS", TIMEOUT)
    run, view, preview = content_of(RunSpec(seed=22))

    def preview_and_move_on(events):
        if (k := events[0]["value"]) < 8:
            player.move(k + 1, "k", k + 1)
        return preview(events)

    with watching((run, replace(view, layers=("edges",)), preview_and_move_on)) as player:
        player.complete()
        player.move(5, "k", 5)
        for k in (5, 6, 7, 8):
            run = player.until(lambda run, k=k: run["request"] >= k and not run["stale"])
            assert run["request"] == k


def test_a_refused_preview_leaves_the_pages_run():
    with watching(content_of(RunSpec())) as player:
        first = player.complete()
        player.move(1, "k", 0)
        assert player.complete(1)["run"] == first["run"]


def test_the_page_gets_each_event_once_and_no_position_of_a_drag():
    handled, content = [], content_of(RunSpec())
    first, second = ({"type": "label", "number": n, "row": 10 * n, "label": 1} for n in (1, 3))
    drag = {"type": "set", "number": 2, "name": "a", "value": 0.5, "preview": True}
    with watching(content) as player:
        for _ in range(2):
            player.live.receive(Request(number=1, client="tab", events=[first, drag]))
            player.live.handle_events(handled.append)
        player.live.show(*content)  # this page ignores the label
        player.live.receive(Request(number=2, client="tab", events=[first, drag, second]))
        run = player.complete(2)
    assert handled == [first]
    assert (run["acknowledged"], run["given"][[10, 30]].tolist()) == (["tab", 1], [-1, 1])


def test_a_viewer_at_the_end_gets_the_last_frames_before_the_others():
    with watching(content_of(RunSpec(seed=23))) as player:
        early = player.until(lambda run: run["hasLastFrame"])
        final = player.complete()
    assert early["progress"]
    for first, last in zip(early["panels"], final["panels"], strict=True):
        first, last = first["recording"], last["recording"]
        assert len(first["steps"]) == 2 < len(last["steps"])
        assert first["probabilities"][-400:].tolist() == last["probabilities"][-400:].tolist()
    assert early["model"]["stops"] == final["model"]["stops"]


def test_the_neighbouring_stops_are_sent_once_the_run_is_complete():
    spec = RunSpec(seed=24)
    with watching(content_of(spec)) as player:
        moves = [("k", 6), ("k", 4)]
        player.move(1, "k", 5, prefetch=moves)
        player.complete(1)
        ahead = [player.until(lambda run: run.get("prefetched")) for _ in moves]
    assert [run["sliders"][0]["value"] for run in ahead] == [6, 4]
    expected = unpack(payload(run_spec(replace(spec, k=4)), View()))
    got, wanted = (r["panels"][0]["recording"]["probabilities"] for r in (ahead[1], expected))
    assert got[-400:].tolist() == wanted[-400:].tolist()


def test_fetching_ahead_ends_at_its_limit_in_bytes(monkeypatch):
    monkeypatch.setattr("gsvis.player.live._PREFETCH_BYTES", 1)
    with watching(content_of(RunSpec(seed=25))) as player:
        player.move(1, "k", 5, prefetch=[("k", 6), ("k", 4)])
        player.until(lambda run: run.get("prefetched"))
        while player.live.request.prefetch:
            time.sleep(0.01)
        player.move(2, "k", 7)
        assert player.until(lambda run: True)["request"] == 2


def test_no_panel_waits_for_a_slower_one_whose_frames_stream_in():
    Held = held_at_step_5(Generative)
    with watching(content_with(slow=Held(10), quick=DSML()), step=0) as player:
        early = player.until(lambda run: computed_steps(run) == [5, None])
        Held.released.set()
        final = player.complete()
    assert (early["progress"], early["model"]["stops"]) == ({"step": 5}, [])
    first, last = (run["panels"][0]["recording"] for run in (early, final))
    assert first["steps"] == last["steps"][:6]
    assert first["topClasses"].tolist() == last["topClasses"][: 6 * 400].tolist()
    assert first["reached"].tolist() == last["reached"].tolist()


def test_a_panel_that_still_shows_the_earlier_run_says_so():
    released = Event()

    class Late(DSML):
        def fit_with_frames(self, *arguments, **named):
            released.wait(TIMEOUT)
            return super().fit_with_frames(*arguments, **named)

    with watching(content_with(changed=DSML(), same=Generative(10))) as player:
        before = player.complete()
        player.live.show(*content_with(changed=Late(7), same=Generative(10)))
        waiting = player.until(lambda run: run["progress"])
        released.set()
        assert not player.complete().get("stale")
    assert waiting["stale"]
    assert [panel["waiting"] for panel in waiting["panels"]] == [True, False]
    np.testing.assert_equal(*(run["panels"][0]["recording"] for run in (before, waiting)))


@pytest.mark.parametrize("how", ["replaced", "abandoned"])
def test_a_fit_is_cancelled_once_nobody_needs_it(how):
    Held = held_at_step_5(DSML)
    with watching(content_with(slow=Held(), other=DSML()), step=0) as player:
        player.until(lambda run: computed_steps(run)[0] == 5)
        player.live.show(*content_with(slow=Held(), other=DSML(7)))
        player.until(lambda run: run["version"] == 2)
        assert not Held.cancelled.is_set()
        if how == "replaced":
            player.live.show(*content_with(slow=DSML(), other=DSML(7)))
        else:
            player.connection.close()
        assert Held.cancelled.wait(TIMEOUT)


def test_a_failure_stays_in_its_panel_and_the_next_run_works():
    with watching(content_with(bad=DSML(a=2), good=DSML())) as player:
        beside = player.complete()
        player.live.show(*content_with(bad=DSML(a=2)))
        alone = player.until(lambda run: run["version"] == 2 and not run["progress"])
        player.live.show(*content_with(bad=DSML()))
        mended = player.until(lambda run: run["version"] == 3 and not run["progress"])
    bad, good = beside["panels"]
    assert bad["failed"] and bad["summary"].startswith("a must be")
    assert good["recording"] and not beside["view"]["alert"]
    assert alone["view"]["alert"].startswith("a must be")
    assert (computed_steps(alone), computed_steps(mended)) == (["none"], [None])
