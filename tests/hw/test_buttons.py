import random

import pytest
from gpiozero import InputDevice

from hw.inputs import Fault, KeyEdge
from tests.hw.rig import Rig

STUCK = Fault("button home", "Button HOME is stuck. Free it, or check its wires.")


def bounce(rig, key, down, wait):
    """Five edges over 4 ms."""
    rig.bench.set_key(key, down)
    for level in (not down, down) * 2:
        wait(1)
        rig.bench.set_key(key, level)


def test_a_press_is_reported_at_its_first_edge_without_a_tick():
    rig = Rig()
    rig.bench.set_key("home", True)
    assert rig.inputs == [KeyEdge("home", True, rig.now)]


@pytest.mark.parametrize("busy", [False, True])
def test_two_bouncing_presses_90_ms_apart_are_a_double(busy):
    rig = Rig()
    start = rig.now
    wait = (lambda ms: setattr(rig, "now", rig.now + ms)) if busy else rig.run
    for down in (True, False, True, False):
        bounce(rig, "4", down, wait)
        wait(41)
    rig.run(20)
    edges = [(edge.down, edge.at - start) for edge in rig.edges()]
    assert edges == [(True, 0), (False, 49), (True, 90), (False, 139)]


def test_a_tap_of_1_ms_is_one_press_released_20_ms_later():
    rig = Rig()
    rig.bench.set_key("undo", True)
    rig.run(1)
    rig.bench.set_key("undo", False)
    rig.run(19)
    assert [edge.down for edge in rig.edges()] == [True]
    rig.run(1)
    assert [edge.down for edge in rig.edges()] == [True, False]


def test_random_bouncing_presses_are_each_counted_once_and_in_order():
    rig, dice, pressed = Rig(), random.Random(1), []
    for _ in range(300):
        pressed.append((key := dice.choice(["1", "2", "home"]), rig.now))
        for down in (True, False):
            bounce(rig, key, down, lambda _: rig.run(dice.randint(0, 5)))
            rig.run(dice.randint(20, 60))
    assert [(edge.key, edge.at) for edge in rig.edges() if edge.down] == pressed
    assert len(rig.edges()) == 600


def test_idle_buttons_are_not_polled():
    rig = Rig()
    assert rig.box.buttons.tick(rig.now) is None


def test_a_button_held_over_ten_seconds_is_stuck_until_it_is_freed():
    rig = Rig()
    rig.bench.set_key("home", True)
    rig.run(9999)
    assert rig.faults() == []
    rig.run(60_000)
    assert rig.faults() == [STUCK]
    rig.bench.set_key("home", False)
    rig.run(20)
    assert rig.faults() == [STUCK, Fault("button home", None)]
    assert [edge.down for edge in rig.edges()] == [True, False]


def test_a_button_down_from_the_start_is_no_press_and_costs_no_other_button():
    rig = Rig(start=False)
    rig.bench.set_key("home", True)
    rig.start()
    rig.bench.set_key("away", True)
    rig.bench.set_key("home", False)
    rig.run(20)
    assert rig.faults() == [STUCK, Fault("button home", None)]
    rig.bench.set_key("home", True)
    assert [(edge.key, edge.down) for edge in rig.edges()] == [("away", True), ("home", True)]


def test_a_pin_that_is_taken_is_reported_once_and_claimed_when_it_is_free():
    rig = Rig(start=False)
    with InputDevice(rig.pinmap.buttons["home"], pull_up=True, pin_factory=rig.factory):
        rig.start()
        rig.run(5000)
    rig.run(1000)
    rig.bench.set_key("home", True)
    assert [fault.text for fault in rig.faults()] == [
        "Button HOME: GPIO 17 is busy. Stop what else uses it.",
        None,
    ]
    assert rig.edges() == [KeyEdge("home", True, rig.now)]


def test_a_closed_box_hears_nothing_and_frees_its_pins_for_the_next():
    rig = Rig()
    rig.box.close()
    rig.bench.set_key("1", True)
    rig.bench.set_key("1", False)
    rig.start()
    assert rig.inputs == []
