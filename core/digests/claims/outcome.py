"""Who won, where and when."""

import re

from ..games import Team
from .periods import OVERTIME, Period
from .sentence import RECORD, WEEKDAY, Match, Pattern, Sentence

_OPPONENT = r"(?:the |a |an )?(?:[a-z]+ ){0,2}?(?P<other>[TO])(?! 's)"
_BEAT = (
    r"defeat(?:ed|ing|s)?|beat(?:ing(?! that)|s|en)?|top(?:ped|ping)|down(?:ed|ing)|edg(?:ed|ing)(?: out| past)?|rout(?:ed|ing)"
    r"|outlast\w+|(?:took|take|taking|taken) (?:down|care of)|knock\w* off|(?:blew|blow\w*) (?:out|past)|(?:held|hold\w*) off"
    r"|upset(?:ting)?|crush\w+|best(?:ed|ing)|overc[oa]m\w+|dispatch\w+|stunn\w+|thrash\w+|trounc\w+|demolish\w+|dismantl\w+"
    r"|(?:cruis|roll|slipp|squeak|sneak|snuck|got|power)\w* (?:past|by|over)|(?:prevail|triumph)\w* (?:over|against)"
    r"|(?:win|won|victory|triumph|blowout)(?: \d+ - \d+)?(?: \w+){0,3}? (?:over|against)"
)
_LOST = r"(?:lost|los[ei]\w*|fell|fall\w*|loss|succumb\w+|bow\w+)(?: ,)?(?: \d+ - \d+)?(?: ,)?(?: \w+){0,3}? (?:to|against)|defeat (?:to|against|at the hands of)"
_RESULT = Pattern(rf"(?:(?P<lost>{_LOST})|(?P<verb>{_BEAT})(?P<passive> by)?) {_OPPONENT}", "T O")
_BARE_RESULT = Pattern(
    r"(?:in|with|despite|secur\w+|seal\w*|earn\w*|pick\w* up|got|get|pull\w* (?:out|off)|c[oa]m\w+ away with|to|for|suffer\w*|took) "
    r"(?:the|a|an|this) (?:\d+ - \d+ |\d+ point |[a-z]+ )?(?P<noun>win|victory|loss|defeat|losing effort|losing cause)(?! streak| of| column)"
    r"|(?:T|they|\)) (?P<verb>won|prevailed|triumphed|lost|fell)(?= [,.]| \d\d+ - \d\d| by \d| on | at home| the game| in overtime)",
    "win victory loss defeat losing won prevailed triumphed lost fell",
)
UNREAL = re.compile(
    r" (?:not|n't|never|unable|fail\w+|nearly|almost|could|would|if|chance|enough|tr(?:y|ied|ying)|hop\w+|look\w+"
    r"|need\w*|short|without|expect\w+|favor\w+|projected|desperate|attempt\w*|seem\w+|appear\w+)(?= )"
)
_PART_WON = re.compile(
    r" (?:battle|glass|boards|rebound\w*|quarter|half|period|paint|series|times|meetings?|earlier)(?= )"
)
_SIDE = Pattern(
    r"(?P<side>host|hosting|visiting|hometown) (?P<team>T)|(?P<verb>hosted|welcomed|visited) (?:the )?(?P<guest>T)"
    r"|(?P<place>at home|on the road|(?:home|road) (?:win|victory|loss|defeat|crowd|fans|floor|court))"
    r"|in (?P<city>T)(?= [,.]| on | \w+day)",
    "host hosting visiting hometown hosted welcomed visited home road in",
)
_HABIT = re.compile(
    r" (?:\d+ - \d+ (?:record )?(?:at|on)|\d+th|straight|row|streak|season|year|are|is|have|has|been|'ve|'re|usually|continue)(?= )"
)
_WEEKDAY = Pattern(WEEKDAY, "monday tuesday wednesday thursday friday saturday sunday")
_OVERTIME = Pattern(r"overtime|ot", "overtime ot")


def check_outcome(sentence: Sentence) -> None:
    for match in sentence.find(_RESULT):
        _check_result(sentence, match)
    for match in sentence.find(_BARE_RESULT):
        _check_bare_result(sentence, match)
    for match in sentence.find(_SIDE):
        _check_side(sentence, match)
    for match in sentence.find(_WEEKDAY):
        _check_weekday(sentence, match)
    for match in sentence.find(_OVERTIME):
        extra = Period((OVERTIME,)).points(sentence.game.winner)
        if _is_stated(sentence, match.start()):
            holds = None if extra is None else extra > 0
            sentence.claim(
                "result", match.span(), holds, sentence.game.winner.name, "TEAM-PTS_OT", "overtime", extra
            )


