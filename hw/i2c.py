"""The I²C bus that the OLED and the expanders share."""

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol


class SMBusLike(Protocol):
    def write_i2c_block_data(self, address: int, register: int, data: list[int], /) -> None: ...
    def read_i2c_block_data(self, address: int, register: int, length: int, /) -> list[int]: ...
    def close(self) -> None: ...


class NoBus(Exception):
    """The bus itself cannot be opened. The text fits the OLED and gives the cure."""


class SharedBus:
    """Opens at first use, and lets one transfer through at a time.

    smbus2 selects the chip and transfers in two system calls, so without the lock one thread's
    bytes could go to the other's chip.
    """

    def __init__(self, open_bus: Callable[[], SMBusLike]) -> None:
        self._open_bus, self._lock = open_bus, threading.Lock()
        self._bus: SMBusLike | None = None

    def write_i2c_block_data(self, address: int, register: int, data: list[int]) -> None:
        with self._lock:
            self._opened().write_i2c_block_data(address, register, data)

    def read_i2c_block_data(self, address: int, register: int, length: int) -> list[int]:
        with self._lock:
            return self._opened().read_i2c_block_data(address, register, length)

    def close(self) -> None:
        with self._lock, suppress(OSError):
            bus, self._bus = self._bus, None
            if bus is not None:
                bus.close()

    def _opened(self) -> SMBusLike:
        if self._bus is None:
            try:
                self._bus = self._open_bus()
            except PermissionError as error:
                raise NoBus("No right to use I2C. Add the user to the i2c group.") from error
            except OSError as error:
                raise NoBus("I2C is off. Turn it on in raspi-config, then reboot.") from error
        return self._bus
