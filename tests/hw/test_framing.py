import random
import re

import pytest

from hw.ports.framing import NOISE, TOO_LONG, Lines


def heard(lines, *chunks, now=0):
    return [line.problem or line.text for chunk in chunks for line in lines.feed(chunk, now)]


def test_lines_end_in_any_way_and_arrive_in_any_pieces():
    data = "\ufeffstart\rgoal\thome\r\n\n  \nhome: Zoë\nunfinished".encode()
    pieces = [bytes([byte]) for byte in data]
    assert heard(Lines(), data) == heard(Lines(), *pieces) == ["start", "goal\thome", "home: Zoë"]


def test_the_limit_counts_characters():
    assert heard(Lines(), ("é" * 1000 + "\n" + "x" * 1001 + "\n").encode()) == [
        "é" * 1000,
        TOO_LONG,
    ]


def test_a_line_without_end_is_refused_once_and_its_tail_is_no_command():
    chunks = [b"x" * 4096] * 1000
    assert heard(Lines(), *chunks, b" goal home\nundo\n") == [TOO_LONG, "undo"]


@pytest.mark.parametrize("noise", [b"\x00", b"\xff\xfe", b"\x1b[A", b"\x7f"])
def test_noise_spoils_only_its_own_line(noise):
    assert heard(Lines(), b"goal" + noise + b" home\nundo\n") == [NOISE, "undo"]


def test_noise_is_forgotten_after_a_quiet_second_but_slow_typing_is_not():
    lines = Lines()
    assert heard(lines, b"\xff\xc3") + heard(lines, b"un", now=1000) == [NOISE]
    assert heard(lines, b"do\n", now=60_000) == ["undo"]


def test_random_bytes_give_only_short_clean_lines_or_refusals():
    dice, lines = random.Random(3), Lines()
    alphabet = [*b"goal home 12\r\n"] * 40 + [*range(256)]
    found = heard(lines, *(bytes(dice.choices(alphabet, k=200)) for _ in range(500)))
    assert all(re.fullmatch(r"[\t -~\xa0-\ufffc]{1,1000}", text) for text in found)
    assert heard(lines, b"\nundo\n")[-1] == "undo"