def _is_stated(sentence: Sentence, position: int) -> bool:
    """Whether the words here say that something happened in this game."""
    return sentence.is_today(position) and not sentence.search(
        UNREAL, (sentence.clause(position)[0], position + 1)
    )


def _note_result(
    sentence: Sentence, span: tuple[int, int], team: Team, won: bool, possible: bool = True
) -> None:
    actual = "won" if team is sentence.game.winner else "lost"
    value = "won" if won else "lost"
    sentence.claim("result", span, possible and value == actual, team.name, "RESULT", value, actual, [])


def _check_result(sentence: Sentence, match: Match) -> None:
    position = match.start()
    won = not match["lost"] and not match["passive"]
    team = sentence.subject(position).team
    other = sentence.team_at(match.start("other"))
    opening = not sentence.earlier.sentences and sentence.clause(position)[0] == 0
    if match["other"] == "O":
        if opening and team and not sentence.is_future(position):
            _note_result(sentence, match.span(), team, won, possible=False)
        else:
            sentence.claim(
                "schedule" if sentence.is_future(position) else "history", match.span(), None, numbers=[]
            )
    elif (
        other
        and not sentence.is_future(position)
        and not sentence.search(UNREAL, (sentence.clause(position)[0], position + 1))
    ):
        phrase = sentence.phrase(position)
        if sentence.search(_PART_WON, phrase) and not opening:
            return
        named_subject = re.search(rf" ([TO]){RECORD}(?: were| was)?$", sentence.text[:position])
        possible = not named_subject or (
            named_subject[1] == "T" and sentence.team_at(named_subject.start(1)) is not other
        )
        _note_result(sentence, sentence.from_name(match.span()), sentence.game.opponent(other), won, possible)


def _check_bare_result(sentence: Sentence, match: Match) -> None:
    group = "noun" if match["noun"] else "verb"
    position = match.start(group)
    team = sentence.subject(position).team
    said = any(claim.record == "RESULT" for claim in sentence.claims)
    if (
        team is None
        or said
        or not _is_stated(sentence, position)
        or sentence.search(_PART_WON, (position, sentence.phrase(position)[1]))
    ):
        return
    if named := re.compile(r" for (?:the )?(T)(?= )").match(sentence.text, match.end()):
        team = sentence.team_at(named.start(1)) or team
    _note_result(
        sentence, match.span(group), team, match[group] in ("win", "victory", "won", "prevailed", "triumphed")
    )


def _check_side(sentence: Sentence, match: Match) -> None:
    position = match.start()
    if sentence.is_future(position):
        sentence.unverifiable(match.span(), "SIDE")
        return
    if match["team"]:
        team, home = sentence.team_at(match.start("team")), match["side"] != "visiting"
    elif match["guest"]:
        team, home = sentence.team_at(match.start("guest")), match["verb"] == "visited"
    elif (
        sentence.is_past(position)
        or sentence.search(_HABIT, sentence.phrase(position))
        or "O" in sentence.vocabulary
    ):
        if not any(
            claim.first <= sentence.words[sentence.index(position)].first <= claim.last
            for claim in sentence.claims
        ):
            sentence.claim("history", match.span(), None, sentence.subject(position).name, "SIDE")
        return
    elif match["city"]:
        team, home = sentence.team_at(match.start("city")), True
    else:
        team, home = sentence.subject(position).team, "home" in match["place"]
    if team:
        value, actual = ("home" if side else "road" for side in (home, team.home))
        sentence.claim("venue", match.span(), value == actual, team.name, "SIDE", value, actual)


def _check_weekday(sentence: Sentence, match: Match) -> None:
    """Another day is false only beside this game's result; elsewhere it may be another game's."""
    position = match.start()
    value, actual = match[0].strip().title(), sentence.game.weekday
    about_result = any(claim.record in ("RESULT", "TEAM-PTS") for claim in sentence.claims)
    this_game = not sentence.earlier.sentences or (about_result and "O" not in sentence.vocabulary)
    if not sentence.is_future(position) and (
        value == actual or (this_game and actual.lower() not in sentence.vocabulary)
    ):
        sentence.claim("weekday", match.span(), value == actual, "", "WEEKDAY", value, actual)
    else:
        sentence.unverifiable(match.span(), "WEEKDAY")
