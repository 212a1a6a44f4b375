"""Statements that neither a box score nor past results can settle. They are marked, never passed as true."""

from .patterns import Pattern
from .sentence import Sentence

_TOPICS = {
    ("other", "ARENA"): Pattern("V", "V"),
    ("other", "PERSON"): Pattern("X", "X"),
    ("other", "INJURY"): Pattern(
        r"injur\w+|sidelined|illness|sprain\w*|sore\w*|concussion|suspen\w+|ejected|surgery|ankle|knee|hamstring",
        "injury injuries injured sidelined illness sprain sprained sore soreness concussion suspension suspended"
        " ejected surgery ankle knee hamstring",
    ),
    ("history", "BEST"): Pattern(
        r"(?:season|career|franchise|league|nba) (?:highs?|best|lows?|worst|record)"
        r"|(?:best|worst|most|highest|1th time) (?:\w+ ){0,4}(?:season|year|career|since)",
        "season career franchise league nba year since",
    ),
    ("history", "STANDINGS"): Pattern(
        r"(?:\d+th|last|top|final) (?:place|seed|(?:playoff )?spot)|\d+ games? (?:back|behind|ahead|up|out|above|below)"
        r"|(?:eastern|western) conference|standings|playoff (?:race|picture|berth|spot|hunt|contention)|\.500",
        "place seed spot game games conference standings playoff .500",
    ),
}
_OTHER_TEAM = Pattern("O", "O")
_NEXT_GAME = Pattern(r"will|'ll|next (?:game|contest|matchup)|up next|on deck", "will 'll next deck")


def mark_unverifiable(sentence: Sentence) -> None:
    for (kind, record), pattern in _TOPICS.items():
        for match in sentence.find(pattern):
            if not sentence.within_claim(match.start()):
                sentence.claim(kind, match.span(), None, record=record)
    for match in sentence.find(_OTHER_TEAM):
        if not sentence.within_claim(match.start()):
            kind = "schedule" if sentence.is_future(match.start()) else "other"
            sentence.claim(kind, match.span(), None, record="OPPONENT")
    if not any(claim.kind == "schedule" for claim in sentence.claims):
        for match in sentence.find(_NEXT_GAME):
            sentence.claim("schedule", match.span(), None)
