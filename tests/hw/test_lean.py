import builtins
import subprocess
import sys

import pytest

from hw.lean import lean_imports
from tests.process import ROOT

USES_WHAT_WAS_PUT_OFF = """
import sys, hw.box, hw.sim, hw.oled.chip
from gpiozero import RGBLED, LEDBoard
from gpiozero.pins.mock import MockFactory, MockPWMPin
from luma.core.device import dummy
from luma.core.render import canvas

assert not {"PIL", "colorzero", "importlib.metadata", "gpiozero.boards"} & set(sys.modules)
assert "luma.core.ansi_color" not in sys.modules
led = RGBLED(2, 3, 4, initial_value=(1, 0, 0), pin_factory=MockFactory(pin_class=MockPWMPin))
assert led.color.html == "#ff0000"
assert LEDBoard(5, 6, pin_factory=MockFactory()).value == (0, 0)
screen = dummy(mode="1")
with canvas(screen) as draw:
    draw.point((3, 4), "white")
assert screen.image.getbbox() == (3, 4, 4, 5)
"""


def test_what_was_put_off_still_works_when_it_is_used():
    command = [sys.executable, "-W", "ignore", "-c", USES_WHAT_WAS_PUT_OFF]
    subprocess.run(command, cwd=ROOT, timeout=120, check=True)


def test_other_code_gets_the_real_thing_meanwhile():
    with lean_imports():
        from statistics import median
    assert median is sys.modules["statistics"].median


def test_importing_is_as_usual_after_a_failure():
    before = builtins.__import__
    with pytest.raises(ImportError), lean_imports():
        from statistics import nothing_of_the_kind  # noqa: F401
    assert builtins.__import__ is before
