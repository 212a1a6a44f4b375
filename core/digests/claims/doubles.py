"""Double figures: who reached them, how many did, and double- and triple-doubles."""

from ..data.games import Player, Team
from .figures import NOUN, stat_of
from .outcome import UNREAL
from .patterns import Match, Pattern
from .roles import described
from .sentence import Sentence
from .totals import DOUBLE_FIGURES, MULTIPLES, doubles, members

_TENS = r"double (?:figures?|digits?)"
_HOW_MANY = Pattern(
    rf"""(?P<other>other )?(?P<n>\d+) (?:(?:(?:different|of|the|their|its|other|T|'s|\d+) )*
        (?P<who>players|starters|T|reserves|bench players|scorers|others)(?: [a-zT']+){{0,5}}? {_TENS}
    |{_TENS} scorers)""",
    "double",
)
_ONLY = Pattern(
    rf"(?:only|lone) (?P<other>other )?(?:T (?:'s )?)?(?P<who>\w+)(?: [a-zT']+){{0,6}}? {_TENS}", "only lone"
)
_REACHED = Pattern(
    rf"{_TENS}(?! (?:lead|win|victory|deficit|loss|favorite|underdog|margin|advantage))", "double"
)
_MULTIPLE = Pattern(r"(?P<multiple>double|triple) doubles?", "double doubles")
_IN_STAT = Pattern(rf"(?:in )?(?P<noun>{NOUN}|rebounding)")
_TEAM = Pattern("T")
_FOR_TEAM = Pattern(r"(?:\w+ ){0,2}for (?:the )?T")
_COUNTED = Pattern(r"\d+th(?: \w+)?|\d+(?: straight| consecutive)?")
_MISSED = Pattern(
    r"near\w*|almost|shy|short|away|miss\w+|flirt\w+|close to|not|n't|approach\w+|threaten\w+|fail\w+"
)
_UNITS = {"starter": "starters", "reserve": "bench", "bench": "bench"}


def check_doubles(sentence: Sentence) -> None:
    checks = (
        (_HOW_MANY, _check_how_many),
        (_ONLY, _check_only),
        (_REACHED, _check_reached),
        (_MULTIPLE, _check_multiple),
    )
    for pattern, check in checks:
        for match in sentence.find(pattern):
            if pattern is _ONLY or not sentence.within_claim(match.start()):
                check(sentence, match)


def _stat(sentence: Sentence, match: Match) -> str:
    named = sentence.after(_IN_STAT, match.end())
    return stat_of(named["noun"]) if named else "PTS"


def _scorers(sentence: Sentence, match: Match, team: Team | None) -> list[Player] | None:
    """Those in double figures among the players meant."""
    unit = _UNITS.get((match["who"] or "players").split()[0].removesuffix("s"), "")
    pool = team and members(team, unit)
    if not pool or not sentence.is_today(match.start()) or _stat(sentence, match) != "PTS":
        return None
    return [player for player in pool if player.stats.get("PTS", 0) >= DOUBLE_FIGURES]


def _check_how_many(sentence: Sentence, match: Match) -> None:
    subject = sentence.subject(match.start())
    named = sentence.search(_TEAM, match.span()) or sentence.after(_FOR_TEAM, match.end())
    team = sentence.team_at(named.end() - 1) if named else subject.team
    scorers = _scorers(sentence, match, team)
    if team is None or scorers is None or " other" in match[0] or subject.unit == "both":
        sentence.unverifiable(match.span(), "DOUBLE-FIGURES")
    else:
        sentence.compare("count", match.span(), team.name, "DOUBLE-FIGURES", int(match["n"]), len(scorers))


def _check_only(sentence: Sentence, match: Match) -> None:
    """He is "the only other" if every other such scorer has been named already."""
    subject = sentence.subject(match.start())
    scorers = _scorers(sentence, match, subject.team)
    if match["who"].isdigit() and not subject.players:
        return
    if not subject.players or scorers is None:
        sentence.unverifiable(match.span(), "DOUBLE-FIGURES")
        return
    names, own = {player.name for player in scorers}, {player.name for player in subject.players}
    named = {player.name for player in sentence.context.named}
    holds = own < names <= named if match["other"] else own == names
    sentence.claim("count", match.span(), holds, subject.name, "DOUBLE-FIGURES", "only", len(scorers))


def _check_reached(sentence: Sentence, match: Match) -> None:
    position = match.start()
    players, stat = sentence.subject(position).players, _stat(sentence, match)
    if not players or not sentence.is_today(position) or sentence.search(UNREAL, sentence.clause(position)):
        sentence.unverifiable(match.span(), "DOUBLE-FIGURES")
        return
    for player in players:
        actual = player.stats.get(stat, 0)
        sentence.claim("comparison", match.span(), actual >= DOUBLE_FIGURES, player.name, stat, "10+", actual)


def _check_multiple(sentence: Sentence, match: Match) -> None:
    position, players = match.start(), described(sentence, match).players
    if sentence.before(_COUNTED, position):
        sentence.claim("history", match.span(), None, record="DOUBLES")
    elif not players or not sentence.is_today(position):
        sentence.unverifiable(match.span(), "DOUBLES")
    else:
        needed = MULTIPLES[match["multiple"]]
        missed = bool(sentence.search(_MISSED, sentence.phrase_before(position)))
        for player in players:
            holds = (doubles(player) >= needed) != missed
            sentence.claim(
                "double", match.span(), holds, player.name, "DOUBLES", needed - missed, doubles(player)
            )
