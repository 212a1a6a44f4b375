"""For a run of positions: which claims hold, and which a report must make. The names are the grammar's."""

from collections.abc import Sequence
from typing import NamedTuple

from ...plays.facts import CHANGES, Ending, Facts, Lead, Moment, Role
from ...plays.moves import MoveKind
from ...plays.notation import (
    BASE_HITS,
    BASE_TAKEN,
    FREE_PASSES,
    MULTIPLE_OUTS,
    OUTFIELD,
    PLAIN_OUTS,
    WALKS,
    Kind,
)
from ..realize import Scene, shared_name
from .grammar import players

_STRUCK = BASE_HITS | {Kind.HOME_RUN, Kind.SACRIFICE_FLY}
_BUNTS = {Kind.BUNT, Kind.BUNT_ERROR, Kind.BUNT_FIELDERS_CHOICE}
_DRIVING_IN = _STRUCK | FREE_PASSES | _BUNTS | {Kind.FIELDERS_CHOICE, Kind.SACRIFICE_FLY_ERROR}
_FIELDERS_DOING = {Kind.ERROR, Kind.INTERFERENCE, Kind.OBSTRUCTION}
_LEAD_CLAIMS = {Lead.FIRST: "first", Lead.TIE: "tie", Lead.TURN: "turn", Lead.AHEAD: "ahead"}


class Turn(NamedTuple):
    """A batter's moment, with what its neighbours mean for the telling."""

    moment: Moment
    follows: bool
    """The batter before also set up a chance."""
    listed: bool
    """This and the next batters can be listed, since the last of them leaves a situation to give."""
    bases_follow: bool
    in_streak: bool
    """The third or later of like results in a row, or the second of three."""
    awaited: bool
    """Nothing else would mention this batter, the latest of an unfinished inning."""
    interrupted: bool
    """A steal, a pitching change or the like comes next, so no event may reach past this batter."""


class Close(NamedTuple):
    ending: Ending
    scoring_plays: int
    dangling: bool
    """The story would otherwise stop on a chance, or never start."""
    rest_out: bool
    lead_untold: bool


class Demands(NamedTuple):
    holding: frozenset[str]
    needed: frozenset[str]
    """Empty where the run may go unmentioned."""
    breaks_streak: bool = False


def turns(facts: Facts) -> list[Turn | Close]:
    """What each position must be checked against, the END node last."""
    moments, ending, asides = facts
    breaks = {aside.at for aside in asides}
    found: list[Turn | Close] = [_close(facts)]
    listed = bases_follow = False
    awaited = not ending.over
    for index in range(len(moments) - 1, -1, -1):
        moment, interrupted = moments[index], index + 1 in breaks
        if interrupted:
            listed = bases_follow = awaited = False
        if moment.role is Role.SETUP:
            follows = index > 0 and moments[index - 1].role is Role.SETUP and index not in breaks
            in_streak = follows and _in_streak(moments, index)
            found.append(Turn(moment, follows, listed, bases_follow, in_streak, False, interrupted))
            bases_follow, awaited = _gives_bases(moment), False
            listed = (
                listed or bases_follow or moment.chance_after
            ) and moment.result.kind not in _FIELDERS_DOING
        else:
            found.append(Turn(moment, False, False, False, False, awaited, interrupted))
            listed = bases_follow = False
            awaited = awaited and moment.role is Role.OUT
    return found[::-1]


def _in_streak(moments: Sequence[Moment], index: int) -> bool:
    def like(other: int) -> bool:
        kind = moments[index].result.kind
        return 0 <= other < len(moments) and (moments[other].role, moments[other].result.kind) == (
            Role.SETUP,
            kind,
        )

    return like(index - 1) and (like(index - 2) or like(index + 1))


