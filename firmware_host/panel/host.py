"""What the panel needs from the service around it."""

from typing import Any, Protocol

from ..games.base import Rules
from ..match.orders import Order
from ..match.preferences import Preferences
from ..match.presets import Presets
from ..match.record import Live, Record


class Host(Protocol):
    presets: Presets
    preferences: Preferences

    @property
    def live(self) -> Live | None: ...

    @property
    def previous(self) -> Record | None:
        """The match that the current one replaced."""

    def order(self, order: Order, at: int) -> None:
        """Carry it out now, or raise `Refused`."""

    def pick(self, limit: int) -> int: ...

    def prefer(self, preferences: Preferences) -> None: ...

    def save_preset(self, title: str, rules: Rules[Any]) -> None: ...

    def address(self) -> str: ...

    def power_off(self) -> None: ...
