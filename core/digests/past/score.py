"""How strongly a word marks a sentence about the past (Kato and Tokunaga, section 4.2).

    p(v) = C+(v) / |P+|  -  C-(v) / |P-|

P+ and P- are the labelled sentences with and without past information, and C counts every
occurrence of the word v in them. A text's score is the sum of p over its words.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from ...errors import PressboxError
from ..text import tokenise

TOP = 30  # digests of each system are checked


@dataclass(frozen=True, slots=True)
class LabelledSentence:
    """A sentence, and whether it needs past information."""

    text: str
    past: bool


@dataclass(frozen=True)
class PastScore:
    """p(v) for each word of the labelled sentences."""

    weights: Mapping[str, float]

    @classmethod
    def fit(cls, sentences: Sequence[LabelledSentence]) -> PastScore:
        """Count the words of sentences of both kinds."""
        past = [sentence.text for sentence in sentences if sentence.past]
        other = [sentence.text for sentence in sentences if not sentence.past]
        if not past or not other:
            raise PressboxError(
                "p(v) needs at least one sentence labelled past and one labelled no past.",
                "p(v) の計算には、過去情報「あり」と「なし」の文がそれぞれ1つ以上必要です。",
            )
        in_past, in_other = _word_counts(past), _word_counts(other)
        return cls(
            {word: in_past[word] / len(past) - in_other[word] / len(other) for word in in_past + in_other}
        )

    def score(self, text: str) -> float:
        """A word in no labelled sentence adds nothing."""
        return math.fsum(self.weights.get(word, 0) for word in tokenise(text))

    def top(self, digests: Sequence[tuple[str, str]], count: int) -> list[int]:
        """The rows of the highest-scoring (game, text) pairs, one a game. Ties go to the earlier row."""
        best: dict[str, int] = {}
        for row in sorted(range(len(digests)), key=lambda row: -self.score(digests[row][1])):
            best.setdefault(digests[row][0], row)
        return list(best.values())[:count]

    def strongest(self, count: int) -> list[tuple[str, float]]:
        """The `count` words that most mark the past, then the `count` that most mark its absence."""
        ranked = sorted(self.weights.items(), key=lambda pair: (-pair[1], pair[0]))
        return [pair for pair in ranked[:count] if pair[1] > 0] + [
            pair for pair in ranked[-count:] if pair[1] < 0
        ]


def _word_counts(texts: Iterable[str]) -> Counter[str]:
    return Counter(word for text in texts for word in tokenise(text))
