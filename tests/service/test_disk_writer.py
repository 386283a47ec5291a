"""The writer's other work: the settings, and a repair between saves."""

from firmware_host.storage import preferences
from firmware_host.storage.files import identity
from firmware_host.storage.keeper import Keeper
from tests.service.test_damage import change
from tests.service.test_saving import full_disk


def test_a_pin_that_a_full_disk_refused_is_written_with_the_next_save_and_only_then(box, capsys):
    path = box.folder / preferences.FILE
    with full_disk():
        box.service.saved_preferences.change(preferences.Preferences("4711"))
        box.run()
    box.begin("game: rink")
    written = identity(path)
    box.enter("goal home")
    assert ("4711" in path.read_text(), identity(path)) == (True, written)


def test_damage_that_a_repair_meets_is_repaired_though_nobody_enters_anything(box, monkeypatch):
    box.begin("game: rink").begin("game: rink")
    path = box.service.reader.path
    with monkeypatch.context() as patch:
        patch.setattr(Keeper, "step", lambda _: False)
        box.service.writer.damage_found(identity(path))
        box.run()
    change(path, "DELETE FROM spare_box")
    box.service.writer.wake()
    box.run(31_000)
    assert box.service.warnings[0].endswith("Matches saved: 2. Nothing was lost.")
