import time
from functools import partial

import psutil
import pytest

from gsvis.ui import jobs
from tests.papers import work


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.fixture
def start():
    started = []

    def start(function, wanted=lambda: True):
        started.append(jobs.Job(function, wanted))
        return started[-1]

    yield start
    for job in started:
        job.cancel()


def test_a_job_ends_with_its_last_result(start):
    job = start(partial(work.count, 4))
    until(lambda: not job.active)
    assert (job.state, job.result) == ("finished", 3)


def test_cancelling_ends_the_process_and_keeps_the_partial_result(start):
    job = start(work.hang)
    until(lambda: job.result)
    job.cancel()
    assert job.state == "cancelled"
    assert not psutil.pid_exists(job.result)


def test_a_job_stops_when_its_visitor_leaves(start, monkeypatch):
    present = [True]
    job = start(work.hang, lambda: present[0])
    until(lambda: job.result)
    monkeypatch.setattr(jobs, "ABSENCE_SECONDS", 0.05)
    present[0] = False
    until(lambda: not job.active)
    assert not psutil.pid_exists(job.result)


def test_a_job_beyond_the_bound_waits_for_a_place(start):
    running = [start(work.hang) for _ in range(jobs.MAX_RUNNING)]
    until(lambda: all(job.result for job in running))
    extra = start(partial(work.count, 2))
    time.sleep(0.3)
    assert extra.state == "waiting"
    running[0].cancel()
    until(lambda: extra.state == "finished")


@pytest.mark.parametrize(
    ("function", "message"), [(work.refuse, "No such file."), (work.crash, "stopped unexpectedly")]
)
def test_a_failure_has_a_message_and_loses_nothing(start, function, message):
    job = start(function)
    until(lambda: not job.active)
    assert (job.state, job.result) == ("failed", "partial")
    assert message in job.error
