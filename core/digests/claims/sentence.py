"""A sentence ready for the patterns: its canonical text, clauses, subjects and claims so far."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property

from ..games import Game, Player, Team
from ..history import TeamHistory
from .claim import Claim, Value, verdict_of
from .subjects import Context, Subject, resolve
from .words import Word

Match = re.Match[str]
Span = tuple[int, int]  # half-open, in characters of the canonical text

LOOK_BACK = 45  # characters
NUMBER = r"\d+(?:\.\d+)?"
RECORD = r"(?: \( [^()]*\))?"
GAMES = r"(?:games?|contests?|outings?|matchups?|tilts?|appearances|starts|nights?|meetings|tries)"
WEEKDAY = r"(?:mon|tues|wednes|thurs|fri|satur|sun)day"

_CLAUSE = re.compile(
    r" (?:;|while(?! also| \w+ing )|but|although|though|whereas|because|when|despite|so(?! far)|who|which"
    r"|(?:after|before)(?= \w+ing )|as(?= (?:he|they|P|T|the|it|this|his|their) )"
    r"|and(?= (?:he|they|it|has|have|had|is|are|will|now|the T|T) ))(?= )"
)
# A comma around a score, inside a list of figures or inside brackets does not end a phrase.
_PHRASE = re.compile(
    r" , \d+ - \d+(?! \w*(?:fg|threept|ft|from))(?: ,(?= (?:in|on|at|over|during) ))?"
    r"|(?P<comma> ,)(?! (?:and )?(?:\d+ (?!of |- )|an? (?:assist|steal|block|rebound)))(?![^(]*\))(?= )"
)
_FUTURE = re.compile(
    r" (?:will|'ll|up next|next up|on deck|next (?:game|contest|matchup|outing|for|the|,)|upcoming|awaits?"
    r"|(?:heads?|travels?|returns?|stays?|remains?) (?:back|home|out|to|on the road|at home)(?= .*(?:O|day))"
    r"|(?:looks?|hopes?|aims?|tries) (?:to|for)|tomorrow|days? off"
    r"|(?:hosts?|faces?|visits?|plays?|welcomes?|takes? on|get|draw) (?:the |a )?O)(?= )"
)
_OTHER_GAMES = re.compile(
    rf" (?:averag\w+|per (?:game|contest|night|outing)|(?:last|past|previous|prior|recent) (?:\d+ )?{GAMES}"
    rf"|(?:his|their|its) (?:last|past|previous|prior|1th) \d+(?! (?:points|shots|minutes|attempts))"
    rf"|(?:over|in|through|across) (?:\w+ ){{0,2}}\d+ (?:\w+ )?{GAMES}|(?:that|this|\d+ game) (?:stretch|span)"
    r"|last (?:week|season|year|month|time)|(?:against|versus|vs|over|to) the O"
    rf"|(?:straight|consecutive) {GAMES}|in a row|(?:in|during) the series|yesterday|ago|removed from|in that game|this postseason|when scoring|earlier (?:this|in the (?:season|week))"
    r"|coming off (?:of )?an?|(?:bounc\w+ back|rebound\w+) from|aveng\w+|revenge)(?= )"
)
_SEASON = re.compile(
    r" (?:(?:on|for) the (?:season|year)|this (?:season|year|month)|in (?:octo|novem|decem|janu|febru|march|april)\w*|in (?:his|a) career)(?= )"
)
_WEEKDAY = re.compile(f" ({WEEKDAY})")
_NAME_BEFORE = re.compile(rf" [PTX]{RECORD}(?: were| was)? $")
# As in "had a third double-double in a row with 20 points".
_BACK_TO_TODAY = re.compile(
    r" (?:with|by|scoring|to (?:post|score|record|finish)|and \w+ed) (?:[a-z]+ ){0,3}\d"
)
_FRONTED = re.compile(r" (?:\w+ )?(?:in|over|during|through|across|on|at|by|after|with|heading|entering) ")


class Pattern:
    """A regular expression over whole words, tried only on sentences that hold one of its cue words."""

    def __init__(self, expression: str, cues: str = "") -> None:
        self.regex = re.compile(rf" (?:{expression})(?= )")
        self.cues = frozenset(cues.split())


class Sentence:
    """Positions are characters of `text`, which has a space before and after every word."""

    def __init__(
        self,
        game: Game,
        history: Callable[[bool], TeamHistory],
        words: list[Word],
        context: Context,
        source: str,
    ) -> None:
        self.game = game
        self.words = words
        self.earlier = context
        self.subjects, self.context = resolve(game, words, context)
        texts = [word.text for word in words]
        self.text = f" {' '.join(texts)} "
        self.vocabulary = frozenset(texts)
        self.claims: list[Claim] = []
        self.taken: set[int] = set()  # words whose numbers a claim has accounted for
        self._history = history
        self._source = source

    def find(self, pattern: Pattern) -> Iterable[Match]:
        if pattern.cues and pattern.cues.isdisjoint(self.vocabulary):
            return ()
        return pattern.regex.finditer(self.text)

    def untaken(self, pattern: Pattern, group: str = "n") -> Iterator[Match]:
        """The matches whose number no earlier claim has used."""
        return (match for match in self.find(pattern) if self.index(match.start(group)) not in self.taken)

    def index(self, position: int) -> int:
        """The word at a position, or after it if it is a space."""
        return self.text.count(" ", 0, position + 1) - 1

    def entity(self, position: int) -> Player | Team | None:
        return self.words[self.index(position)].entity

    def team_at(self, position: int) -> Team | None:
        entity = self.entity(position)
        return entity if isinstance(entity, Team) else None

    def subject(self, position: int) -> Subject:
        return self.subjects[self.index(position)]

    def history(self, team: Team) -> TeamHistory:
        return self._history(team.home)

    @cached_property
    def _clause_starts(self) -> list[int]:
        return [0, *(match.start() for match in _CLAUSE.finditer(self.text)), len(self.text) - 1]

    @cached_property
    def _phrase_starts(self) -> list[int]:
        commas = (match.start() for match in _PHRASE.finditer(self.text) if match["comma"])
        return sorted({*self._clause_starts, *commas})

    def clause(self, position: int) -> Span:
        return _around(self._clause_starts, position)

    def phrase(self, position: int) -> Span:
        """The stretch of a clause between two commas."""
        return _around(self._phrase_starts, position)

    def search(self, regex: re.Pattern[str], span: Span) -> Match | None:
        return regex.search(self.text, *span)

    def preceding(self, regex: re.Pattern[str], position: int) -> Match | None:
        """A match of a pattern that ends in $, in the few words before a position."""
        return regex.search(self.text, max(position - LOOK_BACK, 0), position)

    def modifier(self, regex: re.Pattern[str], position: int) -> Match | None:
        """A match in the phrase itself, or in one like "In the third quarter," that opens the clause."""
        if found := self.search(regex, self.phrase(position)):
            return found
        opening = self.phrase(self.clause(position)[0] + 1)
        if opening[1] <= position + 1 and _FRONTED.match(self.text, *opening):
            return self.search(regex, opening)
        return None

    @cached_property
    def _future_from(self) -> int:
        found = _FUTURE.search(self.text)
        if found:
            return self.clause(found.start())[0]
        schedule = (
            "O" in self.vocabulary and self.earlier.sentences and re.search(f" on {WEEKDAY}", self.text)
        )
        return 0 if schedule and not re.search(r"ed |\d", self.text) else len(self.text)

    def is_future(self, position: int) -> bool:
        return position >= self._future_from

    @cached_property
    def _mentions_other_games(self) -> bool:
        return bool(self._other_days or _OTHER_GAMES.search(self.text) or _SEASON.search(self.text))

    @cached_property
    def _other_days(self) -> list[int]:
        """Where another weekday is named, unless beside the result, where it is a mistake."""
        days = [day for day in _WEEKDAY.finditer(self.text) if day[1] != self.game.weekday.lower()]
        if not days or not self.earlier.sentences or f" {self.game.winner.points} - " in self.text:
            return []
        return [day.start() for day in days]

    def is_past(self, position: int) -> bool:
        """Whether the words here are about earlier games."""
        if not self._mentions_other_games:
            return False
        start, end = self.phrase(position)
        if any(
            start <= day < end and not _BACK_TO_TODAY.search(self.text, day, position + 1)
            for day in self._other_days
        ):
            return True
        if self.subject(position).player and " combin" in self.text[self.clause(position)[0] : position]:
            return True
        found = self.modifier(_OTHER_GAMES, position)
        if found:
            return not _BACK_TO_TODAY.search(self.text, found.end(), position + 1)
        return bool(self.search(_SEASON, (position, end))) and " high " not in self.text[start:end]

    def is_today(self, position: int) -> bool:
        return not self.is_future(position) and not self.is_past(position)

    def from_name(self, span: Span) -> Span:
        """The span, stretched back to the name that it follows."""
        name = _NAME_BEFORE.search(self.text, 0, span[0] + 1)
        return (name.start(), span[1]) if name else span

    def within_claim(self, position: int) -> bool:
        start = self.words[self.index(position)].start
        return any(claim.start <= start < claim.end for claim in self.claims)

    def claim(
        self,
        kind: str,
        span: Span,
        holds: bool | None,
        entity: str = "",
        record: str = "",
        value: Value = "",
        actual: Value | None = None,
        numbers: Sequence[int] | None = None,
    ) -> None:
        """Note a claim. It accounts for the numbers at the positions given, or else all in its span."""
        low, high = self.index(span[0]), self.index(span[1] - 1)
        if numbers is None:
            used = [index for index in range(low, high + 1) if self.words[index].text[0].isdigit()]
        else:
            used = [self.index(position) for position in numbers]
        self.taken.update(used)
        first, last = self.words[low], self.words[high]
        tokens = tuple([self.words[index].first for index in used])
        start, end, verdict = first.start, last.end, verdict_of(holds)
        text = self._source[start:end]
        self.claims.append(
            Claim(
                kind, verdict, entity, record, value, actual, first.first, last.last, tokens, start, end, text
            )
        )

    def unverifiable(self, span: Span, record: str = "") -> None:
        """Note a claim about a part of the game, or about other games, that no record covers."""
        kind = "schedule" if self.is_future(span[0]) else "history" if self.is_past(span[0]) else "other"
        self.claim(kind, span, None, self.subject(span[0]).name, record)


def _around(starts: list[int], position: int) -> Span:
    index = min(bisect_right(starts, position), len(starts) - 1)
    return starts[index - 1], starts[index] + 1


def number(text: str) -> float:
    """The value of "24", "5th", "45.5", "an" or "no"."""
    if text.isalpha():
        return int(text != "no")
    return float(text) if "." in text else int(text.removesuffix("th"))
