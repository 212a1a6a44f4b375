"""Who won, where and when."""

from ..data.games import Team
from .patterns import ASIDE, WEEKDAY, Match, Pattern, Span
from .periods import OVERTIME, Period
from .sentence import Sentence

# Marks what follows as something that did not happen.
UNREAL = Pattern(
    r"""not|n't|never|unable|fail\w+|nearly|almost|could|would|if|chance|enough|tr(?:y|ied|ying)|hop\w+|look\w+
    |need\w*|short|without|expect\w+|favor\w+|projected|desperate|attempt\w*|seem\w+|appear\w+"""
)
_RESULT = Pattern(
    r"""(?:(?P<lost>(?:lost|los[eis]\w*|fell|fall\w*|succumb\w+|bow\w+)
        (?: ,)?(?: \d+ - \d+)?(?: ,)?(?: \w+){0,3}? (?:to|against)
        |defeat (?:to|against|at the hands of))
    |(?:defeat(?:ed|ing|s)?|beat(?:ing(?! that)|s|en)?|(?:topp|down|rout|best)(?:ed|ing)|edg(?:ed|ing)(?: out| past)?
        |(?:outlast|crush|overc[oa]m|dispatch|stunn|thrash|trounc|demolish|dismantl)\w+|upset(?:ting)?
        |(?:took|tak\w+) (?:down|care of)|(?:knock\w*|held|hold\w*) off|(?:blew|blow\w*) (?:out|past)
        |(?:cruis|roll|slipp|squeak|sneak|snuck|got|power)\w* (?:past|by|over)|(?:prevail|triumph)\w* (?:over|against)
        |(?:win|won|victory|triumph|blowout)(?: \d+ - \d+)?(?: \w+){0,3}? (?:over|against))(?P<passive> by)?)
    (?: the| an?)?(?: [a-z]+){0,2}? (?P<other>[TO])(?! 's)""",
    "T O",
)
_BARE_RESULT = Pattern(
    r"""(?:in|with|despite|to|for|got|get|took|(?:secur|seal|earn|suffer)\w*|pick\w* up|pull\w* (?:out|off)|away with)
        (?: the| an?| this)(?: \d+ - \d+| \d+ point| [a-z]+)? (?P<noun>win|victory|loss|defeat|losing (?:effort|cause))
        (?! streak| of| column)
    |(?:T|they|\)) (?P<verb>won|prevailed|triumphed|lost|fell)
        (?= [,.]| \d\d+ - \d\d| by \d| on | at home| the game| in overtime| $)""",
    "win victory loss defeat losing won prevailed triumphed lost fell",
)
_WINS = ("win", "victory", "won", "prevailed", "triumphed")
_NOT_THE_GAME = Pattern(
    r"battle|glass|boards|rebound\w*|quarter|half|period|paint|series|times|meetings?|earlier"
)
_TEAM_NAMED = Pattern(rf"[TO]{ASIDE}(?: were| was)?")
_FOR_TEAM = Pattern("for (?:the )?(?P<team>T)")
_SIDE = Pattern(
    r"""(?P<side>host|hosting|visiting|hometown|hosted|welcomed|visited|in) (?:(?<=ed )the )?(?P<team>T)
        (?:(?<!in T)|(?= [,.]| on | \w+day))
    |(?P<place>at home|on the road|(?:home|road) (?:win|victory|loss|defeat|crowd|fans|floor|court))""",
    "host hosting visiting hometown hosted welcomed visited home road in",
)
_VISITORS_NAMED = ("visiting", "hosted", "welcomed")
_HABIT = Pattern(
    r"""\d+ - \d+ (?:record )?(?:at|on)|\d+th|straight|row|streak|season|year|are|is|have|has|been|'ve|'re
    |usually|continue"""
)
_WEEKDAY = Pattern(WEEKDAY, "monday tuesday wednesday thursday friday saturday sunday")
_OVERTIME = Pattern("overtime|ot", "overtime ot")


def check_outcome(sentence: Sentence) -> None:
    for match in sentence.find(_RESULT):
        (_check_result if match["other"] == "T" else _check_other_opponent)(sentence, match)
    for match in sentence.find(_BARE_RESULT):
        _check_bare_result(sentence, match)
    for match in sentence.find(_SIDE):
        _check_side(sentence, match)
    for match in sentence.find(_WEEKDAY):
        _check_weekday(sentence, match)
    for match in sentence.find(_OVERTIME):
        if sentence.is_today(match.start()) and _is_real(sentence, match.start()):
            winner = sentence.game.winner
            extra = Period((OVERTIME,)).points(winner)
            holds = None if extra is None else extra > 0
            sentence.claim("result", match.span(), holds, winner.name, "TEAM-PTS_OT", "overtime", extra)


