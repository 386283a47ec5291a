"""Whether the box has an imported match already."""

import pytest

from firmware_host.storage.duplicates import same_as
from firmware_host.storage.reader import Reader
from tests.storage.journals import journal_of, record
from tests.storage.test_edges import match


def test_an_export_of_a_running_match_is_known_though_its_clock_was_stopped_for_the_file(tmp_path):
    reader = Reader(journal_of(tmp_path, record(1, "start", seen=30_000)))
    assert same_as(reader, match("start", "0:30").halted(0), None) == 1


@pytest.mark.parametrize(("seen", "found"), [(29_000, 1), (28_999, None)])
def test_a_file_may_be_ahead_by_the_second_that_a_cut_can_cost(tmp_path, seen, found):
    reader = Reader(journal_of(tmp_path, record(1, "start", seen=seen)))
    assert same_as(reader, match("start", "0:30").halted(0), 1001) == found
