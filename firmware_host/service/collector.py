"""Keeps Python's garbage collector away from the horn."""

import gc
from collections.abc import Callable

AHEAD_MS = 2000
_NEVER = 2**30


class Collector:
    """A full collection stops every thread: on a PC, for 35 ms with a large tournament in memory.

    So none begins in the last moments before a sound is due. The small ones go on as usual.
    """

    def __init__(self, next_sound: Callable[[int], int | None]) -> None:
        self._next_sound = next_sound
        self._usual, self._held = gc.get_threshold(), False

    def tick(self, now: int) -> int | None:
        due = self._next_sound(now)
        hold = due is not None and now >= due - AHEAD_MS
        if hold != self._held:
            young, middle, full = self._usual
            gc.set_threshold(young, middle, _NEVER if hold else full)
            self._held = hold
        return None if due is None or hold else due - AHEAD_MS
