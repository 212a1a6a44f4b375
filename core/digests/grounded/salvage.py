"""What the records support in a reporter's digest, as sentences of the grammar.

Each mention of a team or player is read forward: phrases that match the text and the records are
kept, and all other words are passed over. So "X was huge again, scoring a season-high 30 points
despite a sore knee" teaches "X finished with 30 points."
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise

from ..data.games import Player, Team
from ..model.mentions import Item
from .facts import Sheet
from .grammar import DONE, OPPONENT, PLAYER, TEAM, TEAMMATE, WEEKDAY, Phrase, Sentence, fact_in
from .phrasebook import GRAMMAR, Topic
from .plan import Step

TEAM_TOPICS = (Topic.RESULT, Topic.QUARTER, Topic.SHOOTING, Topic.TOTALS, Topic.STREAK)
PLAYER_TOPICS = (Topic.PLAYER, Topic.PLAYER_FORM)
FULL_STOP = GRAMMAR.phrases["end"]["."]
ANY_NAME, ANY_NUMBER = "<name>", "<number>"
PLURALS = {word: f"{word}s" for word in ("point", "rebound", "board", "assist", "steal", "block", "turnover")}
SYNONYMS = {"outscoring": "outscored", "has": "have", "its": "their", "past": "last"}
BEFORE_A_TEAM = ("the", "host", "visiting")


def salvage(sentences: Sequence[Sequence[Item]], sheet: Sheet) -> Iterator[tuple[Step, Sentence]]:
    """The supported sentences in order, with no subject twice under one topic."""
    reader = _Reader(sheet)
    for items in sentences:
        yield from reader.read(items)


class _Reader:
    def __init__(self, sheet: Sheet) -> None:
        self.weekday = sheet.game.weekday.lower()
        self.subjects = {id(subject.owner): subject for subject in sheet.subjects}
        self.stars = [player for side in sheet.sides for player in side.players[:1]]
        self.covered: set[Step] = set()
        self.pronouns: dict[str, Item] = {}
        self.items: list[Item] = []

    def read(self, items: Sequence[Item]) -> Iterator[tuple[Step, Sentence]]:
        self.items = self._normalised(items)
        for position, item in enumerate(self.items):
            if not (subject := self.subjects.get(id(item))):
                continue
            for topic in TEAM_TOPICS if isinstance(item, Team) else PLAYER_TOPICS:
                if Step(topic, subject) in self.covered or (topic is Topic.PLAYER_FORM and not subject.past):
                    continue
                if sentence := self._sentence(Step(topic, subject), position):
                    self.covered.update(Step(topic, each) for each in sentence.subjects)
                    star = subject in self.stars and TEAM in sentence.said
                    yield Step(Topic.STAR if star else topic, subject), sentence

    def _normalised(self, items: Sequence[Item]) -> list[Item]:
        """In lower case and the phrasebook's forms, with pronouns resolved."""
        plain: list[Item] = []
        for item in items:
            if isinstance(item, str):
                word = item.lower()
                subject_named = word == "he" and any(isinstance(earlier, Player) for earlier in plain)
                item = word if subject_named else self.pronouns.get(word) or SYNONYMS.get(word, word)
            if item == self.weekday and plain[-1:] != ["on"]:
                plain.append("on")
            plain.append(item)
            _restate_end(plain)
        for item, following in reversed(list(pairwise(plain))):
            if isinstance(item, Player | Team) and following != "'s":
                self.pronouns["he" if isinstance(item, Player) else "they"] = item
        return plain

    def _sentence(self, step: Step, mention: int) -> Sentence | None:
        """Follow the text from a mention, and stop where the sentence could last have ended."""
        sentence, position = self._open(Sentence(step.topic, step.subject), mention)
        finished = None
        while position < len(self.items) - 1:
            if found := self._advance(sentence, position):
                sentence, position = found
                if FULL_STOP.text in GRAMMAR.phrases[sentence.state]:
                    finished = sentence
            elif _changes_subject(sentence, self.items[position]):
                break
            else:
                position += 1
        return finished and finished.plus(FULL_STOP)

    def _open(self, opening: Sentence, mention: int) -> tuple[Sentence, int]:
        """The longest first phrase around the mention. The bare name always fits."""
        for phrase in sorted(GRAMMAR.phrases[opening.state].values(), key=lambda each: -len(each.parts)):
            start = mention - phrase.parts.index(PLAYER if PLAYER in phrase.parts else TEAM)
            if start >= 0 and self._matches(phrase, opening, start):
                break
        return opening.plus(phrase), start + len(phrase.parts)

    def _advance(self, sentence: Sentence, position: int) -> tuple[Sentence, int] | None:
        """Take the phrase at `position`, if need be after a link that the text lacks."""
        if len(sentence.subjects) == 1:
            sentence = replace(sentence, teammate=self._teammate(sentence, position + 2))
        key = _key(self.items[position])
        for link in (None, *GRAMMAR.links[sentence.state]):
            for phrase in _starting_with(link.then if link else sentence.state).get(key, ()):
                if self._matches(phrase, sentence, position) and (link is None or sentence.allows(link)):
                    linked = sentence.plus(link) if link else sentence
                    return linked.plus(phrase), position + len(phrase.parts)
        return None

    def _teammate(self, sentence: Sentence, position: int) -> Sentence | None:
        other = self.subjects.get(id(self.items[position])) if position < len(self.items) else None
        if not other or other is sentence.subject or Step(Topic.PLAYER, other) in self.covered:
            return None
        alongside = isinstance(other.owner, Player) and other.team is sentence.subject.team
        return Sentence(Topic.PLAYER, other) if alongside else None

    def _matches(self, phrase: Phrase, sentence: Sentence, position: int) -> bool:
        items = self.items[position : position + len(phrase.parts)]
        return (
            len(items) == len(phrase.parts)
            and all(self._fills(item, part, sentence) for item, part in zip(items, phrase.parts, strict=True))
            and phrase.then != DONE
            and sentence.allows(phrase)
        )

    def _fills(self, item: Item, part: str, sentence: Sentence) -> bool:
        subject = sentence.subject
        if isinstance(item, str):
            return item == (self.weekday if part == WEEKDAY else "team" if part == TEAM else part.lower())
        if isinstance(item, int):
            fact = fact_in(part)
            return subject.facts.get(fact) == item if fact else part == str(item)
        teammate = sentence.teammate and sentence.teammate.subject.owner
        named = {PLAYER: subject.owner, TEAM: subject.team, OPPONENT: subject.opponent, TEAMMATE: teammate}
        return named.get(part) is item


