"""Where long uploads and answers wait, and that none is left behind."""

import shutil
import tempfile
from pathlib import Path
from types import SimpleNamespace

from firmware_host.storage import spool


def test_a_full_or_failing_card_leaves_the_scratch_to_the_system_s_folder(tmp_path, monkeypatch):
    def fail(_):
        raise OSError(5, "Input/output error")

    for usage, wanted in [
        (lambda _: SimpleNamespace(free=10**9), tmp_path),
        (lambda _: SimpleNamespace(free=10**6), Path(tempfile.gettempdir())),
        (fail, Path(tempfile.gettempdir())),
    ]:
        monkeypatch.setattr(shutil, "disk_usage", usage)
        assert spool.scratch_folder(tmp_path) == wanted


def test_what_a_killed_service_left_is_removed_and_nothing_else(tmp_path):
    (tmp_path / spool.scratch_name(tmp_path).name).touch()
    (tmp_path / "settings.toml").touch()
    spool.remove_leftovers(tmp_path)
    spool.remove_scratch(tmp_path / "never written")
    assert [path.name for path in tmp_path.iterdir()] == ["settings.toml"]
