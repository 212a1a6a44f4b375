"""A half-inning as the input gives it. Bases are bits: 1 for first, 2 for second, 4 for third."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from .moves import Move
from .notation import OUTS_MADE, Result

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

    @property
    def outs(self) -> int:
        return OUTS_MADE[self.result.kind]


class Interlude(NamedTuple):
    """A pitching change, steal or wild pitch, between two batters' results."""

    at: int
    """How many batters have had their result."""
    name: str
    """Empty where the input names nobody."""
    move: Move


Step = Play | Move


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
    interludes: tuple[Interlude, ...] = ()

    @property
    def steps(self) -> tuple[Step, ...]:
        """The plays and the events between them, in order."""
        if not self.interludes:
            return self.plays
        steps = [step for _, step in self.named_steps()]
        # A given state is the one as the batter steps in, so it passes to the first event of his turn.
        for index in range(len(steps) - 1, 0, -1):
            earlier, step = steps[index - 1], steps[index]
            if isinstance(earlier, Move):
                steps[index - 1] = earlier._replace(
                    outs_before=step.outs_before, bases_before=step.bases_before
                )
                steps[index] = step._replace(outs_before=None, bases_before=None)
        return tuple(steps)

    def named_steps(self) -> list[tuple[str, Step]]:
        steps: list[tuple[str, Step]] = list(zip(self.names, self.plays, strict=True))
        for at, name, move in reversed(self.interludes):
            steps.insert(at, (name, move))
        return steps

    def box_score(self) -> "Inning":
        """The inning without the truth that a box score lacks: states, runs on each play and the total."""
        plays = tuple(play._replace(runs=None, outs_before=None, bases_before=None) for play in self.plays)
        return replace(self, plays=plays, runs=None)

    def as_record(self) -> dict[str, Any]:
        """The inning in the input format."""
        batters = [_batter_record(*batter) for batter in zip(self.names, self.plays, strict=True)]
        for at, name, move in self.interludes:
            batter, field = (batters[at], "events") if at < len(batters) else (batters[-1], "events_after")
            event = _filled(name=name, result=move.spelling, runs_on_play=move.runs)
            batter.setdefault(field, []).append(event)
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
            batters=batters,
            report=self.report,
            report_origin=self.report_origin,
        )


def three_up_three_down(inning: Inning) -> bool:
    return len(inning.plays) == 3 and all(OUTS_MADE[p.result.kind] == 1 and not p.rbi for p in inning.plays)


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