def _changes_subject(sentence: Sentence, item: Item) -> bool:
    return isinstance(item, Player) and item is not sentence.subject.owner


def _restate_end(items: list[Item]) -> None:
    """Teams lose their "the" and their record, and "a steal" becomes "1 steals"."""
    last = items[-1]
    if isinstance(last, Team) or last == "team":
        while len(items) > 1 and items[-2] in BEFORE_A_TEAM:
            del items[-2]
    elif last == ")" and len(items) > 5 and isinstance(items[-6], Team):
        del items[-5:]
    elif last == "of" and items[-3:-1] == ["a", "pair"]:
        items[-3:] = [2]
    elif isinstance(last, str) and last in PLURALS and items[-2:-1] in (["a"], ["an"], [1]):
        items[-2:] = [1, PLURALS[last]]


def _key(item: Item) -> str:
    if isinstance(item, str):
        return item
    return ANY_NUMBER if isinstance(item, int) else ANY_NAME


@cache
def _starting_with(state: str) -> dict[str, list[Phrase]]:
    """A state's phrases by their first part, longest first."""
    index = defaultdict(list)
    for phrase in sorted(GRAMMAR.phrases[state].values(), key=lambda each: -len(each.parts)):
        index[ANY_NUMBER if fact_in(phrase.parts[0]) else phrase.parts[0]].append(phrase)
    return index
