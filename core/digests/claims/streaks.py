"""Claims about a team's recent results: streaks and form."""

import re
from dataclasses import dataclass, replace

from ..data.games import Team
from ..data.sequence import LOSS, SEASON_GAMES, UNKNOWN, WIN
from .patterns import ASIDE, GAMES, MONTH, Match, Pattern, Span, number
from .player_form import BEFORE, run_holds
from .sentence import Sentence

_VERB = r"""(?P<verb>won|wins?|winning|winners of|taken|victorious in|prevailed in|been beaten|lost|loses?|losing
    |losers of|drop(?:ped|ping|s)?|fallen in)"""
_OUTCOME = r"(?:wins?|victory|victories|triumphs?|loss|losses|defeats?|setbacks?)"
_N = r"(?P<n>\d+(?:th)?)"
_WHERE = r"(?:(?P<where>(?!games? )[a-z]+) )??"
_FILLER = r"(?:(?:for|now|just|only|an?|their|its|the|all|each of|an? \w+) ){0,3}"
_LAST = r"(?:(?:their|its|the|his) )?(?P<which>last|past|previous|prior|1th) "
_STRAIGHT = r"(?:straight|consecutive|successive)(?! points| quarters)"
_ROW = r"(?:in a row|straight(?! points| quarters)|on the trot|in succession|running)"
_RUN = r"(?:streak|skid|slide|run|stretch|slump)"
_GAMES = rf"(?: {_WHERE}(?:{GAMES}|times?))?"
_WINDOW = rf"(?:{_LAST})?(?P<m>\d+)(?! (?:days|nights|minutes|seconds|quarters|shots|seasons|points)){_GAMES}"
_ROW_CUES = "straight consecutive successive row trot succession"
_RUN_CUES = "streak skid slide run stretch slump"
_LAST_CUES = "last past previous prior games contests outings tries"

