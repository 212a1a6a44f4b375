"""Claims about a team's recent results: streaks and form."""

import re

from ..games import Team
from ..sequence import LOSS, UNKNOWN, WIN
from .player_form import BEFORE
from .sentence import GAMES, RECORD, Match, Pattern, Sentence, Span, number

_VERB = r"(?P<verb>won|win|wins|winning|winners of|taken|victorious in|prevailed in|been beaten|lost|lose|loses|losing|losers of|drop(?:ped|ping|s)?|fallen in)"
_OUTCOME = r"(?P<noun>wins?|victory|victories|triumphs?|loss|losses|defeats?|setbacks?)"
_WHERE = r"(?:(?P<where>(?!games? )[a-z]+) )??"
_ONLY = r"(?:(?:now|just|only|a|an|their|its|the|all|each of|an? \w+) ){0,2}"
_LAST = r"(?:(?:their|its|the|his) )?(?P<which>last|past|previous|prior|1th) "
_STRAIGHT = r"(?:straight|consecutive|successive)"
_ROW = r"(?:in a row|straight|on the trot|in succession|running)"
_CUES = "straight consecutive successive row trot succession"
_RUN = r"(?:streak|skid|slide|run|stretch|slump)"

STREAKS = (
    Pattern(rf"(?P<n>\d+(?:th)?) {_STRAIGHT} {_WHERE}{_OUTCOME}", _CUES),
    Pattern(rf"(?P<n>\d+(?:th)?) {_WHERE}{_OUTCOME} {_ROW}", _CUES),
    Pattern(rf"{_VERB} (?:for )?{_ONLY}(?P<n>\d+(?:th)?) {_STRAIGHT}(?: {_WHERE}(?:{GAMES}|time))?", _CUES),
    Pattern(rf"{_VERB} (?:for )?{_ONLY}(?P<n>\d+(?:th)?) {_WHERE}(?:(?:{GAMES}|times?) )?{_ROW}", _CUES),
    Pattern(
        rf"(?P<n>\d+) (?:game|match) {_WHERE}(?:(?P<verb>win|winning|losing|loss) {_RUN}|(?P<noun>skid|slide|slump)|streak)",
        "streak skid slide run stretch slump",
    ),
    Pattern(
        r"(?:(?P<where>home|road) )?(?:(?P<verb>win|winning|losing) (?:own )?(?:streak|run|skid)|(?P<noun>skid|slide)|streak)"
        r" (?:\w+ ){0,3}?(?:to|at|of|reached|hit) (?P<n>\d+)(?: games| wins| losses)?",
        "streak skid slide run",
    ),
    Pattern(rf"{_VERB} {_ONLY}{_LAST}(?P<n>\d+)(?! of)(?: {_WHERE}{GAMES})?", "last past previous prior"),
    Pattern(
        rf"(?P<verb>unbeaten|undefeated|winless|(?:n't|not) (?:won|lost)) (?:in|over) (?:{_LAST})?(?P<n>\d+)(?: {_WHERE}{GAMES})?",
        "unbeaten undefeated winless n't not",
    ),
    Pattern(r"(?:their|its|and|it) (?P<n>\d+(?:th)?) (?:in a row|straight(?= [,.]| and| overall))", _CUES),
    Pattern(rf"{_VERB} (?P<n>back to back) {GAMES}", "back"),
    Pattern(rf"(?P<n>back to back) {_OUTCOME}", "back"),
)
_WINDOW = (
    rf"(?:{_LAST})?(?P<m>\d+)(?! (?:minutes|seconds|quarters|shots|seasons|points))(?: {_WHERE}{GAMES})?"
)
_FORM_CUES = "last past previous prior games contests outings tries"
FORMS = (
    Pattern(
        rf"(?P<n>\d+) - (?P<lost>\d+) (?:record |mark )?(?:in|over|across|through) {_WINDOW}", _FORM_CUES
    ),
    Pattern(rf"{_VERB} {_ONLY}(?P<n>\d+|once|twice) (?:{GAMES} |times )?(?:of|out of|in|over) {_WINDOW}"),
    Pattern(rf"{_VERB} for (?:just |only )?the (?P<n>\d+th) time in {_WINDOW}", "time"),
    Pattern(rf"(?P<n>\d+(?:th)?) {_OUTCOME} (?:in|over|out of|across) {_WINDOW}", _FORM_CUES),
    Pattern(rf"(?:and|their|its|,) (?P<n>\d+(?:th)?) (?:of|out of|in) {_WINDOW}", _FORM_CUES),
)
_SAYS_OUTCOME = re.compile(
    r" (?:(?P<won>won|wins?|winn\w+|victor\w+|taken|triumphs?|prevailed|unbeaten|undefeated|n't lost|not lost)|winless|n't won|not won|beaten|lost|los[ei]\w*|loss\w*|drop\w*|defeats?|fallen|skid|slide"
    r"|slump|setbacks?)(?= )"
)
_ENDS_IT = re.compile(
    r" (?:snap\w*|end(?:ed|ing|s)?|halt\w*|stop\w*|broke|break\w*|capped|crack\w*|bust\w+)"
    r"(?: (?!with |on |extend|start|and )\S+){0,10}$"
)
_WAS_ENDED = re.compile(
    r" (?:streak|skid|slide|run)(?: (?!and )\w+){0,3}? (?:snapped|end(?:ed|s)?|halt(?:ed)?|broken|stopped|is over)(?= )"
)
_HYPOTHETICAL = re.compile(
    r" (?:avoid\w*|look\w+ (?:to|for)|try\w*|risk|hop\w+|seek\w+|chance|would|could|n't|not|poised|ready|appear\w*|looked like|seem\w*|short of|need to|tried|danger|verge|prevent\w*|den\w+|fail\w+)(?= )"
)
_ELSEWHEN = re.compile(
    r" (?:earlier|since|to (?:start|begin|open) the|(?:began|started|opened) the|games ago|last (?:season|year|month|week)|longest|franchise"
    r"|in (?:early |late )?(?:octo|novem|decem|janu|febru|march|april)\w*)(?= )"
)
_CONDITION = re.compile(
    r"(?: (?:games?|streak))?(?: for (?:the )?T)? (?:(?P<where>at home|on the road|away from home|in their home|on their home)"
    r"|against|versus|vs|meetings|matchups (?:with|between)|when|in (?:games|which|T|the series)|on the 2th|without|with P|at V"
    r"|(?:over|to|of) (?:the )?T(?= [,.]| dating| this season| in th| head| com| enter)|between)(?= )"
)
_LOOKS_BACK = re.compile(r" (?:after|following|off(?: of)?|despite having)(?: \w+){0,3}$")
_OWNER_BEFORE = re.compile(
    rf" (?P<team>T){RECORD}(?: 's{RECORD}| (?:to )?(?:their|its|an?))?(?: (?!won|lost|dropped)[a-z]+ ?,?)?$"
)
_HANDED = re.compile(
    r" (?:hand\w*|sen[td]\w*|g[ai]v\w+|deal\w+|propel\w+|lift\w+|le[ad]+\w*|snap\w*|end\w*) (?:the )?$"
)
_OWNER_AFTER = re.compile(r"(?: \w+){0,2}? for (?:the )?(?P<team>T)(?= )")
_SINCE = re.compile(
    r" (?:has|have|'ve|'s) (?:now |since )?(?:won|lost|dropped) (?:\w+ ){0,2}\d| now on an? \d"
)
_CURRENT = re.compile(r" (?:now|is|are|'re|has|have|extend\w*|push\w*|g[ai]ve\w*|start\w*|ran|run)(?= )")
_SPELT = {"once": 1, "twice": 2, "back to back": 2}


