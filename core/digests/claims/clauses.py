"""Canonical text: searching it, its clauses and phrases, and which game each part is about."""

from bisect import bisect_right
from collections.abc import Iterable
from functools import cached_property

from .patterns import GAMES, MONTH, WEEKDAY, Match, Pattern, Span

LOOK_BACK = 70  # characters

_CLAUSE_START = Pattern(
    r""";|while(?! also| \w+ing )|but|although|though|whereas|because|when|despite|so(?! far)|who|which
    |(?:after|before)(?= \w+ing )|as(?= (?:he|they|P|T|the|it|this|his|their) )
    |and(?= (?:he|they|it|has|have|had|is|are|will|now|the T|T) )"""
)
# A comma around a score, inside a list of figures or inside brackets does not end a phrase.
_COMMA = Pattern(
    r""", \d+ - \d+(?! fg| threept| ft| from)(?: ,(?= (?:in|on|at|over|during) ))?
    |(?P<ends_phrase>,)(?! (?:and )?(?:\d+ (?!of |- )|an? (?:assist|steal|block|rebound)))(?![^(]*\))"""
)
_FRONTED = Pattern(r"(?:\w+ )?(?:in|over|during|through|across|on|at|by|after|with|heading|entering)")
_COMING = Pattern(
    r"""will|'ll|up next|next up|on deck|next (?:game|contest|matchup|outing|for|the)|(?<=^ )next|upcoming|awaits?
    |(?:heads?|travels?|returns?|stays?|remains?) (?:back|home|out|to|on the road|at home)(?= .*(?:O|day))
    |(?:looks?|hopes?|aims?|tries) (?:to|for)|tomorrow|days? off
    |(?:hosts?|faces?|visits?|plays?|welcomes?|takes? on|get|draw) (?:the |a )?O"""
)
_FIXTURE = Pattern(rf"on {WEEKDAY}")
_HAPPENED = Pattern(r"\w+ed|\d\S*")
_EARLIER_GAMES = Pattern(
    rf"""averag\w+|per (?:game|contest|night|outing)|(?:last|past|previous|prior|recent) (?:\d+ )?{GAMES}
    |(?:his|their|its) (?:last|past|previous|prior|1th) \d+(?! (?:points|shots|minutes|attempts))
    |(?:over|in|through|across) (?:\w+ ){{0,2}}\d+ (?:\w+ )?{GAMES}|(?:that|this|\d+ game) (?:stretch|span)
    |last (?:week|season|year|month|time)|(?:against|versus|vs|over|to) the O|(?:straight|consecutive) {GAMES}
    |in a row|(?:in|during) the series|yesterday|ago|removed from|in that game|this postseason|when scoring
    |earlier (?:this|in the (?:season|week))|coming off (?:of )?an?|(?:bounc\w+ back|rebound\w+) from
    |aveng\w+|revenge"""
)
_SEASON = Pattern(
    rf"(?:on|for) the (?:season|year)|this (?:season|year|month)|in (?:{MONTH}|his career|a career)"
)
_WEEKDAY = Pattern(WEEKDAY)
# As in "had a third double-double in a row with 20 points".
_BACK_TO_TODAY = Pattern(
    r"""(?:with|by|scoring|and \w+ed|to (?:post|score|record|finish|supply|generate|tally|contribute|put up|provide))
    (?: [a-z]+){0,3} \d+"""
)
# As in "had 27 points to secure their 14th win in 16 games".
_ON_TO_THE_PAST = Pattern("to (?:lead|secure|help|earn|give|notch|extend)|following|after|for his")


