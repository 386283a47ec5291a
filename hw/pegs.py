"""The reed switches under the board's holes."""

from hw.expander import Expander
from hw.health import RETRY_MS, Health
from hw.i2c import NoBus, SharedBus
from hw.inputs import PegReading, Report
from hw.pinmap import PinMap
from hw.tasks import Task, soonest

POLL_MS = 40
PULL_UP_CHECK_MS = 1000


class Pegs(Task):
    def __init__(self, pinmap: PinMap, bus: SharedBus, report: Report) -> None:
        super().__init__()
        self._tracks, self._report = pinmap.pegs, report
        self._boards = {address: _Board(bus, address, report) for address in pinmap.expanders}
        self._on = False
        # Counted, so that off and on again between two ticks still brings a fresh reading.
        self._watches = self._watches_begun = 0
        self._bits: dict[int, int | None] | None = None
        self._closed: dict[str, frozenset[int]] | None = None

    def watch(self, on: bool) -> None:
        if on != self._on:
            self._watches += on
            self._on = on
            self.wake()

    def tick(self, now: int) -> int | None:
        if not self._on:
            # Only a failed chip is still asked, so that its fault does not outlive the repair.
            return soonest(*(board.recover(now) for board in self._boards.values()))
        if self._watches_begun != self._watches:
            self._watches_begun, self._bits, self._closed = self._watches, None, None
            for board in self._boards.values():
                board.bits = None
        bits = {address: board.read(now) for address, board in self._boards.items()}
        if bits != self._bits:
            self._bits = bits
            closed = self._holes({at: low for at, low in bits.items() if low is not None})
            if closed != self._closed:
                self._closed = closed
                self._report(PegReading(closed, now))
        return now + POLL_MS if self._boards else None

    def _holes(self, bits: dict[int, int]) -> dict[str, frozenset[int]]:
        return {
            track: frozenset(n for n, s in enumerate(sensors) if bits[s.address] >> s.bit & 1)
            for track, sensors in self._tracks.items()
            if all(sensor.address in bits for sensor in sensors)
        }


class _Board:
    """One expander, and whether it can be believed."""

    def __init__(self, bus: SharedBus, address: int, report: Report) -> None:
        self._chip, self._name = Expander(bus, address), f"Peg chip {address:#04x}"
        self._health = Health(f"expander {address:#04x}", report)
        self.bits: int | None = None
        self._retry_at = self._check_at = 0

    def recover(self, now: int) -> int | None:
        if self._health.fault:
            self.read(now)
        return self._retry_at if self._health.fault else None

    def read(self, now: int) -> int | None:
        if self._health.fault and now < self._retry_at:
            return None
        try:
            if self.bits is None:
                self._chip.start()
            bits = self._chip.closed()
            # The pull-ups are read after the pins, so a brown-out between the two is caught too.
            if bits != self.bits or now >= self._check_at:
                self._check_at = now + PULL_UP_CHECK_MS
                if not self._chip.has_pull_ups():
                    self._lose(f"{self._name} lost power. Check its 3.3 V and RESET wires.", now)
                    return None
        except NoBus as error:
            self._lose(str(error), now)
        except OSError:
            self._lose(f"{self._name} does not answer. Check its wires.", now)
        else:
            self.bits = bits
            self._health.works()
        return self.bits

    def _lose(self, text: str, now: int) -> None:
        self.bits, self._retry_at = None, now + RETRY_MS
        self._health.failed(text)