def check_streaks(sentence: Sentence) -> None:
    for pattern in FORMS:
        for match in sentence.untaken(pattern):
            if match["which"] or re.search(GAMES, match[0]) or _is_bare_window(sentence, match):
                _check(sentence, match, "form")
    for pattern in STREAKS:
        for match in sentence.untaken(pattern):
            _check(sentence, match, "streak")


def _is_bare_window(sentence: Sentence, match: Match) -> bool:
    """As in "have won three of four."."""
    return bool(match.groupdict().get("verb")) and sentence.text[match.end() + 1] in ".,"


def _outcome(sentence: Sentence, match: Match) -> str | None:
    """W or L: said in the claim itself, or by the nearest such word before it."""
    if match.groupdict().get("lost"):
        return WIN
    said = _SAYS_OUTCOME.search(sentence.text, match.start(), match.end() + 1)
    if not said:
        if sentence.subject(match.start()).players:
            return None
        earlier = list(_SAYS_OUTCOME.finditer(sentence.text, 0, match.start() + 1))
        said = earlier[-1] if earlier else None
        team = sentence.subject(match.start()).team
        if (
            not said
            and team
            and sentence.text.endswith((" made", " make", " makes", " making"), 0, match.start())
        ):
            return WIN if team is sentence.game.winner else LOSS
    return said and (WIN if said["won"] else LOSS)


def _owner(sentence: Sentence, match: Match) -> Team | None:
    named = _OWNER_BEFORE.search(sentence.text, 0, match.start())
    if named and ("'s" in named[0] or _HANDED.search(sentence.text, 0, named.start() + 1)):
        return sentence.team_at(named.start("team"))
    if named := _OWNER_AFTER.match(sentence.text, match.end()):
        return sentence.team_at(named.start("team"))
    return sentence.subject(match.start()).team


