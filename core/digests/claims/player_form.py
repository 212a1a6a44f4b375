"""Claims about a player's recent games: averages, totals and runs."""

import math
from collections.abc import Callable, Sequence
from itertools import takewhile

from ..data.games import Player
from .figures import NOUN, Figure, stat_of
from .patterns import GAMES, Match, Pattern, Span, number
from .sentence import Sentence
from .subjects import Subject
from .totals import DOUBLE_FIGURES, MULTIPLES, SHOTS, doubles, summed

Feat = Callable[[Player], bool]

# Marks a clause as looking back from before this game.
BEFORE = Pattern(
    r"""(?<=^ )in the midst|(?:had|'d)(?: \w+)? (?:been|won|lost|ridden|\w+ed)
    |check(?:ed|ing) in(?:to)?
    |(?:was|were) (?:\w+ )?(?:averaging|riding|on|in the midst)
    |after (?:averaging|scoring|combining|totaling|posting|recording)
    |after(?= \d+ straight (?:double|games))
    |(?:(?:came|come|comes|coming|head(?:ed|ing)|going|went) in(?:to)?|enter(?:ed|ing))(?! the (?:all|break|playoffs))
    |prior to|previously|(?:his|their|its|the) (?:previous|prior)|before (?:this|the|tonight|\w+day)"""
)
_WINDOW = Pattern(
    rf"""(?:last|past|previous|prior) (?P<n>\d+)(?: {GAMES})?
    |(?P<m>\d+)(?:th)? (?:game (?:stretch|span)|straight|consecutive|(?:\w+ ){{0,2}}in a row)"""
)
_SEASON = Pattern(r"(?:on|for) the (?:season|year)|this (?:season|year)|season averages?")
_AVERAGE = Pattern(r"averag\w+|per (?:game|contest|night|outing)|a (?:game|night)")
_TOTAL = Pattern(r"combin\w+|total\w*|sho[ot]\w*")
_ONLY_SOME_GAMES = Pattern(
    r"""as a (?:starter|reserve)|starts|off the bench|at home|on the road|(?:home|road) games|against|versus
    |meetings|1th \d+|last (?:season|year)|series|playoffs?|postseason|career|since"""
)
_FEAT = Pattern(
    rf"""(?P<multiple>double|triple) doubles?
    |double (?:figures?|digits?)(?: (?:in )?(?P<of>{NOUN}))?
    |(?P<over>over |more than )?(?P<n>\d+)(?: plus| \+| or more)?(?: (?P<noun>{NOUN})|(?<=more)|(?<=plus))"""
)
_RUN = Pattern(
    rf"""(?P<n>\d+(?:th)?) (?:(?:straight|consecutive)(?! (?:start|points|shots|free|threes|win|loss|victor))
        |(?:(?:{GAMES}|(?:double|triple) doubles?|such \w+) )?in a row)
    |(?:(?:each|all) of|(?:(?<=more points )|(?<=plus points )|(?<=least \d\d points )|(?<=figures ))in)
        (?: his| the) (?:last|past) (?P<all>\d+)
    |back to back(?= (?:games|double|triple|\d))""",
    "straight consecutive row last past back",
)
_SHARE = Pattern(
    rf"""(?P<n>\d+(?:th)?) (?:(?:double|triple) doubles? |times? |{GAMES} )?(?:of|out of|in|over)
    (?: (?:his|the) (?:last|past) (?P<last>\d+)| (?P<of>\d+) {GAMES})""",
    "last past games",
)
_SEASON_COUNT = Pattern(
    r"(?P<n>\d+th) (?P<multiple>double|triple) double (?:of the|this|on the) (?:season|year|campaign)",
    "double",
)
_NEGATED = Pattern(
    r"not|n't|fail\w+|without|under|less|fewer|miss\w+|out with|snapp\w+|end\w*|shy|short|cooled|single"
)
SAME_FEAT = 20  # characters within which "20 points and 10 rebounds" is one feat


def _lines(sentence: Sentence, subject: Subject, position: int) -> list[Player]:
    """His known games, newest first; without this one if the clause looks back from before it."""
    if not (subject.player and subject.team):
        return []
    lines = sentence.history(subject.team).player_games(subject.player.name)
    return (
        lines[1:] if subject.player.played and sentence.search(BEFORE, sentence.clause(position)) else lines
    )


def _knows_season(sentence: Sentence, subject: Subject) -> bool:
    """Whether he is in every box score of his team's season; one missing may mean games for another team."""
    if not (subject.player and subject.team) or sentence.game.playoff:
        return False
    history = sentence.history(subject.team)
    return history.complete and len(history.player_games(subject.player.name)) == len(history.slots)


def check_over_games(sentence: Sentence, figure: Figure, subject: Subject) -> None:
    """Check "averaging 20 points over his last three games" and "41 points over his last two"."""
    if not subject.player:
        sentence.unverifiable(figure.span, figure.stat)
        return
    position = figure.span[0]
    clause = sentence.clause(position)
    lines, numbers = _games_meant(sentence, subject, position)
    average = bool(sentence.search(_AVERAGE, clause))
    checkable = (average or sentence.search(_TOTAL, clause)) and not sentence.search(_ONLY_SOME_GAMES, clause)
    actual = summed(lines, figure.stat) if lines and checkable else None
    if actual is not None and average and figure.stat not in SHOTS:
        actual /= len(lines)
    record = f"{'AVG' if average else 'SUM'}-{figure.stat}"
    holds, shown = _rounds_to(figure, actual), actual and round(actual, 1)
    sentence.claim(
        "player_form", figure.span, holds, subject.name, record, figure.value, shown, [position, *numbers]
    )


