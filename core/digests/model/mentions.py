"""A reference digest with its names and numbers picked out."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..claims.names import Roster
from ..claims.words import SPELLINGS, canonical_words
from ..data.games import Game, Player, Team
from ..text import Token, sentence_spans, tokenise, tokens_with_offsets

Item = str | int | Player | Team


def reference_tokens(game: Game) -> list[str]:
    return tokenise(" ".join(game.summary))


def read_sentences(game: Game) -> list[list[Item]]:
    """The reference's sentences, in which each name is one item, and "five" is 5."""
    roster, tokens = Roster(game), tokens_with_offsets(" ".join(game.summary))
    sentences: list[list[Item]] = []
    named: list[Player] = []
    for first, last in sentence_spans([token.text for token in tokens]):
        sentences.append(_items(tokens[first:last], roster, named))
        named += [item for item in sentences[-1] if isinstance(item, Player)]
    return sentences


def _items(tokens: Sequence[Token], roster: Roster, named: Sequence[Player]) -> list[Item]:
    items = [_number_or_word(token.text) for token in tokens]
    for word in reversed(roster.mark(canonical_words(tokens), named)):
        if word.entity:
            items[word.first : word.last] = [word.entity]
    return items


def _number_or_word(token: str) -> Item:
    digits = SPELLINGS.get(token.lower(), token)
    return int(digits) if digits.isdecimal() else token


@dataclass(frozen=True)
class Mentions:
    """What the selection labels are made from."""

    names: set[str]
    numbers: set[tuple[str, int]]  # each name with each number that shares a sentence with it

    @classmethod
    def of(cls, sentences: list[list[Item]]) -> "Mentions":
        found = cls(set(), set())
        for items in sentences:
            names = {item.name for item in items if isinstance(item, Player | Team)}
            found.names.update(names)
            found.numbers.update((name, item) for item in items if isinstance(item, int) for name in names)
        return found