STREAKS = (
    Pattern(rf"{_N} {_STRAIGHT} {_WHERE}{_OUTCOME}", _ROW_CUES),
    Pattern(rf"{_N} {_WHERE}{_OUTCOME} {_ROW}", _ROW_CUES),
    Pattern(rf"{_VERB} {_FILLER}{_N} {_STRAIGHT}{_GAMES}", _ROW_CUES),
    Pattern(rf"{_VERB} {_FILLER}{_N} {_WHERE}(?:(?:{GAMES}|times?) )?{_ROW}", _ROW_CUES),
    Pattern(
        rf"(?P<n>\d+) game {_WHERE}(?:(?:win|winning|losing|loss) {_RUN}|skid|slide|slump|streak)", _RUN_CUES
    ),
    Pattern(
        r"""(?:(?P<where>home|road) )?(?:(?:win|winning|losing) (?:streak|run|skid)|skid|slide|streak)
        (?: \w+){0,3}? (?:to|at|of|reached|hit|is|is now) (?P<n>\d+)(?: games| wins| losses)?""",
        _RUN_CUES,
    ),
    Pattern(rf"{_VERB} {_FILLER}{_LAST}(?P<n>\d+)(?! of){_GAMES}", _LAST_CUES),
    Pattern(
        rf"(?:unbeaten|undefeated|winless|(?:n't|not) (?:won|lost)) (?:in|over) (?:{_LAST})?(?P<n>\d+){_GAMES}",
        "unbeaten undefeated winless n't not",
    ),
    Pattern(rf"(?P<lead_in>their|its|and|it) {_N} (?:in a row|straight(?= [,.]| and| overall))", _ROW_CUES),
    Pattern(rf"{_VERB} (?P<n>back to back) {GAMES}", "back"),
    Pattern(rf"(?P<n>back to back) {_OUTCOME}", "back"),
)
FORMS = (
    Pattern(
        rf"(?P<n>\d+) - (?P<lost>\d+) (?:record |mark )?(?:in|over|across|through) {_WINDOW}", _LAST_CUES
    ),
    Pattern(rf"{_VERB} {_FILLER}(?P<n>\d+|once|twice) (?:{GAMES} |times )?(?:of|out of|in|over) {_WINDOW}"),
    Pattern(rf"{_VERB} {_FILLER}(?P<n>\d+th) (?:time|game) in {_WINDOW}", "time game"),
    Pattern(rf"{_N} {_OUTCOME} (?:in|over|out of|across|from) {_WINDOW}", _LAST_CUES),
    Pattern(rf"(?P<lead_in>and|their|its|,) {_N} (?:of|out of|in) {_WINDOW}", _LAST_CUES),
)
_SAYS_OUTCOME = Pattern(
    r"""(?P<won>won|wins?|winn\w+|victor\w+|taken|triumphs?|prevailed|unbeaten|undefeated|(?:n't|not) lost)
    |winless|(?:n't|not) won|beaten|lost|los[eis]\w*|drop\w*|defeats?|fallen|skid|slide|slump|setbacks?"""
)
_MADE = Pattern("made|makes?|making")
_NAMED_RUN = Pattern(_RUN)
_ENDS_IT = Pattern(
    r"""(?:snap\w*|end(?:ed|ing|s)?|halt\w*|stop\w*|broke|to break|break(?:s|ing)|capped|crack\w*|bust\w+)
    (?: (?!with |on |extend|push|start|and |, )\S+){0,10}"""
)
_WAS_ENDED = Pattern(
    rf"{_RUN}(?: (?!and )\w+){{0,4}}? (?:snapped|end(?:ed|s)?|halt(?:ed)?|broken|stopped|is over)"
)
_HYPOTHETICAL = Pattern(
    r"""avoid\w*|look\w+ (?:to|for|like)|try\w*|tried|risk|hop\w+|seek\w+|chance|would|could|n't|not|poised|ready
    |appear\w*|seem\w*|short of|need to|danger|verge|prevent\w*|den(?:ied|y\w*)|fail\w+"""
)
_ANOTHER_TIME = Pattern(
    rf"""earlier|since|to (?:start|begin|open) the|(?:began|start\w+|opened) the|ago|longest|franchise
    |last (?:season|year|month|week)|in their (?:last|most recent) (?:game|contest)|in (?:early |late )?{MONTH}"""
)
_GOES_ON = Pattern("and|to(?! start| begin| open)|the T")
_CONDITION = Pattern(
    r"""(?:games? |streak )?(?:for (?:the )?T )?(?:(?P<where>at home|on the road|away from|[io]n their home)(?! against)
    |at home against
    |against|versus|vs|meetings|between|matchups with|when|in (?:games|which|T|the series)|on the 2th|without
    |with P|at V|(?:over|to|of) (?:the )?T(?= [,.]| dating| this season| in th| head| com| enter))"""
)
_LOOKS_BACK = Pattern(
    r"(?:(?P<after>after|following)|(?:coming|came|fresh) off|back from|despite having)(?: \w+){0,3}|(?:were|was)(?: \w+)?"
)
_SINCE_THEN = Pattern(
    r"""(?:has|have|'ve|'s) (?:now |since )?(?:won|lost|dropped) (?:\w+ ){0,2}\d+|now on an? \d+
    |\d+th (?:straight|consecutive|\w+ in a row)"""
)
_CURRENT = Pattern(r"now|is|are|'re|has|have|extend\w*|push\w*|stretch\w+|g[ai]ve\w*|start\w*|ran")
_ANOTHER_TEAM = Pattern(r"O(?: 's)?(?: \w+)?")
_OWNER_BEFORE = Pattern(
    rf"""(?:(?P<team>T){ASIDE} 's{ASIDE}
    |(?:hand\w*|sen[td]\w*|g[ai]v\w+|deal\w+|propel\w+|lift\w+|le[ad]+\w*|snap\w*|end\w*|extend\w*)
        (?: the)? (?P<given>T){ASIDE}
        (?: to)?(?: their| its| an?)?)
    (?: (?!won|lost|dropped|and |to )[a-z]+(?: ,)?){{0,2}}"""
)
_OWNER_AFTER = Pattern(r"(?:\w+ ){0,2}?for (?:the )?(?P<team>T)")
_SPELT = {"once": 1, "twice": 2, "back to back": 2}
_SIDES = {"home": True, "road": False, "away": False}
_HARMLESS = (None, "home", "road", "overall", "straight", "close")


