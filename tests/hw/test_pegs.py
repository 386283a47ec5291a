import threading

import pytest

from hw.i2c import SharedBus
from hw.inputs import Fault
from hw.pinmap import TRACKS
from tests.hw.rig import Rig

EMPTY = dict.fromkeys(TRACKS, frozenset())


def watching():
    rig = Rig()
    rig.box.pegs.watch(True)
    rig.run()
    return rig


def test_every_hole_is_read_as_itself_within_one_poll():
    rig = watching()
    for track, holes in TRACKS.items():
        for hole in range(len(holes)):
            rig.bench.set_reeds(track, [hole])
            rig.run(40)
            assert rig.readings()[-1] == (EMPTY | {track: {hole}}, rig.now)
        rig.bench.set_reeds(track, [])


def test_a_reading_comes_on_switching_on_and_at_each_change_only():
    rig = watching()
    rig.run(3000)
    rig.bench.set_reeds("puck", [13, 14])
    rig.run(3000)
    rig.box.pegs.watch(False)
    rig.box.pegs.watch(True)
    rig.run()
    assert [reading.closed["puck"] for reading in rig.readings()] == [set(), {13, 14}, {13, 14}]
    assert rig.bench.reeds()["puck"] == [13, 14]


def test_unwatched_pegs_leave_the_bus_alone():
    rig = watching()
    rig.box.pegs.watch(False)
    before = rig.bench.bus.sent
    assert (rig.box.pegs.tick(rig.now + 40), rig.bench.bus.sent) == (None, before)


def test_lost_pull_ups_are_never_taken_for_pegs():
    rig = watching()
    rig.bench.expanders[0x20].brown_out()
    rig.run(3000)
    assert [reading.closed.get("puck") for reading in rig.readings()] == [set(), None, set()]
    assert [fault.text for fault in rig.faults()] == [
        "Peg chip 0x20 lost power. Check its 3.3 V and RESET wires.",
        None,
    ]


@pytest.mark.parametrize("from_the_start", [True, False])
def test_a_missing_expander_costs_only_its_own_tracks_until_it_returns(from_the_start):
    rig = Rig() if from_the_start else watching()
    rig.bench.expanders[0x22].plugged = False
    rig.box.pegs.watch(True)
    rig.bench.set_reeds("period", [1])
    rig.run(5000)
    assert set(TRACKS) - set(rig.readings()[-1].closed) == {"score-away", "period"}
    rig.bench.expanders[0x22].plugged = True
    rig.run(1040)
    assert rig.readings()[-1].closed == EMPTY | {"period": {1}}
    assert rig.faults() == [
        Fault("expander 0x22", "Peg chip 0x22 does not answer. Check its wires."),
        Fault("expander 0x22", None),
    ]


def test_a_fault_clears_even_when_the_pegs_are_no_longer_watched():
    rig = watching()
    rig.bench.expanders[0x23].plugged = False
    rig.run(40)
    rig.box.pegs.watch(False)
    rig.bench.expanders[0x23].plugged = True
    readings = rig.readings()
    rig.run(1000)
    assert (rig.faults()[-1], rig.readings()) == (Fault("expander 0x23", None), readings)


def test_a_transfer_waits_for_the_one_under_way():
    order = []

    class SlowBus:
        def write_i2c_block_data(self, *_):
            reader.start()
            reader.join(0.05)
            order.append("written")

        def read_i2c_block_data(self, *_):
            order.append("read")

    bus = SharedBus(SlowBus)
    reader = threading.Thread(target=bus.read_i2c_block_data, args=(0x20, 0x12, 2))
    bus.write_i2c_block_data(0x3C, 0x40, [0])
    reader.join()
    assert order == ["written", "read"]
