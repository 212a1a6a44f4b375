"""The lattice, the partition function, its gradient and Viterbi, against enumeration."""

from functools import partial
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import logsumexp

from core.innings.crf import crfsuite, lattice, training
from core.innings.crf.examples import Segment, choices, from_tags, inputs, to_tags
from core.innings.crf.features import Position, run_features
from core.innings.crf.model import L2

LABELS = 4
POSITIONS = [Position(symbol, (symbol, context)) for symbol in "ab" for context in "xy"]
segments = st.builds(
    Segment, st.lists(st.sampled_from(POSITIONS), min_size=1, max_size=3).map(tuple), st.integers(1, 3)
)
silences = st.sampled_from([Segment((position,), 0) for position in POSITIONS])
examples = (
    st.lists(segments | silences, min_size=1, max_size=3).map(tuple).filter(lambda e: len(inputs(e)) < 6)
)
corpora = st.lists(examples, min_size=1, max_size=5).map(lambda corpus: corpus + corpus[:1])


def every_path(model, positions):
    if not positions:
        yield ()
    for length in range(1, len(positions) + 1):
        run = tuple(positions[:length])
        for label in choices(model.candidates, run):
            yield from ((Segment(run, label), *rest) for rest in every_path(model, positions[length:]))


def score(model, path):
    labels = [LABELS, *(label for _, label in path)]
    emitted = sum(
        float(model.emissions[model.features[f], label]) for run, label in path for f in run_features(run)
    )
    return emitted + sum(float(model.transitions[pair]) for pair in pairwise(labels))


def enumerated_loss(objective, weights, corpus):
    model = objective.crf(weights, LABELS)
    log_z = sum(
        logsumexp([score(model, path) for path in every_path(model, inputs(each))]) for each in corpus
    )
    return log_z - sum(score(model, each) for each in corpus) + L2 * weights @ weights


def random_weights(objective, seed):
    return np.random.default_rng(seed).normal(size=objective.size)


@settings(max_examples=30)
@given(corpora, st.integers(0, 99))
def test_loss_and_gradient(corpus, seed):
    objective = training.Objective(corpus)
    weights, direction = random_weights(objective, seed), random_weights(objective, seed + 1) / 300
    loss, gradient = objective(weights)
    assert loss == pytest.approx(enumerated_loss(objective, weights, corpus), abs=1e-3)
    above, below = (enumerated_loss(objective, weights + step, corpus) for step in (direction, -direction))
    assert gradient @ direction == pytest.approx((above - below) / 2, abs=1e-4)


@given(corpora, st.integers(0, 99))
def test_viterbi_finds_the_best_path(corpus, seed):
    objective = training.Objective(corpus)
    model = objective.crf(random_weights(objective, seed), LABELS)
    graph = lattice.build(map(inputs, corpus), model.candidates, partial(choices, model.candidates))
    for example, steps in zip(
        corpus, lattice.viterbi(graph, graph.scores(model), model.transitions), strict=True
    ):
        positions = inputs(example)
        path = [
            Segment(tuple(positions[start:end]), graph.label[candidate]) for start, end, candidate in steps
        ]
        assert inputs(path) == positions
        best = max(score(model, other) for other in every_path(model, positions))
        assert score(model, path) == pytest.approx(best, abs=1e-4)


@given(examples)
def test_tags_keep_the_events(example):
    ends = np.cumsum([len(run) for run, _ in example])
    spans = [(end - len(run), end, label) for (run, label), end in zip(example, ends, strict=True) if label]
    assert from_tags([tag for _, tag in to_tags(example)]) == spans


def test_equal_inputs_and_equal_beginnings_share_nodes():
    a, b = POSITIONS[0], POSITIONS[2]
    graph = lattice.build([[a, b, a], [a, b, a], [a, b, b]], [], partial(choices, {}))
    assert graph.depth.tolist() == [0, 1, 2, 3, 3]


@pytest.mark.parametrize("engine", [training, crfsuite])
def test_both_engines_learn_what_follows_what(engine):
    a, b = POSITIONS[0], POSITIONS[2]
    corpus = [(Segment((a,), 1), Segment((b,), 2)), (Segment((b,), 0), Segment((b,), 3))] * 10
    model = engine.fit(corpus, LABELS)
    graph = lattice.build([[a, b]], model.candidates, partial(choices, model.candidates))
    (path,) = lattice.viterbi(graph, graph.scores(model), model.transitions)
    assert [graph.label[step.candidate] for step in path] == [1, 2]
