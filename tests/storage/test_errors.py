"""Which failures mean that the journal must be repaired, and which only that it must wait."""

import errno
import sqlite3

import pytest

from firmware_host.storage.errors import Damaged, Unavailable, translated


def from_sqlite(name):
    error = sqlite3.OperationalError("as SQLite says")
    if name:
        error.sqlite_errorname = f"SQLITE_{name}"
    return error


@pytest.mark.parametrize(
    ("error", "kind", "reason"),
    [
        (from_sqlite("FULL"), Unavailable, "the disk is full"),
        (from_sqlite("READONLY_DIRECTORY"), Unavailable, "the disk is read-only"),
        (from_sqlite("IOERR_WRITE"), Unavailable, "the disk is full, read-only or failing"),
        (OSError(errno.EIO, "Input/output error"), Unavailable, "input/output error"),
        (OSError(), Unavailable, "the disk is failing"),
        (from_sqlite("CORRUPT"), Damaged, "as SQLite says"),
        # Python's own, for a row whose text is not UTF-8.
        (from_sqlite(None), Damaged, "as SQLite says"),
    ],
)
def test_a_failure_is_told_by_its_kind_and_cause(error, kind, reason):
    with pytest.raises(kind, match=f"^{reason}$"), translated():
        raise error
