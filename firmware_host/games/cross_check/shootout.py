"""Cross Check's shootout: hidden wagers, then one roll each."""

from typing import NamedTuple

from ...engine.teams import Pair, Team, each, leader, plus

LEAST_ROUNDS = 3
WAGER_WORTH = 2


class Shootout(NamedTuple):
    """The round under way, and the rounds won so far. None is a wager or a roll still to come."""

    round: int = 1
    wins: Pair[int] = Pair(0, 0)
    wagers: Pair[int | None] = Pair(None, None)
    rolls: Pair[int | None] = Pair(None, None)

    @property
    def wagering(self) -> bool:
        return None in self.wagers

    @property
    def awaited(self) -> list[Team]:
        """The teams that have still to wager or, once both have, to roll."""
        entries = self.wagers if self.wagering else self.rolls
        return [team for team in Team if entries.of(team) is None]

    @property
    def totals(self) -> Pair[int]:
        return each(
            lambda team: (
                (self.rolls.of(team) or 0) - WAGER_WORTH * (self.wagers.of(team.opponent) or 0)
            )
        )

    def scored(self) -> tuple["Shootout", Team | None]:
        """Close a round in which both have rolled. Gives the shootout's winner, if it has one."""
        best = leader(self.totals)
        wins = plus(self.wins, best) if best else self.wins
        winner = leader(wins) if self.round >= LEAST_ROUNDS else None
        return Shootout(self.round + (winner is None), wins), winner
