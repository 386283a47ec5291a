"""Importing gpiozero and luma without the libraries that only their unused parts need.

Each loads all of its devices at once, and with them Pillow, a search for plug-ins and more. That
was a quarter of the wait for the first picture. Under `lean_imports` they get a stand-in for each
name listed here, which loads the real thing if it is ever used. Any other import is as usual,
so a version that imports something else is only slower.
"""

import builtins
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from types import SimpleNamespace
from typing import Any

PUT_OFF = {
    # The importing library, and MODULE in its `from MODULE import NAME`: the names.
    ("gpiozero", "importlib.metadata"): {"entry_points"},
    ("gpiozero", "statistics"): {"mean", "median"},
    ("gpiozero", "colorzero"): {"Color"},
    ("luma", "PIL"): {"Image", "ImageChops", "ImageDraw", "ImageFont"},
    ("luma", "luma.core"): {"ansi_color", "mixin"},
    ("luma", "luma.core.bitmap_font"): {"embedded_fonts"},
    ("luma", "multiprocessing"): {"Process"},
}
UNUSED_DEVICES = ("gpiozero.boards", "gpiozero.internal_devices", "gpiozero.spi_devices")
"""The package imports names from these only to offer them as its own."""

_import = builtins.__import__


class _StandIn:
    """Passes calls and attributes on to a function, class or module, imported at first use."""

    def __init__(self, module: str, name: str) -> None:
        self._module, self._name = module, name

    @cached_property
    def _real(self) -> Any:
        return getattr(_import(self._module, fromlist=[self._name]), self._name)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._real, name)

    def __call__(self, *args: object, **kwargs: object) -> Any:
        return self._real(*args, **kwargs)


def _lean_import(
    name: str,
    globals: Any = None,
    locals: Any = None,
    fromlist: Sequence[str] | None = (),
    level: int = 0,
) -> Any:
    if fromlist and globals and "*" not in fromlist:
        importer = globals.get("__name__", "")
        module = f"{importer}.{name}" if level else name
        names = PUT_OFF.get((importer.partition(".")[0], module), set())
        if names.issuperset(fromlist) or (importer == "gpiozero" and module in UNUSED_DEVICES):
            return SimpleNamespace(**{each: _StandIn(module, each) for each in fromlist})
    return _import(name, globals, locals, fromlist, level)


@contextmanager
def lean_imports() -> Iterator[None]:
    """Other threads may import meanwhile: only those two libraries ever get a stand-in."""
    builtins.__import__ = _lean_import
    try:
        yield
    finally:
        builtins.__import__ = _import
