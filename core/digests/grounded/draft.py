"""One digest as it is decoded: sentence by sentence, checked, and written again where it fails."""

import zlib
from collections import Counter
from collections.abc import Callable, Generator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..data.games import Game
from ..model.vocabulary import Vocabulary
from .facts import Subject
from .grammar import DONE, Phrase, Sentence
from .phrasebook import AFTER_A_VERB, GRAMMAR, Topic
from .plan import Step, without
from .wording import words_of

ATTEMPTS = 8
TEMPERATURE = 0.7  # of a first attempt
WARMING = 0.25  # added for each further attempt, so that it differs
REPEATED_VERB_PENALTY = 2.0  # off its logit, for each earlier use
MOST_PHRASES = 30  # in a sentence
ANY_PHRASE = GRAMMAR.by_text()

Scores = NDArray[np.float32]
Judge = Callable[[list[str]], bool]
"""Whether a sentence may follow those that it has passed so far."""


class Prompt(NamedTuple):
    """The decoder's next input. A position that it has seen before takes it back there."""

    token: str
    position: int
    subject: Subject


class Draft:
    """Without a judge nothing is filtered: the model may put any phrase anywhere."""

    def __init__(
        self, game: Game, steps: Sequence[Step], vocabulary: Vocabulary, judge: Judge | None
    ) -> None:
        self._game, self._steps, self._vocabulary, self._judge = game, list(steps), vocabulary, judge
        # Seeded by the game, so that its digest is the same each time and in any company.
        self._random = np.random.default_rng(zlib.crc32(game.key.encode()))
        self._sentences: list[Sentence] = []
        self._verbs: Counter[str] = Counter()
        self._position = 1  # START is at 0
        self.words: list[str] = []

    def write(self) -> Generator[Prompt, Scores, None]:
        """Yields each input for the decoder, and is sent the scores of what could follow it."""
        while self._steps:
            step = self._steps.pop(0)
            for attempt in range(ATTEMPTS):
                sentence = yield from self._attempt(step, TEMPERATURE + WARMING * attempt)
                if sentence and self._accept(sentence):
                    yield Prompt(sentence.phrases[-1][0].text, self._position - 1, sentence.subject)
                    break
            else:
                self._steps = without(step, self._steps)

    def _attempt(self, step: Step, temperature: float) -> Generator[Prompt, Scores, Sentence | None]:
        sentence, token = step.opening(self._teammate(step)), str(step.topic)
        for offset in range(MOST_PHRASES):
            scores = yield Prompt(token, self._position + offset, sentence.subject)
            phrase = self._choose(sentence, scores, temperature)
            if phrase is None:
                return None
            sentence, token = sentence.plus(phrase), phrase.text
            if phrase.then == DONE:
                return sentence
        return None

    def _teammate(self, step: Step) -> Step | None:
        """The next player in the plan may share a player's sentence."""
        shareable = step.topic in (Topic.STAR, Topic.PLAYER) and self._steps
        return self._steps[0] if shareable and self._steps[0].topic is Topic.PLAYER else None

    def _choose(self, sentence: Sentence, scores: Scores, temperature: float) -> Phrase | None:
        """Sample a phrase that is allowed and does not lead to a dead end."""
        if not self._judge:
            return self._shuffled(list(ANY_PHRASE.values()), sentence, scores, temperature)[0]
        for phrase in self._shuffled(GRAMMAR.options(sentence), sentence, scores, temperature):
            if phrase.then == DONE or GRAMMAR.options(sentence.plus(phrase)):
                return phrase
        return None

    def _shuffled(
        self, options: list[Phrase], sentence: Sentence, scores: Scores, temperature: float
    ) -> list[Phrase]:
        """Likely phrases tend to come first: sorting with Gumbel noise samples without replacement."""
        texts = [phrase.text for phrase in options]
        used = self._verbs + _verbs_of(sentence)
        repeats = np.array([used[text] for text in texts])
        logits = scores[self._vocabulary.numbers(texts)] - REPEATED_VERB_PENALTY * repeats
        return [
            options[index]
            for index in np.argsort(-logits / temperature - self._random.gumbel(size=len(texts)))
        ]

    def _accept(self, sentence: Sentence) -> bool:
        words = words_of(sentence, self._game, self._sentences)
        if self._judge and not self._judge(words):
            return False
        if len(sentence.subjects) > 1:
            self._steps.pop(0)
        self._sentences.append(sentence)
        self._verbs += _verbs_of(sentence)
        self._position += 1 + len(sentence.phrases)
        self.words += words
        return True


def _verbs_of(sentence: Sentence) -> Counter[str]:
    return Counter(phrase.text for phrase, _ in sentence.phrases if phrase.then in AFTER_A_VERB)
