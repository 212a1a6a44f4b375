"""Box-score figures: whose each one is, and whether it is right."""

import re

from ..games import Player, Team
from .figures import Figure, count_figures, listed_figures, percent_figures, shooting_figures
from .outcome import UNREAL
from .periods import period_at
from .player_form import check_over_games
from .scores import LOWEST_FINAL_SCORE
from .sentence import RECORD, Sentence
from .subjects import Subject
from .totals import record_of, total

_HELD = re.compile(
    rf" (?:held|hold\w*|limit\w*|forc\w+|kept|keeping|allow\w*) (?:the |their |its )?(?:(?P<team>T){RECORD}|them|opponents?|opposition)(?= )"
)
_CONCEDED = re.compile(
    r" (?:allow\w+|forc\w+|surrender\w+|g[ai]v\w+ up|conced\w+|caus\w+|yield\w+|elicit\w+|drew|off(?: of)?)"
    r"(?: (?:just|only|an? \w+|a|an|total|of|\w+ high|T|the|them|to|shoot|score))*$"
)
_OWN_AGAIN = re.compile(r" (?:while|but|as|and (?!\d|just|only|an? )|, (?!\d|and))")
_FROM_PLAYER = re.compile(
    r"(?: (?!and P|\. |while|but|as |T |, (?!and \d|with \d)[a-z])\S+){0,32}? (?:from|by|of) (?:[a-z]+ ){0,3}?(?P<player>P)(?= )"
)
_FROM_UNIT = re.compile(
    r"(?: \w+)? (?:from|off|by) (?:the|their|its) (?:bench|reserves|2th unit|(?P<first>starters))"
)
_EACH = re.compile(r" (?:each|apiece|a piece|both|all|matching|pair of)(?= )")
_TOGETHER = re.compile(r" (?:combin\w+|together|between them|collective\w*)(?= )")
_SPECIAL = re.compile(
    r"(?:(?<=points) \w+)? (?:in the paint|off (?:of )?(?:\w+ ){0,2}turnovers|in transition|on the (?:fast )?break|shy|short|away|spread|margin|worse|better than|basket|off (?:the )?lead)"
)
_DENIED = re.compile(
    r" (?:not|n't|never|fail(?:ed|ing) to) (?:score|reach|get|have|record|grab|make|hit|top)(?: \w+)? $"
)
_PORTION = re.compile(
    r" (?:(?:\d+|all|most|half) of (?:his|their|its|the (?:T|team) 's|T 's))(?: \w+ high)?$"
)
_TEAM_FIGURE = re.compile(r" (?:as a team|team (?!high|best))")
_WHOLE_TEAM = re.compile(r" of (?:the |his )?(?:T|team)(?: 's)?$")


def check_shooting(sentence: Sentence) -> None:
    for figure in shooting_figures(sentence):
        _check(sentence, figure)


def check_counts(sentence: Sentence) -> None:
    for figures in listed_figures(sentence):
        subject = sentence.subject(figures[0].span[0])
        for position, figure in enumerate(figures):
            if len(subject.players) == len(figures):
                _check(sentence, figure, _alone(sentence, subject.players[position]))
            else:
                _check(sentence, figure, subject if len({f.stat for f in figures}) > 1 else Subject())
    for figure in percent_figures(sentence):
        _check(sentence, figure)
    for figure in count_figures(sentence):
        _check(sentence, figure)


def _alone(sentence: Sentence, player: Player) -> Subject:
    return Subject((player,), sentence.game.team_of(player))


def _check(sentence: Sentence, figure: Figure, subject: Subject | None = None) -> None:
    position = figure.span[0]
    subject = subject or _owner(sentence, figure)
    team_points = figure.stat == "PTS" and not subject.players and not subject.unit
    special = _SPECIAL.match(sentence.text, figure.span[1])
    if figure.bound:
        doubted = sentence.search(UNREAL, (sentence.phrase(position)[0], position))
    else:
        doubted = sentence.preceding(_DENIED, position)
    if not figure.stat or special or doubted or sentence.is_future(position):
        sentence.unverifiable(figure.span, figure.stat)
    elif sentence.is_past(position):
        check_over_games(sentence, figure, subject)
    elif (period := period_at(sentence, position, widely=team_points)) and not _is_whole_game(
        sentence, figure
    ):
        if team_points and subject.team:
            _note(sentence, figure, subject, period.record, period.points(subject.team))
        else:
            sentence.unverifiable(figure.span, figure.stat)
    elif team_points and figure.value < LOWEST_FINAL_SCORE:
        sentence.unverifiable(figure.span, figure.stat)
    else:
        for each in _individuals(sentence, figure, subject):
            _note(sentence, figure, each, record_of(each, figure.stat), total(each, figure.stat))


