"""Japanese words, by fugashi and unidic-lite."""

import threading
from functools import lru_cache
from typing import NamedTuple

import fugashi

NAME = "選手"
"""Stands in for a name during analysis, since the dictionary cuts names up and misreads them."""

_taggers = threading.local()  # A tagger shared between threads gives wrong parses.


class Word(NamedTuple):
    """One word, with its place in the text and its dictionary entry."""

    start: int
    text: str
    part: str
    subpart: str
    form: str
    base: str
    unknown: bool

    @property
    def end(self) -> int:
        """The offset after it."""
        return self.start + len(self.text)


@lru_cache(maxsize=20_000)
def words(text: str) -> tuple[Word, ...]:
    """The text, word by word."""
    if not hasattr(_taggers, "tagger"):
        _taggers.tagger = fugashi.Tagger()
    found, start = [], 0
    for node in _taggers.tagger(text):
        start = text.index(node.surface, start)
        tags = node.feature
        base = tags.orthBase or node.surface
        found.append(Word(start, node.surface, tags.pos1, tags.pos2, tags.cForm or "", base, node.is_unk))
        start += len(node.surface)
    return tuple(found)
