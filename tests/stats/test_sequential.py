import numpy as np
import pytest
from scipy import stats

from core.stats.sequential import SHARES, anytime_p, anytime_p_of_t, confidence_sequence, reach

NULLS = {
    "symmetric": ([-3, -1, 0, 1, 3], [0.05, 0.25, 0.4, 0.25, 0.05]),
    "rare large losses": ([-3, 1 / 3], [0.1, 0.9]),
}


@pytest.mark.parametrize("null", NULLS)
def test_looking_every_ten_items_stays_under_five_percent(null):
    values, chances = NULLS[null]
    studies = np.random.default_rng(0).choice(values, (300, 300), p=chances)
    looks = range(10, 301, 10)
    assert np.mean([any(anytime_p(study[:n], 3) < 0.05 for n in looks) for study in studies]) <= 0.05
    usual = np.array(
        [stats.ttest_1samp(studies[:, :n] + [[1e-3, -1e-3] * (n // 2)], 0, axis=1).pvalue for n in looks]
    )
    assert (usual < 0.05).any(axis=0).mean() > 0.15


def test_p_is_the_inverse_of_the_wealth():
    wealth = np.mean([(1 + share) ** 9 * (1 - share / 2) for share in SHARES])
    assert anytime_p([-2] * 9 + [1], 2) == pytest.approx(2 / wealth)
    assert anytime_p([], 2) == anytime_p([0, 0], 2) == 1


def test_the_interval_holds_the_mean_at_every_look_and_shrinks():
    studies = np.random.default_rng(1).choice([1, 2, 3, 4], (40, 400), p=[0.05, 0.05, 0.2, 0.7])
    intervals = np.array(
        [[confidence_sequence(study[:n], 1, 4) for n in (2, 20, 100, 400)] for study in studies]
    )
    assert ((intervals[..., 0] <= 3.55) & (intervals[..., 1] >= 3.55)).all(axis=1).mean() >= 0.95
    assert intervals.min() >= 1 and intervals.max() <= 4
    assert np.diff(intervals[:, -1]).max() < 0.4
    assert confidence_sequence([], 1, 4) == (1, 4)


def test_the_interval_and_the_test_agree():
    chance = np.random.default_rng(2)
    studies = [chance.integers(-2, 4, size) for size in chance.integers(20, 200, 60)]
    verdicts = [anytime_p(study, 3) < 0.05 for study in studies]
    assert verdicts == [confidence_sequence(study, -3, 3)[0] > 0 for study in studies]
    assert set(verdicts) == {True, False}


def test_the_t_form_is_a_mixture_of_likelihood_ratios():
    effects = np.linspace(-4, 4, 801)
    ratios = stats.nct.pdf(3.5, 19, effects * 20**0.5) / stats.t.pdf(3.5, 19)
    wealth = np.trapezoid(ratios * stats.norm.pdf(effects, scale=0.5), effects)
    assert anytime_p_of_t(3.5, 20) == pytest.approx(1 / wealth, rel=1e-4)
    assert anytime_p_of_t(reach(20, 0.01), 20) == pytest.approx(0.01)
    assert reach(3) == np.inf
