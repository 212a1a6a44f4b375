"""Confidence intervals and the equivalence test, with the item as the unit that was sampled."""

import math

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import stdtr, stdtrit

Interval = tuple[float, float]

CONFIDENCE = 0.95


def ratio_interval(totals: ArrayLike, counts: ArrayLike) -> Interval | None:
    """A 95% t interval for sum(totals) / sum(counts), where each pair comes from one item.

    The ratings of one item are not independent, so the spread is taken between items.
    """
    sums, sizes = np.asarray(totals, dtype=np.float64), np.asarray(counts, dtype=np.float64)
    items = len(sums)
    if items < 2:
        return None
    mean = float(sums.sum() / sizes.sum())
    error = math.sqrt(((sums - mean * sizes) ** 2).sum() * items / (items - 1)) / sizes.sum()
    reach = float(stdtrit(items - 1, (1 + CONFIDENCE) / 2) * error)
    return mean - reach, mean + reach


def mean_interval(values: ArrayLike) -> Interval | None:
    return ratio_interval(values, np.ones_like(values))


def spread(values: ArrayLike) -> float | None:
    """The sample standard deviation, or None while the values show no variation to estimate it from."""
    sample = np.asarray(values, dtype=np.float64)
    return float(sample.std(ddof=1)) if len(sample) > 1 and np.ptp(sample) > 1e-12 else None


def equivalence_p(differences: ArrayLike, margin: float) -> float | None:
    """Two one-sided t tests: a small p says that the true mean difference lies within ±margin."""
    sample = np.asarray(differences, dtype=np.float64)
    deviation = spread(sample)
    if deviation is None:
        return None
    return float(stdtr(len(sample) - 1, (abs(sample.mean()) - margin) / deviation * math.sqrt(len(sample))))
