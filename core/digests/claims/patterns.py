"""Regular expressions over canonical words (see words.py and names.py)."""

import re
from functools import cached_property

Match = re.Match[str]
Span = tuple[int, int]  # half-open, in characters of the canonical text

NUMBER = r"\d+(?:\.\d+)?"
ASIDE = r"(?: \( [^()]*\))?"  # such as the record after a team's name
GAMES = r"(?:games?|contests?|outings?|matchups?|tilts?|appearances|starts|nights?|meetings|tries)"
WEEKDAY = r"(?:mon|tues|wednes|thurs|fri|satur|sun)day"
MONTH = r"(?:october|november|december|january|february|march|april)"


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


class Pattern:
    """Matches whole words, from the space before the first. Line breaks and indents in it are dropped.

    With `cues`, it is tried only on sentences that hold one of those words, which saves time.
    """

    def __init__(self, expression: str, cues: str = "") -> None:
        self._expression = re.sub(r"\n *", "", expression)
        self.cues = word_set(cues)

    @cached_property
    def regex(self) -> re.Pattern[str]:
        return re.compile(rf" (?:{self._expression})(?= )")

    @cached_property
    def ending(self) -> re.Pattern[str]:
        return re.compile(rf" (?:{self._expression})$")


def number(text: str) -> float:
    """The value of "24", "5th", "45.5", "an" or "no"."""
    if text.isalpha():
        return int(text != "no")
    return float(text) if "." in text else int(text.removesuffix("th"))