@dataclass(frozen=True)
class Results:
    """A team's results, newest first."""

    outcomes: str
    complete: bool  # whether they reach back to the season's start

    def streak(self, outcome: str, length: int, at_least: bool) -> tuple[bool | None, str | None]:
        """Whether the streak is as claimed, and what is known of it: "W3", or "W3+" up to a gap."""
        known = self.outcomes.partition(UNKNOWN)[0]
        run = len(known) - len(known.lstrip(known[:1]))
        ended = run < len(known) or (self.complete and known == self.outcomes)
        actual = f"{known[0]}{run}{'' if ended else '+'}" if known else None
        if set(self.outcomes[:length]) - {outcome, UNKNOWN}:
            return False, actual
        return run_holds(length, run, ended, at_least), actual

    def form(self, outcome: str, count: int, games: int) -> tuple[bool | None, str]:
        window = self.outcomes[:games]
        if not self.complete:
            window = window.ljust(min(games, SEASON_GAMES), UNKNOWN)
        if count > games or (self.complete and len(window) < games):
            return False, window
        return None if UNKNOWN in window or len(window) < games else window.count(outcome) == count, window


def check_streaks(sentence: Sentence) -> None:
    if not (sentence.search(_SAYS_OUTCOME) or sentence.vocabulary & {"-", "straight", "row"}):
        return
    for pattern in FORMS:
        for match in sentence.untaken(pattern):
            # "Won three of four." needs no noun.
            bare = match.groupdict().get("verb") and sentence.text[match.end() + 1 :][:1] in ".,"
            if match["which"] or bare or re.search(GAMES, match[0]):
                _check(sentence, match, "form")
    for pattern in STREAKS:
        for match in sentence.untaken(pattern):
            _check(sentence, match, "streak")


def _check(sentence: Sentence, match: Match, kind: str) -> None:
    outcome = _outcome(sentence, match)
    if outcome is None:
        return
    groups = match.groupdict()
    span = match.start("n") if groups.get("lead_in") else match.start(), match.end()
    ended = kind == "streak" and _is_ended(sentence, match)
    team = _owner(sentence, match, outcome, ended)
    name = team.name if team else ""
    if sentence.is_future(match.start()):
        sentence.unverifiable(span)
        return
    if not _is_checkable(sentence, match):
        sentence.claim("history", span, None, name, kind.upper())
        return
    today = WIN if team is sentence.game.winner else LOSS
    if today == outcome:
        before = ended or (_looks_back(sentence, match) and not _sums_up(sentence, match))
    else:
        before = ended or _looks_back(sentence, match) or _was_brought(sentence, match)
    results = _results(sentence, team, _side(sentence, match), before) if team else Results("", False)
    count = _SPELT.get(match["n"]) or int(number(match["n"]))
    actual: str | None
    if kind == "form":
        games = int(match["m"])
        holds, actual = results.form(outcome, count, games)
        impossible = bool(groups.get("lost")) and count + int(match["lost"]) != games
        claimed = f"{count}{outcome}/{games}"
    else:
        holds, actual = results.streak(
            outcome, count, at_least=bool(groups.get("which")) or match["n"] in _SPELT
        )
        impossible = ended and bool(team) and today == outcome
        claimed = f"{outcome}{count}"
    record = kind.upper() + ("-BEFORE" if before else "")
    sentence.claim(kind, span, False if impossible else holds, name, record, claimed, actual)


def _whole(match: Match) -> Span:
    return match.start(), match.end() + 1


def _outcome(sentence: Sentence, match: Match) -> str | None:
    """W or L: said in the claim itself, or by the nearest such word before it."""
    if match.groupdict().get("lost"):
        return WIN
    subject = sentence.subject(match.start())
    if subject.players and match[0].startswith(" drop"):  # a player drops points
        return None
    said = list(sentence.find(_SAYS_OUTCOME, _whole(match)))[:1]
    if not said and not subject.players:
        said = list(sentence.find(_SAYS_OUTCOME, sentence.since(0, match.start())))[-1:]
        if not said and subject.team and sentence.before(_MADE, match.start()):
            return WIN if subject.team is sentence.game.winner else LOSS
    return next((WIN if word["won"] else LOSS for word in said), None)


