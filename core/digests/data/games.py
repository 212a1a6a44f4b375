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
QUARTERS = tuple(f"TEAM-PTS_QTR{number}" for number in (1, 2, 3, 4))
UNDATED = datetime.date(1900, 1, 1)
SERIES_WINS = 4
# Five players a side share 48 minutes, and five more in each overtime. Each one's are rounded.
REGULATION_MINUTES, OVERTIME_MINUTES, MINUTES_LOST_IN_ROUNDING = 240, 25, 8


class WinLoss(NamedTuple):
    """A win-loss record."""

    wins: int
    losses: int


@dataclass(frozen=True, slots=True)
class Player:
    """One row of a box score."""

    name: str
    first_name: str
    second_name: str  # RotoWire's second word ("World" for Metta World Peace); may be empty
    home: bool
    position: str  # "F", "C" or "G" for a starter, where the source gives it; else empty
    starter: bool | None  # None where the source names no starters
    stats: Mapping[str, int]  # by PLAYER_STATS, without N/A values

    @property
    def played(self) -> bool:
        """Whether he has any figures."""
        return bool(self.stats)


@dataclass(frozen=True, slots=True)
class Team:
    """One side of a game: its totals and its players' lines."""

    name: str
    city: str
    home: bool
    stats: Mapping[str, int]  # by TEAM_STATS, without N/A values
    players: tuple[Player, ...]

    @property
    def full_name(self) -> str:
        """City and name, as in "Boston Celtics"; the name alone where the city is unknown."""
        return f"{self.city} {self.name}".strip()

    @property
    def points(self) -> int:
        """Its final score."""
        return self.stats["TEAM-PTS"]

    @property
    def quarters(self) -> tuple[int, ...] | None:
        """Its points in each of the four quarters, where all are known."""
        known = all(quarter in self.stats for quarter in QUARTERS)
        return tuple(self.stats[quarter] for quarter in QUARTERS) if known else None

    @property
    def overtimes_by_minutes(self) -> int | None:
        """The overtimes that its players' minutes add up to, where they add up to a whole game."""
        extra = self.total("MIN") - REGULATION_MINUTES
        count = round(extra / OVERTIME_MINUTES)
        whole = count >= 0 and abs(extra - count * OVERTIME_MINUTES) <= MINUTES_LOST_IN_ROUNDING
        return count if whole else None

    def total(self, stat: str) -> int:
        """The sum of one of PLAYER_STATS over the players that have it."""
        return sum(player.stats.get(stat, 0) for player in self.players)

    @property
    def record(self) -> WinLoss | None:
        """Wins and losses with this game included: the series' in the playoffs."""
        wins, losses = self.stats.get("TEAM-WINS"), self.stats.get("TEAM-LOSSES")
        return None if wins is None or losses is None else WinLoss(wins, losses)


@dataclass(frozen=True, slots=True)
class Game:
    """A finished game."""

    date: datetime.date
    home: Team
    vis: Team
    summary: tuple[str, ...]  # the reporter's digest as tokens; empty where there is none
    stated_overtimes: int | None = None  # where the source gives their number
    home_known: bool = True  # False where the source doesn't say, and `home` is only the second team

    @property
    def dated(self) -> bool:
        """Whether the source gives the day. If not, `date` is UNDATED and no history applies."""
        return self.date != UNDATED

    @property
    def key(self) -> str:
        """The same for two rows that describe one game."""
        return f"{self.date if self.dated else 'undated'} {self.vis.name} at {self.home.name}"

    @property
    def teams(self) -> tuple[Team, Team]:
        """The home team, then the visitors."""
        return self.home, self.vis

    @property
    def players(self) -> tuple[Player, ...]:
        """Every row, the visitors' first."""
        return self.vis.players + self.home.players

    @property
    def winner(self) -> Team:
        """The team with more points."""
        return self.home if self.home.points > self.vis.points else self.vis

    @property
    def loser(self) -> Team:
        """The team with fewer points."""
        return self.opponent(self.winner)

    @property
    def weekday(self) -> str:
        """The day of the week, in English; empty where the day is unknown."""
        return self.date.strftime("%A") if self.dated else ""

    @property
    def playoff(self) -> bool:
        """Whether the records are a series': each other's mirror image, from April on."""
        home, vis = self.home.record, self.vis.record
        if home is None or vis is None or home != vis[::-1] or max(home) > SERIES_WINS:
            return False
        return self.date >= datetime.date(season_of(self.date) + 1, 4, 1)

    @property
    def overtime(self) -> bool | None:
        """Whether it went to overtime, by the source, the quarters or the minutes; None if unknown."""
        home, vis = self.home.quarters, self.vis.quarters
        if self.stated_overtimes is None and home and vis:
            return sum(home) == sum(vis) if sum(home) == sum(vis) or sum(home) == self.home.points else None
        count = self._counted_overtimes()
        return None if count is None else count > 0

    @property
    def overtimes(self) -> int | None:
        """How many: 0 in regulation, and None where neither the source nor the minutes settle it."""
        overtime = self.overtime
        return (self._counted_overtimes() or None) if overtime else None if overtime is None else 0

    def _counted_overtimes(self) -> int | None:
        if self.stated_overtimes is not None:
            return self.stated_overtimes
        home, vis = (team.overtimes_by_minutes for team in self.teams)
        # A box score that leaves out a scorer leaves out his minutes too.
        whole = all(abs(team.points - team.total("PTS")) <= 1 for team in self.teams)
        return home if home == vis and whole else None

    def opponent(self, team: Team) -> Team:
        """The other team."""
        return self.vis if team.home else self.home

    def team_of(self, player: Player) -> Team:
        """The team that the player is listed for."""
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
    day = game.date.strftime("%m_%d_%y") if 1969 <= game.date.year <= 2068 else str(game.date)
    fields: dict[str, Any] = {"day": day, "summary": list(game.summary)}
    for side, team in (("home", game.home), ("vis", game.vis)):
        totals = {stat: str(team.stats.get(stat, MISSING)) for stat in TEAM_STATS}
        fields[f"{side}_name"], fields[f"{side}_city"] = team.name, team.city
        fields[f"{side}_line"] = {"TEAM-NAME": team.name, "TEAM-CITY": team.city, **totals}
    fields["box_score"] = {
        column: {str(number): row[column] for number, row in enumerate(rows)} for column in rows[0]
    }
    starters = [str(number) for number, player in enumerate(game.players) if player.starter]
    fields["_meta"] = {"n_vis_rows": len(game.vis.players), "starter_rows": starters}
    if game.stated_overtimes is not None:
        fields["_meta"]["overtimes"] = game.stated_overtimes
    if not game.home_known:
        fields["_meta"]["home_known"] = False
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
