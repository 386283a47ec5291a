import json
import os
import sys

import pytest

from firmware_host.cli import main
from firmware_host.match import matchfile
from tests.process import rinkside


@pytest.fixture
def replay(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(text, *options):
        (tmp_path / "a.match").write_text(text, "utf-8")
        return main(["replay", "a.match", *options]), *capsys.readouterr()

    return run


def test_an_example_prints_its_play_by_play_and_box_score():
    done = rinkside("replay", "examples/dice-hockey.match")
    assert (done.returncode, done.stderr) == (0, "")
    for text in ("GOAL for Ravens!", "Final: Ravens 2, Otters 1", "Power-play goals"):
        assert text in done.stdout


def test_json_gives_a_state_for_each_event_and_time_from_standard_input():
    done = rinkside("replay", "-", "--json", input="game: rink\n\nstart\n# waiting\n0:04.2\n")
    states = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(state["line"], state["clock"]) for state in states] == [(3, 1200), (5, 1195.8)]


@pytest.mark.parametrize(
    ("options", "printed"), [((), "Clock started."), (("--json",), '"line": 2')]
)
def test_a_bad_line_is_named_after_what_came_before_it(replay, options, printed):
    status, out, err = replay("game: rink\nstart\nstart\ngoal home\n", *options)
    assert (status, err) == (1, "a.match:3: the clock is already running\n")
    assert printed in out


def test_a_file_cannot_steer_the_terminal_but_joiners_in_a_name_are_kept(replay):
    _, out, err = replay("game: rink\nhome: a\u202eb\naway: می\u200cرود\n\x1b[2J")
    assert "a?b v می\u200cرود" in out
    assert err.startswith("a.match:4: '?[2J' is not an event")


@pytest.mark.parametrize("name", ["missing.match", "."])
def test_a_file_that_cannot_be_opened(name, capsys):
    assert main(["replay", name]) == 1
    assert capsys.readouterr().err.startswith(f"rinkside: {name}: ")


def test_running_out_of_memory_is_a_refusal(replay, monkeypatch):
    def too_much(_):
        raise MemoryError

    monkeypatch.setattr(matchfile, "replay", too_much)
    assert replay("") == (1, "", "a.match:1: the match is too long for this machine's memory\n")


def test_a_name_that_the_terminal_cannot_show_does_not_stop_the_replay():
    plain = os.environ | {"PYTHONIOENCODING": "ascii"}
    assert "Zo?" in rinkside("replay", "examples/dog-dice.match", env=plain).stdout


@pytest.mark.skipif(sys.platform != "linux", reason="needs an enforced limit on memory")
def test_a_file_larger_than_memory_is_refused_without_being_read(tmp_path):
    import resource

    with open(tmp_path / "huge.match", "wb") as file:
        file.truncate(2 * 10**9)

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))

    done = rinkside("replay", file.name, preexec_fn=cap)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr == f"{file.name}:1: the file is over 5 MB, which is the limit\n"
