"""Push buttons between a GPIO pin and ground."""

import threading
from collections.abc import Mapping
from contextlib import suppress

from gpiozero import Factory, InputDevice

from hw.debounce import SETTLE_MS, Debouncer
from hw.health import RETRY_MS, Health
from hw.inputs import KeyEdge, Report
from hw.tasks import Clock, Task, soonest

POLL_MS = 10
STUCK_MS = 10_000
# Older kernels stamp edges with the time of day, which gives an age of decades.
OLDEST_EDGE_MS = 2000


class Buttons(Task):
    def __init__(
        self, pins: Mapping[str, int], factory: Factory, clock: Clock, report: Report
    ) -> None:
        super().__init__()
        self._buttons = [
            _Button(key, gpio, factory, clock, report, self) for key, gpio in pins.items()
        ]

    def tick(self, now: int) -> int | None:
        return soonest(*(button.tick(now) for button in self._buttons))

    def close(self) -> None:
        for button in self._buttons:
            button.close()


class _Button:
    """Back ends raise classes of their own (`lgpio.error`, `RuntimeError`): hence `Exception`."""

    def __init__(
        self, key: str, gpio: int, factory: Factory, clock: Clock, report: Report, task: Task
    ) -> None:
        self._key, self._gpio, self._factory = key, gpio, factory
        self._clock, self._report, self._task = clock, report, task
        self._health = Health(f"button {key}", report)
        self._lock = threading.RLock()
        self._device: InputDevice | None = None
        self._polled = False
        self._heard_at = self._retry_at = clock()
        self._contact = Debouncer(key, False, clock())
        self._claim(clock())

    def tick(self, now: int) -> int | None:
        if self._device is None and now >= self._retry_at:
            self._claim(now)
        if self._device is None:
            return self._retry_at
        try:
            with self._lock:
                return self._follow(self._device, now)
        except Exception:
            self._lose(now)
            return self._retry_at

    def close(self) -> None:
        device, self._device = self._device, None
        if device is not None:
            # gpiozero's lgpio pin keeps its callback when it is closed.
            with suppress(Exception):
                device.pin.when_changed = None
            with suppress(Exception):
                device.close()

    def _claim(self, now: int) -> None:
        try:
            self._device = device = InputDevice(self._gpio, pull_up=True, pin_factory=self._factory)
            with self._lock:
                try:
                    device.pin.when_changed = self._on_edge
                    self._polled = False
                except Exception:
                    self._polled = True
                self._contact = Debouncer(self._key, device.is_active, now)
                if self._contact.closed:
                    self._stuck()
                else:
                    self._health.works()
        except Exception:
            self._lose(now)

    def _lose(self, now: int) -> None:
        self.close()
        with self._lock:
            if self._contact.down_since is not None:
                self._tell(self._contact.edge(False, now) + self._contact.settle(now + SETTLE_MS))
        self._retry_at = now + RETRY_MS
        self._health.failed(
            f"Button {self._key.upper()}: GPIO {self._gpio} is busy. Stop what else uses it."
        )

    def _on_edge(self, ticks: float, level: int) -> None:
        age = round(1000 * self._factory.ticks_diff(self._factory.ticks(), ticks))
        now = self._clock()
        with self._lock:
            self._heard_at = now
            self._tell(
                self._contact.edge(not level, now - age if 0 < age <= OLDEST_EDGE_MS else now)
            )
        self._task.wake()

    def _follow(self, device: InputDevice, now: int) -> int | None:
        contact = self._contact
        # A long press is checked against the pin once, in case its last edge was lost.
        overdue = contact.down_since is not None and now >= contact.down_since + STUCK_MS
        if (self._polled or overdue) and device.is_active != contact.closed:
            self._heard_at = now
            self._tell(contact.edge(not contact.closed, now))
        # Counted from when the edge was heard of: a late one may have more queued behind it.
        if contact.releasing and now >= self._heard_at + SETTLE_MS:
            self._tell(contact.settle(now))

        due = None
        if contact.down_since is None:
            self._health.works()
        elif contact.releasing:
            due = self._heard_at + SETTLE_MS
        elif now >= contact.down_since + STUCK_MS:
            self._stuck()
        else:
            due = contact.down_since + STUCK_MS
        return soonest(due, now + POLL_MS if self._polled else None)

    def _tell(self, edges: list[KeyEdge]) -> None:
        for edge in edges:
            self._health.works()
            self._report(edge)

    def _stuck(self) -> None:
        self._health.failed(f"Button {self._key.upper()} is stuck. Free it, or check its wires.")
