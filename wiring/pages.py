"""The page for one build: its parts, drawings and pin tables."""

from collections.abc import Iterable
from typing import NamedTuple

from hw.pinmap import PinMap
from wiring import expanders, header, reeds


class Part(NamedTuple):
    number: int
    name: str
    dollars_each: float


def parts(pinmap: PinMap) -> list[Part]:
    chips, switches = len(pinmap.expanders), sum(map(len, pinmap.pegs.values()))
    passive = pinmap.buzzer_kind == "passive"
    buzzer = "Passive piezo buzzer" if passive else "Active 3.3 V buzzer module, sounding on high"
    wanted = [
        Part(1, "Raspberry Pi Zero 2 W with a header (or a Pi 3, 4 or 5)", 20),
        Part(1, "Power supply for it", 8),
        Part(1, "microSD card, 8 GB or more", 7),
        Part(1, f"128 × 64 I²C OLED with four pins, {pinmap.oled_chip.upper()}", 5),
        Part(len(pinmap.buttons), "Push button, momentary, normally open", 1),
        Part(1, buzzer, 1),
        Part(int(passive), "330 Ω resistor", 0.1),
        Part(1, "Jumper wires, perfboard and a case", 10),
        Part(chips, "MCP23017-E/SP expander with a 28-pin socket", 2.5),
        Part(chips, "100 nF ceramic capacitor", 0.1),
        Part(switches, "Reed switch, normally open, 14 mm glass", 0.3),
        Part(len(pinmap.pegs), "Peg with a 3 × 3 mm neodymium magnet", 0.5),
        Part(int(bool(switches)), "Thin hook-up wire, 20 m", 6),
    ]
    return [part for part in wanted if part.number]


def files(pinmap: PinMap, name: str) -> dict[str, str]:
    """The page `name`.md and its drawings, by file name."""
    drawings = {f"{name}-header.svg": header.draw(pinmap)}
    blocks = [
        "<!-- Written by `python -m wiring.generate` from the pin map. Do not edit. -->",
        f'# The build "{pinmap.build}"',
        *_parts(pinmap),
        "## Header",
        f"![The header's wiring, as in the table below]({name}-header.svg)",
        _table(("Header pin", "Name", "Goes to", "Its other side"), _header_rows(pinmap)),
    ]
    if "puck" in pinmap.pegs:
        drawings[f"{name}-reeds.svg"] = reeds.draw(pinmap)
        blocks += ["## Reed switches", f"![Reed switches under the rink]({name}-reeds.svg)"]
    for address in pinmap.expanders:
        drawing = f"{name}-{address:#04x}.svg"
        drawings[drawing] = expanders.draw(pinmap, address)
        straps = ", ".join(f"{a} to {net}" for a, (net, _) in expanders.straps(address).items())
        holes = expanders.holes(pinmap, address).items()
        blocks += [
            f"## Expander {address:#04x}",
            f"{straps}, RESET to 3.3 V. Each switch's other lead goes to ground.",
            f"![Expander {address:#04x}, as in the table below]({drawing})",
            _table(
                ("Hole", "Pin", "Leg"),
                ((hole, pin, expanders.LEGS.index(pin) + 1) for pin, hole in holes),
            ),
        ]
    return {f"{name}.md": "\n\n".join(blocks) + "\n"} | drawings


def _parts(pinmap: PinMap) -> list[str]:
    rows = [(part.number, part.name, part.number * part.dollars_each) for part in parts(pinmap)]
    total = sum(dollars for *_, dollars in rows)
    return [
        "## Parts",
        f"About ${total:.0f} in all. Prices are rough estimates, in US dollars.",
        _table(("Number", "Part", "Cost"), ((n, name, f"{cost:.2f}") for n, name, cost in rows)),
    ]


def _header_rows(pinmap: PinMap) -> list[tuple[int, str, str, str]]:
    also = ", and each expander" if pinmap.pegs else ""
    rows = [(at, f"OLED {name}{also}", "") for at, (name, _) in header.OLED.items()]
    resistor = ", through 330 Ω" if pinmap.buzzer_kind == "passive" else ""
    grounded = {gpio: f"Button {key.upper()}" for key, gpio in pinmap.buttons.items()}
    for gpio, part in (grounded | {pinmap.buzzer_pin: f"Buzzer +{resistor}"}).items():
        at = header.position(gpio)
        rows.append((at, part, f"GND, such as pin {header.nearest_ground(at)}"))
    return [(at, header.NAMES[at], part, other) for at, part, other in sorted(rows)]


def _table(heads: tuple[str, ...], rows: Iterable[tuple[object, ...]]) -> str:
    lines = [heads, ("---",) * len(heads), *rows]
    return "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)