def _close(facts: Facts) -> Close:
    moments, ending, asides = facts
    # Each thing told: whether it scored, and what that did to the lead.
    steps = [None if each.is_plain_out else (each.role is Role.SCORE, each.lead) for each in moments]
    for aside in reversed(asides):
        if aside.move.kind is not MoveKind.PITCHING_CHANGE:
            steps.insert(aside.at, (bool(aside.runs), aside.lead))
    told = [step for step in steps if step]
    changes = [lead for _, lead in told if lead in CHANGES]
    return Close(
        ending,
        scoring_plays=min(sum([scored for scored, _ in told]), 2),
        dangling=not told or not told[-1][0],
        rest_out=ending.over and bool(told) and steps[-1] is None,
        lead_untold=ending.lead in CHANGES
        and changes[-1:] in ([], [Lead.TIE])
        and changes[-1:] != [ending.lead],
    )


def _gives_bases(moment: Moment) -> bool:
    """A lone runner's base is plain from the result, except after a bunt."""
    bases = moment.bases_after or 0
    return moment.role is Role.SETUP and (
        bases.bit_count() > 1 or (moment.result.kind is Kind.BUNT and bases > 1)
    )


def scene_of(run: Sequence[Turn | Close]) -> Scene:
    moments = tuple([turn.moment for turn in run if isinstance(turn, Turn)])
    return Scene(moments, run[-1].ending if isinstance(run[-1], Close) else None)


def demands(run: Sequence[Turn | Close]) -> Demands | None:
    """None where no single event can tell this run."""
    batters = [turn for turn in run if isinstance(turn, Turn)]
    if isinstance(run[-1], Close):
        closing = _closing_demands(run[-1])
        if not batters:
            return Demands(closing.holding | {players(0)}, closing.needed)
    if any(turn.interrupted for turn in batters[: len(run) - 1]):
        return None
    subjects = scene_of(run).subjects()
    told = [batters[index] for index in subjects]
    moments = [turn.moment for turn in told]
    roles, trailing = {moment.role for moment in moments}, subjects[-1] < len(batters) - 1
    if subjects[0] or (len(told) > 1 and (Role.SCORE in roles or not shared_name(moments))):
        return None
    play = _play_demands(told, gaps=len(told) <= subjects[-1], trailing=trailing)
    if not isinstance(run[-1], Close):
        return None if trailing else play
    if roles != {Role.OUT} or not run[-1].ending.over:
        return None
    holding = play.holding | (closing.holding - {"total", "rest_out"})
    return Demands(holding, play.needed | closing.needed | {"closing"})


def _true(**claims: object) -> frozenset[str]:
    return frozenset([name for name, holds in claims.items() if holds])


def _play_demands(told: list[Turn], gaps: bool, trailing: bool) -> Demands:
    first, last = told[0].moment, told[-1].moment
    if last.role is Role.SCORE:
        holding, needed, _ = scoring_demands(last)
    elif last.role is Role.SETUP:
        holding, needed, _ = _setup_demands(told, gaps)
    else:
        holding = _true(retired=True, alone=not trailing, aided=trailing)
        needed = frozenset()
    outs_before = first.after_out and first.outs_before
    outs_changed = gaps or last.result.kind is Kind.BUNT
    outs_after = last.outs_after is not None and (first.after_out or outs_changed or last.outs_after == 0)
    opens = last.role is not Role.OUT
    holding |= _result_claims(last) | {players(len(told))}
    holding |= _true(
        leadoff=first.leadoff,
        outs=True,
        outs_before=outs_before and opens,
        outs_after=outs_after,
        outs_twice=outs_changed,
        in_a_row=len(told) > 1 and not gaps,
        position=len(told) == 1 and last.result.position in OUTFIELD and last.result.kind in _STRUCK,
        fielder=len(told) == 1 and last.result.position,
    )
    needed |= _true(
        leadoff=first.leadoff and opens, outs=outs_before and opens, in_a_row=len(told) > 1 and not gaps
    )
    silent = len(told) == 1 and last.is_plain_out and not told[-1].awaited
    return Demands(holding, needed if silent else needed | {players(len(told))}, told[0].in_streak)


