"""An MCP23017 with reed switches from its pins to ground."""

from hw.sim.bus import Chip

_IODIRA, _IPOLA, _GPPUA, _GPIOA, _REGISTERS = 0x00, 0x02, 0x0C, 0x12, 0x16


class Mcp23017(Chip):
    def __init__(self) -> None:
        # A bit for each closed switch, port A in the low byte.
        self.grounded = 0
        self.brown_out()

    def brown_out(self) -> None:
        self._registers = bytearray(b"\xff\xff".ljust(_REGISTERS, b"\0"))

    def write(self, register: int, data: list[int]) -> None:
        for offset, value in enumerate(data):
            self._registers[(register + offset) % _REGISTERS] = value

    def read(self, register: int, length: int) -> list[int]:
        registers, grounded = self._registers.copy(), self.grounded
        for port in (0, 1):
            # A floating pin reads low here. That is the worst case: it looks like a peg.
            high = registers[_IODIRA + port] & registers[_GPPUA + port] & ~(grounded >> 8 * port)
            registers[_GPIOA + port] = high ^ registers[_IPOLA + port]
        return [registers[(register + offset) % _REGISTERS] for offset in range(length)]
