"""Box-score figures: whose each one is, and whether it is right."""

from ..data.games import Team
from .figures import Figure, count_figures
from .outcome import UNREAL
from .patterns import ASIDE, Pattern
from .periods import period_at
from .player_form import check_over_games
from .scores import LOWEST_FINAL_SCORE
from .sentence import Sentence
from .shooting import listed_figures, percent_figures, shooting_figures
from .subjects import Subject
from .totals import record_of, total

_HELD = Pattern(
    rf"""(?:held|hold\w*|limit\w*|forc\w+|kept|keeping|allow\w*) (?:the |their |its )?
    (?:(?P<team>T){ASIDE}|them|opponents?|opposition)"""
)
_CONCEDED = Pattern(
    r"""(?:allow\w+|forc\w+|surrender\w+|(?P<gave_up>g[ai]v\w+ up)|conced\w+|caus\w+|yield\w+|elicit\w+|drew|off(?: of)?)
    (?: (?:just|only|an? \w+|an?|total|of|\w+ high|T|the|them|to|shoot|score))*"""
)
_OWN_AGAIN = Pattern(r"while|but|as|and(?! \d| just| only| an? )|,(?! \d| and)")
_FROM_PLAYER = Pattern(
    r"""(?:(?!and P|\. |while|but|as |T |, (?!and \d|with \d)[a-z])\S+ ){0,32}?
    (?P<link>from|by|of) (?:[a-z]+ ){0,3}?(?P<player>P)"""
)
_FROM_UNIT = Pattern(
    r"(?:\w+ )?(?:from|off|by) (?:the|their|its) (?:bench|reserves|2th unit|(?P<starters>starters))"
)
_OF_THE_TEAM = Pattern(r"of (?:the |his )?(?:T|team)(?: 's)?")
_AS_A_TEAM = Pattern(r"as a team|team(?! high| best)")
_CAREER_HIGH = Pattern("career high")
_EACH = Pattern("each|apiece|a piece|both|all|matching|pair of")
_TOGETHER = Pattern(r"combin\w+|together|between them|collective\w*")
_NOT_IN_BOX_SCORE = Pattern(
    r"""(?:(?<=points )\w+ )?(?:in the paint|off (?:of )?(?:\w+ ){0,2}turnovers|in transition|on the (?:fast )?break
    |shy|short|away|spread|margin|worse|better than|basket|off (?:the )?lead)"""
)
_DENIED = Pattern(
    r"(?:not|n't|never|fail(?:ed|ing) to) (?:score|reach|get|have|record|grab|make|hit|top)(?: \w+)?"
)
_PORTION_OF = Pattern(r"(?:\d+|all|most|half) of (?:his|their|its|the (?:T|team) 's|T 's)(?: \w+ high)?")
_PORTION_NEXT = Pattern(r"including|of (?:which|them|those)|with \d+ (?:coming|of)|\( \d+ (?:in|of)")


def check_shooting(sentence: Sentence) -> None:
    for figure in shooting_figures(sentence):
        _check(sentence, figure, _owner(sentence, figure))


def check_counts(sentence: Sentence) -> None:
    for figures in listed_figures(sentence):
        for figure, owner in zip(figures, _respective_owners(sentence, figures), strict=True):
            _check(sentence, figure, owner)
    for find in (percent_figures, count_figures):
        for figure in find(sentence):
            _check(sentence, figure, _owner(sentence, figure))


def _check(sentence: Sentence, figure: Figure, subject: Subject) -> None:
    position = figure.span[0]
    team_points = figure.stat == "PTS" and not subject.players and not subject.unit
    if not figure.stat or sentence.is_future(position) or not _is_asserted(sentence, figure):
        sentence.unverifiable(figure.span, figure.stat)
    elif sentence.is_past(position):
        check_over_games(sentence, figure, subject)
    elif (period := period_at(sentence, position, widely=team_points)) and not _is_whole_game(
        sentence, figure
    ):
        actual = period.points(subject.team) if team_points and subject.team else None
        _note(sentence, figure, subject, period.record, actual)
    elif team_points and figure.value < LOWEST_FINAL_SCORE:
        sentence.unverifiable(figure.span, figure.stat)
    else:
        for each in _individuals(sentence, figure, subject):
            if _is_absent(each) and figure.value:
                _note_absent(sentence, figure, each)
            else:
                _note(sentence, figure, each, record_of(each, figure.stat), total(each, figure.stat))


