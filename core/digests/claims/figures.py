"""The figures in a sentence ("24 points", "7-of-11", "45 percent"), before asking whose they are."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from .sentence import NUMBER, Pattern, Sentence, Span, number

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
_NAMED_NOUN = re.compile("|".join(f"(?P<{stat}>{nouns})" for stat, nouns in NOUNS.items()))
MOST_SHOTS = 200  # above this, "2015-16" is a season
ATTEMPTS = {"FGM": "FGA", "FG3M": "FG3A", "FTM": "FTA"}
_FILLER = r"(?P<filler>(?:total|team|combined|made|more|fewer|big|efficient|quick|huge|key|crucial|impressive|solid) )?"
_FREE = r"(?<![\d] -)"

_COUNT = Pattern(
    rf"{_FREE}(?P<n>{NUMBER})(?P<plus> plus| \+| or more| or fewer| or less)? {_FILLER}(?P<noun>{NOUN})"
)
_SINGLE = Pattern(
    r"(?P<n>an?|no) (?P<noun>(?:assist|steal|block|blocked shot|rebound|board|turnover|dime|swipe|rejection)s?)"
    r"(?= (?:[,.;]|and|in|over|across|as|to|off|on|of|while|apiece|each|for|with|during) )",
    "assist steal block blocked rebound board turnover dime swipe rejection no",
)
_TWO_COUNTS = Pattern(
    rf"(?P<n>\d+)(?: percent| points| rebounds| assists)?(?: , \d+)*(?: ,)? and \d+ (?P<noun>{NOUN}|percent|respectively)",
    "respectively respective",
)
_BARE = Pattern(
    r"(?:scor(?:ed|ing|es?)|add(?:ed|ing)|(?:chipp|pour|pitch)(?:ed|ing) in(?: with)?|dropp(?:ed|ing)|had|with|for"
    r"|contribut(?:ed|ing)|net(?:ted|ting)|tall(?:ied|ying)|post(?:ed|ing)|put(?:ting)? (?:up|in)|high(?: of)?|(?:,|and) P)"
    r"(?: (?:a|an|just|only|another))?(?: \w+ high)? (?P<n>\d+)"
    r"(?= (?:[,.;(]|on|off|in|for|of his own|apiece|each|and|to|from|as|while|but|with|despite) )(?! (?:for|in|to|and) \d+ (?!minutes))"
)
_BRACKETED = Pattern(r"P \( (?P<n>\d+)(?= \))", "(")
_TURNED_OVER = Pattern(
    r"(?:(?:ball|it) (?:over|away|up)|up the ball)(?: \w+){0,3}? (?P<n>\d+) times", "times"
)
_SHOOTING = Pattern(
    r"(?P<n>\d+) (?P<link>-|/|of|for|out of)(?: (?:his|their|its|the))? (?P<m>\d+)(?! (?:points|games|rebounds))",
    "- / of for",
)
_PERCENT = Pattern(rf"(?P<n>{NUMBER}) percent", "percent")
_SHOT_KIND = re.compile(
    r" (?:(?P<FG3>threes|threept|deep|downtown|distance|long range|arc|perimeter|outside)"
    r"|(?P<FT>fts?|free throws?|freebies|(?:the|foul|charity) (?:line|stripe)|foul shots)"
    r"|(?P<FG>fgs?|field|floor|overall)|(?P<unknown>paint|rim|inside))(?= )"
)
_NEXT_FIGURE = re.compile(r" (?:\d|[,;)]|and|while|to |but|with|including|en route|as (?!a team))")
_SHOT_WORDS = re.compile(
    r" (?:sho[ot]\w*|attempts|went|going|hit\w*|ma[dk]\w+|on|drain\w+|held|hold\w+|limit\w+|convert\w+)(?= )"
)
_BOUND = re.compile(
    r" (?:(?P<least>at least|as many as)|(?P<more>(?<!ball )(?<!it )over|more than|above|better than|north of|eclipsed|topped)"
    r"|(?P<less>under|below|less than|fewer than|sub)|(?P<about>nearly|almost|about|around|roughly|close to))"
    r"(?: the)?$"
)
_VERB_BEFORE = re.compile(
    r" (?:(?P<blocked>block|swatt|reject)|(?P<missed>miss)|(?P<made>ma[dk]|hit|s[aiu]nk|drain|convert)|(?P<tried>attempt|took|tak|shot|shoot|on\b))\w*(?: (?:a|just|only|all|total|of|whopping|\w+ high))*$"
)
_SOME = re.compile(
    r" (?:as close as|reached|1th|last|final|next|opening|additional|(?<!led )(?<!paced )by|there were(?: only| just)?|between \d+ and|extra)$"
)
_TIME = re.compile(
    r" minutes? (?:left|remaining|to go(?! with| along)|to play|later|into|of (?:the|regulation|overtime)|mark|stretch|span|game)"
)


class Figure(NamedTuple):
    stat: str  # a player's field; "" where the text does not say what is counted
    value: float
    span: Span  # starts at the number
    bound: str = ""  # "least", "more", "less", "most" or "about", where it is not exact

    def agrees(self, actual: float | None) -> bool | None:
        if actual is None:
            return None
        if self.bound == "about":
            return abs(actual - self.value) <= max(1, self.value / 10)
        if self.bound:
            rounded = self.stat.endswith(("PCT", "MIN")) and actual == self.value
            order = {"least": actual >= self.value, "more": actual > self.value, "less": actual < self.value}
            return rounded or order.get(self.bound, actual <= self.value)
        return abs(actual - self.value) <= 0.5


@lru_cache(maxsize=500)
def stat_of(noun: str) -> str:
    match = _NAMED_NOUN.fullmatch(noun)
    return (match and match.lastgroup) or ""


def shooting_figures(sentence: Sentence) -> Iterator[Figure]:
    """Made and attempted shots, as two figures."""
    for match in sentence.untaken(_SHOOTING):
        made, attempted = int(match["n"]), int(match["m"])
        if made > MOST_SHOTS:
            continue
        kind, end = _shot_kind(sentence, match.start(), match.end())
        if not kind and _is_shooting(sentence, match) and made <= attempted:
            plain = sentence.text.startswith(" shooting", match.end())
            kind = "FG" if plain else _kind_before(sentence, match.start()) or "FG"
        if kind and not re.search(r" (?:assist\w* on|miss\w+)(?: \w+)?$", sentence.text[: match.start()]):
            yield Figure("" if kind == "unknown" else f"{kind}M", made, match.span("n"))
            yield Figure("" if kind == "unknown" else f"{kind}A", attempted, (match.start("m"), end))


def _is_shooting(sentence: Sentence, match: re.Match[str]) -> bool:
    before, after = sentence.text[: match.start()], sentence.text[match.end() :]
    if re.match(r" (?:shooting|shots|shot|attempts)\b", after) or before.endswith("points ("):
        return True
    if re.match(
        r" (?:\w+ )?(?:points|players|starters|games|on the road|at home|run|in|over|record)\b", after
    ):
        return bool(re.search(r" sho\w+$", before))
    verb = re.search(
        r" (?:shot|shooting|went|going|hit|hitting|made|making|on|finished)(?: \w+){0,2}$", before
    )
    return bool(verb) and (match["link"] != "-" or bool(sentence.subject(match.start()).players))


def _shot_kind(sentence: Sentence, start: int, end: int) -> tuple[str, int]:
    """The kind of shot named after a figure, and where its name ends."""
    text = sentence.text
    aside = re.match(r" \( [^()]*\)", text[end:])
    after = end + (aside.end() if aside else 0)
    if text[start - 1] == "(" and text.startswith(" )", end):
        after = end + 2
    stop = _NEXT_FIGURE.search(text, after)
    found = _SHOT_KIND.search(text, after, min(stop.start() + 1 if stop else len(text), after + 45))
    if not found:
        return "", end
    return found.lastgroup or "", found.end() if after == end else end


def _kind_before(sentence: Sentence, position: int) -> str:
    """The kind of shot named earlier, as in "hot from deep, going 5-for-6"."""
    if re.search(r" points (?:on|\()(?: \w+){0,2}$", sentence.text[:position]):
        return ""
    kinds = list(_SHOT_KIND.finditer(sentence.text, 0, position + 1))
    if not kinds:
        return ""
    has_own_figure = re.search(
        r"\d", sentence.text[sentence.phrase(kinds[-1].start())[0] : kinds[-1].start()]
    )
    compared = re.search(
        r" (?:while|compared to|opposed to|versus|to) ", sentence.text[kinds[-1].end() : position + 1]
    )
    return (kinds[-1].lastgroup or "") if compared or not has_own_figure else ""


def percent_figures(sentence: Sentence) -> Iterator[Figure]:
    for match in sentence.untaken(_PERCENT):
        kind, end = _shot_kind(sentence, match.start(), match.end())
        if not kind and sentence.text[match.start() - 1] == "(":
            shots = [
                claim.record
                for claim in sentence.claims
                if claim.end < sentence.words[sentence.index(match.start())].start
            ]
            kind = next((name for name in ("FG3", "FT", "FG") if shots and name in shots[-1]), "")
        if not kind and not sentence.text.startswith(" shooting", match.end()):
            kind = _kind_before(sentence, match.start())
        if not kind and not re.match(
            r" of (?!(?:his|their|its) (?:shots|attempts))", sentence.text[match.end() :]
        ):
            shot = _SHOT_WORDS.search(sentence.text) or _SHOT_KIND.search(sentence.text)
            kind = "FG" if shot else ""
        stat = "" if kind in ("", "unknown") else f"{kind}_PCT"
        yield Figure(stat, number(match["n"]), (match.start("n"), end), _bound(sentence, match))


def listed_figures(sentence: Sentence) -> Iterator[list[Figure]]:
    """The figures of "20 and 18 points, respectively"."""
    for match in sentence.untaken(_TWO_COUNTS):
        spans = [
            found.span() for found in re.compile(r"\d+").finditer(sentence.text, match.start(), match.end())
        ]
        stats = [stat_of(match["noun"]) or "PTS"] * len(spans)
        if match["noun"] == "percent":
            kinds = [f"{found.lastgroup}_PCT" for found in _SHOT_KIND.finditer(sentence.text, match.end())]
            stats = kinds if len(kinds) == len(spans) else kinds[:1] * len(spans) or [""] * len(spans)
        yield [
            Figure(stat, int(sentence.text[a:b]), (a, b)) for stat, (a, b) in zip(stats, spans, strict=True)
        ]


def count_figures(sentence: Sentence) -> Iterator[Figure]:
    for match in sentence.untaken(_COUNT):
        stat = _counted(sentence, match)
        yield Figure(stat, number(match["n"]), (match.start("n"), match.end()), _bound(sentence, match))
    for match in sentence.find(_SINGLE):
        if match["n"] == "no" or re.search(r"\d", sentence.text):
            yield Figure(stat_of(match["noun"]), number(match["n"]), (match.start("n"), match.end()))
    for match in sentence.untaken(_TURNED_OVER):
        yield Figure("TO", int(match["n"]), (match.start("n"), match.end()))
    for pattern in (_BARE, _BRACKETED):
        for match in sentence.untaken(pattern):
            yield Figure(_implied(sentence, match), int(match["n"]), match.span("n"))


def _counted(sentence: Sentence, match: re.Match[str]) -> str:
    """What "three shots" or "four free throws" counts depends on the verb."""
    stat = stat_of(match["noun"])
    if match["filler"] in ("more ", "fewer ") or sentence.preceding(_SOME, match.start()):
        return ""
    if stat == "MIN":
        return "" if _TIME.match(sentence.text, match.start("noun") - 1) else stat
    if not stat.startswith(("FG", "FT")):
        return stat
    if re.search(r" assist(?:ed|ing) on(?: just| only)?$", sentence.text[: match.start()]):
        return "AST"
    if re.match(r" from (?:\w+ ){0,2}(?:arc|deep|threept|distance|downtown)", sentence.text[match.end() :]):
        stat = stat.replace("FG", "FG3") if "3" not in stat else stat
    verb = sentence.preceding(_VERB_BEFORE, match.start())
    action = verb and verb.lastgroup
    if action == "tried":
        return ATTEMPTS.get(stat, stat) if verb and not verb[0].startswith(" on") else stat
    if match["noun"] == "shots":
        action = "made" if " made " in match[0] else action
        return {"blocked": "BLK", "made": stat[:-1] + "M", "missed": ""}.get(action or "", stat)
    return "" if action == "missed" else stat


def _implied(sentence: Sentence, match: re.Match[str]) -> str:
    """What a number without a noun counts: the last thing named in "led in assists with 9", or points."""
    before = sentence.text[: match.start("n")]
    if re.search(r" scor\w+(?: \w+){0,3} $", before):
        return "PTS"
    if not sentence.subject(match.start()).players:
        return ""
    named = re.findall(rf"(?<!\d) (?:in|the|of) ({NOUN}|rebounding|glass)(?= )", before)
    if named:
        return stat_of(named[-1]) or "REB"
    counted = [stat_of(noun) for noun in re.findall(rf"\d ({NOUN})(?= )", before)]
    return counted[-1] if counted and "PTS" not in counted else "PTS"


def _bound(sentence: Sentence, match: re.Match[str]) -> str:
    plus = match.groupdict().get("plus")
    if plus or re.match(
        r" (?:or more|or better|(?<=point )(?:games?|performances)|mark|plateau|threshold|barrier)\b",
        sentence.text[match.end() :],
    ):
        return "most" if plus in (" or fewer", " or less") else "least"
    found = _BOUND.search(sentence.text, max(match.start() - 20, 0), match.start())
    if not found or (found["more"] == "over" and match.groupdict().get("noun", "").startswith("min")):
        return ""
    return found.lastgroup or ""
