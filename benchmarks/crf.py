"""Our CRF against sklearn-crfsuite's BIO: the same examples, features, penalty and iterations, one thread.

The ratio is BIO against BIO. Ours scores only the labels seen for each result, where crfsuite scores them all,
and that is where most of it comes from.
"""

import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

from benchmarks import innings_data
from core.innings.crf import crfsuite, lattice, training
from core.innings.crf.examples import Example, choices, from_tags, inputs, to_tags
from core.innings.crf.model import ITERATIONS, NOTHING, Crf
from core.innings.evaluation.comparison import f1
from core.innings.review.material import Material, prepare
from core.innings.systems import System
from core.innings.training.pipeline import event_labels, training_examples

EVENTS = 200
T = TypeVar("T")
Spans = Sequence[Sequence[tuple[int, int, int]]]


def _timed(work: Callable[[], T]) -> tuple[T, float]:
    start = time.process_time()
    return work(), time.process_time() - start


def _decoded(model: Crf, examples: Sequence[Example]) -> Spans:
    graph = lattice.build(map(inputs, examples), model.candidates, partial(choices, model.candidates))
    paths = lattice.viterbi(graph, graph.scores(model), model.transitions)
    return [[(start, end, int(graph.label[candidate])) for start, end, candidate in path] for path in paths]


def _event_f1(predicted: Spans, true: Spans) -> float:
    """An event counts where both its span and its label are right."""
    ours, theirs = (
        [(number, *span) for number, spans in enumerate(side) for span in spans if span[2] != NOTHING]
        for side in (predicted, true)
    )
    return round(f1(ours, theirs), 4)


def run(quick: bool) -> dict[str, Any]:
    """Training time and held-out event F1 of each engine."""
    size, held_out, iterations = (6000, 1000, 8) if quick else (20_000, 4000, ITERATIONS)
    source, innings = innings_data.innings(size + held_out)
    material = prepare(innings_data.with_generated_reports(innings))
    by_frequency = sorted(event_labels(System.SEMI, material)[1:], key=lambda event: -sum(event.values()))
    events = [{}, *by_frequency[:EVENTS]]
    train, test = (
        training_examples(System.SEMI, Material(part, material.clusters), events)
        for part in (material.analyses[:size], material.analyses[size:])
    )
    tagged = list(map(to_tags, train))
    true = [from_tags([label for _, label in to_tags(example)]) for example in test]

    semi, semi_seconds = _timed(lambda: training.fit(train, len(events), iterations))
    bio, bio_seconds = _timed(lambda: training.fit(tagged, 2 * len(events) - 1, iterations))
    tagger, baseline_seconds = _timed(lambda: crfsuite.fit_tagger(tagged, iterations))
    baseline_tags = tagger.predict([[list(position.features) for position in inputs(each)] for each in test])
    runs = [run for example in tagged for run, _ in example]
    scored = sum(len(choices(bio.candidates, run)) for run in runs) / len(runs)
    return {
        "ratio": round(baseline_seconds / bio_seconds, 1),
        "labels_scored_a_position": {"ours": round(scored, 1), "crfsuite": len(tagger.classes_)},
        "innings": f"{len(train)} ({source}, generated reports)",
        "events": len(events) - 1,
        "iterations": iterations,
        "cpu_seconds": {
            "semi": round(semi_seconds, 2),
            "bio": round(bio_seconds, 2),
            "crfsuite": round(baseline_seconds, 2),
        },
        "held_out_event_f1": {
            "semi": _event_f1(_decoded(semi, test), true),
            "bio": _event_f1([from_tags([tag for *_, tag in path]) for path in _decoded(bio, test)], true),
            "crfsuite": _event_f1([from_tags(list(map(int, tags))) for tags in baseline_tags], true),
        },
    }
