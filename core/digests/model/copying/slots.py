"""The records that a copying model reads. It knows people and teams only by their slots.

A slot is "winner" or "loser", and for a player also his rank by points. No name reaches the network,
so it writes about players and teams that it has never seen.
"""

from collections import Counter
from functools import cache

from ...data.games import Game, Player, Team
from ..records import Record, side_of
from ..symbols import Role

LARGEST_SPELT = 20
SUFFIXES = frozenset(["Jr", "Sr", "II", "III", "IV"])
UNSTATED = frozenset(["FG_PCT", "FG3_PCT", "FT_PCT", "OREB", "DREB", "PF"])
ATTEMPTS = {"FGM": "FGA", "FG3M": "FG3A", "FTM": "FTA"}


def slot_of(game: Game, team: Team) -> str:
    """What the network calls a team."""
    return "winner" if team is game.winner else "loser"


def slot_records(game: Game) -> list[Record]:
    """The weekday, the teams' cells, and those of the players who played."""
    records = [Record("", "game", "WEEKDAY", "day", "both", role=Role.FIGURE, text=game.weekday)]
    surnames = Counter(map(_surname, game.players))
    for team in (game.winner, game.loser):
        slot, side = slot_of(game, team), side_of(game, team)
        names = {"TEAM-NAME": team.name, "TEAM-CITY": team.city}
        records += _own_records(team, slot, side, names)
        for rank, player in enumerate(sorted((one for one in team.players if one.played), key=_standing), 1):
            surname = _surname(player)
            names = {
                "PLAYER_NAME": player.name,
                "SECOND_NAME": surname if surnames[surname] == 1 else player.name,
            }
            own_side = side + (" bench" if player.starter is False else "")
            records += _own_records(player, f"{slot} {rank}", own_side, names)
            if player.position:
                records.append(
                    Record(player.name, f"{slot} {rank}", "START_POSITION", player.position, own_side)
                )
    return records


def _own_records(owner: Player | Team, slot: str, side: str, names: dict[str, str]) -> list[Record]:
    role = Role.PLAYER if isinstance(owner, Player) else Role.TEAM
    return [
        *(
            Record(owner.name, slot, kind, "name", side, False, role, text)
            for kind, text in names.items()
            if text
        ),
        *(
            Record(owner.name, slot, kind, coarse(value), side, False, *figure(value))
            for kind, value in owner.stats.items()
            if _worth_reading(owner, kind)
        ),
    ]


def _worth_reading(owner: Player | Team, kind: str) -> bool:
    """Reporters hardly ever state the other cells, and attention to them took a third of the time."""
    if isinstance(owner, Team) or kind == "PTS":
        return True
    return kind not in UNSTATED and bool(owner.stats.get(ATTEMPTS.get(kind, kind)))


@cache
def coarse(value: int) -> str:
    """Large numbers share an embedding with their neighbours. The copy is exact all the same."""
    step = 1 if value < 12 else 2 if value < 40 else 5
    return str(min(value - value % step, 140))


@cache
def figure(value: int) -> tuple[Role, str]:
    """The role and the text of a record that holds this number."""
    return Role.COUNT if 0 <= value <= LARGEST_SPELT else Role.FIGURE, str(value)


def _standing(player: Player) -> list[int]:
    return [-player.stats.get(stat, 0) for stat in ("PTS", "MIN", "REB", "AST")]


def _surname(player: Player) -> str:
    first, *rest = player.name.replace(",", " ").split() or [player.name]
    return " ".join(part for part in rest if part.rstrip(".") not in SUFFIXES) or first
