"""Who enters the knock-out, best first: named teams, or places in the pools."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..engine.errors import Unreadable
from ..engine.parsing import key
from .names import Roster, split_list
from .setup import Pool, Setup
from .standings import Standing


class Entrant(NamedTuple):
    """One side of a knock-out tie."""

    team: str | None
    label: str
    """Where it comes from, such as `Winner of semi-final 1`."""
    pending: bool = False
    """Not known yet. With no team and nothing pending, nobody comes: the other has a bye."""


class Seed(NamedTuple):
    """A place in the draw, before its team may be known: a name, or a place in a pool."""

    team: str | None = None
    pool: str | None = None
    place: int = 0
    best: int = 0
    """With no pool: the best, second best and so on of those with that place in theirs."""


def ordinal(number: int) -> str:
    endings = {} if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"


def bracket_order(size: int) -> list[int]:
    """Seeds from the top of the draw down, counted from 0. For four: 0 v 3, and 1 v 2."""
    order = [0]
    while len(order) < size:
        order = [seed for better in order for seed in (better, 2 * len(order) - 1 - better)]
    return order


def draw_size(entrants: int) -> int:
    return 1 << (entrants - 1).bit_length()


def _from_pools(pools: Sequence[Pool], count: int) -> list[Seed]:
    seeds: list[Seed] = []
    place = 0
    while room := count - len(seeds):
        place += 1
        tier = [Seed(None, pool.name, place) for pool in pools if len(pool.teams) >= place]
        seeds += (
            tier if len(tier) <= room else [Seed(None, None, place, n + 1) for n in range(room)]
        )
    # Seed n first meets seed `last - n`. Two from one pool are parted by a swap within a tier.
    last = draw_size(count) - 1

    def clashes(seed: Seed, at: int) -> bool:
        return last - at < count and seed.pool is not None and seeds[last - at].pool == seed.pool

    for at in reversed(range(count)):
        for other in reversed(range(count)) if clashes(seeds[at], at) else ():
            alike = seeds[other].place == seeds[at].place and last - other < count
            if alike and not clashes(seeds[other], at) and not clashes(seeds[at], other):
                seeds[at], seeds[other] = seeds[other], seeds[at]
                break
    return seeds


def read_seeds(setup: Setup, pools: Sequence[Pool]) -> list[Seed]:
    """What the `knock-out` setting asks for."""
    teams = [team for pool in pools for team in pool.teams]
    items = split_list(setup["knock-out"]) or ["no" if setup.meetings else "all"]
    if len(items) == 1:
        word = key(items[0])
        if word in ("no", "none", "0") and setup.meetings:
            return []
        count = len(teams) if word == "all" else int(word) if word.isdecimal() else 0
        if not 2 <= count <= len(teams):
            raise Unreadable(
                f"expected how many teams go through, from 2 to {len(teams)}, or 'all', "
                "or a list, best first, such as 'A1, B1, A2, B2'"
            )
        return _from_pools(pools, count) if setup.meetings else [Seed(t) for t in teams[:count]]
    roster, seeds = Roster(teams), []
    by_name = {key(pool.name): pool for pool in pools if setup.meetings}
    for item in items:
        found = re.fullmatch(r"(.+?)-?(\d{1,3})", key(item))
        pool = by_name.get(found[1]) if found and not roster.get(item) else None
        if found and pool and not 1 <= int(found[2]) <= len(pool.teams):
            raise Unreadable(f"pool {pool.name} has places 1 to {len(pool.teams)}, so no '{item}'")
        seed = Seed(None, pool.name, int(found[2])) if found and pool else Seed(roster.find(item))
        if seed in seeds:
            raise Unreadable(f"'{item}' is in the list twice")
        seeds.append(seed)
    if len({seed.team is None for seed in seeds}) > 1:
        raise Unreadable("give either names or places, since a named team may also take a place")
    return seeds


def _merit(row: Standing) -> tuple[float, ...]:
    """Pools may differ in size, so teams from different ones are compared by the match."""
    tally = row.tally
    return tuple(
        -n / (tally.played or 1) for n in (tally.points, tally.difference, tally.capped_for)
    )


def entrant(seed: Seed, tables: Mapping[str, list[Standing] | None]) -> Entrant:
    """`tables` has those who can go through from each pool, or None while it is being played."""
    if seed.team:
        return Entrant(seed.team, seed.team)
    place = ordinal(seed.place)
    if seed.pool:
        label = f"{place} in pool {seed.pool}" if len(tables) > 1 else f"{place} in the table"
        sources = [tables[seed.pool]]
    else:
        label = f"Best {place}" if seed.best == 1 else f"{ordinal(seed.best)} best {place}"
        sources = list(tables.values())
    if any(table is None for table in sources):
        return Entrant(None, label, pending=True)
    rows = [row for table in sources if table for row in table[seed.place - 1 : seed.place]]
    chosen = sorted(rows, key=_merit)[max(seed.best - 1, 0) :]
    return Entrant(chosen[0].name if chosen else None, label)
