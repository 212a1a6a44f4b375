import krippendorff
import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats
from statsmodels.stats.power import TTestPower
from statsmodels.stats.weightstats import ttost_paired

from core.stats.agreement import agreement, krippendorff_alpha
from core.stats.intervals import mean_estimate, ratio_estimate
from core.stats.power import items_needed


@pytest.mark.parametrize("level", ["nominal", "ordinal", "interval"])
@pytest.mark.parametrize("seed", range(8))
def test_alpha_matches_the_krippendorff_package(level, seed):
    chance = np.random.default_rng(seed)
    table = (chance.integers(0, 4, 25) + chance.integers(0, 3, (4, 25))).astype(float) ** 2
    table[chance.random(table.shape) < 0.4] = np.nan
    raters, units = np.nonzero(~np.isnan(table))
    expected = krippendorff.alpha(table, level_of_measurement=level)
    assert krippendorff_alpha(units, table[raters, units], level) == pytest.approx(expected)


@pytest.mark.parametrize(("units", "values"), [([], []), ([1, 2], [3, 4]), ([1, 1, 2], [3, 3, 4])])
def test_alpha_is_undefined_without_paired_and_varied_values(units, values):
    assert krippendorff_alpha(units, values, "ordinal") is None


def test_intervals_match_scipy_and_clustered_regression():
    chance = np.random.default_rng(0)
    scores, items = chance.normal(3, 1, 90), chance.integers(0, 12, 90)
    assert mean_estimate(scores).interval() == pytest.approx(
        stats.ttest_1samp(scores, 0).confidence_interval()
    )
    fit = sm.OLS(scores, np.ones(90)).fit(cov_type="cluster", cov_kwds={"groups": items}, use_t=True)
    assert ratio_estimate(np.bincount(items, scores), np.bincount(items)).interval() == pytest.approx(
        fit.conf_int()[0]
    )


def test_equivalence_matches_statsmodels_and_needs_some_variation():
    a, b = np.random.default_rng(0).normal(3, 0.5, (2, 60))
    assert mean_estimate(a - b).equivalence_p(0.2) == pytest.approx(ttost_paired(a, b, -0.2, 0.2)[0])
    assert mean_estimate([0, 0]) is None


@pytest.mark.parametrize("deviation", [0.15, 0.6, 2.0])
def test_items_needed_matches_statsmodels(deviation):
    expected = TTestPower().solve_power(effect_size=0.2 / deviation, alpha=0.05, power=0.8)
    assert items_needed(0.2, deviation) == np.ceil(expected)


@pytest.mark.parametrize("level", ["nominal", "interval", "ordinal"])
def test_the_error_of_alpha_is_the_jackknife_over_items(level):
    chance = np.random.default_rng(0)
    table = (chance.integers(0, 3, 60) + chance.integers(0, 3, (3, 60))).astype(float)
    table[0, chance.random(60) < 0.4] = np.nan
    raters, units = np.nonzero(~np.isnan(table))
    without = [
        krippendorff.alpha(table[:, np.arange(60) // 2 != item], level_of_measurement=level)
        for item in range(30)
    ]
    found = agreement(units, table[raters, units], level, units // 2).estimate
    assert found.items == 30
    assert found.error == pytest.approx(
        np.sqrt(29 * np.var(without)), rel=0.05 if level == "ordinal" else 1e-6
    )
