import os
import socket
import sys

import pytest

from hw.watchdog import Watchdog

ABSTRACT = pytest.param(True, marks=pytest.mark.skipif(sys.platform != "linux", reason="Linux"))


@pytest.mark.parametrize("abstract", [False, ABSTRACT])
def test_it_says_ready_and_then_feeds_three_times_in_each_limit(tmp_path, monkeypatch, abstract):
    monkeypatch.chdir(tmp_path)
    name = f"@rinkside-test-{os.getpid()}" if abstract else "notify"
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
        manager.bind(name.replace("@", "\0"))
        manager.setblocking(False)
        watchdog = Watchdog({"NOTIFY_SOCKET": name, "WATCHDOG_USEC": "15000000"})
        watchdog.ready()
        assert [watchdog.feed(now) for now in (0, 4999, 5000)] == [5000, 5000, 10_000]
        assert [manager.recv(64) for _ in range(3)] == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"]
        with pytest.raises(BlockingIOError):
            manager.recv(64)


def test_it_is_idle_unless_systemd_watches_this_process(tmp_path):
    watched = {"NOTIFY_SOCKET": str(tmp_path / "gone"), "WATCHDOG_USEC": "3000000"}
    for environ in ({}, watched | {"WATCHDOG_USEC": ""}, watched | {"WATCHDOG_PID": "0"}):
        assert Watchdog(environ).feed(0) is None
    assert Watchdog(watched).feed(0) == 1000