class Clauses:
    """Positions are characters of `text`, which has a space before and after every word.

    A word's position is that of its first letter, or of the space before it.
    """

    def __init__(self, words: list[str], today: str | None) -> None:
        """Any weekday but `today` is another game's; with None, every weekday is meant as this game's."""
        self.text = f" {' '.join(words)} "
        self.vocabulary = frozenset(words)
        self._today = today

    def find(self, pattern: Pattern, span: Span | None = None) -> Iterable[Match]:
        if pattern.cues and pattern.cues.isdisjoint(self.vocabulary):
            return ()
        return pattern.regex.finditer(self.text, *span or ())

    def search(self, pattern: Pattern, span: Span | None = None) -> Match | None:
        return pattern.regex.search(self.text, *span or ())

    def after(self, pattern: Pattern, end: int) -> Match | None:
        """A match of the words that come straight after something that ends here."""
        return pattern.regex.match(self.text, end)

    def before(self, pattern: Pattern, position: int) -> Match | None:
        """A match of the words that come straight before the one at a position."""
        end = position if self.text[position] == " " else position - 1
        return pattern.ending.search(self.text, max(end - LOOK_BACK, 0), end)

    def since(self, start: int, position: int) -> Span:
        """The words from `start` up to the one at a position."""
        return start, position + 1

    def onwards(self, position: int) -> Span:
        return position, len(self.text)

    def clause(self, position: int) -> Span:
        return _around(self._clause_starts, position)

    def phrase(self, position: int) -> Span:
        """The stretch of a clause between two commas."""
        return _around(self._phrase_starts, position)

    def clause_before(self, position: int) -> Span:
        return self.since(self.clause(position)[0], position)

    def phrase_before(self, position: int) -> Span:
        return self.since(self.phrase(position)[0], position)

    def phrase_after(self, position: int) -> Span:
        return position, self.phrase(position)[1]

    def modifier(self, pattern: Pattern, position: int) -> Match | None:
        """A match in the phrase itself, or in one like "In the third quarter," that opens the clause."""
        if found := self.search(pattern, self.phrase(position)):
            return found
        opening = self.phrase(self.clause(position)[0])
        if opening[1] <= position + 1 and self.after(_FRONTED, opening[0]):
            return self.search(pattern, opening)
        return None

    @cached_property
    def _clause_starts(self) -> list[int]:
        return [0, *(match.start() for match in self.find(_CLAUSE_START)), len(self.text) - 1]

    @cached_property
    def _phrase_starts(self) -> list[int]:
        commas = (match.start() for match in self.find(_COMMA) if match["ends_phrase"])
        return sorted({*self._clause_starts, *commas})

    def is_future(self, position: int) -> bool:
        return position >= self._future_from

    @cached_property
    def _future_from(self) -> int:
        if coming := self.search(_COMING):
            return self.clause(coming.start())[0]
        fixture = self._today and "O" in self.vocabulary and self.search(_FIXTURE)
        return 0 if fixture and not self.search(_HAPPENED) else len(self.text)

    def is_past(self, position: int) -> bool:
        """Whether the words here are about earlier games."""
        if not self.mentions_the_past:
            return False
        start, end = self.phrase(position)
        marks = [day.end() for day in self._other_days if start <= day.start() < end]
        earlier = self.modifier(_EARLIER_GAMES, position)
        if earlier and not self.search(_ON_TO_THE_PAST, self.since(position, earlier.start())):
            marks.append(earlier.end())
        if marks:
            return not all(self.search(_BACK_TO_TODAY, (mark, position + 5)) for mark in marks)
        return bool(self.search(_SEASON, (position, end))) and " high " not in self.text[start:end]

    def names_another_day(self, position: int) -> bool:
        start, end = self.phrase(position)
        return any(start <= day.start() < end for day in self._other_days)

    @cached_property
    def mentions_the_past(self) -> bool:
        return bool(self._other_days or self.search(_EARLIER_GAMES) or self.search(_SEASON))

    @cached_property
    def _other_days(self) -> list[Match]:
        return [day for day in self.find(_WEEKDAY) if self._today and day[0].strip() != self._today]

    def is_today(self, position: int) -> bool:
        return not self.is_future(position) and not self.is_past(position)


def _around(starts: list[int], position: int) -> Span:
    index = min(bisect_right(starts, position), len(starts) - 1)
    return starts[index - 1], starts[index] + 1
