"""A digest from a game: plan it, word each sentence, cut it to length, and put it past the checker."""

import re
import zlib
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from random import Random

from ...errors import PressboxError
from ..data.consistency import refuse_contradictions
from ..data.games import Game, Player
from ..data.history import History
from ..text import tokenise
from .angles import Angle, ranked_angles
from .facts import GameFacts, game_facts
from .grammar import Clause, Name, Wording
from .house_style import HouseStyle, ngrams, plain_words
from .judge import SentenceJudge
from .lead import Lead, Room, choose_lead
from .lines import Chances, Detail
from .naming import Narrator, say_all
from .phrasebook import GRAMMAR
from .plan import plan
from .steps import Step, Worth

DRAWS = 16  # wordings that are compared for a sentence
LEAD_DRAWS = 3  # few, or a desk's favourite opening would be every digest's
REPETITION = 0.03  # off a wording's likeness, for each earlier use of one of its words
ECHO = 4  # uses that a word counts as, where the sentence before or after has it
HALF_A_SENTENCE = 8  # tokens
TERSE_BELOW = 120  # words
FULL_LEAD_FROM = 60  # words
# Words that a digest can't help repeating.
_UNNOTICED = frozenset(
    re.findall(
        r"\S+",
        "a and the of in on for to with from off his - , . ( ) 's fg 3pt ft points rebounds assists steals blocks "
        "minutes percent field bench quarter <player> <team> <number> <day>",
    )
)


@dataclass(frozen=True)
class Digest:
    """A finished digest."""

    paragraphs: tuple[str, ...]
    headline: str = ""

    @property
    def text(self) -> str:
        """On one line, without the headline."""
        return " ".join(self.paragraphs)


@dataclass(frozen=True)
class Writer:
    """Writes in a house style. With none, and no `chances` from a trained model, it needs no training."""

    history: History
    style: HouseStyle = field(default_factory=HouseStyle)
    filtered: bool = True

    def write(self, game: Game, words: int | None = None, chances: Chances | None = None) -> Digest:
        """The same digest for a game each time, in at most `words` words."""
        refuse_contradictions(game)
        facts = game_facts(game, self.history)
        angles = ranked_angles(facts)
        draft = _Draft(game, self.style)
        lead, wordings = draft.lead(facts, angles, words)
        terse = words is not None and words < TERSE_BELOW
        splits = draft.chance.random() < self.style.splits  # one way of giving shooting, all through
        steps = plan(facts, angles, lead, Detail(chances, splits, self.style.gives_minutes, terse))
        draft.fill(steps, wordings, words)
        if self.filtered:
            draft.check(SentenceJudge(game, self.history))
        draft.cut(words)
        return Digest(draft.paragraphs(), draft.headline(facts, angles))


