"""The rink's game sheet: every goal and penalty, with the shirt numbers as corrected since."""

from collections.abc import Sequence

from .base import Call, Json, Table
from .teams import Pair, Team
from .times import whole_seconds


def shirt(player: str) -> str:
    """`#17` for a number, a name as it is, and `#?` for a player not yet known."""
    if player.startswith("?"):
        return "#?"
    return f"#{player}" if player[:1].isdigit() else player


def game_sheet(names: Pair[str], calls: Sequence[Call]) -> list[Table]:
    goals: list[Json] = []
    penalties: list[Json] = []
    own_goals: dict[Team, list[Json]] = {team: [] for team in Team}
    # A corrected number covers the player's latest stay in the box, not earlier ones.
    stays: dict[tuple[Team, str], list[Json]] = {}
    for call in calls:
        if not call.side or not call.facts:
            continue
        team, player = Team(call.side), call.facts["player"]
        row = {**call.facts, "when": call.when, "team": names.of(team)}
        if call.kind == "goal":
            goals.append(row)
            own_goals[team].append(row)
        elif call.kind == "scorer":
            own_goals[team][row["goal"] - 1]["player"] = player
        elif call.kind == "penalty":
            penalties.append(row)
            if not row["again"]:
                stays[team, player.casefold()] = []
            stays.setdefault((team, player.casefold()), []).append(row)
        elif call.kind == "number":
            stay = stays[team, player.casefold()] = stays.pop((team, row["old"].casefold()), [])
            for earlier in stay:
                earlier["player"] = player
    return [
        Table(
            "Goals",
            ("Clock", "Team", "Scorer", "Strength"),
            [(g["when"], g["team"], shirt(g["player"]), g["strength"]) for g in goals],
        ),
        Table(
            "Penalties",
            ("Clock", "Team", "Player", "Penalty", "Length"),
            [
                (p["when"], p["team"], shirt(p["player"]), p["penalty"], whole_seconds(p["length"]))
                for p in penalties
            ],
        ),
    ]
