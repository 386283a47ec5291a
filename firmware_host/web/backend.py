"""What the web server needs from the service. All of it may be used from any thread."""

from typing import Protocol

from hw.tasks import Clock

from ..match.journal import Reader
from ..match.orders import Guard, Order, Reply
from ..match.preferences import Preferences
from ..match.presets import Presets
from ..match.record import Snapshot


class Backend(Protocol):
    clock: Clock
    reader: Reader
    presets: Presets
    preferences: Preferences

    @property
    def warnings(self) -> list[str]: ...

    @property
    def faults(self) -> list[str]: ...

    @property
    def snapshot(self) -> Snapshot: ...

    @property
    def oled_has_secret(self) -> bool: ...

    def oled_pages(self) -> bytes: ...

    def submit(self, order: Order | None, guard: Guard, reply: Reply) -> None: ...
