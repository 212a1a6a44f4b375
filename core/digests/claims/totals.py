"""The box score's figure for any subject: a player, several, a bench or a team."""

from collections.abc import Sequence

from ..data.games import Player, Team
from .subjects import Subject

TEAM_FIELDS = {"TO": "TEAM-TOV"}
SHOTS = {"FG_PCT": ("FGM", "FGA"), "FG3_PCT": ("FG3M", "FG3A"), "FT_PCT": ("FTM", "FTA")}
DOUBLE_FIGURES = 10
MULTIPLES = {"double": 2, "triple": 3}


def team_field(stat: str) -> str:
    return TEAM_FIELDS.get(stat, f"TEAM-{stat}")


def members(team: Team, unit: str = "") -> list[Player] | None:
    """Those who played for a team, its "bench" or its "starters"; None where the source names no starters."""
    players = [player for player in team.players if player.played]
    if not unit:
        return players
    if unit not in ("bench", "starters") or any(player.starter is None for player in players):
        return None
    return [player for player in players if player.starter == (unit == "starters")]


def summed(players: Sequence[Player], stat: str) -> float | None:
    """A player who sat out has 0 of everything."""
    if any(player.played and stat not in player.stats for player in players):
        return None
    if stat in SHOTS and len(players) > 1:
        made, attempted = (summed(players, part) for part in SHOTS[stat])
        return round(100 * made / attempted) if made is not None and attempted else None
    return sum(player.stats.get(stat, 0) for player in players)


def total(subject: Subject, stat: str) -> float | None:
    if subject.players:
        return summed(subject.players, stat)
    if subject.team is None:
        return None
    if not subject.unit and team_field(stat) in subject.team.stats:
        return subject.team.stats[team_field(stat)]
    players = members(subject.team, subject.unit)
    return summed(players, stat) if players else None


def record_of(subject: Subject, stat: str) -> str:
    if subject.players or subject.team is None:
        return stat
    return f"{subject.unit.upper()}-{stat}" if subject.unit else team_field(stat)


def doubles(player: Player) -> int:
    """In how many categories he reached double figures."""
    return sum(player.stats.get(stat, 0) >= DOUBLE_FIGURES for stat in ("PTS", "REB", "AST", "STL", "BLK"))
