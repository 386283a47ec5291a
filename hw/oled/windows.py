"""Which parts of the display to send, at the least cost in bytes on the bus."""

import re
from typing import NamedTuple

WIDTH, PAGES = 128, 8
FRAME_BYTES = WIDTH * PAGES
Rectangle = tuple[int, int, int, int]


class Window(NamedTuple):
    """Columns `left` up to `right` of pages `top` up to `bottom`, the ends not included."""

    left: int
    right: int
    top: int
    bottom: int

    @classmethod
    def around(cls, pixels: Rectangle) -> "Window":
        x, y, width, height = pixels
        return cls(
            max(x, 0), min(x + width, WIDTH), max(y // 8, 0), min((y + height + 7) // 8, PAGES)
        )

    @property
    def size(self) -> int:
        return (self.right - self.left) * (self.bottom - self.top)

    def rows(self) -> list[slice]:
        starts = range(self.top * WIDTH, self.bottom * WIDTH, WIDTH)
        return [slice(start + self.left, start + self.right) for start in starts]

    def joined(self, other: "Window") -> "Window":
        return Window(
            min(self.left, other.left),
            max(self.right, other.right),
            min(self.top, other.top),
            max(self.bottom, other.bottom),
        )


SCREEN = Window(0, WIDTH, 0, PAGES)
# Changed columns, with any gaps that cost less to send than a new window's address would.
_RUN = re.compile(rb"[^\0]+(?:\0{1,9}[^\0]+)*")
_PAGED_RUN = re.compile(rb"[^\0]+(?:\0{1,6}[^\0]+)*")


def cost(window: Window) -> int:
    """An addressing command of 8 bytes, then the pixels in blocks of 32 with 2 bytes ahead."""
    return 8 + window.size + 2 * -(-window.size // 32)


def changes(
    old: bytes | bytearray, new: bytes, within: Window, largest: int, paged: bool
) -> list[Window]:
    """Windows that cover every change. A `paged` chip takes only one page in each."""
    windows: list[Window] = []
    if within.right <= within.left:
        return windows
    for page, row in enumerate(within.rows(), within.top):
        before, after = old[row], new[row]
        if before == after:
            continue
        difference = (int.from_bytes(before) ^ int.from_bytes(after)).to_bytes(len(after))
        for run in (_PAGED_RUN if paged else _RUN).finditer(difference):
            window = Window(within.left + run.start(), within.left + run.end(), page, page + 1)
            windows.append(window if paged else _absorb(window, windows, largest))
    return windows


def _absorb(window: Window, others: list[Window], largest: int) -> Window:
    """Grow `window` over those of `others` that are cheaper sent with it, and remove them."""
    for other in others[::-1]:
        both = window.joined(other)
        if both.size <= largest and cost(both) <= cost(window) + cost(other):
            others.remove(other)
            window = both
    return window
