"""`kill -9` at seeded random moments: is every confirmed event back, and the clock in its place?

    python -m benchmarks.kill [ROUNDS]

In two rounds of three a client enters goals as fast as they are confirmed, so that the kill falls
in or beside a write. In the third only the clock runs, so that its place depends on the heartbeat.
"""

import random
import sys
import tempfile
import threading
import time
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path
from typing import NamedTuple

from benchmarks.child import Child

MATCH = "game: rink\nperiod-length: 99:00\nrunning-time: yes\n"
ROUNDS_A_MATCH = 5


class Result(NamedTuple):
    confirmed: int
    lost: int
    """Confirmed events that did not come back, in their order."""
    saved_but_unanswered: int
    """Kills that fell between a commit and its answer."""
    worst_clock_error_s: float


def _play_until_killed(child: Child, after_s: float, busy: bool, done: list[str]) -> float:
    """Gives what the clock showed at the moment of the kill."""
    shown, began = child.ask("/api/events", "start")["clock"], time.monotonic()
    killer = threading.Timer(after_s, child.process.kill)
    killer.start()
    with suppress(OSError, HTTPException):
        while busy:
            event = f"goal home p{len(done)}"
            child.ask("/api/events", event)
            done.append(event)
    killer.join()
    child.close()
    return float(shown - (time.monotonic() - began))


def run(folder: Path, rounds: int, seed: int, longest_s: float) -> Result:
    chance, child = random.Random(seed), Child(folder)
    confirmed, lost, unanswered, worst = 0, 0, 0, 0.0
    done: list[str] = []
    try:
        for number in range(rounds):
            if number % ROUNDS_A_MATCH == 0:
                child.ask("/api/match", MATCH)
                done = []
            before = len(done)
            clock = _play_until_killed(child, chance.uniform(0, longest_s), number % 3 < 2, done)
            child = Child(folder)
            state, text = child.ask("/api/state"), child.ask("/api/match")
            if state["running"]:
                raise RuntimeError("the clock came back running")
            back = [line.split(maxsplit=1)[1] for line in text.splitlines() if " goal " in line]
            confirmed += len(done) - before
            lost += sum(back[at : at + 1] != [event] for at, event in enumerate(done))
            unanswered += len(back) > len(done)
            worst, done = max(worst, abs(state["clock"] - clock)), back
    finally:
        child.close()
    return Result(confirmed, lost, unanswered, round(worst, 3))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        outcome = run(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 200, 0, 1.5)
    print(outcome)
    sys.exit(bool(outcome.lost or outcome.worst_clock_error_s > 1))
