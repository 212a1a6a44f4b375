"""Claims about a player's recent games: averages, totals and runs."""

import math
import re
from collections.abc import Callable, Sequence
from itertools import takewhile

from ..games import Player
from .figures import NOUN, Figure, stat_of
from .sentence import GAMES, Pattern, Sentence, Span, number
from .subjects import Subject
from .totals import DOUBLE_FIGURES, SHOTS, doubles, summed

Feat = Callable[[Player], bool]

_WINDOW = re.compile(
    rf" (?:(?P<which>last|past|previous|prior) (?P<n>\d+)(?: {GAMES})?|(?P<m>\d+)(?:th)? (?:game (?:stretch|span)"
    rf"|(?:straight|consecutive)|(?:\w+ ){{0,2}}in a row))(?= )"
)
_SEASON = re.compile(r" (?:(?:on|for) the (?:season|year)|this (?:season|year)|season averages?)(?= )")
_AVERAGE = re.compile(r" (?:averag\w+|per (?:game|contest|night|outing)|a (?:game|night))(?= )")
_TOTAL = re.compile(r" (?:combin\w+|total\w*|sho[ot]\w*)(?= )")
BEFORE = re.compile(
    r" (?:in the midst(?=.* , )(?<=^ in the midst)|(?:had|'d)(?: \w+)? (?:been|won|lost|dropped|averaged|scored)|(?:was|were) (?:\w+ )?(?:averaging|riding|on|in the midst)"
    r"|(?:came|come|comes|coming|head(?:ed|ing)|going|went) in(?:to)?(?! the (?:all|break|playoffs))"
    r"|after (?:averaging|scoring|combining|totaling|posting)|enter(?:ed|ing)(?! the (?:all|break|playoffs))|prior to|previously|before (?:this|the|tonight|\w+day))(?= )"
)
_CONDITION = re.compile(
    r" (?:as a (?:starter|reserve)|starts|off the bench|at home|on the road|(?:home|road) games|against|versus"
    r"|meetings|1th \d+|last (?:season|year)|series|playoffs?|postseason|career|since)(?= )"
)
_FEAT = re.compile(
    rf" (?:(?P<multiple>double|triple) doubles?|double (?:figures?|digits?)(?: (?:in )?(?P<of>{NOUN}))?"
    rf"|(?P<over>over |more than )?(?P<n>\d+)(?: plus| \+| or more)?(?: (?P<noun>{NOUN})|(?<=more)|(?<=plus)))(?= )"
)
_RUN = Pattern(
    rf"(?P<n>\d+(?:th)?) (?:(?:straight|consecutive)(?! (?:start|points|shots|free|threes|wins?|loss|losses|victor))"
    rf"|(?:(?:{GAMES}|(?:double|triple) doubles?|such \w+) )?in a row)"
    rf"|(?P<each>each|all) of (?:his|the) (?:last|past) (?P<all>\d+)|back to back(?= (?:games|double|triple|\d))",
    "straight consecutive row each all back",
)
_SHARE = Pattern(
    rf"(?P<n>\d+(?:th)?) (?:(?:double|triple) doubles? |times? |{GAMES} )?(?:of|out of|in|over) "
    rf"(?:(?:his|the) (?:last|past) (?P<m>\d+)|(?P<k>\d+) {GAMES})",
    "last past games",
)
_SEASON_COUNT = Pattern(
    r"(?P<n>\d+th) (?P<multiple>double|triple) double (?:of the|this|on the) (?:season|year|campaign)",
    "double",
)
_NEGATED = re.compile(r" (?:not|n't|fail\w+|without|under|less|fewer|miss\w+|out with|snapp\w+|end\w+)(?= )")


def _lines(sentence: Sentence, subject: Subject, position: int) -> list[Player]:
    """His known games, newest first; without this one if the clause looks back from before it."""
    if not (subject.player and subject.team):
        return []
    lines = sentence.history(subject.team).player_games(subject.player.name)
    clause = sentence.clause(position)
    before = sentence.search(BEFORE, clause) or re.search(
        r" (?:previous|prior) ", sentence.text[slice(*clause)]
    )
    return lines[1:] if before and subject.player.played else lines


def _whole_season(sentence: Sentence, subject: Subject) -> bool:
    """Whether he is in every box score of his team's season; one missing may mean games for another team."""
    if not (subject.player and subject.team) or sentence.game.playoff:
        return False
    history = sentence.history(subject.team)
    return history.complete and len(history.player_games(subject.player.name)) == len(history.slots)


