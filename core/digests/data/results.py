"""Tables of results: ours, nba_api's game logs, and Basketball-Reference's schedules."""

from __future__ import annotations

import datetime
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from ...io.exports import to_csv
from ...io.reading import InputFile, MissingColumns, Row, read_rows
from ...io.rows import fold
from .games import Game, WinLoss
from .sequence import TeamResult
from .teams import TeamNames

COLUMNS = ("date", "home_name", "vis_name", "home_pts", "vis_pts")
_ALIASES = {
    **dict.fromkeys(("game_date", "day"), "date"),
    **dict.fromkeys(("home", "home_team", "home_team_name", "team_name_home"), "home_name"),
    **dict.fromkeys(("vis", "visitor", "visitor_team", "away", "away_team", "away_name"), "vis_name"),
    **dict.fromkeys(("away_team_name", "team_name_away"), "vis_name"),
    **dict.fromkeys(("home_points", "home_score", "pts_home"), "home_pts"),
    **dict.fromkeys(("visitor_pts", "away_pts", "away_points", "away_score", "pts_away"), "vis_pts"),
    "season_type": "game_type",
}
# The digit that nba.com's season and game ids give to each kind of game.
_KINDS = {"1": "preseason", "2": "regular", "3": "all star", "4": "playoff", "5": "play in", "6": "cup final"}
_EXHIBITION = re.compile(r"pre.?season|all.?star|exhibition")
_NO_SCORE = ("", "-", "–", "—", "N/A", "NA")
_UNDECIDED = {"", "tbd", "tba"}
_CALLED_OFF = re.compile(r"postponed|cancel|\bppd\b|if necessary")
_MATCHUP = re.compile(r"(.+?)\s*(@|\bvs\b\.?)\s*(.+)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Result:
    """A row of a results table, or what a box score says of its game."""

    date: datetime.date
    home: str
    vis: str
    home_won: bool | None  # None for a game still to be played
    home_pts: int | None = None  # one team's game log lacks the other's points
    vis_pts: int | None = None
    playoff: bool | None = None
    home_record: WinLoss | None = None
    vis_record: WinLoss | None = None
    listed: bool = True  # from a results table, rather than a box score

    @property
    def played(self) -> bool:
        """Whether it has an outcome. The other rows are the schedule."""
        return self.home_won is not None

    @classmethod
    def of(cls, game: Game) -> Result:
        """The box score's result, with both teams' records."""
        home, vis = game.teams
        playoff = game.playoff if home.record and vis.record else None
        return cls(
            *(game.date, home.name, vis.name, game.winner.home, home.points, vis.points),
            *(playoff, home.record, vis.record),
            listed=False,
        )

    def side(self, home: bool, names: TeamNames) -> TeamResult:
        """A played game as one of its teams saw it."""
        own, other = (self.home_pts, self.vis_pts) if home else (self.vis_pts, self.home_pts)
        opponent = self.vis if home else self.home
        return TeamResult(
            date=self.date,
            opponent=names.city_and_name(opponent, self.date)[1],
            opponent_key=names.key(opponent, self.date),
            home=home,
            won=self.home_won == home,
            score=None if own is None or other is None else (own, other),
            record=self.home_record if home else self.vis_record,
            playoff=self.playoff,
        )


def read_results(file: InputFile, games: Sequence[Game] = ()) -> list[Result]:
    """Each game once, played or not. With `games`, the table must name one of their teams."""
    names = TeamNames(team for game in games for team in game.teams)
    rows, parse = _recognise(file)
    played = ((row, parse(row)) for row in rows if not _EXHIBITION.search(_kind(row)))
    results = _each_once(((row, result) for row, result in played if result), names)
    listed = {names.key(name, result.date) for result in results for name in (result.home, result.vis)}
    if games and not any(names.key(team.name, game.date) in listed for game in games for team in game.teams):
        raise file.error(
            f"it has no result for any of these teams, such as the {games[0].home.name}.",
            f"対象のチーム（{games[0].home.name} など）の結果が1件もありません。",
        )
    return results


def results_csv(results: Iterable[Result]) -> bytes:
    """The results in our own layout."""
    return to_csv(COLUMNS, ((str(r.date), r.home, r.vis, r.home_pts, r.vis_pts) for r in results))


def _recognise(file: InputFile) -> tuple[list[Row], Callable[[Row], Result | None]]:
    other_layouts = (
        (("date", "matchup", "wl"), _from_game_log),
        (("date", "visitor_neutral", "home_neutral"), _from_schedule),
    )
    try:
        return read_rows(file, COLUMNS, _ALIASES), _from_plain
    except MissingColumns:
        for columns, parse in other_layouts:
            try:
                return read_rows(file, columns, _ALIASES), parse
            except MissingColumns:
                continue
        raise


def _from_plain(row: Row) -> Result | None:
    return _scored(row, ("home_name", "home_pts"), ("vis_name", "vis_pts"))


def _from_schedule(row: Row) -> Result | None:
    """Both score columns are headed PTS, each after its team."""
    columns = list(row.values)
    if "home_neutral" not in columns or fold(row.text("date", "")) in ("date", "playoffs"):
        return None  # a divider, or the header again where months were pasted together
    after = dict(zip(columns, [*columns[1:], ""], strict=True))
    home, vis = "home_neutral", "visitor_neutral"
    return _scored(row, (home, after[home]), (vis, after[vis]))


def _scored(row: Row, home: tuple[str, str], vis: tuple[str, str]) -> Result | None:
    (home_name, home_pts), (vis_name, vis_pts) = home, vis
    if row.text(home_pts, "") in _NO_SCORE and row.text(vis_pts, "") in _NO_SCORE:
        return _unplayed(row, row.text(home_name, ""), row.text(vis_name, ""))
    points = row.integer(home_pts), row.integer(vis_pts)
    if points[0] == points[1] or min(points) < 0:
        raise row.error(
            f"{points[0]}-{points[1]} is not the score of a finished game.",
            f"{points[0]}-{points[1]} は終了した試合のスコアではありません。",
        )
    teams = row.text(home_name), row.text(vis_name)
    return Result(row.date("date"), *teams, points[0] > points[1], *points, _playoff(row))


def _unplayed(row: Row, home: str, vis: str) -> Result | None:
    """A game on the schedule; none where a team or the day is still open, or the game is off."""
    notes = " ".join(row.text(column, "") for column in ("notes", "status"))
    if {fold(home), fold(vis), fold(row.text("date", ""))} & _UNDECIDED or _CALLED_OFF.search(fold(notes)):
        return None
    return Result(row.date("date"), home, vis, None, playoff=_playoff(row))


def _from_game_log(row: Row) -> Result | None:
    """A row a team: `BOS vs. PHI` at home, `BOS @ PHI` away."""
    matchup, outcome = _MATCHUP.fullmatch(row.text("matchup", "")), fold(row.text("wl", ""))
    if not matchup and not outcome:
        return None
    if not matchup or outcome not in ("w", "l", ""):
        raise row.error(
            "MATCHUP must be like 'BOS vs. PHI' or 'BOS @ PHI', and WL must be W or L.",
            "MATCHUP は「BOS vs. PHI」か「BOS @ PHI」、WL は W か L にしてください。",
        )
    if row.has("player_id"):
        raise row.error(
            "this is a player's game log. Use a team's.", "選手ではなくチームの試合ログを使ってください。"
        )
    team, mark, opponent = matchup.groups()
    if not outcome:
        return _unplayed(row, *((opponent, team) if mark == "@" else (team, opponent)))
    points = row.integer("pts") if row.has("pts") else None
    date, won, playoff = row.date("date"), outcome == "w", _playoff(row)
    if mark == "@":
        return Result(date, opponent, team, not won, None, points, playoff)
    return Result(date, team, opponent, won, points, None, playoff)


def _kind(row: Row) -> str:
    if row.has("game_type"):
        return fold(row.text("game_type"))
    if re.fullmatch(r"\d{5}", season := row.text("season_id", "")):
        return _KINDS.get(season[0], "")
    if re.fullmatch(r"(00)?\d{8}", game := row.text("game_id", "")) and row.has("matchup"):
        return _KINDS.get(game[-8], "")
    return ""


def _playoff(row: Row) -> bool | None:
    kind = _kind(row)
    if re.search(r"play.?off|post.?season", kind):
        return True
    return False if re.search(r"regular|play.?in|cup", kind) else None


def _each_once(rows: Iterable[tuple[Row, Result]], names: TeamNames) -> list[Result]:
    """Join the rows of one game. A team plays once a day, so rows that differ are an error."""
    games: dict[tuple[datetime.date, frozenset[str]], Result] = {}
    seen: dict[tuple[datetime.date, str], tuple[int, str, bool | None]] = {}
    decided: set[tuple[datetime.date, str]] = set()
    for row, result in sorted(rows, key=lambda pair: not pair[1].played):
        home, vis = names.key(result.home, result.date), names.key(result.vis, result.date)
        if not result.played and {(result.date, home), (result.date, vis)} & decided:
            continue  # an older copy of the schedule, pasted beside the results
        if result.played:
            decided |= {(result.date, home), (result.date, vis)}
        vis_won = not result.home_won if result.played else None
        for team, claim in ((home, (vis, result.home_won)), (vis, (home, vis_won))):
            line, *earlier = seen.setdefault((result.date, team), (row.line, *claim))
            if tuple(earlier) != claim:
                raise row.error(
                    f"row {line} gives one of these teams another game or result on {result.date}.",
                    f"{line} 行目に、同じチームの {result.date} の別の結果があります。",
                )
        first = games.setdefault((result.date, frozenset((home, vis))), result)
        if first is not result and names.key(first.home, first.date) == home:
            games[result.date, frozenset((home, vis))] = replace(
                first, home_pts=first.home_pts or result.home_pts, vis_pts=first.vis_pts or result.vis_pts
            )
    return sorted(games.values(), key=lambda result: result.date)