def _is_real(sentence: Sentence, position: int) -> bool:
    return not sentence.is_future(position) and not sentence.search(UNREAL, sentence.clause_before(position))


def _note_result(sentence: Sentence, span: Span, team: Team, won: bool, possible: bool = True) -> None:
    value, actual = ("won" if side else "lost" for side in (won, team is sentence.game.winner))
    sentence.claim("result", span, possible and value == actual, team.name, "RESULT", value, actual, [])


def _says_won(match: Match) -> bool:
    return not match["lost"] and not match["passive"]


def _is_lead(sentence: Sentence, position: int) -> bool:
    return sentence.opens_digest and sentence.clause(position)[0] == 0


def _is_part_of_a_run(sentence: Sentence, position: int) -> bool:
    """As in "have won four straight against the Magic"."""
    return any(claim.kind == "history" for claim in sentence.claims) and sentence.within_claim(position)


def _check_result(sentence: Sentence, match: Match) -> None:
    position, other = match.start(), sentence.team_at(match.start("other"))
    partial = sentence.search(_NOT_THE_GAME, sentence.phrase(position)) and not _is_lead(sentence, position)
    if other is None or partial or _is_part_of_a_run(sentence, position) or not _is_real(sentence, position):
        return
    team, named = sentence.game.opponent(other), sentence.before(_TEAM_NAMED, position)
    possible = not named or (named[0].startswith(" T") and sentence.team_at(named.start()) is not other)
    _note_result(sentence, sentence.from_name(match.span()), team, _says_won(match), possible)


def _check_other_opponent(sentence: Sentence, match: Match) -> None:
    """A third team is a mistake in the lead, and another game elsewhere."""
    position = match.start()
    team = sentence.subject(position).team
    if sentence.is_future(position):
        sentence.claim("schedule", match.span(), None, numbers=[])
    elif team and _is_lead(sentence, position):
        _note_result(sentence, match.span(), team, _says_won(match), possible=False)
    else:
        sentence.claim("history", match.span(), None, numbers=[])


def _check_bare_result(sentence: Sentence, match: Match) -> None:
    group = "noun" if match["noun"] else "verb"
    position = match.start(group)
    named = sentence.after(_FOR_TEAM, match.end())
    team = sentence.team_at(named.start("team")) if named else sentence.subject(position).team
    said = any(claim.record == "RESULT" for claim in sentence.claims)
    partial = sentence.search(_NOT_THE_GAME, sentence.phrase_after(position))
    if team and not said and not partial and not sentence.is_past(position) and _is_real(sentence, position):
        _note_result(sentence, match.span(group), team, match[group] in _WINS)


def _gives_result(sentence: Sentence) -> bool:
    return any(claim.record in ("RESULT", "TEAM-PTS") for claim in sentence.claims)


def _check_side(sentence: Sentence, match: Match) -> None:
    position = match.start()
    if sentence.is_future(position):
        sentence.unverifiable(match.span(), "SIDE")
        return
    habit = sentence.search(_HABIT, sentence.phrase(position)) and not _gives_result(sentence)
    of_other_games = habit or sentence.is_past(position)
    if match["side"] in (None, "in") and (of_other_games or "O" in sentence.vocabulary):
        if not sentence.within_claim(position) and not any(claim.past for claim in sentence.claims):
            sentence.claim("history", match.span(), None, sentence.subject(position).name, "SIDE")
        return
    team = sentence.team_at(match.start("team")) if match["team"] else sentence.subject(position).team
    home = "home" in match["place"] if match["place"] else match["side"] not in _VISITORS_NAMED
    if team:
        value, actual = ("home" if side else "road" for side in (home, team.home))
        sentence.compare("venue", match.span(), team.name, "SIDE", value, actual)


def _check_weekday(sentence: Sentence, match: Match) -> None:
    """Another day is false only beside this game's result; elsewhere it may be another game's."""
    value, actual = match[0].strip().title(), sentence.game.weekday
    this_game = sentence.opens_digest or (_gives_result(sentence) and "O" not in sentence.vocabulary)
    mistaken = this_game and actual.lower() not in sentence.vocabulary
    if not sentence.is_future(match.start()) and (value == actual or mistaken):
        sentence.compare("weekday", match.span(), "", "WEEKDAY", value, actual)
    else:
        sentence.unverifiable(match.span(), "WEEKDAY")
