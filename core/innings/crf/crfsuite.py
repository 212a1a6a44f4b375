"""Train a linear chain with sklearn-crfsuite, and take over its weights so that the lattice decodes it."""

from collections.abc import Sequence

import numpy as np
from sklearn_crfsuite import CRF

from .examples import Example, seen_candidates
from .model import HISTORY, ITERATIONS, L2, Crf


def fit_tagger(examples: Sequence[Example], iterations: int = ITERATIONS) -> CRF:
    """Every segment must be one position long."""
    tagger = CRF(
        algorithm="lbfgs",
        c1=0,
        c2=L2,
        max_iterations=iterations,
        num_memories=HISTORY,
        epsilon=0,
        delta=0,
        all_possible_transitions=True,
    )
    return tagger.fit(
        [[list(run[0].features) for run, _ in example] for example in examples],
        [[str(label) for _, label in example] for example in examples],
    )


def fit(examples: Sequence[Example], labels: int, iterations: int = ITERATIONS) -> Crf:
    """The tagger's weights, as the lattice reads them."""
    tagger = fit_tagger(examples, iterations)
    features = {name: number for number, name in enumerate(tagger.attributes_, 1)}
    emissions = np.zeros((len(features) + 1, labels), dtype=np.float32)
    transitions = np.zeros((labels + 1, labels), dtype=np.float32)
    for (feature, label), weight in tagger.state_features_.items():
        emissions[features[feature], int(label)] = weight
    for (before, label), weight in tagger.transition_features_.items():
        transitions[int(before), int(label)] = weight
    return Crf(seen_candidates(examples), features, emissions, transitions)
