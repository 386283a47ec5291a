"""Drawing for the 128 × 64 one-bit OLED: a canvas, four fonts and the pictures.

Glyphs and pictures are ASCII art in the ``.txt`` files beside this one; see `sheet`.
"""

from .canvas import Canvas
from .font import LARGE, MEDIUM, SMALL, TINY, Font
from .sheet import picture
from .sprite import HEIGHT, WIDTH, Sprite

__all__ = [
    "HEIGHT",
    "LARGE",
    "MEDIUM",
    "SMALL",
    "TINY",
    "WIDTH",
    "Canvas",
    "Font",
    "Sprite",
    "picture",
]
