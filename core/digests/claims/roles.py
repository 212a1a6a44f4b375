"""What is said of a player in words: a double-double, starting or not, and his team."""

import re

from ..games import Player
from .sentence import RECORD, Match, Pattern, Sentence
from .subjects import Subject
from .totals import doubles

_DOUBLE = Pattern(r"(?P<multiple>double|triple) doubles?", "double doubles")
_MISSED = re.compile(
    r" (?:near\w*|almost|shy|short|away|miss\w+|flirt\w+|close to|not|n't|approach\w+|threaten\w+|fail\w+)(?= )"
)
_ROLE = Pattern(
    r"(?P<bench>(?:off|from) (?:of )?the (?:T (?:'s )?)?(?:bench|pine)|(?:reserve|bench) role|as a reserve|(?:reserve|backup)(?= (?:\w+ ){0,2}P))"
    r"|(?:drew|got|getting|drawing|made|making|earned|earning|received) (?:the|a|his|another) (?:\w+ )?start(?! to)|in (?:a|the|his) (?:spot )?start"
    r"|(?:start(?:ed|ing)) (?=(?:at|in place|for|in the|alongside) )\w+|(?:the|T) starting (?:lineup|5)(?<=n the starting lineup)"
    r"|(?:starter|starting (?:\w+ )?(?:guard|forward|center))(?= P)|as a starter",
    "bench pine reserve backup start started starting starter",
)
_POSITION = r"(?:(?:\w+ )?(?:guard|forward|center|big man|rookie|star|veteran|swingman|reserve) )"
_TEAM = Pattern(
    rf"(?:led|leading|paced|pacing|carried|for) (?:the )?(?P<team>T)(?! 's| fans| defense| defenders)"
    rf"|(?P<led>T){RECORD}(?: , \w+ ,)? (?:were|was) (?:\w+ )?(?:led|paced) (?:\w+ ){{0,3}}?by (?:\w+ ){{0,5}}?(?P<leader>P)"
    rf"|(?P<owner>T) (?:'s {_POSITION}?|{_POSITION})(?P<member>P)",
    "P he",
)


def check_roles(sentence: Sentence) -> None:
    for match in sentence.find(_DOUBLE):
        _check_double(sentence, match)
    for match in sentence.find(_ROLE):
        _check_role(sentence, match)
    for match in sentence.find(_TEAM):
        _check_team(sentence, match)


def _described(sentence: Sentence, match: Match) -> Subject:
    """The players meant: the subject, or those named next, as in "a spark off the bench from Smith"."""
    subject = sentence.subject(match.start())
    adjacent = re.compile(r"(?: \w+){0,3}? P(?= )").match(sentence.text, match.end())
    later = sentence.text.find(" P ", match.end())
    if adjacent and (
        match[0].split()[0] in ("reserve", "backup", "starter", "starting") or " from " in adjacent[0]
    ):
        player = sentence.entity(later)
        listed = sentence.subject(later)
        return listed if player in listed.players or not isinstance(player, Player) else Subject((player,))
    if later > 0 and not subject.players:
        return sentence.subject(later)
    return subject


def _check_double(sentence: Sentence, match: Match) -> None:
    position = match.start()
    if sentence.within_claim(position):
        return
    players = _described(sentence, match).players
    counted = re.search(r" \d+(?:th)?(?: \w+)?$", sentence.text[:position]) and not re.search(
        r"\d \w+$", sentence.text[:position]
    )
    if not players or counted or not sentence.is_today(position):
        sentence.claim(
            "history" if counted or sentence.is_past(position) else "other",
            match.span(),
            None,
            record="DOUBLES",
        )
        return
    needed = 2 if match["multiple"] == "double" else 3
    missed = bool(sentence.search(_MISSED, (sentence.phrase(position)[0], position + 1)))
    for player in players:
        holds = (doubles(player) >= needed) != missed
        sentence.claim(
            "double", match.span(), holds, player.name, "DOUBLES", needed - missed, doubles(player)
        )


def _check_role(sentence: Sentence, match: Match) -> None:
    if not sentence.is_today(match.start()):
        sentence.unverifiable(match.span(), "ROLE")
        return
    value = "bench" if match["bench"] else "starter"
    for player in _described(sentence, match).players:
        actual = _role(player)
        sentence.claim(
            "role", match.span(), actual and actual == value, player.name, "ROLE", value, actual, []
        )


def _role(player: Player) -> str | None:
    if not player.played:
        return "did not play"
    return None if player.starter is None else "starter" if player.starter else "bench"


def _check_team(sentence: Sentence, match: Match) -> None:
    group = next(name for name in ("team", "led", "owner") if match[name])
    team = sentence.team_at(match.start(group))
    position = match.start({"team": "team", "led": "leader", "owner": "member"}[group])
    if team is None or not sentence.is_today(position):
        return
    if match[0].startswith(" for") and re.search(
        r" (?:much|mismatches|mayhem|problems?|trouble|nightmare|match\w*|tough|difficult|win|loss|streak)$",
        sentence.text[: match.start()],
    ):
        return
    for player in sentence.subject(position).players:
        actual = sentence.game.team_of(player)
        sentence.claim("team", match.span(group), actual is team, player.name, "TEAM", team.name, actual.name)
