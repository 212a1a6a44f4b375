"""What can be said of each play and of the inning's end. A fact that is not sure enough is None."""

from collections.abc import Sequence
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from .inning import LOADED, Inning, Interlude, Play, three_up_three_down
from .moves import Move, MoveKind
from .notation import BASE_TAKEN, FREE_PASSES, OUTS_MADE, PLAIN_OUTS, Kind, Result
from .states import State, ends_on_a_run, runs_to_win


class Certainty(NamedTuple):
    """The probability from which each kind of fact is stated."""

    outs: float
    bases: float
    chance: float
    play_runs: float
    score: float
    total: float


SURE = Certainty(outs=0.995, bases=0.99, chance=0.997, play_runs=0.985, score=0.985, total=0.996)
"""Chosen on the MLB training games. The less a report loses by silence, the higher the bar."""
SUREST_BASES = 0.975
SUREST_RUNS = 0.95
"""Where no play of an inning reaches the bar for bases, or for runs, the surest need only reach these."""
BEST_GUESS = Certainty(0, 0, 0, 0, 0, 0)


class Lead(StrEnum):
    FIRST = "先制"
    TIE = "同点"
    TURN = "逆転"
    AHEAD = "勝ち越し"
    WALK_OFF = "サヨナラ勝ち"
    ADD = "追加"
    BACK = "返す"


CHANGES = frozenset(Lead) - {Lead.ADD, Lead.BACK}


class Role(StrEnum):
    SCORE = "score"
    SETUP = "setup"
    """The batter reaches base or bunts, and nobody is known to score."""
    OUT = "out"
    RELIEF = "relief"
    """A pitching change."""


class Moment(NamedTuple):
    """One plate appearance."""

    result: Result
    role: Role
    rbi: int
    runs: int | None
    lead: Lead | None
    behind: int | None
    """The runs by which the batting side still trails, after it gets some back."""
    leadoff: bool
    after_out: bool
    outs_before: int | None
    bases_before: int | None
    outs_after: int | None
    bases_after: int | None
    direct: bool
    """The play alone explains the bases after it: no steal, wild pitch or runner thrown out."""
    chance_before: bool
    chance_after: bool

    @property
    def is_plain_out(self) -> bool:
        return self.role is Role.OUT and self.result.kind in PLAIN_OUTS


class Aside(NamedTuple):
    """One event between results."""

    at: int
    name: str
    move: Move
    runs: int | None
    lead: Lead | None
    outs_after: int | None
    bases_after: int | None
    """None also where a run may have come in unseen."""


class Ending(NamedTuple):
    over: bool
    game_over: bool
    walk_off: bool
    three_down: bool
    batted_around: bool
    runs: int | None
    untold: bool
    """Some of the runs belong to no play that can be said to have scored them."""
    lead: Lead | None
    """What the inning's runs did as a whole."""
    stranded: int | None


class Facts(NamedTuple):
    moments: list[Moment]
    ending: Ending
    asides: list[Aside]


def gather(inning: Inning, states: Sequence[State], sure: Certainty) -> Facts:
    """`states` are those of `reconstruct_steps`."""
    last = states[-1]
    if sure is not BEST_GUESS:
        sure = _eased(sure, inning, states)
    over = last.outs == 3 and last.outs_confidence >= sure.score
    walk_off = last.outs < 3 and _may_walk_off(inning, last, sure)
    moments: list[Moment] = []
    asides: list[Aside] = []
    shown, after_out = 0, False
    for index, play in enumerate(inning.steps):
        before, after = states[index], states[index + 1]
        if isinstance(play, Move):
            aside = _aside(inning, inning.interludes[len(asides)], before, after, shown, sure)
            shown += aside.runs or 0
            if play.kind is not MoveKind.PITCHING_CHANGE:
                after_out = play.outs > 0 or (after_out and not (aside.runs or aside.bases_after))
            won = aside.runs and walk_off and after is last and _wins(inning, shown)
            asides.append(aside._replace(lead=Lead.WALK_OFF) if won else aside)
            continue
        moment = _moment(play, before, after, not moments, after_out, sure)
        if moment.role is Role.SCORE:
            lead, behind = _lead_after(inning, moment.runs, moment.rbi, before, after, shown, sure)
            moment = moment._replace(lead=lead, behind=behind)
            if walk_off and after is last and _wins(inning, shown + (moment.runs or moment.rbi)):
                moment = moment._replace(lead=Lead.WALK_OFF)
            shown += moment.runs or moment.rbi
        elif inning.game_end and after is last and sure is not BEST_GUESS:
            moment = moment._replace(bases_after=None, chance_after=False)
        after_out = OUTS_MADE[play.result.kind] > 0 and moment.role is not Role.SETUP
        moments.append(moment)
    total = last.runs if last.runs_confidence >= sure.total else None
    lead = _lead(*inning.score_before, total) if total and inning.score_before else None
    runners_moved = any(aside.move.kind is not MoveKind.PITCHING_CHANGE for aside in asides)
    return Facts(
        moments,
        Ending(
            over=over,
            game_over=bool(inning.game_end) or walk_off,
            walk_off=walk_off,
            three_down=over and not (shown or last.runs or runners_moved) and three_up_three_down(inning),
            batted_around=len(moments) > 9,
            runs=total,
            untold=(total or 0) > shown,
            lead=Lead.WALK_OFF if walk_off else lead,
            stranded=len(moments) - 3 - total if over and total is not None else None,
        ),
        asides,
    )


