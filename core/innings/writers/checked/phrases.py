"""The wordings open to `checked`: the verified ones of its corpus, and stock phrases for all the rest."""

import math
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ...crf.model import NOTHING, Model
from .constraints import Demands
from .grammar import Wording, wordings

EDIT_COST = 1.5
BROKEN_STREAK_COST = 8.0
LONGEST_STREAK = 5
STOCK_COST = 30.0  # Far above any learned score: a stock phrase is a last resort.

_ON_BASE = ("<選手>が<結果>で出塁", "<選手>が<ポジション>の<失策>で出塁")
_CAUSES = ("<選手>の<結果>で", "<選手>の押し出し<結果>で", "<選手>の<結果>などで", "<選手>の<結果>の間に")
_EFFECTS = ("<点>を<加点>", "<戦況>", "得点する")
STOCK = (
    *(reached + "する" for reached in _ON_BASE),
    "<選手>の<結果>で<塁>とする",
    *(reached + "し<塁>とする" for reached in _ON_BASE),
    *("<選手>が<犠打>を決める", "<選手>が<結果>に倒れる", "<選手>が<結果>を放つ"),
    *("<選手>が<適時打>を放つ", "<選手>の<適時打>で<戦況>"),
    *(cause + effect for cause in _CAUSES for effect in _EFFECTS),
    *(reached + "する間に" + effect for reached in _ON_BASE for effect in _EFFECTS),
    *("この回計<点>を<加点>も、試合終了", "この回<点>を<加点>も、試合終了"),
    *("攻撃終了", "試合終了", "この回<点>を<加点>", "この回計<点>", "この回計<点>を<加点>"),
    *(
        closing + end
        for closing in ("三者凡退", "無得点", "この回<点>", "この回計<点>")
        for end in ("", "で試合終了")
    ),
)


class Phrase(NamedTuple):
    score: float
    wording: Wording | None
    """None is silence."""
    template: str = ""
    """The corpus's template behind the wording. Empty for a stock phrase."""


class Options(NamedTuple):
    """For each label that can truly tell a run: its best phrase, and that phrase's score."""

    phrases: dict[int, Phrase]
    scores: dict[int, float]


class Phrasebook:
    def __init__(self, model: Model) -> None:
        # What was seen for two like results in a row serves for a longer streak too.
        seen = model.crf.candidates
        pairs = [run for run in seen if len(run) == 2 and run[0] == run[1]]
        streaks = {run[:1] * length: seen[run] for run in pairs for length in range(3, LONGEST_STREAK + 1)}
        self.candidates = seen | {run: [*labels, *seen.get(run, ())] for run, labels in streaks.items()}
        self._events = model.events
        self._phrases: dict[int, list[Phrase]] = {}
        self._options: dict[tuple[tuple[str, ...], Demands | None], Options] = {}

    def options(self, symbols: tuple[str, ...], demands: Demands | None) -> Options:
        if (symbols, demands) not in self._options:
            phrases = dict(self._fitting(symbols, demands)) if demands else {}
            self._options[symbols, demands] = Options(phrases, {k: p.score for k, p in phrases.items()})
        return self._options[symbols, demands]

    def _fitting(self, symbols: tuple[str, ...], demands: Demands) -> Iterator[tuple[int, Phrase]]:
        single = len(symbols) == 1
        for label in {*self.candidates.get(symbols, ()), *[NOTHING] * single}:
            if label == NOTHING and not demands.needed:
                yield label, Phrase(0.0, None)
                continue
            for phrase in self._ranked(label):
                if phrase.wording and demands.needed <= phrase.wording.claims <= demands.holding:
                    yield (
                        label,
                        phrase._replace(score=phrase.score - BROKEN_STREAK_COST * demands.breaks_streak),
                    )
                    break

    def _ranked(self, label: int) -> list[Phrase]:
        if label not in self._phrases:
            phrases = _stock() if label == NOTHING else _learned(self._events[label])
            self._phrases[label] = sorted(phrases, key=lambda phrase: -phrase.score)
        return self._phrases[label]


def _stock() -> Iterator[Phrase]:
    for template in STOCK:
        yield from (Phrase(-STOCK_COST - wording.edits, wording) for wording in wordings(template))


def _learned(counts: Mapping[str, int]) -> Iterator[Phrase]:
    """The representative costs nothing; the cluster's other templates cost more the rarer they are."""
    for rank, (template, count) in enumerate(counts.items()):
        rarity = math.log(sum(counts.values()) / count) if rank else 0.0
        for wording in wordings(template):
            yield Phrase(-rarity - EDIT_COST * wording.edits, wording, template)
