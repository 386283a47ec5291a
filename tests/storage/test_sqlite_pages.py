"""Rows read straight from the pages, against what SQLite itself wrote."""

import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from firmware_host.storage.sqlite_pages import ANY, PAGE, Pages
from tests.storage.test_files import open_files

FRAME = 24 + PAGE


def database(path, *rows):
    """Page 2 is the root of its one table."""
    db = sqlite3.connect(path, isolation_level=None)
    db.executescript(f"PRAGMA page_size = {PAGE}; CREATE TABLE t (value); BEGIN")
    db.executemany("INSERT INTO t VALUES (?)", [(row,) for row in rows])
    db.execute("COMMIT")
    return db


def values(path, ids=ANY):
    with closing(Pages(path)) as pages:
        rows = [row for place in pages.latest() for row in pages.rows(place, ids)]
    return [row[1] for row in sorted(row for row in rows if len(row) == 2)]


def patched(path, at, data):
    with path.open("r+b") as file:
        file.seek(at)
        file.write(data)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "db"


def test_numbers_of_every_size_and_texts_of_every_awkward_length_are_read(path):
    numbers = [sign * 2**bits for bits in (0, 6, 14, 22, 30, 46, 62) for sign in (1, -1)]
    lengths = [*range(4055, 4062), *range(8147, 8154), 4578, 20_000]
    rows = [None, 0, *numbers, *("".join(map(str, range(n)))[:n] for n in lengths)]
    database(path, *rows).close()
    before = open_files()
    assert (values(path) == rows, open_files() <= before) == (True, True)


def test_a_page_full_of_short_rows_is_read_whole(path):
    database(path, *[1] * 2000).close()
    assert len(values(path)) == 2000


def test_the_first_page_is_read_behind_the_file_s_header(path):
    database(path).close()
    with closing(Pages(path)) as pages:
        (row,) = pages.rows(next(pages.latest()))
    assert row[-1] == "CREATE TABLE t (value)"


@pytest.mark.parametrize(
    ("ids", "is_read"), [((0, 1), False), ((0, 2), True), ((5, 9), True), ((6, 9), False)]
)
def test_a_page_is_passed_over_only_if_it_has_none_of_the_wanted_rows(path, ids, is_read):
    database(path, *"abcde").close()
    assert values(path, range(*ids)) == (list("abcde") if is_read else [])


@pytest.mark.parametrize(
    ("at", "data", "left"),
    [
        (PAGE + 3, b"\xff\xff", ["one", "two", "six"]),
        (2 * PAGE - 7, b"\xff" * 7, ["two", "six"]),
        (2 * PAGE - 14, b"\xff" * 14, ["six"]),
        (2 * PAGE - 21, b"\xff" * 8, ["one"]),
        (103, b"\xff\xff", ["one", "two", "six"]),
        (2 * PAGE - 4, b"\x11", ["two", "six"]),
        (2 * PAGE - 7, b"\x09", ["two", "six"]),
        (2 * PAGE - 1, b"\xff", ["on\ufffd", "two", "six"]),
    ],
    ids=[
        "count",
        "one-row",
        "two-rows",
        "last-rows",
        "first-page",
        "text-length",
        "row-length",
        "letter",
    ],
)
def test_damage_within_a_page_costs_only_the_rows_that_it_touches(path, at, data, left):
    database(path, "one", "two", "six").close()
    patched(path, at, data)
    assert values(path) == left


@pytest.mark.parametrize("kept", [1, 7, 8, 9, 13])
def test_a_file_that_is_cut_off_within_a_page_gives_no_row_of_that_page(path, kept):
    database(path, "one", "two", "six").close()
    os.truncate(path, PAGE + kept)
    assert values(path) == []


def test_a_long_row_whose_chain_of_pages_is_broken_is_left_out(path):
    database(path, "short", "x" * 10_000).close()
    patched(path, 2 * PAGE, bytes(4))
    assert values(path) == ["short"]


def test_a_page_that_the_card_cannot_read_costs_only_its_rows(path, monkeypatch):
    def read_or_fail(file, size, offset, read=os.pread):
        if offset == 2 * PAGE:
            raise OSError(5, "Input/output error")
        return read(file, size, offset)

    database(path, "a" * 3000, "b" * 3000).close()
    monkeypatch.setattr(os, "pread", read_or_fail)
    assert values(path) == ["b" * 3000]


def logged(path, *statements):
    """A copy of the database as a cut leaves it, with each statement as a commit in its log."""
    with closing(database(path.with_name("live"), "old")) as db:
        for statement in ("PRAGMA journal_mode = WAL", *statements):
            db.execute(statement)
        for ending in ("", "-wal"):
            shutil.copy(path.with_name(f"live{ending}"), f"{path}{ending}")
    return path.with_name(f"{path.name}-wal")


def updates(*texts):
    return [f"UPDATE t SET value = '{text}'" for text in texts]


def test_the_log_has_the_latest_version_of_a_page_unless_that_is_cut_off(path):
    log = logged(path, *updates("first", "second"))
    assert values(path) == ["second"]
    with closing(Pages(path)) as pages:
        assert [pages.rows(place) for place in pages.in_log(skip=1)] == [[(1, "second")]]
    os.truncate(log, log.stat().st_size - 1)
    assert values(path) == ["first"]


def test_what_is_left_of_an_earlier_log_is_not_taken_for_later(path):
    logged(path, *updates("a", "b", "c"), "PRAGMA wal_checkpoint(RESTART)", *updates("latest"))
    assert values(path) == ["latest"]


@pytest.mark.parametrize("byte", range(8))
def test_a_flip_in_a_page_s_salt_does_not_end_the_log(path, byte):
    log, at = logged(path, *updates("first", "second")), 32 + FRAME + 8 + byte
    patched(log, at, bytes([log.read_bytes()[at] ^ 1]))
    assert values(path) == ["second"]
