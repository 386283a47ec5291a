"""Lines of text in, messages out."""

import threading
from collections import deque

from hw.inputs import Report
from hw.ports.framing import Lines
from hw.ports.port import Port

# About three seconds at 115200 baud.
OUTBOX_BYTES = 32_768


class LinePort(Port):
    def __init__(self, path: str, baud: int, report: Report) -> None:
        super().__init__("line", "Serial line", path, baud, report)
        self._report, self._lines = report, Lines()
        self._lock = threading.Lock()
        self._outbox: deque[bytes] = deque()
        self._waiting = 0

    def send(self, data: bytes) -> None:
        """Queue one message. If the other end lags, the oldest are dropped, each as a whole."""
        if not 0 < len(data) <= OUTBOX_BYTES:
            return
        with self._lock:
            self._outbox.append(data)
            self._waiting += len(data)
            while self._waiting > OUTBOX_BYTES:
                self._waiting -= len(self._outbox.popleft())
        self.wake()

    def _next_message(self) -> bytes:
        with self._lock:
            message = self._outbox.popleft() if self._outbox else b""
            self._waiting -= len(message)
            return message

    def _receive(self, data: bytes, now: int) -> int | None:
        for line in self._lines.feed(data, now):
            self._report(line)
        return self._lines.due

    def _disconnected(self) -> None:
        self._lines = Lines()
        with self._lock:
            self._outbox.clear()
            self._waiting = 0
