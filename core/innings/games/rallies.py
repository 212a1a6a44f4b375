"""A recap's sentences on the runs: how the leader went ahead, and what it added."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..plays.facts import Lead, Moment, Role
from ..plays.notation import BASE_TAKEN, Kind
from ..writers.checked.asides import cause
from ..writers.checked.demands import DRIVING_IN, counts_rbi, is_forced_in
from ..writers.checked.plan import billing
from ..writers.realize import result_name
from .game import Game, Half
from .scores import seen_by

_GOES_AHEAD = {Lead.FIRST: "先制し", Lead.AHEAD: "勝ち越し", Lead.TURN: "逆転し", Lead.WALK_OFF: "試合を決め"}
_CHANGES = _GOES_AHEAD | {Lead.TIE: "追いつき"}


class Blow(NamedTuple):
    """A play or an event that scored."""

    name: str
    result: str
    cause: str
    """`赤城の3ランで`, `暴投で` or `青井の内野ゴロの間に`."""
    runs: int
    """Those that it is known to have scored."""
    lead: Lead | None
    moment: Moment | None = None

    @property
    def among_others(self) -> str:
        """The cause, where other plays scored too."""
        return re.sub("(?:で出塁する間に|の間に|で)$", "などで", self.cause)


def blows(half: Half) -> list[Blow]:
    """What scored in the half-inning, in order."""
    facts, found = half.facts, []
    for index in range(len(facts.moments) + 1):
        for aside in facts.asides:
            if aside.at == index and aside.runs:
                how = cause(aside, bool(aside.name)).format(aside.name)
                found.append(Blow("", "", how, aside.runs, aside.lead))
        if index < len(facts.moments) and facts.moments[index].role is Role.SCORE:
            found.append(_by_batter(half, index))
    return found


def _by_batter(half: Half, index: int) -> Blow:
    name, moment = half.inning.billed_names()[index], half.facts.moments[index]
    moment = moment._replace(billing=billing(half.inning, index, moment))
    result = "押し出し" * is_forced_in(moment) + f"{moment.rbi}点" * counts_rbi(moment) + result_name(moment)
    result, kind = re.sub("(?<=ラン)ホームラン", "", result), moment.result.kind
    if kind is Kind.ERROR:
        how = f"{name}の敵失を誘う一打で"
    elif kind in DRIVING_IN:
        how = f"{name}の{result}{'で' if moment.rbi else 'の間に'}"
    else:
        how = f"{name}が{result}で出塁する間に" if BASE_TAKEN[kind] else f"{name}の{result}の間に"
    return Blow(name, result, how, moment.runs or moment.rbi, moment.lead, moment)


def deciding_half(game: Game, side: int) -> Half | None:
    """The one in which the side took the lead for good, where the scores show it."""
    for half in reversed(game.halves):
        ahead = {ours > theirs for ours, theirs in (seen_by(side, score) for score in half.tally.before)}
        if ahead != {True}:
            return half if ahead == {False} and half.side == side else None
    return None


def deciding_blow(half: Half) -> Blow | None:
    """The play that is known to have put the side ahead."""
    return next((blow for blow in blows(half) if blow.lead in _GOES_AHEAD), None)


def when(half: Half) -> str:
    """`7回` or `延長10回`."""
    number = half.inning.number or 0
    return f"{'延長' * (number > 9)}{number}回"


def _standing(half: Half) -> str:
    ours, theirs = half.inning.score_before or (1, 0)
    if ours < theirs:
        return f"{theirs - ours}点を追う"
    return "同点の" if ours == theirs and ours else ""


def _opening(half: Half) -> str:
    return f"{_standing(half)}{when(half)}{'、' if _standing(half) else 'に'}"


def _best(plays: Sequence[Blow]) -> Blow:
    return max(plays, key=lambda blow: (bool(blow.name), blow.runs))


def change_of_lead(half: Half) -> list[str]:
    """Ways to tell how the half-inning changed the lead, the fullest first. Each is a whole sentence."""
    plays, lead, runs = blows(half), half.facts.ending.lead, half.runs
    turning = next((blow for blow in reversed(plays) if blow.lead in _CHANGES), None)
    if turning is None or (turning.lead is Lead.TIE and lead is not Lead.TIE):
        return [_opening(half) + _as_a_whole(half, plays)]
    place, verb = plays.index(turning), _CHANGES[turning.lead or Lead.TIE]
    plain = _opening(half) + turning.cause + _past(verb)
    tying = next((blow for blow in plays[:place] if blow.lead is Lead.TIE), None)
    story = _opening(half) + (f"{tying.cause}追いつき、" if tying else "") + turning.cause
    later = plays[place + 1 :]
    if len(later) == 1 and runs == sum(blow.runs for blow in plays) and turning.lead is not Lead.TIE:
        return [f"{story}{verb}、{later[0].cause}加点した。", plain]
    if later and runs:
        return [f"{story}{verb}、{_best(later).among_others}この回{runs}点を奪った。", plain]
    return [story + _past(verb), plain]


def level_then_ahead(earlier: Half, deciding: Half) -> str:
    """One sentence for a side that drew level and, with nobody scoring between, went ahead. Else empty."""
    tying = next((blow for blow in blows(earlier) if blow.lead is Lead.TIE), None)
    if not tying or earlier.facts.ending.lead is not Lead.TIE or _standing(deciding) != "同点の":
        return ""
    rest = change_of_lead(deciding)[0].removeprefix(_opening(deciding))
    return f"{_standing(earlier)}{when(earlier)}に{tying.cause}追いつくと、{when(deciding)}に{rest}"


def _past(verb: str) -> str:
    return verb.replace("追いつき", "追いつい") + "た。"


def _as_a_whole(half: Half, plays: Sequence[Blow]) -> str:
    """No one play is known to have changed the lead, so the plays around the change are named together."""
    ours, theirs = half.inning.score_before or (0, 0)
    needed, named = theirs - ours + 1, list[Blow]()
    for blow in plays:
        named += [blow] * (needed > 0)
        needed -= blow.runs
    how = "や".join(blow.among_others.removesuffix("などで") for blow in named[-2:]) + "などで" * bool(named)
    lead = half.facts.ending.lead
    if lead is None or lead not in _CHANGES:
        return how + (f"{half.runs}点を挙げた。" if half.runs else "得点した。")
    if lead is Lead.FIRST and half.runs:
        return f"{how}{half.runs}点を先制した。"
    return how + f"{half.runs}点を挙げて" * ((half.runs or 0) > 1) + _past(_CHANGES[lead])


def _runs_in(half: Half, particle: str) -> tuple[str, str]:
    """`5回に青井の3ランなどで`, and `6点` unless that is unsure or the play's own name says it."""
    plays, start, runs = blows(half), when(half) + particle, f"{half.runs}点" * bool(half.runs)
    if not plays:
        return start, runs
    best = _best(plays)
    if len(plays) > 1 or half.runs not in (None, best.runs):
        return start + best.among_others, runs
    return start + best.cause, "" if re.search(r"\d点|ラン|一掃", best.result) else runs


