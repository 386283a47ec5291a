"""Long JSON is the same as any other, and lets other threads run."""

import json
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from firmware_host.engine import long_json

VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(max_size=5),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=12,
)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(VALUES, st.sampled_from([0, 1, 50, 51, 100, 175]))
def test_it_is_the_very_text_that_json_gives(value, count):
    whole = {"one": value, "list": [value] * count, 7: {str(n): value for n in range(count)}}
    assert long_json.write(whole) == json.dumps(whole).encode()
    compact = long_json.write(whole, compact=True)
    assert compact == json.dumps(whole, separators=(",", ":")).encode()
    assert long_json.read(compact) == json.loads(compact)


def test_an_iterator_is_written_as_a_list():
    assert json.loads(long_json.write({"a": iter(range(120)), "b": iter(())})) == {
        "a": list(range(120)),
        "b": [],
    }


@pytest.mark.parametrize(
    ("act", "value"),
    [
        (long_json.write, {"ledger": {"results": {str(n): [n] for n in range(5000)}}}),
        (long_json.write, {"fixtures": [[n] for n in range(5000)]}),
        (long_json.read, json.dumps([[n] for n in range(5000)]).encode()),
    ],
    ids=["dictionary", "list", "reading"],
)
def test_python_code_runs_all_along(act, value):
    """Those are the moments at which the loop can get the interpreter."""
    calls = []
    sys.setprofile(lambda frame, event, arg: calls.append(event))
    try:
        act(value)
    finally:
        sys.setprofile(None)
    assert calls.count("call") >= 100
