from itertools import combinations, product

import numpy as np
import pytest
from scipy.stats import fisher_exact
from statsmodels.stats.proportion import proportion_confint

from core.stats.clustered import cluster_permutation_p, proportion_interval


def singles(prefix, successes, trials):
    return {f"{prefix}{number}": (int(number < successes), 1) for number in range(trials)}


def gap(a, b):
    return abs(np.divide(*np.sum(a, axis=0)) - np.divide(*np.sum(b, axis=0)))


def test_with_a_sentence_a_digest_it_is_fishers_test():
    p = cluster_permutation_p(singles("a", 19, 92), singles("b", 18, 122))
    assert p == pytest.approx(fisher_exact([[19, 73], [18, 104]]).pvalue, abs=0.015)


def test_it_matches_enumeration_when_some_games_are_shared():
    a = {"x": (4, 5), "y": (2, 2), "a1": (3, 4), "a2": (1, 3)}
    b = {"x": (1, 4), "y": (1, 3), "b1": (0, 2), "b2": (2, 6)}
    loose, gaps = [a["a1"], a["a2"], b["b1"], b["b2"]], []
    for swaps, dealt in product(product((0, 1), repeat=2), combinations(range(4), 2)):
        pairs = [
            (b[game], a[game]) if swap else (a[game], b[game]) for game, swap in zip("xy", swaps, strict=True)
        ]
        first = [pair[0] for pair in pairs] + [loose[i] for i in dealt]
        second = [pair[1] for pair in pairs] + [loose[i] for i in range(4) if i not in dealt]
        gaps.append(gap(first, second))
    exact = np.mean(np.array(gaps) >= gap(list(a.values()), list(b.values())) - 1e-12)
    assert cluster_permutation_p(a, b) == pytest.approx(exact, abs=0.01)


def test_many_sentences_in_few_digests_prove_little():
    assert cluster_permutation_p({"a": (50, 50), "b": (50, 50)}, {"c": (0, 50), "d": (0, 50)}) > 0.3
    assert cluster_permutation_p({"a": (0, 0)}, {"b": (1, 2)}) is None


def test_with_a_sentence_a_digest_the_interval_is_wilsons():
    expected = proportion_confint(190, 920, method="wilson")
    assert proportion_interval(list(singles("a", 190, 920).values())) == pytest.approx(expected, abs=1e-3)


def test_the_interval_is_never_a_point_and_needs_two_digests():
    low, high = proportion_interval([(0, 3)] * 30)
    assert low == pytest.approx(0) and 0.1 < high < 0.15
    assert proportion_interval([(1, 3), (0, 0)]) is None


def test_the_interval_covers_the_truth_when_sentences_share_their_digests_luck():
    generator, covered = np.random.default_rng(0), 0
    for _ in range(400):
        sizes = generator.integers(1, 8, 30)
        low, high = proportion_interval(
            list(zip(generator.binomial(sizes, generator.beta(0.4, 1.6, 30)), sizes, strict=True))
        )
        covered += low <= 0.2 <= high
    assert 0.92 <= covered / 400 <= 0.99
