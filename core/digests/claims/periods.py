"""Which part of the game a figure is about."""

import re
from dataclasses import dataclass
from functools import lru_cache

from ..games import Team
from .sentence import Pattern, Sentence

OVERTIME = 5
_QUARTER = r"(?:quarter|period|frame|stanza)"
_BREAK = r"(?:halftime|the half|half|(?:the )?intermission|the break)"
PART = re.compile(
    rf" (?:(?P<vague>(?:late|early|midway|halfway) (?:in|through|on)|to (?:start|open|begin|end|close) the"
    r"|(?:minutes?|seconds?) (?:left|remaining|to go(?! with| along)|to play|of the \dth|into)|down the stretch|at 1 point"
    rf"|(?:final|last|1th|opening|closing) (?:(?!12 |24 )\d+ )?(?:minutes|seconds)|run|spurt|as many as|minute (?:stretch|span)|\d+:\d+"
    r"|rest of the (?:way|game)|(?:start|beginning|middle) of the|(?:each|every|any) (?:of the \w+ )?quarters?)"
    rf"|(?P<after>(?:after|through|end of|ending) (?:just |only )?(?:the )?(?:1th (?=\d ))?(?P<played>[123])(?:th)?"
    rf"(?: {_QUARTER}s?|(?= [,.]))|(?:into|entering|entered) the (?P<coming>[234]th|final)(?! half))"
    rf"|(?P<second>(?:after|following) {_BREAK}|(?:2th|final) half|(?:final|last) 24 minutes)"
    rf"|(?P<break>(?:at|by|into|before) {_BREAK}|halftime|1th half|(?:1th|opening) 24 minutes)"
    rf"|(?P<edge>1th|opening|final|last) (?:(?P<count>[23]) {_QUARTER}s|12 minutes)"
    rf"|(?P<one>[1-4])th and (?P<two>[1-4])th {_QUARTER}s?|(?P<middle>middle (?:2 )?{_QUARTER}s)"
    rf"|(?P<quarter>[1-4]th|opening|final|last) {_QUARTER}|(?:in|during) the (?P<bare>[1-4]th)(?= [,.]| to | and | alone| with | on )"
    r"|(?P<overtime>(?:in|during) (?:the )?(?:overtime|ot|extra \w+)(?! (?:win|loss|victory|thriller|game)))"
    rf"|(?P<regulation>in regulation)|(?:in|during) (?:the|that) (?:{_QUARTER}|half)|in [23] quarters)(?= )"
)
_COUNTED_PART = Pattern(
    rf"(?:after|through|1th|opening|final|last|middle) (?P<n>[123](?= {_QUARTER})|(?:12|24)(?= minutes(?! of action)))",
    "quarter quarters period periods frame frames minutes",
)
_NEW_VERB = re.compile(r" (?:and|before) \w+(?:ed|ing) ")
_FINISHED = re.compile(
    r" (?:finish\w*|end(?:ed|ing) (?:up|with|the (?:night|game))|(?:way|route) to|total\w+) "
)
CUES = frozenset(
    [
        "quarter",
        "quarters",
        "period",
        "periods",
        "frame",
        "frames",
        "stanza",
        "half",
        "halftime",
        "intermission",
        "break",
        "overtime",
        "ot",
        "extra",
        "regulation",
        "minute",
        "mark",
        "late",
        "early",
        "midway",
        "halfway",
        "left",
        "remaining",
        "stretch",
        "run",
        "spurt",
        "minutes",
        "seconds",
        "many",
        "rest",
        "1th",
        "2th",
        "3th",
        "4th",
        "final",
        "after",
        "through",
        "point",
        "start",
        "open",
        "begin",
        "end",
        "close",
    ]
)


@dataclass(frozen=True)
class Period:
    quarters: tuple[int, ...]  # empty where the box score cannot tell, as for "late in the third"

    @property
    def record(self) -> str:
        if self.quarters == (OVERTIME,):
            return "TEAM-PTS_OT"
        return "TEAM-PTS_QTR" + "+".join(map(str, self.quarters))

    @property
    def from_tip_off(self) -> bool:
        return self.quarters[:1] == (1,)

    def points(self, team: Team) -> int | None:
        scores = [team.stats.get(f"TEAM-PTS_QTR{quarter}") for quarter in range(1, OVERTIME)]
        known = [score for score in scores if score is not None]
        if not self.quarters or len(known) < len(scores):
            return None
        known.append(team.points - sum(known))
        return sum(known[quarter - 1] for quarter in self.quarters)


@lru_cache(maxsize=1)
def _names_a_part(text: str) -> bool:
    return bool(PART.search(text))


def period_at(sentence: Sentence, position: int, *, widely: bool = False) -> Period | None:
    """The part of the game named after a figure, else before it; `widely` looks back through the sentence."""
    if CUES.isdisjoint(sentence.vocabulary) or not _names_a_part(sentence.text):
        return None
    start, end = sentence.phrase(position)
    found = [
        match
        for match in PART.finditer(sentence.text, start, end)
        if not _FINISHED.search(sentence.text, match.end(), position + 1)
    ]
    if any(match["vague"] for match in found):
        return Period(())
    after = next((match for match in found if match.end() > position), None)
    before = next((match for match in reversed(found) if match.end() <= position), None)
    if before and after and _NEW_VERB.search(sentence.text, position, after.start()):
        after = None
    match = after or before or sentence.modifier(PART, position)
    if match and _FINISHED.search(sentence.text, match.end(), position + 1):
        return None
    if widely and not (match and _quarters(match)):
        earlier = [match for match in PART.finditer(sentence.text, 0, position + 1) if _quarters(match)]
        match = earlier[-1] if earlier else match
        if match and match["coming"]:
            return Period((_ordinal(match["coming"]),))
    return match and Period(_quarters(match))


def pass_over_periods(sentence: Sentence) -> None:
    """The numbers in "after three quarters" and "the final 12 minutes" claim nothing."""
    for match in sentence.find(_COUNTED_PART):
        sentence.taken.add(sentence.index(match.start("n")))


def _quarters(match: re.Match[str]) -> tuple[int, ...]:
    if match["after"]:
        return tuple(range(1, int(match["played"]) + 1 if match["played"] else _ordinal(match["coming"])))
    if match["edge"]:
        count = int(match["count"] or 1)
        return (1, 2, 3, 4)[:count] if _ordinal(match["edge"]) == 1 else (1, 2, 3, 4)[-count:]
    if match["one"]:
        return int(match["one"]), int(match["two"])
    if name := match["quarter"] or match["bare"]:
        return (_ordinal(name),)
    fixed = {
        "second": (3, 4),
        "break": (1, 2),
        "middle": (2, 3),
        "overtime": (OVERTIME,),
        "regulation": (1, 2, 3, 4),
    }
    return next((quarters for group, quarters in fixed.items() if match[group]), ())


def _ordinal(word: str) -> int:
    return {"opening": 1, "final": 4, "last": 4}.get(word) or int(word[0])