def _games_meant(sentence: Sentence, subject: Subject, position: int) -> tuple[list[Player], list[int]]:
    """The games that a figure covers, if all are known, and the position of their number."""
    clause, lines = sentence.clause(position), _lines(sentence, subject, position)
    if sentence.search(_SEASON, clause) and not sentence.search(_WINDOW, clause):
        return lines if _knows_season(sentence, subject) else [], []
    window = sentence.search(_WINDOW, (position, clause[1])) or sentence.search(
        _WINDOW, sentence.since(0, position)
    )
    if not window:
        return [], []
    group = "n" if window["n"] else "m"
    count = int(window[group])
    return lines[:count] if len(lines) >= count else [], [window.start(group)]


def _rounds_to(figure: Figure, actual: float | None) -> bool | None:
    """A whole number may be the mean rounded or cut short, as RotoWire's text has it."""
    if actual is None or figure.bound:
        return figure.agrees(actual)
    if isinstance(figure.value, float):
        return round(abs(actual - figure.value), 6) <= 0.05
    return figure.value in (math.floor(actual), math.floor(actual + 0.5))


def check_player_runs(sentence: Sentence) -> None:
    for match in sentence.find(_SEASON_COUNT):
        subject = sentence.subject(match.start())
        lines = _checkable_lines(sentence, subject, match.start()) if _knows_season(sentence, subject) else []
        actual = sum(map(_one_feat(match), lines)) if lines else None
        sentence.compare(
            "player_form", match.span(), subject.name, "SEASON-COUNT", number(match["n"]), actual
        )
    for pattern, check in ((_RUN, _check_run), (_SHARE, _check_share)):
        for match in sentence.find(pattern):
            subject = sentence.subject(match.start())
            if subject.player and sentence.index(match.start()) not in sentence.taken:
                check(sentence, match, subject)


def _checkable_lines(sentence: Sentence, subject: Subject, position: int) -> list[Player]:
    negated = sentence.search(_NEGATED, sentence.clause(position))
    if (
        negated
        or sentence.is_future(position)
        or sentence.search(_ONLY_SOME_GAMES, sentence.phrase(position))
    ):
        return []
    return _lines(sentence, subject, position)


def _check_share(sentence: Sentence, match: Match, subject: Subject) -> None:
    feat, span = _feat(sentence, match)
    if feat or match["last"]:
        lines, count = _checkable_lines(sentence, subject, match.start()), int(match["last"] or match["of"])
        actual = sum(map(feat, lines[:count])) if feat and len(lines) >= count else None
        sentence.compare("player_form", span, subject.name, "SHARE", number(match["n"]), actual)


def _check_run(sentence: Sentence, match: Match, subject: Subject) -> None:
    feat, span = _feat(sentence, match)
    lines = _checkable_lines(sentence, subject, match.start()) if feat else []
    value, at_least = number(match["n"] or match["all"] or "2"), not match["n"]
    length = len(list(takewhile(feat, lines))) if feat else 0
    ended = length < len(lines) or (bool(lines) and _knows_season(sentence, subject))
    holds = run_holds(value, length, ended, at_least)
    sentence.claim("player_form", span, holds, subject.name, "RUN", value, None if holds is None else length)


def run_holds(claimed: float, known: int, ended: bool, at_least: bool) -> bool | None:
    """Whether a run has the claimed length, given how much of it is known and whether its start is."""
    if known > claimed or (at_least and known == claimed):
        return at_least
    return known == claimed if ended else None


def _feat(sentence: Sentence, run: Match) -> tuple[Feat | None, Span]:
    """What he did in each of the games, and the span of the whole claim."""
    feats = [
        feat
        for feat in sentence.find(_FEAT, sentence.phrase(run.start()))
        if not feat["n"] or 0 <= max(run.start() - feat.end(), feat.start() - run.end()) < SAME_FEAT
    ]
    if not feats:
        earlier = [feat for feat in sentence.find(_FEAT, sentence.since(0, run.start())) if feat["multiple"]]
        return _one_feat(earlier[-1]) if earlier else None, run.span()
    nearest = min(feats, key=lambda feat: abs(feat.start() - run.start()))
    parts = [
        feat
        for feat in feats
        if feat["n"] and nearest["n"] and abs(feat.start() - nearest.start()) < SAME_FEAT
    ]
    parts = parts or [nearest]
    tests = [_one_feat(part) for part in parts]
    return (lambda player: all(test(player) for test in tests)), _covering([run, *parts])


def _covering(matches: Sequence[Match]) -> Span:
    return min(match.start() for match in matches), max(match.end() for match in matches)


def _one_feat(match: Match) -> Feat:
    if match["multiple"]:
        return lambda player: doubles(player) >= MULTIPLES[match["multiple"]]
    stat = stat_of(match["noun"] or match["of"] or "points")
    least = int(match["n"]) + bool(match["over"]) if match["n"] else DOUBLE_FIGURES
    return lambda player: player.stats.get(stat, 0) >= least
