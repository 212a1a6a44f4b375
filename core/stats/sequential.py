"""Tests and intervals for a bounded mean that stay valid however often one looks.

Bet a share c of one's wealth that the next value x beats m, the mean under the null:

    wealth = product of (1 + c (x - m) / (m - lowest))

If the mean is at most m, the game is no better than fair, so by Ville's inequality the wealth ever reaches
1/alpha with a chance of at most alpha. We split the stake evenly over several fixed shares, which makes the
result independent of the values' order. This is testing by betting (Waudby-Smith and Ramdas, 2024).
"""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]

SHARES = np.array([0.95, 0.75, 0.5, 0.3, 0.15, 0.06])
_HALVINGS = 30
_PRIOR_VALUES = 4
"""The prior's precision: it expects effects of about half a standard deviation."""


def log_winnings(returns: Floats) -> Floats:
    """Each bet's log wealth, on a new last axis, after `returns` of at least -1 along the first."""
    winnings: Floats = np.log1p(returns[..., None] * SHARES).sum(axis=0)
    return winnings


def log_wealth(winnings: Floats) -> Floats:
    """The log of the whole stake's growth: the evidence against the null."""
    most = winnings.max(axis=-1)
    wealth: Floats = most + np.log(np.exp(winnings - most[..., None]).mean(axis=-1))
    return wealth


def anytime_p(differences: ArrayLike, width: float) -> float:
    """Two-sided, for a mean of 0, where each difference lies within ±`width`."""
    returns = np.clip(np.asarray(differences, dtype=float) / width, -1, 1)
    evidence = log_wealth(log_winnings(np.stack([returns, -returns], axis=1))).max()
    return float(min(1.0, 2 * np.exp(-evidence)))


def confidence_sequence(
    values: ArrayLike, lowest: float, highest: float, level: float = 0.95
) -> tuple[float, float]:
    """An interval that holds the mean at every look at once. At 0.95 it leaves out 0 just when p < 0.05."""
    distinct, counts = np.unique(
        np.clip(np.asarray(values, dtype=float), lowest, highest), return_counts=True
    )
    needed, width = np.log(2 / (1 - level)), highest - lowest
    return (
        lowest + _least_mean(distinct - lowest, counts, width, needed),
        highest - _least_mean(highest - distinct, counts, width, needed),
    )


def _least_mean(values: Floats, counts: NDArray[np.intp], width: float, needed: float) -> float:
    """The wealth falls as the null's mean rises, so the least mean that survives is found by halving."""
    refuted, standing = 0.0, width
    for _ in range(_HALVINGS):
        mean = (refuted + standing) / 2
        if log_wealth(counts @ log_winnings(values[None] / mean - 1)) >= needed:
            refuted = mean
        else:
            standing = mean
    return refuted


def values_to_reach(needed: float, winnings: Floats, mean: float, square: float) -> float:
    """About how many more returns with this mean and mean square bring the log wealth to `needed`."""
    growth = SHARES * mean - SHARES**2 * square / 2
    if not (growth > 0).any():
        return float("inf")
    shortfall = needed + np.log(len(SHARES) / 2) - winnings  # About two of the bets carry the wealth.
    return float(max(1.0, (shortfall[growth > 0] / growth[growth > 0]).min()))


def anytime_p_of_t(t: float, count: int) -> float:
    """The same for a t statistic on `count` values with no known bounds. It is exact for normal values.

    The wealth mixes the t likelihood ratio over a normal prior on the effect size (Wang and Ramdas, 2025).
    """
    if count < 2:
        return 1.0
    explained = count / (1 + (count - 1) / t**2) if t else 0.0
    room = count + _PRIOR_VALUES
    evidence = (math.log(_PRIOR_VALUES / room) - count * math.log1p(-explained / room)) / 2
    return math.exp(-max(0.0, evidence))


def reach(count: int, alpha: float = 0.05) -> float:
    """How many standard errors that test's confidence sequence spans. With too few values it is infinite."""
    room = count + _PRIOR_VALUES
    explained = room * (1 - (alpha**2 * _PRIOR_VALUES / room) ** (1 / max(count, 1)))
    return math.sqrt(explained * (count - 1) / (count - explained)) if explained < count else math.inf
