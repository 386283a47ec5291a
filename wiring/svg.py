"""The few shapes that the drawings are made of."""

from html import escape

INK, FAINT, PAPER = "#1c2430", "#66707c", "#ffffff"
# Wire colours. Every wire is labelled too, so the drawings work in black and white.
POWER, GROUND, SDA, SCL, SIGNAL = "#c62828", INK, "#1565c0", "#9a6a00", "#2e7d32"


class Drawing:
    def __init__(self, title: str, width: int, height: int) -> None:
        self._parts = [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" role="img" font-family="sans-serif">',
            f"<title>{escape(title)}</title>",
        ]
        self.box(0, 0, width, height, PAPER, "none")
        self.text(width // 2, 26, title, size=19, bold=True)

    def text(
        self,
        x: int,
        y: int,
        words: str,
        anchor: str = "middle",
        size: int = 14,
        colour: str = INK,
        bold: bool = False,
    ) -> None:
        """`y` is the middle of the letters."""
        weight = ' font-weight="bold"' if bold else ""
        self._parts.append(
            f'<text x="{x}" y="{y + round(size * 0.35)}" text-anchor="{anchor}" '
            f'font-size="{size}" fill="{colour}"{weight}>{escape(words)}</text>'
        )

    def line(self, *points: tuple[int, int], colour: str = INK, width: int = 2) -> None:
        path = " ".join(f"{x},{y}" for x, y in points)
        self._parts.append(
            f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="{width}"/>'
        )

    def box(
        self, x: int, y: int, width: int, height: int, fill: str, edge: str = INK, radius: int = 4
    ) -> None:
        self._parts.append(
            f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}" '
            f'fill="{fill}" stroke="{edge}" stroke-width="1.5"/>'
        )

    def circle(self, x: int, y: int, radius: int, fill: str, edge: str = INK) -> None:
        self._parts.append(
            f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" stroke="{edge}" '
            'stroke-width="1.5"/>'
        )

    def switch(self, x: int, y: int, side: int) -> None:
        """An open contact from `x`, 36 long. `side` is -1 for leftwards and 1 for rightwards."""
        self.line((x, y), (x + side * 34, y - 11))
        self.circle(x, y, 3, PAPER)
        self.circle(x + side * 36, y, 3, PAPER)

    def ground(self, x: int, y: int, side: int) -> None:
        """A short lead from `x` to the sign for ground, 30 long in all."""
        self.line((x + side * 3, y), (x + side * 20, y))
        for step, reach in ((20, 9), (25, 6), (30, 2)):
            self.line((x + side * step, y - reach), (x + side * step, y + reach))

    def svg(self) -> str:
        return "\n".join([*self._parts, "</svg>", ""])


def outwards(side: int) -> str:
    """The anchor for text that runs away from the middle."""
    return "start" if side > 0 else "end"
