"""A backup leaves nothing out and nothing behind, and a restore is on disk before it counts."""

import io
import os
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from firmware_host.storage import backup, restore, swap
from firmware_host.storage.errors import Unavailable
from tests.cli.test_backup import zipped
from tests.storage.journals import goals, journal_of, record
from tests.storage.test_edges import backed_up
from tests.storage.test_recovery import after_a_cut

PIN = 'pin = "1234"'


def unpacked(folder, files):
    backup.unpack(io.BytesIO(zipped(files)), folder)
    draft = folder / restore.DRAFT
    return {str(path.relative_to(draft)) for path in draft.rglob("*") if path.is_file()}


def test_a_backup_is_packed_small_and_leaves_no_copy_on_the_card(tmp_path):
    journal_of(tmp_path / "box", record(1), record(2), record(3), current=2)
    data = backed_up(tmp_path / "box")
    assert (len(data.getvalue()) < 4096, list(tmp_path.glob("box/.*"))) == (True, [])
    assert backup.unpack(data, tmp_path) == (3, 2, 3, [])


@pytest.mark.parametrize("being_repaired", [False, True])
def test_events_that_are_only_in_the_log_of_a_damaged_journal_are_backed_up(
    tmp_path, being_repaired
):
    path = after_a_cut(tmp_path, ([goals(2, 2)], 2))
    if being_repaired:
        swap.keep_pending(path, "damaged")
        swap.install(journal_of(tmp_path / "new", record(1)), path)
    else:
        log = swap.beside(path, "-wal").read_bytes()
        path.write_bytes(b"not a journal" * 400)
        swap.beside(path, "-wal").write_bytes(bytes(8) + log[8:])
    assert backup.unpack(backed_up(path.parent), tmp_path).matches == 2


def test_what_is_unpacked_is_private_and_on_disk(tmp_path, monkeypatch):
    def sync(descriptor):
        path = Path(os.readlink(f"/proc/self/fd/{descriptor}"))
        synced.append(path.name if path.is_dir() else path.read_text())

    synced = []
    monkeypatch.setattr(os, "fsync", sync)
    unpacked(tmp_path, {"settings.toml": PIN, "teams/a.match": "game: rink"})
    assert synced == [PIN, "game: rink", restore.DRAFT, "teams"]
    assert (tmp_path / restore.DRAFT / "settings.toml").stat().st_mode & 0o777 == 0o600


def test_a_draft_that_a_cut_left_is_not_mixed_into_the_next(tmp_path):
    unpacked(tmp_path, {"settings.toml": PIN, "first": ""})
    assert unpacked(tmp_path, {"settings.toml": PIN}) == {"settings.toml"}


def test_a_folder_zipped_on_windows_with_an_older_one_inside_is_read_from_the_top(tmp_path):
    files = {r"box\settings.toml": PIN, r"box\teams\a": "", r"archive\2025\settings.toml": PIN}
    assert unpacked(tmp_path, files) == {"settings.toml", "teams/a"}


def test_a_backup_without_a_pin_is_taken(tmp_path):
    assert "pins.toml" in unpacked(tmp_path, {"settings.toml": "", "pins.toml": ""})


def test_a_backup_that_just_fits_is_taken(tmp_path, monkeypatch):
    monkeypatch.setattr(backup, "MOST_FILES", 1)
    monkeypatch.setattr(backup, "LARGEST_UNPACKED", len(PIN))
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=len(PIN)))
    assert unpacked(tmp_path, {"settings.toml": PIN}) == {"settings.toml"}


def test_a_folder_that_cannot_take_the_draft_is_the_disk_s_fault(tmp_path):
    with pytest.raises(Unavailable):
        unpacked(tmp_path / "gone", {"settings.toml": PIN})


def test_a_finished_restore_leaves_the_file_system_s_own_folder_and_is_not_done_twice(tmp_path):
    (tmp_path / "lost+found").mkdir()
    unpacked(tmp_path, {"settings.toml": PIN})
    restore.begin(tmp_path)
    assert [restore.finish(tmp_path) for _ in range(2)] == [tmp_path / "before-restore-1", None]
    assert (tmp_path / "lost+found").is_dir()
