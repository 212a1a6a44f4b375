"""The counts in a sentence ("24 points", "a steal", "scored 15"), before asking whose they are."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from .patterns import NUMBER, Match, Pattern, Span, number
from .sentence import Sentence

NOUNS = {
    "OREB": r"offensive (?:rebound|board)s?",
    "DREB": r"defensive (?:rebound|board)s?",
    "REB": r"rebounds?|boards?|rebs?|caroms",
    "PTS": r"points?(?! guard)",
    "AST": r"assists?|dimes?|helpers?|asts?",
    "STL": r"steals?|swipes?|thefts?|takeaways",
    "BLK": r"blocks?|blocked shots?|rejections?|swats?",
    "TO": r"turnovers?|giveaways?|miscues",
    "MIN": r"minutes?|mins?",
    "PF": r"(?:personal )?fouls?(?! shots?| line)",
    "FG3A": r"threept (?:attempts|tries)",
    "FG3M": r"threes|threept(?: (?:field goals|shots|makes|baskets))?(?! range| line| land| shoot| play| percent)",
    "FTA": r"free throw attempts|trips to the (?:free throw )?line",
    "FTM": r"free throws?(?! line| shoot)",
    "FGA": r"(?:shot|field goal) attempts|shots|attempts",
    "FGM": r"field goals|baskets|buckets",
}
NOUN = "|".join(NOUNS.values())
ACTIVITIES = {"scoring": "PTS", "rebounding": "REB", "glass": "REB"}

_COUNT = Pattern(
    rf"""(?<!\d - )(?P<n>{NUMBER})(?: (?P<plus>plus|\+|or more|or fewer|or less))?
    (?: (?P<filler>total|team|combined|made|more|fewer|big|efficient|quick|huge|key|crucial|impressive|solid))?
    (?: (?P<noun>{NOUN}))"""
)
_SINGLE = Pattern(
    r"""(?P<n>an?|no) (?P<noun>(?:assist|steal|block|blocked shot|rebound|board|turnover|dime|swipe|rejection)s?)
    (?= (?:[,.;]|and|in|over|across|as|to|off|on|of|while|apiece|each|for|with|during) )""",
    "assist steal block blocked rebound board turnover dime swipe rejection no",
)
_BARE = Pattern(
    r"""(?:scor(?:ed|ing|es?)|(?:add|dropp|contribut|nett|post)(?:ed|ing)|(?:chipp|pour|pitch)(?:ed|ing) in(?: with)?
        |had|with|for|tall(?:ied|ying)|put(?:ting)? (?:up|in)|high(?: of)?|(?:,|and) P)
    (?: (?:a|an|just|only|another))?(?: \w+ high)? (?P<n>\d+)
    (?= (?:[,.;(]|on|off|in|for|of his own|apiece|each|and|to|from|as|while|but|with|despite) | $)
    (?! (?:for|in|to|and) \d+ (?!minutes))"""
)
_BRACKETED = Pattern(r"P \( (?P<n>\d+)(?= \))", "(")
_TURNED_OVER = Pattern(
    r"(?:(?:ball|it) (?:over|away|up)|up the ball)(?: \w+){0,3}? (?P<n>\d+) times", "times"
)
_BOUND_BEFORE = Pattern(
    r"""(?:(?P<least>at least|as many as)
    |(?P<more>(?<!ball )(?<!it )over|more than|above|better than|north of|eclipsed|topped)
    |(?P<less>under|below|less than|fewer than|sub)
    |(?P<about>nearly|almost|about|around|roughly|close to))(?: the)?"""
)
_LEAST_AFTER = Pattern(
    r"or more|or better|(?<=0 point )(?:games?|performances)|mark|plateau|threshold|barrier"
)
_NOT_A_TOTAL = Pattern(
    r"""as close as|reached|1th|last|final|next|opening|additional|extra|(?<!led )(?<!paced )by
    |there were(?: only| just)?|between \d+ and"""
)
_CLOCK = Pattern(
    r"""left|remaining|to go(?! with| along)|to play|later|into|of (?:the|regulation|overtime)|mark|stretch
    |span|game"""
)
_SHOT_VERB = Pattern(
    r"""(?:(?P<blocked>block|swatt|reject)|(?P<missed>miss)|(?P<made>ma[dk]|hit|s[aiu]nk|drain|convert)
    |(?P<tried>attempt|took|tak|sho[ot])|(?P<assisted>assist(?:ed|ing) on))\w*
    (?: (?:a|just|only|all|total|of|whopping|\w+ high))*"""
)
_FROM_DEEP = Pattern(r"from (?:\w+ ){0,2}(?:arc|deep|threept|distance|downtown)")
_SCORED = Pattern(r"scor\w+(?: \w+){0,3}")
_TOPIC = Pattern(rf"(?:in|the|of) (?P<noun>{NOUN}|rebounding|glass)")


class Figure(NamedTuple):
    stat: str  # a player's field; "" where the text does not say what is counted
    value: float
    span: Span  # starts at the number
    bound: str = ""  # "least", "more", "less", "most" or "about", where it is not exact

    def agrees(self, actual: float | None) -> bool | None:
        if actual is None:
            return None
        # The box score rounds percentages and minutes.
        rounding = 0.5 if self.stat.endswith(("PCT", "MIN")) else 0
        if abs(actual - self.value) <= rounding and (rounding or self.bound not in ("more", "less")):
            return True
        if self.bound == "about":
            return abs(actual - self.value) <= max(1, self.value / 10)
        return (
            self.bound in (("least", "more") if actual > self.value else ("most", "less"))
            and actual != self.value
        )


@lru_cache(maxsize=500)
def stat_of(noun: str) -> str:
    return ACTIVITIES.get(noun) or next(
        (stat for stat, nouns in NOUNS.items() if re.fullmatch(nouns, noun)), ""
    )


def bound_of(sentence: Sentence, match: Match) -> str:
    """Whether a figure is given as "at least", "under", "nearly" and so on."""
    groups = match.groupdict()
    if groups.get("plus") in ("or fewer", "or less"):
        return "most"
    if groups.get("plus") or sentence.after(_LEAST_AFTER, match.end()):
        return "least"
    found = sentence.before(_BOUND_BEFORE, match.start())
    duration = found and found["more"] == "over" and groups.get("noun", "").startswith("min")
    return "" if duration or not found else found.lastgroup or ""


def count_figures(sentence: Sentence) -> Iterator[Figure]:
    for match in sentence.untaken(_COUNT):
        span = match.start("n"), match.end()
        yield Figure(_counted(sentence, match), number(match["n"]), span, bound_of(sentence, match))
    for match in sentence.find(_SINGLE):
        # Without other figures, "a steal" tells of one play.
        if match["n"] == "no" or re.search(r"\d", sentence.text):
            yield Figure(stat_of(match["noun"]), number(match["n"]), (match.start("n"), match.end()))
    for match in sentence.untaken(_TURNED_OVER):
        yield Figure("TO", int(match["n"]), (match.start("n"), match.end()))
    for pattern in (_BARE, _BRACKETED):
        for match in sentence.untaken(pattern):
            yield Figure(_implied(sentence, match.start("n")), int(match["n"]), match.span("n"))


def _counted(sentence: Sentence, match: Match) -> str:
    stat = stat_of(match["noun"])
    if match["filler"] in ("more", "fewer") or sentence.before(_NOT_A_TOTAL, match.start()):
        return ""
    if stat == "MIN" and sentence.after(_CLOCK, match.end()):
        return ""
    return _shots_counted(sentence, match, stat) if stat.startswith(("FG", "FT")) else stat


def _shots_counted(sentence: Sentence, match: Match, stat: str) -> str:
    """What "three shots" or "four free throws" counts depends on the verb."""
    shot = "FG3" if sentence.after(_FROM_DEEP, match.end()) else stat[:-1]
    verb = sentence.before(_SHOT_VERB, match.start())
    action = "made" if match["filler"] == "made" else verb and verb.lastgroup
    if action == "made" and "attempts" not in match["noun"]:
        return f"{shot}M"
    return {"tried": f"{shot}A", "blocked": "BLK", "assisted": "AST", "missed": ""}.get(
        action or "", shot + stat[-1]
    )


def _implied(sentence: Sentence, position: int) -> str:
    """What a number without a noun counts: the last thing named, as in "led in assists with 9", or points."""
    if sentence.before(_SCORED, position):
        return "PTS"
    if not sentence.subject(position).players:
        return ""
    leading = sentence.since(0, position)
    if topics := list(sentence.find(_TOPIC, leading)):
        return stat_of(topics[-1]["noun"])
    counted = [stat_of(match["noun"]) for match in sentence.find(_COUNT, leading)]
    return counted[-1] if counted and "PTS" not in counted else "PTS"