def _result_claims(moment: Moment) -> frozenset[str]:
    kind = moment.result.kind
    return _true(
        hit=kind in BASE_HITS and not moment.rbi,
        timely=kind in BASE_HITS and moment.rbi,
        home_run=kind is Kind.HOME_RUN,
        walk=kind in WALKS,
        hit_by_pitch=kind is Kind.HIT_BY_PITCH,
        bunt=kind is Kind.BUNT,
        sacrifice_fly=kind is Kind.SACRIFICE_FLY,
        double_play=kind in MULTIPLE_OUTS,
        plain_out=kind in PLAIN_OUTS,
        grounder=kind is Kind.GROUNDOUT and moment.result.position not in OUTFIELD,
        error=kind is Kind.ERROR,
        struck=kind in _STRUCK,
        own=kind not in _FIELDERS_DOING,
        own_result=kind is not Kind.ERROR,
    )


def _setup_demands(told: list[Turn], gaps: bool) -> Demands:
    first, last, moment = told[0], told[-1], told[-1].moment
    bases, direct = _gives_bases(moment), all(turn.moment.direct for turn in told)
    holding = _true(
        reached=BASE_TAKEN[moment.result.kind],
        follows=first.follows and BASE_TAKEN[moment.result.kind],
        listed=last.listed,
        alone=direct or not bases,
        aided=bases and (gaps or not direct),
        situation=True,
        bases=bases,
        chance=moment.chance_after,
        new_chance=moment.chance_after and not first.moment.chance_before,
        more_chance=moment.chance_after and first.moment.chance_before,
    )
    ends_list = (first.follows or len(told) > 1) and moment.chance_after and not last.listed
    return Demands(
        holding,
        _true(
            bases=bases and not last.bases_follow,
            situation=ends_list and moment.result.kind not in _FIELDERS_DOING,
        ),
    )


def scoring_demands(moment: Moment) -> Demands:
    kind, change = moment.result.kind, moment.lead in CHANGES
    # "タイムリーで2点" would credit the batter with a run that an error let in.
    runs = moment.runs and moment.rbi in (0, moment.runs)
    several_rbi = kind in BASE_HITS and moment.rbi > 1
    forced_in = kind in FREE_PASSES and moment.rbi
    holding = _true(
        scored=True,
        lead=True,
        change=change,
        runs=runs,
        rbi=several_rbi,
        number=True,
        behind=moment.behind,
        forced_in=forced_in,
        aboard=BASE_TAKEN[kind],
        alone=kind in _DRIVING_IN and moment.rbi,
        aided=kind in _DRIVING_IN and not moment.rbi,
        during=kind not in _DRIVING_IN,
    )
    number_is_plain = change and (kind is Kind.HOME_RUN or moment.runs == 1)
    needed = _true(
        scored=not (kind in _STRUCK and moment.rbi),
        lead=change,
        number=(runs or several_rbi) and not number_is_plain,
        forced_in=forced_in,
    )
    return Demands(holding | {claim for lead, claim in _LEAD_CLAIMS.items() if lead is moment.lead}, needed)


def _closing_demands(close: Close) -> Demands:
    ending = close.ending
    scoreless = ending.over and ending.runs == 0
    game_over = ending.game_over and not ending.walk_off
    total = ending.runs and (ending.untold or close.scoring_plays > 1 or close.lead_untold)
    holding = _true(
        closing=True,
        over=ending.over,
        game_over=game_over,
        three_down=ending.three_down,
        scoreless=scoreless,
        rest_out=close.rest_out,
        stranded=close.dangling and ending.stranded in (2, 3),
        batted_around=ending.batted_around,
        total=total and (ending.over or ending.game_over),
        falls_short=ending.lead is Lead.BACK,
        several=close.scoring_plays + ending.untold > 1,
        total_lead=close.lead_untold or ending.lead not in CHANGES,
    )
    total = "total" in holding and not (ending.walk_off and not ending.untold)
    needed = _true(
        closing=ending.over and close.dangling,
        game_over=game_over,
        three_down=ending.three_down,
        scoreless=scoreless and not ending.three_down,
        total=total,
        several=total and "several" in holding,
        total_lead=total and (close.lead_untold or not close.scoring_plays) and not game_over,
    )
    return Demands(holding, needed)
