"""Japanese baseball reports."""

from dataclasses import dataclass
from typing import Any

from ..errors import PressboxError
from ..innings import desk
from ..innings.plays.reading import Refused
from ..innings.systems import System
from ..io.files import Source
from ..workspace import Workspace
from .inputs import Folder, one_of, reading
from .results import Line, Results, raise_first_error


@dataclass(frozen=True)
class InningReport(Line):
    """A half-inning's report, or the `error` that refused it."""

    id: str
    text: str = ""
    error: PressboxError | None = None


@dataclass(frozen=True)
class GameReport(Line):
    """A game's headline, recap and half-inning reports, or the `error` that refused it or one of its halves."""

    id: str
    headline: str = ""
    recap: str = ""
    reports: tuple[str, ...] = ()
    error: PressboxError | None = None

    def _rows(self) -> list[dict[str, Any]]:
        return [{key: value for key, value in self._json.items() if key not in ("line_score", "innings")}]


def write_innings(
    innings: Source,
    *,
    system: str = "checked",
    likely: bool = False,
    blanks: bool = False,
    keep_errors: bool = False,
    workspace: Folder = None,
    encoding: str | None = None,
) -> Results[InningReport]:
    """Write a report for each half-inning, as `innings write` does.

    `likely` also states what is only very probable. An impossible inning raises, unless `keep_errors` is set.
    """
    with reading(encoding):
        found = desk.write_innings(
            Workspace.at(workspace), innings, one_of(System, system, "system"), blanks, likely
        )
    reports = [
        InningReport(each.to_dict(), each.id, error=each.error)
        if isinstance(each, Refused)
        else InningReport(each.to_dict(), each.id, each.text)
        for each in found
    ]
    raise_first_error([] if keep_errors else reports)
    return Results("Inning reports", reports)


def write_games(
    innings: Source,
    *,
    final: tuple[int, int] | None = None,
    likely: bool = False,
    keep_errors: bool = False,
    workspace: Folder = None,
    encoding: str | None = None,
) -> Results[GameReport]:
    """Write up each game, as `innings game` does. `final` is one game's final score, visitors first."""
    with reading(encoding):
        found = desk.write_games(Workspace.at(workspace), innings, final, likely)
    games = [
        GameReport(each.to_dict(), each.id, error=each.error)
        if isinstance(each, Refused)
        else GameReport(each.to_dict(), each.game.id, each.headline, each.recap, each.reports)
        for each in found
    ]
    raise_first_error([] if keep_errors else games)
    return Results("Games", games)
