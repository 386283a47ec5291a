"""JSON that may be long, in small steps.

The `json` module holds the interpreter until it is done, and so would hold up the horn: for 50 ms
on a PC, with the largest tournament. Other threads can run only where Python code does.
"""

import json
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

_AT_A_TIME = 50


def write(value: object, compact: bool = False, end: str = "") -> bytes:
    """As `json.dumps` does. An iterator is written as a list, which then need never be in memory.

    Dictionaries are looked into for long values. Lists are not: their items must be short.
    """
    encoder = json.JSONEncoder(separators=(",", ":") if compact else None)
    return b"".join(part.encode() for part in chain(_parts(value, encoder), [end]))


def _parts(value: object, encoder: json.JSONEncoder) -> Iterator[str]:
    if isinstance(value, dict) and 0 < len(value) <= _AT_A_TIME:
        for number, (key, each) in enumerate(value.items()):
            yield encoder.item_separator if number else "{"
            yield encoder.encode({key: 0})[1:-2]
            yield from _parts(each, encoder)
        yield "}"
    elif isinstance(value, dict):
        yield "{"
        yield from _some_at_a_time(iter(value.items()), dict, encoder)
        yield "}"
    elif isinstance(value, list | Iterator):
        yield "["
        yield from _some_at_a_time(iter(value), list, encoder)
        yield "]"
    else:
        yield encoder.encode(value)


def _some_at_a_time(items: Iterator[Any], kind: type, encoder: json.JSONEncoder) -> Iterator[str]:
    between = ""
    while some := kind(islice(items, _AT_A_TIME)):
        yield between + encoder.encode(some)[1:-1]
        between = encoder.item_separator


def read(data: bytes) -> Any:
    """As `json.loads` does. Each number and each object goes through Python code."""
    return json.loads(data, parse_int=lambda digits: int(digits), object_hook=lambda found: found)
