"""Asking Linux to let a thread in as soon as it wakes.

With every core busy, a thread that wakes waits for the running one's turn to end: up to 4 ms for
each that is ahead of it. From Linux 6.12, a thread that asks for shorter turns cuts in at once. It
gets no more processor time by that, so it needs no rights. Earlier kernels ignore the request.
"""

import os
import struct
import sys

TURN_NS = 500_000
# Python has no sched_setattr, and the C library only from 2.41. A Pi's 32-bit system runs on a
# 64-bit kernel, so the number goes by what Python was built for, and not by `uname`.
_SCHED_SETATTR = {"x86_64": 314, "aarch64": 274, "arm": 380}
# struct sched_attr: size, policy, flags, nice, priority, runtime, deadline, period.
_ATTRIBUTES = struct.Struct("IIQiIQQQ")


def ask_for_short_turns(thread_id: int) -> bool:
    """Gives whether the kernel took the request. One that `chrt` has set is left as it is."""
    machine, _, system = getattr(sys.implementation, "_multiarch", "").partition("-")
    if machine not in _SCHED_SETATTR or not system.startswith("linux"):
        return False
    try:
        import ctypes

        if os.sched_getscheduler(thread_id) != os.SCHED_OTHER:
            return False
        nice = os.getpriority(os.PRIO_PROCESS, thread_id)
    except (ImportError, OSError):
        return False
    wanted = (_ATTRIBUTES.size, os.SCHED_OTHER, 0, nice, 0, TURN_NS, 0, 0)
    call = (_SCHED_SETATTR[machine], thread_id, _ATTRIBUTES.pack(*wanted), 0)
    return bool(ctypes.CDLL(None).syscall(*call) == 0)
