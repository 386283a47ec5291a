"""The child process gives way to the service, and its failures come back as they were meant."""

import os
import threading
from contextlib import closing
from pathlib import Path

import pytest

import firmware_host
from firmware_host.engine.errors import Unreadable
from firmware_host.storage.apart import Apart
from firmware_host.storage.costs import MIB
from firmware_host.storage.errors import TooCostly, Unavailable
from firmware_host.storage.reader import Reader
from tests.storage import child_jobs


@pytest.fixture
def apart(tmp_path):
    with closing(Apart(Reader(tmp_path / "journal"))) as apart:
        yield apart


def ask(apart, job, *args):
    return apart.run(job, *args)[0]


def test_the_child_gives_way_and_is_timed_unless_a_job_says_otherwise(apart):
    assert ask(apart, child_jobs.time_left, False) > 50
    assert ask(apart, child_jobs.time_left, True) == 0
    standing = ask(apart, child_jobs.standing)
    assert [name for name, holds in standing.items() if not holds] == []


def test_the_child_has_the_memory_that_the_service_leaves(apart):
    limits = []
    for used in (10, 30, 500):
        ask(apart, child_jobs.suppose_the_others_use, used * MIB)
        limits.append(ask(apart, child_jobs.memory_limit) / MIB)
    assert limits[0] - limits[1] == 20
    assert 30 < limits[1] - limits[2] < 147 - 15 - 30 - 24


def test_a_child_that_has_grown_or_met_its_limit_is_ended_and_leaves_nothing(apart):
    first = ask(apart, child_jobs.keep, 0)
    assert ask(apart, child_jobs.keep, 15 * MIB) == first
    assert not os.path.exists(f"/proc/{first}")
    second = ask(apart, child_jobs.keep, 0)
    with pytest.raises(TooCostly):
        ask(apart, child_jobs.fail, "costly")
    assert not os.path.exists(f"/proc/{second}")


def test_each_kind_of_failure_comes_back_with_its_reason(apart):
    for how, kind, reason in [
        ("line", Unreadable, "line 3: no such event"),
        ("newer", Unavailable, "newer rinkside"),
        ("bug", RuntimeError, "KeyError: 'a slip'"),
    ]:
        with pytest.raises(kind, match=reason):
            ask(apart, child_jobs.fail, how)


def test_the_child_runs_the_service_s_own_code_and_answers_at_once(apart, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    assert ask(apart, child_jobs.first_place_searched) == Path(firmware_host.__file__).parents[1]


def test_an_idle_child_ends_without_a_trace_and_the_next_job_gets_a_new_one(apart):
    others = set(threading.enumerate())
    first = ask(apart, child_jobs.keep, 0)
    (waiting_for_it,) = set(threading.enumerate()) - others
    ask(apart, child_jobs.be_idle_at_once)
    waiting_for_it.join()
    assert (os.path.exists(f"/proc/{first}"), waiting_for_it.daemon) == (False, True)
    assert ask(apart, child_jobs.keep, 0) != first


@pytest.mark.parametrize(
    ("is_running", "options", "tries"),
    [(False, {"urgent": True}, "x"), (True, {"urgent": True}, "xx"), (True, {}, "x")],
    ids=["new-child", "scorer", "spectator"],
)
def test_a_job_whose_child_dies_is_tried_again_only_for_the_scorer_and_only_once(
    apart, tmp_path, is_running, options, tries
):
    if is_running:
        ask(apart, child_jobs.keep, 0)
    with pytest.raises(Unavailable, match="busy"):
        apart.run(child_jobs.die, tmp_path / "tries", **options)
    assert (tmp_path / "tries").read_text() == tries


def test_a_system_that_refuses_the_priority_or_the_limit_still_gets_its_jobs_done(
    apart, monkeypatch
):
    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(os, "sched_setscheduler", refuse)
    child = ask(apart, child_jobs.lower_the_ceiling)
    assert ask(apart, child_jobs.keep, 0) == child