def _owner(sentence: Sentence, match: Match, outcome: str, ended: bool) -> Team | None:
    if named := sentence.before(_OWNER_BEFORE, match.start()):
        return sentence.team_at(named.start("team" if named["team"] else "given"))
    if named := sentence.after(_OWNER_AFTER, match.end()):
        return sentence.team_at(named.start("team"))
    subject = sentence.subject(match.start())
    if ended and subject.players:
        return sentence.game.loser if outcome == WIN else sentence.game.winner
    # The run is the sentence's team's, whichever players are named on the way.
    opening = sentence.subject(0)
    return opening.team if subject.players and opening.team and not opening.players else subject.team


def _is_checkable(sentence: Sentence, match: Match) -> bool:
    """Not so where the run is only hoped for, lies further back, or counts only some games."""
    position, groups = match.start(), match.groupdict()
    condition = sentence.after(_CONDITION, match.end())
    # In "have now won two after losing five straight", the five did not end with the last game.
    subject = sentence.subject(position)
    moved_on = any(
        sentence.subject(found.end() - 1).team is subject.team
        for found in sentence.find(_SINCE_THEN)
        if found.end() <= position or found.start() >= match.end()
    )
    return not (
        sentence.search(_HYPOTHETICAL, sentence.clause_before(position))
        or sentence.search(_ANOTHER_TIME, _own_words(sentence, match))
        or sentence.before(_ANOTHER_TEAM, position)
        or (sentence.names_another_day(position) and not sentence.search(BEFORE, sentence.clause(position)))
        or (
            subject.unit in ("other", "both")
            and not subject.team
            and not sentence.before(_OWNER_BEFORE, position)
        )
        or (condition and not condition["where"])
        or groups.get("where") not in _HARMLESS
        or groups.get("which") == "1th"
        or (moved_on and _looks_back(sentence, match))
    )


def _own_words(sentence: Sentence, match: Match) -> Span:
    """The claim's phrase, up to where it goes on to something else."""
    start, end = sentence.phrase(match.start())
    turn = sentence.search(_GOES_ON, (match.end(), end))
    return start, turn.start() + 1 if turn else end


def _is_ended(sentence: Sentence, match: Match) -> bool:
    """Whether the text says that this game ended the streak."""
    if match["n"].endswith("th") or match.groupdict().get("verb"):
        return False
    position = match.start()
    return bool(
        sentence.before(_ENDS_IT, position) or sentence.search(_WAS_ENDED, sentence.phrase_after(position))
    )


def _looks_back(sentence: Sentence, match: Match) -> bool:
    """Whether the claim is about how things stood before this game."""
    if match["n"].endswith("th"):
        return False
    start, end = sentence.clause(match.start())
    marked = sentence.search(BEFORE, (start, end)) and " now " not in sentence.text[start:end]
    return bool(marked or sentence.before(_LOOKS_BACK, match.start()))


def _sums_up(sentence: Sentence, match: Match) -> bool:
    """Said of the winners, "are back at .500 after nine straight wins" counts this game."""
    link = sentence.before(_LOOKS_BACK, match.start())
    return bool(link and link["after"] and link.start() > 0)


def _was_brought(sentence: Sentence, match: Match) -> bool:
    """Said of the winners, "their five-game losing streak" is the one that they brought with them."""
    present = sentence.search(_CURRENT, (sentence.clause(match.start())[0], match.end()))
    return bool(sentence.search(_NAMED_RUN, _whole(match))) and not present


def _side(sentence: Sentence, match: Match) -> bool | None:
    """True for a run of home games, False for road games, and None for all."""
    condition = sentence.after(_CONDITION, match.end())
    where = match.groupdict().get("where") or (condition and condition["where"]) or ""
    return next((_SIDES[word] for word in where.split() if word in _SIDES), None)


def _results(sentence: Sentence, team: Team, side: bool | None, before: bool) -> Results:
    history = sentence.history(team)
    results = Results(history.outcomes[before:], history.complete)
    if side is None:
        return results
    outcomes = ""
    for slot in history.slots[before:]:
        if slot.result is None:
            return Results(outcomes, complete=False)
        outcomes += slot.outcome if slot.result.home == side else ""
    return replace(results, outcomes=outcomes)
