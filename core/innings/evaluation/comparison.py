"""Compare the systems on held-out games: event spans, overlap with the corpus's text, and truth."""

import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from sacrebleu.metrics.bleu import BLEU
from sacrebleu.metrics.chrf import CHRF

from ...errors import PressboxError
from ...jobs import Progress, silent
from ..plays.inning import Inning
from ..review.log import Decisions
from ..review.material import prepare
from ..systems import LEARNED, System
from ..templates.align import analyse_corpus
from ..templates.morphology import words
from ..training.pipeline import fit_systems
from ..writers.baselines import own_reports
from ..writers.report import Report
from ..writers.writing import write_reports
from .audit import audit
from .truth import has_truth

TEST_SHARE = 0.2


@dataclass(frozen=True)
class Truthfulness:
    """How true a system's reports are, and how much they say."""

    reports: int
    false_reports: int
    false_statements: int
    statements_a_report: float
    told: dict[str, float]
    """The share that is told of each kind of thing worth telling."""

    @property
    def true_share(self) -> float:
        """That of the reports with nothing false in them."""
        return 1 - self.false_reports / self.reports


@dataclass(frozen=True)
class Scores:
    """One system's."""

    span_f1: float
    bleu: float
    chrf: float
    truth: Truthfulness | None


@dataclass(frozen=True)
class Evaluation:
    """Every system's scores, and what they were measured on."""

    train_innings: int
    test_innings: int
    origins: list[str]
    signatures: dict[str, str]
    systems: dict[System, Scores]


def split_by_game(
    innings: Sequence[Inning], test_size: int, seed: int = 0
) -> tuple[list[Inning], list[Inning]]:
    """Training and test innings. Whole games are held out until there are `test_size` innings."""
    games = defaultdict(list)
    for inning in innings:
        games[inning.game or inning.id].append(inning)
    order = sorted(games)
    random.Random(seed).shuffle(order)
    test: list[Inning] = []
    while order and len(test) < test_size:
        test += games[order.pop()]
    if not order:
        raise PressboxError(
            "The corpus has too few games to hold some out and train on the rest.",
            "試合数が少なく、評価用と学習用に分けられません。",
        )
    return [inning for game in sorted(order) for inning in games[game]], test


def f1(predicted: Iterable[object], true: Iterable[object]) -> float:
    """The harmonic mean of precision and recall between two sets."""
    ours, theirs = set(predicted), set(true)
    return 2 * len(ours & theirs) / max(len(ours) + len(theirs), 1)


def truthfulness(innings: Sequence[Inning], reports: Sequence[Report]) -> Truthfulness:
    """`innings` carry the truth, whatever the reports were written from."""
    audits = [audit(inning.as_record(), report.text) for inning, report in zip(innings, reports, strict=True)]
    told = {kind: [each for found in audits for each in found.told[kind]] for kind in audits[0].told}
    return Truthfulness(
        len(audits),
        sum(bool(found.false) for found in audits),
        sum(len(found.false) for found in audits),
        sum(found.statements for found in audits) / len(audits),
        {kind: sum(answers) / len(answers) for kind, answers in told.items() if answers},
    )


def evaluate(
    corpus: Sequence[Inning],
    real: Sequence[Inning] = (),
    clusters: int | None = None,
    seed: int = 0,
    progress: Progress = silent,
    decisions: Decisions | None = None,
) -> Evaluation:
    """Every system writes from the box score alone. Truth is judged on `real`, or else on the test innings."""
    judged = [inning for inning in real if has_truth(inning.as_record())]
    if real and not judged:
        raise PressboxError(
            "To judge truth, innings need runs, and each batter outs_before, bases_before and runs_on_play.",
            "正誤の判定には runs と、各打者の outs_before・bases_before・runs_on_play が必要です。",
        )
    train, test = split_by_game(corpus, max(1, round(TEST_SHARE * len(corpus))), seed)
    judged = judged or [inning for inning in test if has_truth(inning.as_record())]
    material = prepare(train, clusters, decisions)
    models = fit_systems(LEARNED, material, progress=progress)
    own = own_reports(test, blanks=False)
    references = [report.text for report in own]
    spans = [(a.inning.id, event.span) for a in analyse_corpus(test) for event in a.kept]
    # Sentences are cut into words here, so BLEU's warning about text that looks tokenised is moot.
    bleu, chrf = BLEU(tokenize="none", force=True, references=[list(map(_spaced, references))]), CHRF()
    scores = {}
    for system in System:
        if system is System.HUMAN:
            reports, checked = own, own_reports(judged, False) if all(i.report for i in judged) else []
        elif system in models or system is System.RULES:
            reports, checked = (
                write_reports(models.get(system), [i.box_score() for i in part], rulings=material.rulings)
                for part in (test, judged)
            )
        else:
            continue
        texts = [report.text for report in reports]
        scores[system] = Scores(
            f1(
                ((report.id, event.span) for report in reports for event in report.events if event.span),
                spans,
            ),
            bleu.corpus_score(list(map(_spaced, texts)), None).score,
            chrf.corpus_score(texts, [references]).score,
            truthfulness(judged, checked) if checked else None,
        )
    signatures = {"bleu": f"{bleu.get_signature()}|words:unidic-lite", "chrf": str(chrf.get_signature())}
    return Evaluation(len(train), len(test), sorted({i.report_origin for i in corpus}), signatures, scores)


def _spaced(text: str) -> str:
    return " ".join(word.text for word in words(text))
