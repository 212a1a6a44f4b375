"""RG, CS and CO (Wiseman et al. 2017) under our extractor, and BLEU."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rapidfuzz.distance import DamerauLevenshtein
from sacrebleu.metrics.bleu import BLEU

from ..errors import PressboxError
from .claims.checker import Checker
from .claims.claim import Claim, Value
from .data.games import PLAYER_STATS, TEAM_STATS, Game
from .text import tokenise

FIELDS = frozenset({*PLAYER_STATS, *TEAM_STATS})


class Fact(NamedTuple):
    entity: str
    value: Value
    record: str


@dataclass(frozen=True)
class Scores:
    """All from 0 to 100, apart from the count of facts a digest."""

    rg_precision: float
    rg_count: float
    cs_precision: float
    cs_recall: float
    co: float
    bleu: float


def facts(claims: Iterable[Claim]) -> dict[Fact, bool]:
    """Each distinct statement of one box-score cell, in order, and whether it is true."""
    return {
        Fact(claim.entity, claim.value, claim.record): claim.verdict == "true"
        for claim in claims
        if claim.kind == "stat" and claim.record in FIELDS and " + " not in claim.entity
    }


def bleu(texts: Sequence[str], references: Sequence[str]) -> float:
    """Corpus BLEU over our tokens."""
    ours, theirs = ([" ".join(tokenise(text)) for text in side] for side in (texts, references))
    return float(BLEU(tokenize="none", force=True).corpus_score(ours, [theirs]).score)


def score(games: Sequence[Game], texts: Sequence[str]) -> Scores:
    """Score a digest for each game against its box score and its reporter's digest."""
    references = [" ".join(game.summary) for game in games]
    if not all(references):
        row = references.index("") + 1
        raise PressboxError(
            f"Game {row} has no reference digest (summary) to score against.",
            f"{row} 番目の試合には、比較するリファレンス（summary）がありません。",
        )
    stated = true = shared = wanted = 0
    ordering = 0.0
    for game, text, reference in zip(games, texts, references, strict=True):
        checker = Checker(game)
        ours, theirs = facts(checker.check(text)), facts(checker.check(reference))
        stated += len(ours)
        true += sum(ours.values())
        shared += len(ours.keys() & theirs.keys())
        wanted += len(theirs)
        ordering += _order_similarity(list(ours), list(theirs))
    return Scores(
        rg_precision=percent(true, stated),
        rg_count=true / len(games),
        cs_precision=percent(shared, stated),
        cs_recall=percent(shared, wanted),
        co=percent(ordering, len(games)),
        bleu=bleu(texts, references),
    )


def _order_similarity(ours: list[Fact], theirs: list[Fact]) -> float:
    codes = {fact: code for code, fact in enumerate({*ours, *theirs})}
    return DamerauLevenshtein.normalized_similarity(
        [codes[fact] for fact in ours], [codes[fact] for fact in theirs]
    )


def percent(part: float, whole: float) -> float:
    return 100 * part / whole if whole else 0.0
