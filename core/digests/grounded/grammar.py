"""A finite-state grammar of phrases, each of which names the facts that it needs.

A pattern is words with (this|that) and [optional] parts, and:

    {PTS}  {#FGM}        a fact's number, copied: spelled out below ten, or with # always in digits
    <BENCH>              a fact that the wording asserts without a number
    {PLAYER} {TEAMMATE}  the sentence's player; the next one in the plan, who becomes its subject
    {team} {opponent}    the subject's team and the other one
    {weekday}
    LEFT RIGHT           round brackets

A phrase can be used only if its subject has all its facts and none has been said yet.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from .facts import Subject

PLAYER, TEAMMATE, TEAM, OPPONENT, WEEKDAY = "{PLAYER}", "{TEAMMATE}", "{team}", "{opponent}", "{weekday}"
NAMES = frozenset([PLAYER, TEAMMATE, TEAM, OPPONENT, WEEKDAY])
DONE = "done"
MAJOR_STATS, MINOR_STATS = frozenset(["REB", "AST"]), frozenset(["STL", "BLK", "TO"])
_INNERMOST_CHOICE = re.compile(r"\(([^()\[\]]+)\)|\[([^()\[\]]*)\]")
_BRACKETS = {"LEFT": "(", "RIGHT": ")"}


def fact_in(part: str) -> str | None:
    """The fact whose number takes this part's place."""
    return part.strip("{#}") if part.startswith("{") and part not in NAMES else None


@dataclass(frozen=True)
class Phrase:
    parts: tuple[str, ...]
    facts: frozenset[str]
    once: frozenset[str]  # wording that may not come twice for one subject
    then: str  # the state that follows

    @cached_property
    def text(self) -> str:
        """The phrase as a token of the model's vocabulary."""
        return " ".join(self.parts)

    @cached_property
    def uses(self) -> frozenset[str]:
        return self.facts | self.once | ({TEAM, WEEKDAY} & set(self.parts))


@dataclass
class Grammar:
    phrases: dict[str, dict[str, Phrase]] = field(default_factory=lambda: defaultdict(dict))  # by state, text
    links: dict[str, list[Phrase]] = field(default_factory=lambda: defaultdict(list))
    _sayable: dict[str, frozenset[str]] = field(default_factory=dict)

    def add(self, states: str, then: str, *patterns: str, once: str = "", link: bool = False) -> None:
        """Allow the patterns in each of `states`.

        With `link`, the first phrase may stand in for a reporter's words that the grammar lacks.
        """
        phrases = [_phrase(words, then, once) for pattern in patterns for words in _expand(pattern)]
        for state in states.split():
            self.phrases[state] |= {phrase.text: phrase for phrase in phrases}
            if link:
                self.links[state].append(phrases[0])

    def still_sayable(self, state: str) -> frozenset[str]:
        """All that can be said of a subject from this state on."""
        if state not in self._sayable:
            reached, waiting, sayable = {state}, [state], set[str]()
            while waiting:
                for phrase in self.phrases[waiting.pop()].values():
                    if TEAMMATE not in phrase.parts:
                        sayable |= phrase.uses
                        waiting += {phrase.then} - reached
                        reached.add(phrase.then)
            self._sayable[state] = frozenset(sayable)
        return self._sayable[state]

    def options(self, sentence: "Sentence") -> list[Phrase]:
        """The phrases that may come next: major stats before minor, and nothing required shut out."""
        owed = sentence.required - sentence.said
        return [
            phrase
            for phrase in self.phrases[sentence.state].values()
            if sentence.allows(phrase)
            and owed - phrase.uses <= self.still_sayable(phrase.then)
            and not (phrase.facts & MINOR_STATS and owed & MAJOR_STATS)
            and not (phrase.facts & MAJOR_STATS and sentence.said & MINOR_STATS)
        ]

    def by_text(self) -> dict[str, Phrase]:
        return {text: phrase for phrases in self.phrases.values() for text, phrase in phrases.items()}


def _expand(pattern: str) -> Iterator[list[str]]:
    match = _INNERMOST_CHOICE.search(pattern)
    if not match:
        yield pattern.split()
        return
    for choice in match[1].split("|") if match[1] else ["", *match[2].split("|")]:
        yield from _expand(f"{pattern[: match.start()]} {choice} {pattern[match.end() :]}")


def _phrase(words: list[str], then: str, once: str) -> Phrase:
    parts = tuple(_BRACKETS.get(word, word) for word in words if not word.startswith("<"))
    asserted = {word.strip("<>") for word in words if word.startswith("<")}
    copied = {fact for part in parts if (fact := fact_in(part))}
    return Phrase(parts, frozenset(asserted | copied), frozenset(once.split()), then)


@dataclass(frozen=True)
class Sentence:
    """A sentence under way. Adding a phrase gives a new one."""

    state: str
    subject: Subject
    required: frozenset[str] = frozenset()  # to be said before the subject is left
    teammate: "Sentence | None" = None  # the opening of a player who may share this sentence
    said: frozenset[str] = frozenset()
    phrases: tuple[tuple[Phrase, Subject], ...] = ()

    def allows(self, phrase: Phrase) -> bool:
        if TEAMMATE in phrase.parts:
            return self.teammate is not None and self.required <= self.said
        return self.said.isdisjoint(phrase.uses) and phrase.facts <= self.subject.facts.keys()

    def plus(self, phrase: Phrase) -> "Sentence":
        if self.teammate and TEAMMATE in phrase.parts:
            subject, required = self.teammate.subject, self.teammate.required
            said = self.said & {TEAM}  # once is enough for both
            return Sentence(phrase.then, subject, required, None, said, (*self.phrases, (phrase, subject)))
        said, phrases = self.said | phrase.uses, (*self.phrases, (phrase, self.subject))
        return Sentence(phrase.then, self.subject, self.required, self.teammate, said, phrases)

    @property
    def subjects(self) -> list[Subject]:
        return list(dict.fromkeys(subject for _, subject in self.phrases))
