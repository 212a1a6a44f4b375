"""Strings as numbers: the four fields of a record, and the words of a digest."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .batches import Example
from .records import Record
from .symbols import END, START, UNKNOWN, UNLABELLED

RESERVED = ("<pad>", "<unknown>", "<start>", "<end>")  # in the order of their numbers in `symbols`


class Vocabulary:
    """Tokens numbered in the order given, after the reserved ones."""

    def __init__(self, tokens: Iterable[str]) -> None:
        self.tokens = list(dict.fromkeys([*RESERVED, *tokens]))
        self._numbers = {token: number for number, token in enumerate(self.tokens)}

    @classmethod
    def counted(cls, tokens: Iterable[str], least: int = 1) -> "Vocabulary":
        """The tokens that come at least `least` times, sorted."""
        return cls(sorted(token for token, count in Counter(tokens).items() if count >= least))

    def __len__(self) -> int:
        return len(self.tokens)

    def number(self, token: str) -> int:
        """The token's number, or UNKNOWN."""
        return self._numbers.get(token, UNKNOWN)

    def numbers(self, tokens: Iterable[str]) -> NDArray[np.int64]:
        """Each token's number, or UNKNOWN."""
        return np.array([self._numbers.get(token, UNKNOWN) for token in tokens], dtype=np.int64)


@dataclass(frozen=True)
class Lesson:
    """A game as the model sees it, before strings become numbers."""

    records: Sequence[Record]
    labels: Sequence[int] = ()
    words: Sequence[str] = ()
    copies: Sequence[int | None] = ()  # the record that each word is copied from


@dataclass(frozen=True)
class Vocabularies:
    """One for each field of a record, and one for the words."""

    fields: list[Vocabulary]
    words: Vocabulary

    def example(self, lesson: Lesson) -> Example:
        """The lesson as numbers."""
        columns = zip(*(record.fields for record in lesson.records), strict=True)
        records = [known.numbers(column) for known, column in zip(self.fields, columns, strict=True)]
        words = np.concatenate([[START], self.words.numbers(lesson.words), [END]])
        copies = np.zeros_like(words)
        copies[1 : 1 + len(lesson.copies)] = [0 if record is None else record + 1 for record in lesson.copies]
        return Example(
            records=np.stack(records, axis=1),
            past=np.array([record.past for record in lesson.records]),
            labels=np.array(lesson.labels or [UNLABELLED] * len(lesson.records), dtype=np.int64),
            words=words,
            roles=np.array([record.role for record in lesson.records], dtype=np.int64),
            copies=copies,
        )


def field_vocabularies(lessons: Sequence[Lesson]) -> list[Vocabulary]:
    """Entities, types, values and sides."""
    distinct = {record.fields for lesson in lessons for record in lesson.records}
    return [Vocabulary.counted(column) for column in zip(*distinct, strict=True)]