def check_over_games(sentence: Sentence, figure: Figure, subject: Subject) -> None:
    """Check "averaging 20 points over his last three games" and "41 points over his last two"."""
    position = figure.span[0]
    clause = sentence.clause(position)
    if not subject.player:
        sentence.unverifiable(figure.span, figure.stat)
        return
    window = sentence.search(_WINDOW, (position, clause[1])) or sentence.search(_WINDOW, (0, position + 1))
    season = sentence.search(_SEASON, clause)
    lines = _lines(sentence, subject, position)
    numbers = [position]
    if window and not (season and not sentence.search(_WINDOW, clause)):
        group = "n" if window["n"] else "m"
        count = int(window[group])
        lines = lines[:count] if len(lines) >= count else []
        numbers.append(window.start(group))
    elif not (season and _whole_season(sentence, subject)):
        lines = []
    average = bool(sentence.search(_AVERAGE, clause))
    if sentence.search(_CONDITION, clause) or not (average or sentence.search(_TOTAL, clause)):
        lines = []
    actual = summed(lines, figure.stat) if lines else None
    if actual is not None and average and figure.stat not in SHOTS:
        actual /= len(lines)
    record = f"{'AVG' if average else 'SUM'}-{figure.stat}"
    shown = None if actual is None else round(actual, 1)
    sentence.claim(
        "player_form",
        figure.span,
        _rounds_to(figure, actual),
        subject.name,
        record,
        figure.value,
        shown,
        numbers,
    )


def _rounds_to(figure: Figure, actual: float | None) -> bool | None:
    """A whole number may be the mean rounded or cut short, as RotoWire's text has it."""
    if actual is None or figure.bound:
        return figure.agrees(actual)
    if isinstance(figure.value, float):
        return abs(actual - figure.value) <= 0.05 + 1e-9
    return figure.value == math.floor(actual) or figure.agrees(actual)


def check_player_runs(sentence: Sentence) -> None:
    for match in sentence.find(_SEASON_COUNT):
        subject = sentence.subject(match.start())
        lines = _lines(sentence, subject, match.start()) if _whole_season(sentence, subject) else []
        actual = sum(map(_multiple(match["multiple"]), lines)) if lines else None
        value = number(match["n"])
        holds = None if actual is None else actual == value
        sentence.claim("player_form", match.span(), holds, subject.name, "SEASON-COUNT", value, actual)
    for pattern in (_RUN, _SHARE):
        for match in sentence.find(pattern):
            subject = sentence.subject(match.start())
            if subject.player and sentence.index(match.start()) not in sentence.taken:
                _check_run(sentence, match, subject, share=pattern is _SHARE)


def _check_run(sentence: Sentence, match: re.Match[str], subject: Subject, share: bool) -> None:
    clause = sentence.clause(match.start())
    feat, span = _feat(sentence, match)
    if feat is None and share and not match["m"]:
        return
    lines = _lines(sentence, subject, match.start())
    value = number(match["n"] or match["all"] or "2")
    holds, actual = None, None
    doubtful = sentence.search(_NEGATED, clause) or sentence.search(
        _CONDITION, sentence.phrase(match.start())
    )
    if feat and not doubtful and not sentence.is_future(match.start()):
        if share:
            count = int(match["m"] or match["k"])
            actual = sum(map(feat, lines[:count])) if len(lines) >= count else None
            holds = None if actual is None else actual == value
        else:
            holds, actual = _run(lines, feat, value, _whole_season(sentence, subject), exact=bool(match["n"]))
    sentence.claim("player_form", span, holds, subject.name, "SHARE" if share else "RUN", value, actual)


def _run(
    lines: Sequence[Player], feat: Feat, value: float, complete: bool, exact: bool
) -> tuple[bool | None, int | None]:
    length = len(list(takewhile(feat, lines)))
    if length < len(lines) or (complete and lines):
        return length == value or (not exact and length > value), length
    if length > value or (length == value and not exact):
        return not exact, length
    return None, None


def _multiple(word: str) -> Feat:
    return lambda player: doubles(player) >= (2 if word == "double" else 3)


def _feat(sentence: Sentence, run: re.Match[str]) -> tuple[Feat | None, Span]:
    """What he did in each of the games, and the span of the whole claim."""
    found = [
        match
        for match in _FEAT.finditer(sentence.text, *sentence.phrase(run.start()))
        if not match["n"] or not run.start() <= match.start() < run.end()
    ]
    if not found:
        found = [match for match in _FEAT.finditer(sentence.text, 0, run.start() + 1) if match["multiple"]][
            -1:
        ]
        return (_multiple(found[0]["multiple"]) if found else None), run.span()
    nearest = min(found, key=lambda match: abs(match.start() - run.start()))
    joined = [
        match for match in found if match["n"] and nearest["n"] and abs(match.start() - nearest.start()) < 20
    ]
    feats = [_one_feat(match) for match in joined or [nearest]]
    parts = [run, nearest, *joined]
    span = min(part.start() for part in parts), max(part.end() for part in parts)
    return (lambda player: all(feat(player) for feat in feats)), span


def _one_feat(match: re.Match[str]) -> Feat:
    if match["multiple"]:
        return _multiple(match["multiple"])
    stat = stat_of(match["noun"] or match["of"] or "points")
    least = int(match["n"]) + bool(match["over"]) if match["n"] else DOUBLE_FIGURES
    return lambda player: player.stats.get(stat, 0) >= least