def _eased(sure: Certainty, inning: Inning, states: Sequence[State]) -> Certainty:
    bases = runs = 0.0
    for play, before, after in zip(inning.steps, states, states[1:], strict=False):
        if isinstance(play, Move):
            continue
        if play.rbi:
            runs = max(runs, before.play_confidence)
        elif after.bases.bit_count() > 1 and _sets_up(play.result.kind):
            bases = max(bases, after.confidence)
    if SUREST_BASES <= bases < sure.bases:
        sure = sure._replace(bases=bases)
    return sure._replace(play_runs=runs) if SUREST_RUNS <= runs < sure.play_runs else sure


def _may_walk_off(inning: Inning, last: State, sure: Certainty) -> bool:
    if inning.score_before is None:
        stopped = last.outs_confidence >= sure.outs or sum(step.outs for step in inning.steps) < 2
        return bool(inning.game_end and inning.half == "bottom" and ends_on_a_run(inning) and stopped)
    least = last.runs if last.runs_confidence >= sure.score else sum(step.least_runs for step in inning.steps)
    return runs_to_win(inning) is not None and _wins(inning, least)


def _wins(inning: Inning, runs: int) -> bool:
    return runs >= (runs_to_win(inning) or 1)


def _moment(play: Play, before: State, after: State, first: bool, after_out: bool, sure: Certainty) -> Moment:
    kind, rbi = play.result.kind, play.rbi
    runs = before.play_runs if before.play_confidence >= sure.play_runs else None
    if not play.rbi_given:
        if kind is Kind.HOME_RUN:
            rbi = runs or rbi
        elif kind in FREE_PASSES and before.bases != LOADED:
            rbi = 0
    role = Role.SCORE if rbi or runs else Role.SETUP if _sets_up(kind) else Role.OUT
    direct = _is_direct(kind, before.bases, after.bases, after.outs - before.outs)
    outs_after = after.outs if after.outs_confidence >= sure.outs and after.outs < 3 else None
    bases_after = after.bases if after.confidence >= sure.bases and after.outs < 3 else None
    if after.outs == 3 and sure is BEST_GUESS:
        outs_after, bases_after = before.outs, _forced(before.bases)
    return Moment(
        play.result,
        role,
        rbi,
        runs,
        None,
        None,
        first and before.outs == before.bases == 0 and before.confidence >= sure.outs,
        after_out,
        before.outs if before.outs_confidence >= sure.outs else None,
        before.bases if sure is BEST_GUESS else None,
        outs_after,
        bases_after,
        direct,
        before.threat >= 0.5,
        after.threat >= sure.chance,
    )


def _aside(
    inning: Inning, interlude: Interlude, before: State, after: State, shown: int, sure: Certainty
) -> Aside:
    # The rates behind these events are rough, so an inferred run must clear the highest bar.
    runs = before.play_runs if before.play_confidence >= sure.total else None
    lead = _lead_after(inning, runs, runs, before, after, shown, sure)[0] if runs else None
    goes_on = runs is not None and after.outs < 3
    outs = after.outs if goes_on and after.outs_confidence >= sure.outs else None
    bases = after.bases if goes_on and after.confidence >= sure.outs else None
    return Aside(*interlude, runs, lead, outs, bases)


def _sets_up(kind: Kind) -> bool:
    return BASE_TAKEN[kind] > 0 or kind is Kind.BUNT


def _forced(bases: int) -> int:
    return (bases | (bases + 1)) & LOADED


@cache
def _is_direct(kind: Kind, before: int, after: int, new_outs: int) -> bool:
    if new_outs != OUTS_MADE[kind]:
        return False
    if kind in FREE_PASSES:
        return after == _forced(before)
    if kind is Kind.BUNT:
        return after.bit_count() == before.bit_count() and after < 4 * before
    batter = 1 << BASE_TAKEN[kind] >> 1
    return bool(batter) and after % (2 * batter) == batter and after.bit_count() == before.bit_count() + 1


def _lead_after(
    inning: Inning, runs: int | None, rbi: int, before: State, after: State, shown: int, sure: Certainty
) -> tuple[Lead | None, int | None]:
    """What a play's runs did to the lead, and by how many the side still trails."""
    if inning.score_before is None:
        return Lead.ADD if shown else None, None
    ours, theirs = inning.score_before
    if ours + shown > theirs:
        return Lead.ADD, None
    # A run that came in between plays has no sure place in the story, and nor has the lead after it.
    none_between = min(before.runs_confidence, after.runs_confidence + 1 - before.play_confidence)
    if none_between < sure.score or (before.runs, after.runs) != (shown, shown + before.play_runs):
        return None, None
    lead = _lead(ours + shown, theirs, runs or rbi)
    if runs is None:
        return lead if lead is _lead(ours + shown, theirs, rbi + 1) else None, None
    return lead, max(theirs - ours - after.runs, 0) or None


def _lead(ours: int, theirs: int, runs: int) -> Lead:
    if ours == theirs:
        return Lead.AHEAD if ours else Lead.FIRST
    if ours > theirs:
        return Lead.ADD
    return Lead.BACK if ours + runs < theirs else Lead.TIE if ours + runs == theirs else Lead.TURN
