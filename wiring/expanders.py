"""An MCP23017 in its 28-pin DIP, and what is wired to it."""

from hw.pinmap import TRACKS, PinMap
from wiring.svg import FAINT, GROUND, PAPER, POWER, SCL, SDA, SIGNAL, Drawing, outwards

LEGS = (
    *(f"GPB{n}" for n in range(8)),
    *("VDD", "VSS", "NC", "SCL", "SDA", "NC", "A0", "A1", "A2", "RESET", "INTB", "INTA"),
    *(f"GPA{n}" for n in range(8)),
)
_MIDDLE, _TOP, _ROW = 430, 104, 32
_HIGH, _LOW = ("3.3 V", POWER), ("GND", GROUND)


def holes(pinmap: PinMap, address: int) -> dict[str, str]:
    """The hole whose reed switch is on each of this expander's pins."""
    return {
        sensor.pin: f"{track} {hole}" if len(sensors) > 1 else track
        for track, sensors in pinmap.pegs.items()
        for hole, sensor in zip(TRACKS[track], sensors, strict=True)
        if sensor.address == address
    }


def straps(address: int) -> dict[str, tuple[str, str]]:
    return {f"A{n}": _HIGH if address >> n & 1 else _LOW for n in range(3)}


def draw(pinmap: PinMap, address: int) -> str:
    art = Drawing(f"Expander {address:#04x}", 860, 600)
    art.text(_MIDDLE, 54, "MCP23017 from above, notch at the top. Each switch is a reed switch.")
    art.box(_MIDDLE - 90, _TOP - 22, 180, 13 * _ROW + 44, "#39424e")
    art.circle(_MIDDLE, _TOP - 22, 11, PAPER, PAPER)
    reeds = holes(pinmap, address)
    nets = straps(address) | {
        "VDD": ("3.3 V, header pin 1", POWER),
        "VSS": ("GND, header pin 9", GROUND),
        "SCL": ("SCL, header pin 5", SCL),
        "SDA": ("SDA, header pin 3", SDA),
        "RESET": _HIGH,
    }
    for leg, name in enumerate(LEGS, 1):
        side, row = (-1, leg - 1) if leg <= 14 else (1, 28 - leg)
        x, y = _MIDDLE + side * 90, _TOP + row * _ROW
        if name in reeds:
            art.line((x, y), (x + side * 70, y), colour=SIGNAL, width=3)
            art.switch(x + side * 70, y, side)
            art.ground(x + side * 106, y, side)
            art.text(x + side * 148, y, reeds[name], outwards(side), bold=True)
        elif name in nets:
            net, colour = nets[name]
            art.line((x, y), (x + side * 70, y), colour=colour, width=3)
            art.text(x + side * 78, y, net, outwards(side), colour=colour, bold=True)
        elif name.endswith("7"):
            art.text(x + side * 38, y, "output only: leave it open", outwards(side), 13, FAINT)
        art.box(x + side * 14 - 14, y - 10, 28, 20, "#e4e8ec", radius=2)
        art.text(x + side * 14, y, str(leg), size=12)
        art.text(x - side * 8, y, name, outwards(-side), 13, PAPER)
    art.text(_MIDDLE, 572, "Put 100 nF from leg 9 to leg 10, close to the chip.")
    return art.svg()
