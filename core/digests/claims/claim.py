"""One checkable statement in a digest."""

from typing import Literal, NamedTuple

Verdict = Literal["true", "false", "unknown"]
Value = float | str
PAST_KINDS = frozenset({"streak", "form", "player_form", "history"})


class Claim(NamedTuple):
    kind: str
    verdict: Verdict
    entity: str  # a player's or team's name as the game has it; " + " joins a group
    record: str  # RotoWire's field ("PTS", "TEAM-WINS"), or one of ours ("STREAK", "AVG-PTS")
    value: Value  # what the text says
    actual: Value | None  # what the records say
    first: int  # the half-open range of tokens, in what was given to the checker
    last: int
    numbers: tuple[int, ...]  # the tokens that hold its numbers
    start: int  # the half-open range of characters
    end: int
    text: str
    belongs_to: str = ""  # whose figures these are, where the text has only the name wrong

    @property
    def past(self) -> bool:
        """Whether it is about earlier games."""
        return self.kind in PAST_KINDS


def verdict_of(holds: bool | None) -> Verdict:
    if holds is None:
        return "unknown"
    return "true" if holds else "false"