class _Draft:
    """The sentences so far, each with its wordings from the best down."""

    def __init__(self, game: Game, style: HouseStyle) -> None:
        self._game, self._style = game, style
        self._seed = zlib.crc32(f"{game.key} {game.home.points} {game.vis.points}".encode())
        self.chance = Random(self._seed)
        self._steps: Sequence[Step] = ()
        self._chosen: dict[Step, list[Wording]] = {}
        self._used: Counter[str] = Counter()  # words and n-grams
        self._brief = False

    def lead(
        self, facts: GameFacts, angles: Sequence[Angle], words: int | None
    ) -> tuple[Lead, list[Wording]]:
        """The fullest lead that fits, and its wordings."""
        shortest = 0
        for room in list(Room)[words is not None and words < FULL_LEAD_FROM :]:
            lead, self._brief = choose_lead(facts, angles, Random(self._seed), room), room > Room.FULL
            drawn = self._ranked(lead.sentence, LEAD_DRAWS) + self._ranked(lead.sentence, 2 * DRAWS)
            lengths = [self._length([wording]) for wording in drawn]
            if fitting := [
                each for each, length in zip(drawn, lengths, strict=True) if length <= (words or length)
            ]:
                return lead, fitting
            shortest = min(lengths)
        raise PressboxError(
            f"The result alone takes {shortest} words, so {words} are too few.",
            f"試合結果だけで {shortest} 語必要なため、{words} 語では足りません。",
        )

    def headline(self, facts: GameFacts, angles: Sequence[Angle]) -> str:
        """The same whatever the length."""
        chance = Random(self._seed)
        wording = GRAMMAR.draw(choose_lead(facts, angles, chance).headline, chance)
        return Narrator(self._game, brief=True).say(wording) if wording else ""

    def fill(self, steps: Sequence[Step], leads: list[Wording], words: int | None) -> None:
        """Take sentences by their worth until the digest is as long as asked, or as the desk's."""
        self._steps = steps
        self._take(steps[0], leads)
        for step in sorted(steps[1:], key=lambda each: -each.worth):
            if step.worth <= Worth.BACKGROUND and not self._style.rates:
                return
            if words is not None:
                if self._length(self._wordings()) >= words:
                    return
            elif step.worth < Worth.STORY and self._tokens() + HALF_A_SENTENCE >= self._style.tokens:
                return
            if wordings := self._ranked(step.clause, DRAWS, self._words_beside(step)):
                self._take(step, wordings)

    def check(self, judge: SentenceJudge) -> None:
        """Word again each sentence that the checker finds false, and failing that leave it out."""
        narrator = Narrator(self._game, self._brief)
        for step in self._in_order():
            wordings = self._chosen.pop(step)
            for place, wording in enumerate(wordings):
                trial = narrator.fork()
                if judge.passes(trial.say(wording)) or not all(map(judge.can_read, _players(wording))):
                    narrator, self._chosen[step] = trial, wordings[place:]
                    break
            else:
                if step is self._steps[0]:  # nothing else makes sense without the result
                    self._chosen[step] = wordings
                    narrator.say(wordings[0])

    def cut(self, words: int | None) -> None:
        """Meet the limit: with a shorter wording of the sentence worth least, or else without it."""
        while words is not None and self._length(self._wordings()) > words:
            step = min(self._chosen, key=lambda each: each.worth)
            self._chosen[step] = self._chosen[step][1:]
            if not self._chosen[step]:
                del self._chosen[step]

    def paragraphs(self) -> tuple[str, ...]:
        """The text. A paragraph whose first sentence was cut opens with its next."""
        sentences = dict(
            zip(self._in_order(), say_all(self._game, self._wordings(), self._brief), strict=True)
        )
        paragraphs: list[list[str]] = [[]]
        for step in self._steps:
            if step.opens_paragraph:
                paragraphs.append([])
            if step in sentences:
                paragraphs[-1].append(sentences[step])
        return tuple(" ".join(each) for each in paragraphs if each)

    def _take(self, step: Step, wordings: list[Wording]) -> None:
        self._chosen[step] = wordings
        plain = plain_words(wordings[0])
        self._used.update([*plain, *ngrams(plain)])

    def _words_beside(self, step: Step) -> set[str]:
        order = [each for each in self._steps if each is step or each in self._chosen]
        place = order.index(step)
        beside = order[place - 1 : place] + order[place + 1 : place + 2]
        return {word for each in beside for word in plain_words(self._chosen[each][0])}

    def _ranked(self, clause: Clause, draws: int, beside: Collection[str] = ()) -> list[Wording]:
        """Distinct wordings, those most like the desk's and least like this digest so far first."""
        scores: dict[str, tuple[float, Wording]] = {}
        for _ in range(draws):
            if (wording := GRAMMAR.draw(clause, self.chance)) is None:
                return []
            plain = plain_words(wording)
            if (key := " ".join(plain)) not in scores:
                noticed = [word for word in plain if word not in _UNNOTICED]
                repeats = sum(self._used[word] for word in noticed) + 2 * (len(noticed) - len({*noticed}))
                repeats += ECHO * sum(word in beside for word in noticed)
                likeness = self._style.likeness(ngrams(plain), self._used) if self._style.rates else 0
                scores[key] = likeness - REPETITION * repeats, wording
        return [wording for _, wording in sorted(scores.values(), key=lambda pair: -pair[0])]

    def _in_order(self) -> list[Step]:
        return [step for step in self._steps if step in self._chosen]

    def _wordings(self) -> list[Wording]:
        return [self._chosen[step][0] for step in self._in_order()]

    def _tokens(self) -> int:
        return len(tokenise(" ".join(say_all(self._game, self._wordings()))))

    def _length(self, wordings: Sequence[Wording]) -> int:
        return sum(len(sentence.split()) for sentence in say_all(self._game, wordings, self._brief))


def _players(wording: Wording) -> list[Player]:
    return [part.owner for part in wording if isinstance(part, Name) and isinstance(part.owner, Player)]
