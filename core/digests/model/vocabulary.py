"""Strings as numbers: the four fields of a record, and the words of a digest."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .batches import END, START, UNKNOWN, UNLABELLED, Example
from .records import Record

RESERVED = ("<pad>", "<unknown>", "<start>", "<end>")  # in the order of their numbers in `batches`


class Vocabulary:
    def __init__(self, tokens: Iterable[str]) -> None:
        self.tokens = list(dict.fromkeys([*RESERVED, *tokens]))
        self._numbers = {token: number for number, token in enumerate(self.tokens)}

    @classmethod
    def counted(cls, tokens: Iterable[str], least: int = 1) -> "Vocabulary":
        return cls(sorted(token for token, count in Counter(tokens).items() if count >= least))

    def __len__(self) -> int:
        return len(self.tokens)

    def number(self, token: str) -> int:
        return self._numbers.get(token, UNKNOWN)

    def numbers(self, tokens: Iterable[str]) -> NDArray[np.int64]:
        return np.array([self._numbers.get(token, UNKNOWN) for token in tokens], dtype=np.int64)


@dataclass(frozen=True)
class Lesson:
    """A game as the model sees it, before strings become numbers."""

    records: Sequence[Record]
    labels: Sequence[int] = ()
    words: Sequence[str] = ()
    focus: Sequence[str] = ()  # for `grounded`, the entity that each word is about


@dataclass(frozen=True)
class Vocabularies:
    fields: list[Vocabulary]
    words: Vocabulary

    def example(self, lesson: Lesson) -> Example:
        columns = zip(*(record.fields for record in lesson.records), strict=True)
        records = [known.numbers(column) for known, column in zip(self.fields, columns, strict=True)]
        words = np.concatenate([[START], self.words.numbers(lesson.words), [END]])
        focus = np.zeros_like(words)
        focus[1 : 1 + len(lesson.focus)] = self.fields[0].numbers(lesson.focus)
        return Example(
            records=np.stack(records, axis=1),
            past=np.array([record.past for record in lesson.records]),
            labels=np.array(lesson.labels or [UNLABELLED] * len(lesson.records), dtype=np.int64),
            words=words,
            focus=focus,
        )


def field_vocabularies(lessons: Sequence[Lesson]) -> list[Vocabulary]:
    """Entities, types, values and sides."""
    distinct = {record.fields for lesson in lessons for record in lesson.records}
    return [Vocabulary.counted(column) for column in zip(*distinct, strict=True)]
