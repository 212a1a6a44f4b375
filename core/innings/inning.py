"""A half-inning as the input gives it. Bases are bits: 1 for first, 2 for second, 4 for third."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from .notation import Result

LOADED = 0b111


def base_list(bases: int) -> list[int]:
    return [base for base in (1, 2, 3) if bases >> (base - 1) & 1]


class Play(NamedTuple):
    """A plate appearance without its batter, so that equal plays are worked out once."""

    spelling: str
    result: Result
    rbi: int
    rbi_given: bool = True
    """False where `rbi` is only the likeliest reading, as for a home run with no mark."""
    runs: int | None = None
    outs_before: int | None = None
    bases_before: int | None = None

    @property
    def least_runs(self) -> int:
        return self.rbi if self.runs is None else self.runs


@dataclass(frozen=True, slots=True)
class Inning:
    id: str
    names: tuple[str, ...]
    plays: tuple[Play, ...]
    game: str = ""
    date: str = ""
    number: int | None = None
    half: str = ""
    team: str = ""
    opponent: str = ""
    score_before: tuple[int, int] | None = None
    game_end: bool | None = None
    runs: int | None = None
    in_progress: bool = False
    """More batters may follow, as when results are typed during the inning."""
    report: str = ""
    report_origin: str = ""

    def box_score(self) -> "Inning":
        """The inning without the truth that a box score lacks: states, runs on each play and the total."""
        plays = tuple(play._replace(runs=None, outs_before=None, bases_before=None) for play in self.plays)
        return replace(self, plays=plays, runs=None)

    def as_record(self) -> dict[str, Any]:
        """The inning in the input format."""
        return _filled(
            id=self.id,
            game=self.game,
            date=self.date,
            inning=self.number,
            half=self.half,
            team=self.team,
            opponent=self.opponent,
            score_before=self.score_before and list(self.score_before),
            game_end=self.game_end,
            runs=self.runs,
            in_progress=self.in_progress or None,
            batters=[_batter_record(*batter) for batter in zip(self.names, self.plays, strict=True)],
            report=self.report,
            report_origin=self.report_origin,
        )


def _batter_record(name: str, play: Play) -> dict[str, Any]:
    return _filled(
        name=name,
        result=play.spelling,
        rbi=play.rbi if play.rbi_given else None,
        outs_before=play.outs_before,
        bases_before=None if play.bases_before is None else base_list(play.bases_before),
        runs_on_play=play.runs,
    )


def _filled(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value not in (None, "")}
