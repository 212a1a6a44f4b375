"""The shooting figures in a sentence ("7-of-11", "45 percent"), and lists that end in "respectively"."""

from collections.abc import Iterator

from .figures import NOUN, Figure, bound_of, stat_of
from .patterns import NUMBER, Match, Pattern, number
from .sentence import Sentence

MOST_SHOTS = 200  # above this, "2015-16" is a season
REACH = 45  # characters from a figure to the kind of shot

_MADE_OF = Pattern(
    r"(?P<n>\d+) (?P<link>-|/|of|for|out of)(?: (?:his|their|its|the))? (?P<m>\d+)(?! (?:points|games|rebounds))",
    "- / of for",
)
_PERCENT = Pattern(rf"(?P<n>{NUMBER}) percent", "percent")
_LIST = Pattern(
    rf"(?P<n>\d+)(?: percent| points| rebounds| assists)?(?: , \d+)*(?: ,)? and \d+ (?P<noun>{NOUN}|percent|respectively)",
    "respectively respective",
)
_KIND = Pattern(
    r"""(?P<FG3>threes|threept|deep|downtown|distance|long range|arc|perimeter|outside)
    |(?P<FT>fts?|free throws?|freebies|(?:the|foul|charity) (?:line|stripe)|foul shots)
    |(?P<FG>fgs?|field|floor|overall)
    |(?P<unlisted>paint|rim|inside)"""
)
_NUMBER = Pattern(NUMBER)
_ASIDE = Pattern(r"\( [^()]*\)|\)")
_NEXT_FIGURE = Pattern(r"\d\S*|[,;)]|and|while|to|but|with|including|en route|as(?! a team)")
_SHOOTING = Pattern("shooting")
_SHOTS = Pattern("shooting|shots?|attempts")
_AFTER_POINTS = Pattern(r"points (?:on|\()(?: \w+){0,2}")
_OTHER_THINGS = Pattern(r"(?:\w+ )?(?:points|players|starters|games|on the road|at home|run|in|over|record)")
_SHOT = Pattern(r"shot|shooting")
_SHOOTING_VERB = Pattern(r"(?:shot|shooting|went|going|hit|hitting|made|making|on|finished)(?: \w+){0,2}")
_NOT_MAKES = Pattern(r"(?:assist(?:ed|ing) on|miss\w+)(?: \w+)?")
_COMPARED = Pattern("while|versus|to")
_SHARE_OF = Pattern(r"of(?! (?:his|their|its) (?:shots|attempts))")
_ABOUT_SHOOTING = Pattern(
    r"sho[ot]\w*|attempts|went|going|hit\w*|ma[dk]\w+|on|drain\w+|held|hold\w+|limit\w+|convert\w+"
)


def shooting_figures(sentence: Sentence) -> Iterator[Figure]:
    """Made and attempted shots, as two figures."""
    for match in sentence.untaken(_MADE_OF):
        made, attempted = int(match["n"]), int(match["m"])
        if made > MOST_SHOTS or sentence.before(_NOT_MAKES, match.start()):
            continue
        kind, end = _kind_after(sentence, match)
        if not kind and (made <= attempted or match["link"] != "-") and _is_shooting(sentence, match):
            kind = _kind_before(sentence, match) or "FG"
        if kind:
            yield Figure(_stat(kind, "M"), made, match.span("n"))
            yield Figure(_stat(kind, "A"), attempted, (match.start("m"), end))


def percent_figures(sentence: Sentence) -> Iterator[Figure]:
    for match in sentence.untaken(_PERCENT):
        kind, end = _kind_after(sentence, match)
        kind = kind or _kind_before(sentence, match)
        about_shooting = sentence.search(_ABOUT_SHOOTING) or sentence.search(_KIND)
        if not kind and about_shooting and not sentence.after(_SHARE_OF, match.end()):
            kind = "FG"
        yield Figure(
            _stat(kind, "_PCT"), number(match["n"]), (match.start("n"), end), bound_of(sentence, match)
        )


def listed_figures(sentence: Sentence) -> Iterator[list[Figure]]:
    """The figures of "20 and 18 points, respectively"."""
    for match in sentence.untaken(_LIST):
        numbers = list(sentence.find(_NUMBER, (match.start(), match.end() + 1)))
        stats = [stat_of(match["noun"]) or "PTS"]
        if match["noun"] == "percent":
            kinds = sentence.find(_KIND, sentence.onwards(match.end()))
            stats = [_stat(kind.lastgroup, "_PCT") for kind in kinds] or [""]
        if len(stats) != len(numbers):
            stats = stats[:1] * len(numbers)
        yield [
            Figure(stat, int(found[0]), (found.start() + 1, found.end()))
            for stat, found in zip(stats, numbers, strict=True)
        ]


def _stat(kind: str | None, suffix: str) -> str:
    return kind + suffix if kind and kind != "unlisted" else ""


def _is_shooting(sentence: Sentence, match: Match) -> bool:
    start = match.start()
    if sentence.after(_SHOTS, match.end()) or sentence.text.endswith("points (", 0, start):
        return True
    if sentence.after(_OTHER_THINGS, match.end()):
        return bool(sentence.before(_SHOT, start))
    # A team that "went 3-1" played four games.
    return bool(
        sentence.before(_SHOOTING_VERB, start) and (match["link"] != "-" or sentence.subject(start).players)
    )


def _kind_after(sentence: Sentence, match: Match) -> tuple[str | None, int]:
    """The kind of shot named after a figure, and where the claim ends."""
    aside = sentence.after(_ASIDE, match.end())
    closes_list = aside and aside[0] == " )" and sentence.text[match.start() - 1] != "("
    start = aside.end() if aside and not closes_list else match.end()
    stop = sentence.search(_NEXT_FIGURE, sentence.onwards(start))
    kind = sentence.search(
        _KIND, (start, min(stop.start() + 1 if stop else len(sentence.text), start + REACH))
    )
    return kind and kind.lastgroup, kind.end() if kind and not aside else match.end()


def _kind_before(sentence: Sentence, match: Match) -> str | None:
    """The kind of shot named earlier, as in "hot from deep, going 5-for-6" and "9-of-20 from deep (45 percent)"."""
    position = match.start()
    kinds = list(sentence.find(_KIND, sentence.since(0, position)))
    if not kinds or sentence.after(_SHOOTING, match.end()) or sentence.before(_AFTER_POINTS, position):
        return None
    kind = kinds[-1]
    has_own_figure = sentence.search(_NUMBER, sentence.phrase_before(kind.start()))
    compared = sentence.search(_COMPARED, sentence.since(kind.end(), position))
    restated = sentence.text[position - 1] == "(" and not sentence.search(_NUMBER, (kind.end(), position))
    return kind.lastgroup if compared or restated or not has_own_figure else None