def _is_asserted(sentence: Sentence, figure: Figure) -> bool:
    """Not so in "didn't score 30 points" or "one rebound shy"."""
    start, end = figure.span
    denied = (
        sentence.search(UNREAL, sentence.phrase_before(start))
        if figure.bound
        else sentence.before(_DENIED, start)
    )
    return not denied and not sentence.after(_NOT_IN_BOX_SCORE, end)


def _is_whole_game(sentence: Sentence, figure: Figure) -> bool:
    """As the 30 is in "12 of his 30 points in the fourth" and in "30 points, 12 of them after halftime"."""
    start = figure.span[0]
    return bool(
        sentence.before(_PORTION_OF, start) or sentence.search(_PORTION_NEXT, sentence.phrase_after(start))
    )


def _is_absent(subject: Subject) -> bool:
    return subject.unit == "stranger" or bool(subject.player and not subject.player.played)


def _note(sentence: Sentence, figure: Figure, subject: Subject, record: str, actual: float | None) -> None:
    holds = figure.agrees(actual)
    kind = "other" if holds is None else "comparison" if figure.bound else "stat"
    sentence.claim(kind, figure.span, holds, subject.name, record, figure.value, actual, figure.span[:1])


def _note_absent(sentence: Sentence, figure: Figure, subject: Subject) -> None:
    """The mistake is the name, so the claim starts there."""
    start, end = figure.span
    name = max(sentence.text.rfind(letter, 0, start) for letter in "PX")
    actual = "did not play" if subject.player else None
    span = name if name > 0 else start, end
    sentence.claim("stat", span, False, subject.name, figure.stat, figure.value, actual, [start])


def _respective_owners(sentence: Sentence, figures: list[Figure]) -> list[Subject]:
    subject = sentence.subject(figures[0].span[0])
    if len({figure.stat for figure in figures}) > 1:
        return [_owner(sentence, figures[0])] * len(figures)
    if len(subject.players) == len(figures):
        return [Subject.of(sentence.game, player) for player in subject.players]
    return [Subject()] * len(figures)


def _owner(sentence: Sentence, figure: Figure) -> Subject:
    """The subject, unless the words around the figure give it to someone else."""
    start, end = figure.span
    subject = sentence.subject(start)
    if sentence.after(_AS_A_TEAM, end) or sentence.before(_OF_THE_TEAM, start):
        return Subject(team=subject.team)
    if subject.players:
        source = " from P" in sentence.text[end : end + 40] and sentence.after(_FROM_PLAYER, end)
        return sentence.subject(source.start("player")) if source else subject
    if source := sentence.after(_FROM_PLAYER, end):
        return sentence.subject(source.start("player"))
    if sentence.before(_CAREER_HIGH, start):
        return sentence.context.person
    if unit := sentence.after(_FROM_UNIT, end):
        return Subject(team=subject.team, unit=unit["starters"] or "bench")
    if subject.team and not subject.unit and (opponent := _opponent_meant(sentence, figure, subject.team)):
        return Subject(team=opponent)
    return Subject() if figure.stat == "MIN" else subject


def _opponent_meant(sentence: Sentence, figure: Figure, team: Team) -> Team | None:
    """The figures after "held the Nets to" and "allowed" are the other side's."""
    position = figure.span[0]
    for held in sentence.find(_HELD, sentence.since(0, position)):
        if not sentence.search(_OWN_AGAIN, (held.end(), figure.span[1])):
            return (held["team"] and sentence.team_at(held.start("team"))) or sentence.game.opponent(team)
    conceded = sentence.before(_CONCEDED, position)
    if conceded and not (conceded["gave_up"] and figure.stat == "TO"):
        return sentence.game.opponent(team)
    return None


def _individuals(sentence: Sentence, figure: Figure, subject: Subject) -> list[Subject]:
    """A plural subject's figure is either their sum or true of each."""
    if len(subject.players) < 2 and subject.unit != "both":
        return [subject]
    clause = sentence.clause(figure.span[0])
    if sentence.search(_TOGETHER, clause):
        return [subject]
    if subject.unit == "both":
        return [Subject(team=team) for team in sentence.game.teams]
    if not sentence.search(_EACH, clause) and figure.agrees(total(subject, figure.stat)):
        return [subject]
    return [Subject.of(sentence.game, player) for player in subject.players]