def _check(sentence: Sentence, match: Match, kind: str) -> None:
    outcome = _outcome(sentence, match)
    if outcome is None:
        return
    groups = match.groupdict()
    span = (
        match.start("verb" if groups.get("verb") and match.start("verb") < match.start("n") else "n"),
        match.end(),
    )
    if not groups.get("verb") and "streak" in match[0]:
        span = match.span()
    team = _owner(sentence, match)
    clause = sentence.clause(match.start())
    leading = clause[0], match.start() + 1
    condition = _CONDITION.match(sentence.text, match.end())
    if sentence.is_future(match.start()):
        sentence.unverifiable(span)
        return
    if (
        sentence.search(_HYPOTHETICAL, leading)
        or sentence.search(_ELSEWHEN, sentence.phrase(match.start()))
        or (condition and not condition["where"])
        or groups.get("where") not in (None, "home", "road", "overall", "straight", "close")
        or groups.get("which") == "1th"
        or (_looks_back(sentence, match) and _has_moved_on(sentence, clause))
        or re.search(r" O(?: 's)?(?: \w+)?$", sentence.text[: match.start()])
    ):
        sentence.claim("history", span, None, team.name if team else "", kind.upper())
        return
    where = groups.get("where") or (condition and condition["where"]) or ""
    value = _SPELT.get(match["n"]) or int(number(match["n"]))
    ended = kind == "streak" and _is_ended(sentence, match)
    if (
        ended
        and team
        and "'s" not in sentence.text[clause[0] : match.start()]
        and sentence.subject(match.start()).players
    ):
        team = sentence.game.loser if outcome == WIN else sentence.game.winner
    outcomes, complete = _outcomes(sentence, team, where)
    today = outcomes[:1]
    # "Their five-game losing streak", said of the winners, is the one that they brought with them.
    brought = (
        _is_named_run(match) and today != outcome and not sentence.search(_CURRENT, (clause[0], match.end()))
    )
    before = ended or brought or _looks_back(sentence, match)
    if before and _counts_today(team, where):
        outcomes = outcomes[1:]
    if kind == "form":
        holds, actual = _form(outcomes, complete, outcome, value, int(match["m"]), groups.get("lost"))
        claimed = f"{value}{outcome}/{match['m']}"
    else:
        at_least = bool(groups.get("which")) or not match["n"][0].isdigit()
        holds, actual = _streak(outcomes, complete, outcome, value, at_least)
        claimed = f"{outcome}{value}"
    if ended and today == outcome:
        holds = False
    record = ("FORM" if kind == "form" else "STREAK") + ("-BEFORE" if before else "")
    sentence.claim(kind, span, holds, team.name if team else "", record, claimed, actual)


def _is_named_run(match: Match) -> bool:
    return bool(re.search(f" {_RUN}", match[0]))


def _is_ended(sentence: Sentence, match: Match) -> bool:
    """Whether the text says that this game ended the streak."""
    if match["n"].endswith("th") or match[0].startswith((" won", " lost", " dropped")):
        return False
    start, end = sentence.phrase(match.start())
    return bool(
        _ENDS_IT.search(sentence.text, start, match.start())
        or _WAS_ENDED.search(sentence.text, match.start(), end)
    )


def _looks_back(sentence: Sentence, match: Match) -> bool:
    """Whether the claim is about how things stood before this game."""
    if match.groupdict().get("which") in ("previous", "prior"):
        return True
    if match["n"].endswith("th"):
        return False
    start, end = sentence.clause(match.start())
    if _LOOKS_BACK.search(sentence.text, start, match.start()) or re.search(
        r" (?:were|was) (?:\w+ )?$", sentence.text[start : match.start() + 1]
    ):
        return True
    return bool(sentence.search(BEFORE, (start, end))) and " now " not in sentence.text[start:end]


def _has_moved_on(sentence: Sentence, clause: Span) -> bool:
    """As in "have now won two after losing five straight": the five did not end with the last game."""
    return any(not clause[0] <= found.start() < clause[1] for found in _SINCE.finditer(sentence.text))


def _counts_today(team: Team | None, where: str) -> bool:
    return team is None or _side(where) in (None, team.home)


def _side(where: str) -> bool | None:
    if "road" in where or "away" in where:
        return False
    return True if "home" in where else None


def _outcomes(sentence: Sentence, team: Team | None, where: str) -> tuple[str, bool]:
    """The team's results, newest first, and whether they reach the season's start."""
    if team is None:
        return "", False
    history = sentence.history(team)
    side = _side(where)
    if side is None:
        return history.outcomes, history.complete
    outcomes = ""
    for slot in history.slots:
        if slot.result is None:
            return outcomes, False
        outcomes += slot.outcome if slot.result.home == side else ""
    return outcomes, history.complete


def _streak(
    outcomes: str, complete: bool, outcome: str, length: int, at_least: bool
) -> tuple[bool | None, str | None]:
    known = outcomes.partition(UNKNOWN)[0]
    run = len(known) - len(known.lstrip(known[:1]))
    exact = run < len(known) or (complete and known == outcomes)
    actual = f"{known[:1]}{run}{'' if exact else '+'}" if known else None
    if set(outcomes[:length]) - {outcome, UNKNOWN} or (complete and len(outcomes) < length):
        return False, actual
    if run < length:
        return None, actual
    if at_least or run > length:
        return at_least, actual
    return exact or None, actual


def _form(
    outcomes: str, complete: bool, outcome: str, count: int, games: int, losses: str | None
) -> tuple[bool | None, str]:
    window = outcomes[:games] if complete else outcomes[:games].ljust(min(games, 99), UNKNOWN)
    least, open_games = window.count(outcome), window.count(UNKNOWN)
    if (complete and len(window) < games) or (losses and count + int(losses) != games):
        return False, window
    if open_games:
        return None, window
    return least == count, window
