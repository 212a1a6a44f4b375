"""A game as RotoWire describes it: two teams' totals, their players' lines and a digest."""

from __future__ import annotations

import datetime
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

MISSING = "N/A"
PLAYER_STATS = (
    *("MIN", "PTS", "FGM", "FGA", "FG_PCT", "FG3M", "FG3A", "FG3_PCT", "FTM", "FTA", "FT_PCT"),
    *("OREB", "DREB", "REB", "AST", "TO", "STL", "BLK", "PF"),
)
TEAM_STATS = (
    *("TEAM-PTS", "TEAM-PTS_QTR1", "TEAM-PTS_QTR2", "TEAM-PTS_QTR3", "TEAM-PTS_QTR4"),
    *("TEAM-FG_PCT", "TEAM-FG3_PCT", "TEAM-FT_PCT", "TEAM-REB", "TEAM-AST", "TEAM-TOV"),
    *("TEAM-WINS", "TEAM-LOSSES"),
)
SERIES_WINS = 4


class WinLoss(NamedTuple):
    wins: int
    losses: int


@dataclass(frozen=True, slots=True)
class Player:
    name: str
    first_name: str
    second_name: str  # RotoWire's second word ("World" for Metta World Peace); may be empty
    home: bool
    position: str  # "F", "C" or "G" for a starter, where the source gives it; else empty
    starter: bool | None  # None where the source names no starters
    stats: Mapping[str, int]  # by PLAYER_STATS, without N/A values

    @property
    def played(self) -> bool:
        return bool(self.stats)


@dataclass(frozen=True, slots=True)
class Team:
    name: str
    city: str
    home: bool
    stats: Mapping[str, int]  # by TEAM_STATS, without N/A values
    players: tuple[Player, ...]

    @property
    def full_name(self) -> str:
        return f"{self.city} {self.name}"

    @property
    def points(self) -> int:
        return self.stats["TEAM-PTS"]

    @property
    def record(self) -> WinLoss | None:
        """Wins and losses with this game included: the series' in the playoffs."""
        wins, losses = self.stats.get("TEAM-WINS"), self.stats.get("TEAM-LOSSES")
        return None if wins is None or losses is None else WinLoss(wins, losses)


@dataclass(frozen=True, slots=True)
class Game:
    date: datetime.date
    home: Team
    vis: Team
    summary: tuple[str, ...]  # the reporter's digest as tokens; empty where there is none

    @property
    def key(self) -> str:
        """The same for two rows that describe one game."""
        return f"{self.date} {self.vis.name} at {self.home.name}"

    @property
    def teams(self) -> tuple[Team, Team]:
        return self.home, self.vis

    @property
    def players(self) -> tuple[Player, ...]:
        return self.vis.players + self.home.players

    @property
    def winner(self) -> Team:
        return self.home if self.home.points > self.vis.points else self.vis

    @property
    def loser(self) -> Team:
        return self.opponent(self.winner)

    @property
    def weekday(self) -> str:
        return self.date.strftime("%A")

    @property
    def playoff(self) -> bool:
        """Whether the records are a series': each other's mirror image, from April on."""
        home, vis = self.home.record, self.vis.record
        if home is None or vis is None or home != vis[::-1] or max(home) > SERIES_WINS:
            return False
        return self.date >= datetime.date(season_of(self.date) + 1, 4, 1)

    def opponent(self, team: Team) -> Team:
        return self.vis if team.home else self.home

    def team_of(self, player: Player) -> Team:
        return self.home if player.home else self.vis


def season_of(date: datetime.date) -> int:
    """The year in which the date's season began."""
    first_month = 11 if date.year == 2020 else 8  # the 2019-20 season ran on into October
    return date.year if date.month >= first_month else date.year - 1


def distinct(games: Iterable[Game]) -> list[Game]:
    """One row a game, by date. Of two rows for one game, the first is kept."""
    first_rows: dict[str, Game] = {}
    for game in games:
        first_rows.setdefault(game.key, game)
    return [first_rows[key] for key in sorted(first_rows)]


def to_rotowire(game: Game) -> dict[str, Any]:
    """The game in RotoWire's fields, which `rotowire.parse_game` reads back unchanged."""
    rows = [_box_score_row(player, game.team_of(player)) for player in game.players]
    fields: dict[str, Any] = {"day": game.date.strftime("%m_%d_%y"), "summary": list(game.summary)}
    for side, team in (("home", game.home), ("vis", game.vis)):
        totals = {stat: str(team.stats.get(stat, MISSING)) for stat in TEAM_STATS}
        fields[f"{side}_name"], fields[f"{side}_city"] = team.name, team.city
        fields[f"{side}_line"] = {"TEAM-NAME": team.name, "TEAM-CITY": team.city, **totals}
    fields["box_score"] = {
        column: {str(number): row[column] for number, row in enumerate(rows)} for column in rows[0]
    }
    starters = [str(number) for number, player in enumerate(game.players) if player.starter]
    fields["_meta"] = {"n_vis_rows": len(game.vis.players), "starter_rows": starters}
    return fields


def _box_score_row(player: Player, team: Team) -> dict[str, str]:
    return {
        "PLAYER_NAME": player.name,
        "FIRST_NAME": player.first_name,
        "SECOND_NAME": player.second_name or MISSING,
        "TEAM_CITY": team.city,
        "START_POSITION": player.position or MISSING,
        **{stat: str(player.stats.get(stat, MISSING)) for stat in PLAYER_STATS},
    }
