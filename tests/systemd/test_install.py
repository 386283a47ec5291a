import os
import subprocess

import pytest

from hw.pinmap import load
from tests.systemd.programs import SYSTEMD, need

BOOT = "dtparam=audio=on\n[pi4]\narm_boost=1\n"
# Stands in for venv and pip, which need the network, and lists the source that pip is given.
PYTHON = """#!/bin/sh
case "$2" in
venv) mkdir -p "$4/bin" && cp "$0" "$4/bin/python" ;;
pip) [ -z "$PIP_FAILS" ] && ls "$5" > "${0%/*}/rinkside" ;;
esac
"""


@pytest.fixture
def root(tmp_path, monkeypatch):
    need("systemctl", "systemd-sysusers")
    for folder in ("bin", "a root/boot/firmware", "a root/etc"):
        (tmp_path / folder).mkdir(parents=True)
    # Left to make these itself, systemd-sysusers would let only root read them.
    for name in ("shadow", "gshadow"):
        (tmp_path / "a root/etc" / name).touch()
    (tmp_path / "bin/python3").write_text(PYTHON)
    (tmp_path / "bin/python3").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}:{os.environ['PATH']}")
    (tmp_path / "a root/boot/firmware/config.txt").write_text(BOOT)
    return tmp_path / "a root"


def install(root, *options, status=0):
    command = [SYSTEMD / "install.sh", "--root", root, *options]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == status, result.stderr
    return result.stdout + result.stderr


def files(root):
    return {
        str(path.relative_to(root)): path.readlink() if path.is_symlink() else path.read_bytes()
        for path in root.rglob("*")
        if path.is_symlink() or path.is_file()
    }


def test_shellcheck_finds_nothing():
    need("shellcheck")
    result = subprocess.run(["shellcheck", SYSTEMD / "install.sh"], capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (0, "")


def test_one_command_sets_up_user_program_bus_and_unit(root):
    assert "sudo reboot" in install(root, "--build", "full")
    assert "rinkside:x:" in (root / "etc/passwd").read_text()
    groups = [line.split(":") for line in (root / "etc/group").read_text().splitlines()]
    assert {name for name, *_, users in groups if users == "rinkside"} == {"gpio", "i2c", "dialout"}
    assert {"pyproject.toml", "hw"} <= set((root / "usr/local/bin/rinkside").read_text().split())
    boot = (root / "boot/firmware/config.txt").read_text()
    assert boot.startswith(BOOT)
    assert "[all]\ndtparam=i2c_arm=on\ndtparam=i2c_arm_baudrate=400000\n" in boot
    assert (root / "etc/modules-load.d/rinkside.conf").read_text() == "i2c-dev\n"
    assert (root / "etc/systemd/system/multi-user.target.wants/rinkside.service").is_symlink()
    assert load(root / "var/lib/rinkside/pins.toml").build == "full"


def test_an_upgrade_keeps_the_data_and_adds_nothing_twice(root):
    install(root, "--build=five")
    (root / "var/lib/rinkside/journal").write_text("matches")
    before = files(root)
    assert "reboot" not in install(root)
    assert files(root) == before


def test_another_build_keeps_the_owners_changes(root):
    install(root)
    pins = root / "var/lib/rinkside/pins.toml"
    assert load(pins).build == "ten"
    pins.write_text(pins.read_text() + "buttons.home = 16\n")
    install(root, "--build", "full")
    assert (load(pins).build, load(pins).buttons["home"]) == ("full", 16)


def test_an_older_boot_file_with_no_last_line_break_is_not_spoiled(root):
    (root / "boot/firmware/config.txt").unlink()
    (root / "boot/config.txt").write_text("arm_boost=1")
    install(root)
    assert (root / "boot/config.txt").read_text().startswith("arm_boost=1\n# rinkside")


def test_a_dry_run_shows_the_steps_and_changes_nothing(root):
    before = files(root)
    assert "i2c_arm_baudrate=400000" in install(root, "--dry-run")
    assert files(root) == before
    install(root)
    before = files(root)
    assert "rm -rf" in install(root, "--dry-run", "--uninstall")
    assert files(root) == before


def test_uninstalling_leaves_only_the_data_and_its_owner(root):
    install(root)
    for _ in range(2):
        install(root, "--uninstall")
    assert [name for name in files(root) if "rinkside" in name] == ["var/lib/rinkside/pins.toml"]
    assert (root / "boot/firmware/config.txt").read_text() == BOOT


def test_a_failed_download_sets_up_no_service(root, monkeypatch):
    monkeypatch.setenv("PIP_FAILS", "1")
    install(root, status=1)
    assert not (root / "etc/systemd").exists()


def test_a_wrong_option_or_system_is_refused_before_any_change(root):
    before = files(root)
    del before["boot/firmware/config.txt"]
    assert "five, ten or full" in install(root, "--build", "six", status=1)
    assert "--help" in install(root, "--force", status=1)
    (root / "boot/firmware/config.txt").unlink()
    assert "rinkside sim" in install(root, status=1)
    assert files(root) == before
