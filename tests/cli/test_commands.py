"""The commands, as child processes."""

import csv
import io
import json
import re
import signal
import sqlite3
from contextlib import closing

import pytest
import serial

from benchmarks import kill
from tests.process import Sim, rinkside

MATCH = "game: rink\nperiods: 1\nhome: =Ravens\n0:00 start\n0:30 goal home 9\n0:30 start\n20:00\n"


def fails_plainly(result, *words):
    assert result.returncode == 1
    assert "Traceback" not in result.stderr
    assert all(word in result.stderr for word in words), result.stderr


def test_run_off_a_pi_points_to_the_simulator(tmp_path):
    fails_plainly(rinkside("run", "--data", tmp_path, "--port", 0), "rinkside sim")


def test_a_bad_pin_map_is_refused_with_its_key(tmp_path):
    (tmp_path / "pins.toml").write_text("[buttons]\nhome = 2\n")
    fails_plainly(rinkside("sim", "--data", tmp_path, "--no-browser"), "buttons.home")


def test_a_file_in_place_of_the_data_folder_is_named(tmp_path):
    (tmp_path / "file").touch()
    fails_plainly(rinkside("sim", "--data", tmp_path / "file", "--no-browser"), "file")


def test_a_second_service_is_refused_its_folder_and_its_port(tmp_path):
    with Sim(tmp_path / "a") as sim:
        again = ("sim", "--no-browser", "--data")
        fails_plainly(rinkside(*again, tmp_path / "a", "--port", 0), "already using")
        fails_plainly(rinkside(*again, tmp_path / "b", "--port", sim.port), "--port")
        assert sim.post("/api/match", "game: rink")["period"] == 1


def test_a_newer_journal_gets_a_clear_message(tmp_path):
    with closing(sqlite3.connect(tmp_path / "journal.sqlite")) as db:
        db.execute("PRAGMA user_version = 9")
    fails_plainly(rinkside("sim", "--data", tmp_path, "--port", 0, "--no-browser"), "newer")
    fails_plainly(rinkside("history", "--data", tmp_path), "newer")


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_ends_the_service_cleanly_with_its_match_kept(tmp_path, number):
    with Sim(tmp_path) as sim:
        sim.post("/api/match", "game: rink\ngoal home\nstart")
        sim.child.send_signal(number)
        assert sim.child.wait(20) == 0
    with Sim(tmp_path) as sim:
        state = sim.get("/api/state")
        assert (state["score"]["home"], state["running"]) == (1, False)


def test_the_simulator_offers_the_line_protocol_on_a_pty(tmp_path):
    with (
        Sim(tmp_path) as sim,
        serial.Serial(re.search("line: (.*)", sim.output)[1], timeout=10) as end,
    ):
        end.write(b"new game: rink\r\ngoal away\r\n")
        end.readline()
        assert json.loads(end.readline().removeprefix(b"ok "))["score"]["away"] == 1


def test_kill_9_loses_no_confirmed_event(tmp_path):
    result = kill.run(tmp_path, rounds=8, seed=1, longest_s=0.4)
    assert result.confirmed > 0
    assert result.lost == 0


@pytest.mark.parametrize("service_runs", [False, True])
def test_history_imports_lists_shows_exports_and_resumes(tmp_path, service_runs):
    def history(*args, **options):
        result = rinkside("history", *args, "--data", tmp_path, **options)
        assert result.returncode == 0, result.stderr
        return result.stdout

    sim = Sim(tmp_path)
    if service_runs:
        sim.start()
    try:
        assert "No matches" in history()
        assert history("import", "-", input=MATCH) == "Imported as match 1.\n"
        assert history("import", "-", input="game: dog-dice") == "Imported as match 2.\n"
        assert "=Ravens 1, Away 0" in history()
        assert "GOAL for =Ravens, #9!" in history("show", 1)
        assert re.search(r"=Ravens +1 +1 +0 +0 +1 +0", history("records"))
        assert list(csv.reader(io.StringIO(history("--csv"))))[2][4] == "'=Ravens"
        assert "goal home 9" in history("export", 1, "--csv")
        replayed = rinkside("replay", "-", input=history("export", 1))
        assert replayed.stdout == history("show", 1)
        history("resume", 1)
        if not service_runs:
            sim.start()
        assert sim.get("/api/state")["winner"] == "home"
    finally:
        if sim.child:
            sim.kill()


def test_history_refuses_plainly(tmp_path):
    fails_plainly(rinkside("history", "show", 4, "--data", tmp_path), "no match 4")
    bad = rinkside("history", "import", "-", "--data", tmp_path, input="game: rink\ngaol home")
    fails_plainly(bad, "-:2: ", "'goal'")
    (tmp_path / "journal.sqlite").write_text("spoilt" * 999)
    fails_plainly(rinkside("history", "--data", tmp_path), "damaged")
