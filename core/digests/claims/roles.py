"""Whether a player started, and which team he plays for."""

from ..data.games import Player
from .patterns import ASIDE, Match, Pattern
from .sentence import Sentence
from .subjects import Subject

_ROLE = Pattern(
    r"""(?P<bench>(?:off|from) (?:of )?the (?:T (?:'s )?)?(?:bench|pine)|(?:reserve|bench) role|as a reserve
        |(?:reserve|backup)(?= (?:\w+ ){0,2}P))
    |(?:drew|got|getting|drawing|made|making|earned|earning|received) (?:the|a|his|another) (?:\w+ )?start(?! to)
    |in (?:a|the|his) (?:spot )?start|in the starting lineup|as a starter
    |start(?:ed|ing) (?:at|in place|for|alongside)
    |(?:starter|starting (?:\w+ )?(?:guard|forward|center))(?= P)""",
    "bench pine reserve backup start started starting starter",
)
_POSITION = r"(?:(?:\w+ )?(?:guard|forward|center|big man|rookie|star|veteran|swingman|reserve) )"
_TEAMS = (
    Pattern(
        r"(?:led(?: the way for)?|leading|paced|pacing|carried|for) (?:the )?(?P<team>T)(?! 's| fans| defen)",
        "P he",
    ),
    Pattern(
        rf"""(?P<team>T){ASIDE}(?: , \w+ ,)? (?:were|was) (?:\w+ )?(?:led|paced) (?:\w+ ){{0,3}}?by
        (?: \w+){{0,5}}? (?P<player>P)""",
        "by",
    ),
    Pattern(rf"(?P<team>T) (?:'s {_POSITION}?|{_POSITION})(?P<player>P)", "P"),
)
_NOT_HIS_TEAM = Pattern(
    r"much|mismatches|mayhem|problems?|trouble|nightmare|match\w*|tough|difficult|win|loss|streak"
)
_NAME_NEXT = Pattern(r"(?:\w+ ){0,3}?P")
_PLAYER = Pattern("P")
_TITLES = (" reserve", " backup", " starter", " starting")


def check_roles(sentence: Sentence) -> None:
    for match in sentence.find(_ROLE):
        _check_role(sentence, match)
    for pattern in _TEAMS:
        for match in sentence.find(pattern):
            _check_team(sentence, match)


def described(sentence: Sentence, match: Match) -> Subject:
    """The players meant: the subject, or those named next, as in "a spark off the bench from Smith"."""
    subject, name = sentence.subject(match.start()), sentence.after(_NAME_NEXT, match.end())
    is_title = match[0].startswith(_TITLES) and not match[0].endswith(
        (" for", " place", " alongside", " role")
    )
    if name and (is_title or " from " in name[0]):
        return sentence.player_at(name.end() - 1)
    later = None if subject.players else sentence.search(_PLAYER, sentence.onwards(match.end()))
    return sentence.subject(later.start()) if later else subject


def _check_role(sentence: Sentence, match: Match) -> None:
    if not sentence.is_today(match.start()):
        sentence.unverifiable(match.span(), "ROLE")
        return
    value = "bench" if match["bench"] else "starter"
    for player in described(sentence, match).players:
        sentence.compare("role", match.span(), player.name, "ROLE", value, _role(player))


def _role(player: Player) -> str | None:
    if not player.played:
        return "did not play"
    return None if player.starter is None else "starter" if player.starter else "bench"


def _check_team(sentence: Sentence, match: Match) -> None:
    team = sentence.team_at(match.start("team"))
    named = "player" in match.groupdict()
    position = match.start("player" if named else "team")
    if team is None or not sentence.is_today(position):
        return
    if match[0].startswith(" for") and sentence.before(_NOT_HIS_TEAM, match.start()):
        return
    for player in (sentence.player_at(position) if named else sentence.subject(position)).players:
        sentence.compare(
            "team",
            sentence.from_name(match.span()),
            player.name,
            "TEAM",
            team.name,
            sentence.game.team_of(player).name,
        )