def later_runs(halves: Sequence[Half], leading: bool, again: bool = False) -> list[str]:
    """Ways to tell the biggest of these scoring half-innings, two of them or one. Empty if there is none.

    `again`: the side's first runs have been told.
    """
    biggest = sorted(halves, key=lambda half: (-half.least_runs, not blows(half)))[:2]
    if not biggest:
        return []
    particle = "には" if leading or again else "に"
    counted, uncounted = ("を加えた。", "リードを広げた。") if leading else ("を挙げた。", "得点した。")
    how, runs = _runs_in(biggest[0], particle)
    alone = how + (runs + counted if runs else uncounted)
    if len(biggest) == 1:
        return [alone]
    earlier, later = sorted(biggest, key=lambda half: half.inning.number or 0)
    (first, first_runs), (second, second_runs) = _runs_in(earlier, particle), _runs_in(later, "にも")
    if first_runs:
        return [
            f"{first}{first_runs}、{second}{second_runs}{counted}"
            if second_runs
            else f"{first}{first_runs}を挙げ、{second}{uncounted}",
            alone,
        ]
    # The two share one verb: 4回には青井の2ラン、5回にも白田の犠飛でリードを広げた。
    return [f"{first.removesuffix('で')}、{second}{uncounted}", alone]


def comeback(half: Half) -> str:
    """`9回に青井の2ランで`: the start of a sentence on runs that fell short."""
    plays = blows(half)
    return f"{when(half)}に" + (
        "" if not plays else _best(plays).among_others if len(plays) > 1 else plays[0].cause
    )
