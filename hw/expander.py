"""An MCP23017 whose inputs are switches to ground."""

from hw.i2c import SharedBus

# Port A's registers in the power-on layout (IOCON.BANK = 0). Port B's come straight after each.
IODIR, IPOL, GPPU, GPIO = 0x00, 0x02, 0x0C, 0x12
# Bit 7 of each port is for output only.
INPUTS = [0x7F, 0x7F]
_MASK = 0x7F7F


class Expander:
    def __init__(self, bus: SharedBus, address: int) -> None:
        self._bus, self._address = bus, address

    def start(self) -> None:
        for register, values in ((IODIR, INPUTS), (IPOL, [0, 0]), (GPPU, INPUTS)):
            self._bus.write_i2c_block_data(self._address, register, values)

    def closed(self) -> int:
        """A bit for each pin that is low. Without pull-ups, this is noise."""
        low, high = self._bus.read_i2c_block_data(self._address, GPIO, 2)
        return ~(low | high << 8) & _MASK

    def has_pull_ups(self) -> bool:
        return self._bus.read_i2c_block_data(self._address, GPPU, 2) == INPUTS