def _is_whole_game(sentence: Sentence, figure: Figure) -> bool:
    """As the 30 is in "12 of his 30 points in the fourth" and in "30 points, 12 of them after halftime"."""
    if sentence.preceding(_PORTION, figure.span[0] - 1):
        return True
    rest = sentence.text[figure.span[1] : sentence.phrase(figure.span[0])[1]]
    return bool(
        re.search(r" (?:including|of (?:which|them|those)|with \d+ (?:coming|of))| \( \d+ (?:in|of) ", rest)
    )


def _note(sentence: Sentence, figure: Figure, subject: Subject, record: str, actual: float | None) -> None:
    if subject.unit == "stranger" or (subject.player and not subject.player.played and figure.value):
        # The mistake is the name, so the claim starts there.
        name = max(sentence.text.rfind(letter, 0, figure.span[0]) for letter in "PX")
        span = (name, figure.span[1]) if name > 0 else figure.span
        absent = "did not play" if subject.player else None
        sentence.claim("stat", span, False, subject.name, record, figure.value, absent, [figure.span[0]])
        return
    holds = figure.agrees(actual)
    kind = "other" if holds is None else "comparison" if figure.bound else "stat"
    sentence.claim(kind, figure.span, holds, subject.name, record, figure.value, actual, [figure.span[0]])


def _owner(sentence: Sentence, figure: Figure) -> Subject:
    start, end = figure.span
    subject = sentence.subject(start)
    text = sentence.text
    if subject.players or subject.unit:
        whole_team = _WHOLE_TEAM.search(text, max(start - 20, 0), start - 1) or _TEAM_FIGURE.match(text, end)
        source = _FROM_PLAYER.match(text, end) if " from P" in text[end : end + 40] else None
        if whole_team:
            return Subject(team=subject.team)
        if subject.players:
            return sentence.subject(source.start("player")) if source else subject
    if source := _FROM_PLAYER.match(text, end):
        return sentence.subject(source.start("player"))
    if text.endswith(" career high ", 0, start):
        return sentence.context.person
    if unit := _FROM_UNIT.match(text, end):
        return Subject(team=subject.team, unit="starters" if unit["first"] else "bench")
    if subject.team and not subject.unit and (opponent := _opponent_meant(sentence, start, subject.team)):
        return opponent
    return Subject() if figure.stat == "MIN" else subject


def _opponent_meant(sentence: Sentence, position: int, team: Team) -> Subject | None:
    """The figures after "held the Nets to" and "allowed" are the other side's."""
    for held in _HELD.finditer(sentence.text, 0, position):
        if not _OWN_AGAIN.search(sentence.text, held.end(), position + 6):
            named = sentence.team_at(held.start("team")) if held["team"] else None
            return Subject(team=named or sentence.game.opponent(team))
    conceded = sentence.preceding(_CONCEDED, position - 1)
    if conceded and not (" up" in conceded[0] and re.match(r"\d+ turnovers", sentence.text[position:])):
        return Subject(team=sentence.game.opponent(team))
    return None


def _individuals(sentence: Sentence, figure: Figure, subject: Subject) -> list[Subject]:
    """A plural subject's figure is either their sum or true of each."""
    if len(subject.players) < 2 and subject.unit != "both":
        return [subject]
    clause = sentence.clause(figure.span[0])
    together = sentence.search(_TOGETHER, clause)
    if subject.unit == "both":
        return [subject] if together else [Subject(team=team) for team in sentence.game.teams]
    each = [_alone(sentence, player) for player in subject.players]
    if together:
        return [subject]
    if sentence.search(_EACH, clause):
        return each
    return [subject] if figure.agrees(total(subject, figure.stat)) else each
