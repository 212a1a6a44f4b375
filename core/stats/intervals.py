"""Confidence intervals and the equivalence test, with the item as the unit that was sampled."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import stdtr, stdtrit

Interval = tuple[float, float]

CONFIDENCE = 0.95


@dataclass(frozen=True)
class Estimate:
    """A figure with its standard error, which rests on this many independent items."""

    value: float
    error: float
    items: int

    def interval(self, confidence: float = CONFIDENCE) -> Interval:
        """The t interval."""
        reach = float(stdtrit(self.items - 1, (1 + confidence) / 2)) * self.error
        return self.value - reach, self.value + reach

    def p(self) -> float:
        """The two-sided t test against zero."""
        return float(2 * stdtr(self.items - 1, -abs(self.value) / self.error))

    def equivalence_p(self, margin: float) -> float:
        """Two one-sided t tests: a small p says that the true value lies within ±margin."""
        return float(stdtr(self.items - 1, (abs(self.value) - margin) / self.error))


def ratio_estimate(totals: ArrayLike, counts: ArrayLike) -> Estimate | None:
    """sum(totals) / sum(counts), where each pair comes from one item. None until the items vary.

    The ratings of one item are not independent, so the spread is taken between items.
    """
    sums, sizes = np.asarray(totals, dtype=np.float64), np.asarray(counts, dtype=np.float64)
    items = len(sums)
    if items < 2 or np.ptp(sums / sizes) < 1e-12:
        return None
    mean = float(sums.sum() / sizes.sum())
    error = math.sqrt(((sums - mean * sizes) ** 2).sum() * items / (items - 1)) / float(sizes.sum())
    return Estimate(mean, error, items)


def mean_estimate(values: ArrayLike) -> Estimate | None:
    """The mean of one value an item. None until they vary."""
    return ratio_estimate(values, np.ones_like(values))


def within(interval: Interval | None, low: float | None, high: float | None) -> Interval | None:
    """The interval cut off at the ends of its scale, where it has them."""
    return interval and (
        interval[0] if low is None else max(float(low), interval[0]),
        interval[1] if high is None else min(float(high), interval[1]),
    )
