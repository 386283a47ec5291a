"""One-bit images, each held in a single integer so that drawing is a shift and an OR."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

WIDTH = 128
HEIGHT = 64


class Sprite(NamedTuple):
    """An image no taller than the screen. Pixel (x, y) is bit ``x * HEIGHT + y`` of `bits`."""

    width: int
    height: int
    bits: int

    @classmethod
    def from_rows(cls, rows: Iterable[Iterable[object]]) -> Sprite:
        """Build a sprite from rows of cells, top first. A truthy cell is lit."""
        grid = [list(row) for row in rows]
        _check_height(len(grid))
        columns = [0] * max(map(len, grid), default=0)
        for y, row in enumerate(grid):
            for x, cell in enumerate(row):
                if cell:
                    columns[x] |= 1 << y
        return cls(len(columns), len(grid), _pack(columns))

    def scaled(self, n: int) -> Sprite:
        """The same image with every pixel as an n × n block."""
        if n < 1:
            raise ValueError(f"a sprite is scaled by 1 or more, not {n}")
        _check_height(self.height * n)
        block = (1 << n) - 1
        columns: list[int] = []
        for x in range(self.width):
            column = self.bits >> x * HEIGHT & (1 << HEIGHT) - 1
            columns += [sum(block << y * n for y in range(self.height) if column >> y & 1)] * n
        return Sprite(self.width * n, self.height * n, _pack(columns))


def _check_height(height: int) -> None:
    if height > HEIGHT:
        raise ValueError(f"a sprite is at most {HEIGHT} pixels tall, not {height}")


def _pack(columns: list[int]) -> int:
    return int.from_bytes(b"".join(c.to_bytes(HEIGHT // 8, "little") for c in columns), "little")
