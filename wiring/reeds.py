"""Where the reed switches go under the board."""

from hw.pinmap import TRACKS, PinMap
from wiring.svg import FAINT, PAPER, POWER, SIGNAL, Drawing

_WOOD, _GLASS = "#ecd9b4", "#cfe9ef"
_LEFT, _PITCH = 90, 54


def draw(pinmap: PinMap) -> str:
    art = Drawing("Reed switches under the rink", 960, 640)
    _from_above(art, pinmap)
    _from_the_side(art)
    return art.svg()


def _from_above(art: Drawing, pinmap: PinMap) -> None:
    art.text(40, 64, "From above, as if the board were clear", "start", bold=True)
    art.box(40, 84, 880, 200, _WOOD)
    sensors = pinmap.pegs["puck"]
    for index, (hole, sensor) in enumerate(zip(TRACKS["puck"], sensors, strict=True)):
        x = _LEFT + index * _PITCH
        art.line((x, 130), (x, 200))
        art.line((x, 200), (x, 292), colour=SIGNAL, width=3)
        art.box(x - 6, 158, 12, 52, _GLASS, radius=6)
        art.circle(x, 130, 3, "#000000")
        art.circle(x, 162, 9, PAPER)
        art.text(x, 106, hole, bold=True)
        art.text(x, 306, f"{sensor.address:#04x}", size=12)
        art.text(x, 322, sensor.pin, size=12, bold=True)
    end = _LEFT + (len(sensors) - 1) * _PITCH
    art.line((_LEFT, 130), (end + 20, 130))
    art.ground(end + 16, 130, 1)
    for x in (_LEFT, _LEFT + _PITCH):
        art.line((x, 338), (x, 354), colour=FAINT)
    art.line((_LEFT, 346), (_LEFT + _PITCH, 346), colour=FAINT)
    note = "15 mm or more. Each switch lies across the row, with one end under its hole."
    art.text(_LEFT + _PITCH + 12, 346, note, "start")


def _from_the_side(art: Drawing) -> None:
    for left, title in ((40, "From the side: lying flat"), (500, "Or upright, in a deep board")):
        art.text(left, 396, title, "start", bold=True)
        x = left + 130
        art.box(left, 460, 420, 60, _WOOD)
        art.box(x - 15, 420, 30, 86, "#8fb4e3")
        art.box(x - 12, 486, 24, 18, POWER, radius=1)
        art.text(x + 26, 436, "peg", "start")
        art.text(x + 26, 492, "magnet, its axis along the peg", "start")
    art.line((120, 532), (330, 532))
    art.box(160, 524, 120, 16, _GLASS, radius=8)
    art.text(40, 568, "Keep the magnet within about 5 mm of the glass,", "start")
    art.text(40, 588, "over one end. Over the middle, it stays open.", "start")
    art.line((590, 524), (630, 524), (630, 626))
    art.box(622, 532, 16, 80, _GLASS, radius=8)
    art.text(656, 568, "In line with the hole.", "start")
