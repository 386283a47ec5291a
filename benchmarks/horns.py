"""`rinkside sim` sounding one horn after another, for `benchmarks.stalls` to disturb.

For each it prints how late it was at the buzzer's pin, how much of that the loop's thread spent
waiting for a core, and how long its match took to save. A line on its input says what comes
next: horns in `new` matches, horns in `long` ones of 1,900 entries, or a `pause`.
"""

import os
import random
import sys
import threading
import time
from functools import cache
from pathlib import Path
from queue import SimpleQueue
from typing import Any

import hw.sim
from benchmarks.ours import TimedBench
from benchmarks.probe import Ours
from firmware_host import cli
from firmware_host.match import matchfile
from firmware_host.match.match import Match
from firmware_host.service import running
from hw.pins.wave import Wave

_serve = running.Running.serve
_orders: SimpleQueue[str] = SimpleQueue()


class _Horns(Ours):
    """Also reads the kernel's count of the time for which the loop was ready but not running."""

    queued_s = 0.0

    def _queued_in_all(self) -> float:
        loop = next(thread for thread in threading.enumerate() if thread.name == "Loop")
        return int(Path(f"/proc/self/task/{loop.native_id}/schedstat").read_text().split()[1]) / 1e9

    def _armed(self) -> None:
        self.queued_s = -self._queued_in_all()

    def _heard(self) -> None:
        self.queued_s += self._queued_in_all()


@cache
def _long_match() -> Match:
    return matchfile.read(b"game: rink\n" + b"goal home\n" * 1900)


def _sound(box: running.Running) -> None:
    chance, ours = random.Random(0), _Horns(box.service, TimedBench.made)
    order = "new"
    while True:
        while order == "pause" or not _orders.empty():
            order = _orders.get()
            _long_match() if order == "long" else _long_match.cache_clear()
        # A long match's start may have to wait behind a correction, and is not what is timed.
        after_s, began = chance.uniform(0.05, 0.1) + 0.5 * (order == "long"), time.monotonic()
        late = ours.horn(after_s, _long_match() if order == "long" else None)
        # A slow save is waited for before the horn is, so it shows as time beyond the period.
        saving = time.monotonic() - began - after_s - late
        print(f"horn {late} {min(max(ours.queued_s, 0), late)} {saving}", flush=True)
        time.sleep(0.01)


def _serve_and_sound(box: running.Running, *args: Any) -> None:
    _serve(box, *args)
    threading.Thread(target=_sound, args=(box,), daemon=True).start()


def _take_orders() -> None:
    while order := os.read(0, 100):
        _orders.put(order.split()[-1].decode())


def _idle_buzzer() -> Wave:
    """The simulated buzzer needs no process, but on a Pi that one's memory counts."""
    nowhere, errors = os.open(os.devnull, os.O_WRONLY), os.dup(2)
    # As it ends, it would complain that this is no pin.
    os.dup2(nowhere, 2)
    wave = Wave(nowhere)
    os.dup2(errors, 2)
    return wave


if __name__ == "__main__":
    threading.Thread(target=_take_orders, daemon=True).start()
    wave = _idle_buzzer()
    vars(hw.sim)["Bench"] = TimedBench
    running.Running.serve = _serve_and_sound  # type: ignore[method-assign,assignment]
    sys.exit(cli.main(["sim", "--no-browser", "--port", "0", "--data", sys.argv[1]]))
