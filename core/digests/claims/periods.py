"""Which part of the game a figure is about."""

from dataclasses import dataclass
from functools import lru_cache

from ..data.games import Team
from .patterns import Match, Pattern
from .sentence import Sentence

OVERTIME = 5
_QUARTER = r"(?:quarter|period|frame|stanza)"
_BREAK = r"(?:halftime|the half|half|(?:the )?intermission|the break)"
_PART = Pattern(
    rf"""(?P<vague>(?:late|early|midway|halfway) (?:in|through|on)|to (?:start|open|begin|end|close) the
        |(?:minutes?|seconds?) (?:left|remaining|to go(?! with| along)|to play|of the \dth|into)
        |(?:final|last|1th|opening|closing) (?:(?!12 |24 )\d+ )?(?:minutes|seconds)|minute (?:stretch|span)
        |down the stretch|at 1 point|run|spurt|as many as|\d+:\d+|rest of the (?:way|game)
        |(?:start|beginning|middle) of the|(?:each|every|any) (?:of the \w+ )?quarters?)
    |(?:after|through|end of|ending) (?:just |only )?(?:the )?(?:1th (?=\d ))?(?P<played>[123])(?:th)?
        (?: {_QUARTER}s?|(?= [,.]))
    |(?:into|entering|entered) the (?P<coming>[234]th|final)(?! half)
    |(?P<second_half>(?:after|following) {_BREAK}|(?:2th|final) half|(?:final|last) 24 minutes)
    |(?P<first_half>(?:at|by|into|before) {_BREAK}|halftime|1th half|(?:1th|opening) 24 minutes)
    |(?P<edge>1th|opening|final|last) (?:(?P<count>[23]) {_QUARTER}s|12 minutes)
    |(?P<one>[1-4])th and (?P<two>[1-4])th {_QUARTER}s?
    |(?P<middle>middle (?:2 )?{_QUARTER}s)
    |(?P<quarter>[1-4]th|opening|final|last) {_QUARTER}
    |(?:in|during) the (?P<bare>[1-4]th)(?= (?:[,.]|to|and|alone|with|on) )
    |(?P<overtime>(?:in|during) (?:the )?(?:overtime|ot|extra \w+)(?! (?:win|loss|victory|thriller|game)))
    |(?P<regulation>in regulation)
    |(?:in|during) (?:the|that) (?:{_QUARTER}|half)|in [23] quarters"""
)
_FIXED = {
    **{"first_half": (1, 2), "second_half": (3, 4), "middle": (2, 3)},
    **{"overtime": (OVERTIME,), "regulation": (1, 2, 3, 4)},
}
_COUNTED_PART = Pattern(
    rf"(?:after|through|1th|opening|final|last|middle) (?P<n>[123](?= {_QUARTER})|(?:12|24)(?= minutes(?! of action)))",
    "quarter quarters period periods frame frames minutes",
)
_NEW_VERB = Pattern(r"(?:and|before) (?:(?P<contest>outscor\w+|led|won)|\w+(?:ed|ing))")
_WHOLE_GAME_AGAIN = Pattern(
    r"finish\w*|end(?:ed|ing) (?:up|with|the (?:night|game))|(?:way|route) to|total\w+"
)


@dataclass(frozen=True)
class Period:
    quarters: tuple[int, ...]  # empty where the box score cannot tell, as for "late in the third"

    @property
    def record(self) -> str:
        if self.quarters == (OVERTIME,):
            return "TEAM-PTS_OT"
        return "TEAM-PTS_QTR" + "+".join(map(str, self.quarters))

    def points(self, team: Team) -> int | None:
        """All overtime counts as a fifth quarter: what the other four leave over."""
        scores = [team.stats.get(f"TEAM-PTS_QTR{quarter}") for quarter in range(1, OVERTIME)]
        known = [score for score in scores if score is not None]
        if not self.quarters or len(known) < len(scores):
            return None
        known.append(team.points - sum(known))
        return sum(known[quarter - 1] for quarter in self.quarters)


def pass_over_periods(sentence: Sentence) -> None:
    """The numbers in "after three quarters" and "the final 12 minutes" claim nothing."""
    sentence.taken.update(sentence.index(match.start("n")) for match in sentence.find(_COUNTED_PART))


@lru_cache(maxsize=1)
def _names_a_part(text: str) -> bool:
    return bool(_PART.regex.search(text))


def period_at(sentence: Sentence, position: int, *, widely: bool = False) -> Period | None:
    """The part of the game that a figure's phrase names; `widely` also looks back through the sentence."""
    if not _names_a_part(sentence.text):
        return None

    def still_holds(part: Match) -> bool:
        return not sentence.search(_WHOLE_GAME_AGAIN, sentence.since(part.end(), position))

    parts = list(filter(still_holds, sentence.find(_PART, sentence.phrase(position))))
    if any(part["vague"] for part in parts):
        return Period(())
    part = _nearest(sentence, parts, position) if parts else sentence.modifier(_PART, position)
    if part and not still_holds(part):
        return None
    if widely and not (part and _quarters(part)):
        earlier = [each for each in sentence.find(_PART, sentence.since(0, position)) if _quarters(each)]
        part = earlier[-1] if earlier else part
        if part and part["coming"]:
            return Period((_ordinal(part["coming"]),))
    return part and Period(_quarters(part))


def _nearest(sentence: Sentence, parts: list[Match], position: int) -> Match | None:
    """The part named next, unless that one belongs to another verb."""
    after = next((part for part in parts if part.end() > position), None)
    before = next((part for part in reversed(parts) if part.end() <= position), None)
    verb = after and sentence.search(_NEW_VERB, sentence.since(position, after.start()))
    return before if verb and (before or verb["contest"]) else after or before


def _quarters(part: Match) -> tuple[int, ...]:
    if part["played"] or part["coming"]:
        return tuple(range(1, int(part["played"]) + 1 if part["played"] else _ordinal(part["coming"])))
    if part["edge"]:
        count = int(part["count"] or 1)
        return (1, 2, 3, 4)[:count] if _ordinal(part["edge"]) == 1 else (1, 2, 3, 4)[-count:]
    if part["one"]:
        return int(part["one"]), int(part["two"])
    if name := part["quarter"] or part["bare"]:
        return (_ordinal(name),)
    return next((quarters for group, quarters in _FIXED.items() if part[group]), ())


def _ordinal(word: str) -> int:
    return {"opening": 1, "final": 4, "last": 4}.get(word) or int(word[0])
