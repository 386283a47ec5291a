"""A piezo on one pin: passive, driven by PWM, or active, which has a pitch of its own."""

import threading
from contextlib import suppress

from gpiozero import Factory, OutputDevice

from hw.health import RETRY_MS, Health
from hw.inputs import Report
from hw.tasks import Task

# lgpio refuses PWM above 10 kHz.
LOWEST_HZ, HIGHEST_HZ = 20, 10_000


class Buzzer(Task):
    """`tone` acts in the caller's thread. The task only takes back a pin that was lost."""

    def __init__(self, gpio: int, kind: str, factory: Factory, report: Report) -> None:
        super().__init__()
        self._gpio, self._passive, self._factory = gpio, kind == "passive", factory
        self._health = Health("buzzer", report)
        self._lock = threading.Lock()
        self._device: OutputDevice | None = None
        self._retry_at: int | None = None
        self._closed = False
        self._claim()

    def tone(self, hz: int | None) -> None:
        with self._lock:
            if self._device is None:
                return
            try:
                self._drive(self._device, hz)
            except Exception:  # each back end has classes of its own
                self._release()
                self._failed()
                self.wake()

    def tick(self, now: int) -> int | None:
        with self._lock:
            if self._device is None and self._retry_at is not None and now >= self._retry_at:
                self._retry_at = None
                self._claim()
            if self._device is None and self._retry_at is None and not self._closed:
                self._retry_at = now + RETRY_MS
            return self._retry_at

    def close(self) -> None:
        with self._lock:
            self._closed, self._retry_at = True, None
            self._release()

    def _drive(self, device: OutputDevice, hz: int | None) -> None:
        pin = device.pin
        if not hz:
            # Stopping PWM leaves the pin wherever the wave was, so write the level afterwards.
            if pin.frequency is not None:
                pin.state = 0
                pin.frequency = None
            device.off()
        elif self._passive:
            pin.frequency = min(max(hz, LOWEST_HZ), HIGHEST_HZ)
            pin.state = 0.5
        else:
            device.on()

    def _claim(self) -> None:
        try:
            self._device = OutputDevice(self._gpio, initial_value=False, pin_factory=self._factory)
        except Exception:
            self._failed()
        else:
            self._health.works()

    def _release(self) -> None:
        device, self._device = self._device, None
        if device is not None:
            with suppress(Exception):
                self._drive(device, None)
            with suppress(Exception):
                device.close()

    def _failed(self) -> None:
        self._health.failed(f"No sound: GPIO {self._gpio} is busy. Stop what else uses it.")
