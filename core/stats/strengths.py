"""Plackett-Luce strengths from orderings, which for pairs are Bradley-Terry's, and their spread over items.

An ordering picks its best group from all, its next from the rest, and so on. With w = exp(strength), its
log-likelihood is the sum of the picked strengths less a log(sum of w) for each pick. A group that is picked at
once is taken by Efron's rule. A tie for last place shares its wins, so a tied pair is half a win each.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import coo_array, csr_array

from .crossed import Codes, Floats
from .resampling import item_blocks, resampled_weights

_RIDGE = 0.1
"""The pull towards zero where a system never lost or never won, and so has no finite strength."""


class Ordering(NamedTuple):
    """Groups of systems, best first."""

    groups: Sequence[Sequence[int]]
    last_tied: bool
    """Whether the last group was judged equal, rather than left unordered."""


@dataclass(frozen=True)
class Strengths:
    """Log-strengths that sum to zero."""

    values: Floats
    resampled: Floats
    """A row for each resample of the items."""
    finite: bool
    """False where they had to be pulled towards zero."""
    connected: bool
    """False where some systems never meet the others, even through a third."""


def fit_strengths(orderings: Sequence[Ordering], given: Codes, item: Codes, systems: int) -> Strengths:
    """Judgement i gave `orderings[given[i]]` on `item[i]`."""
    wins, picks, pools = _tallies(orderings, systems)
    block = item_blocks(item)
    counts = csr_array((np.ones(len(given)), (block, given)), (block.max() + 1, len(orderings)))
    block_wins, block_picks = counts @ wins, counts @ picks
    beats = _beats(orderings, systems)
    finite, connected = _all_reach(beats), _all_reach(beats + beats.T)
    products = _products(pools)

    def solve(weights: Floats, start: Floats, ridge: float, tolerance: float) -> Floats:
        won, picked = weights @ block_wins, weights @ block_picks
        values = np.tile(start, (len(weights), 1))
        for _ in range(100):
            worth = np.exp(values)
            totals = worth @ pools.T
            expected = worth * ((picked / totals) @ pools)
            shared = ((picked / totals**2) @ products).reshape(-1, systems, systems)
            curvature = (expected + ridge)[:, None] * np.eye(systems) - shared * worth[:, None] * worth[
                :, :, None
            ]
            # Adding 1 to every entry fixes the level, which the judgements leave free.
            step = np.linalg.solve(curvature + 1, (won - expected - ridge * values)[..., None])[..., 0]
            size = abs(step).max(axis=1, keepdims=True)
            values += step / np.maximum(1, size)
            if size.max() < tolerance:
                break
        return np.asarray(values - values.mean(axis=1, keepdims=True))

    best = solve(np.ones((1, counts.shape[0])), np.zeros(systems), 0 if finite else _RIDGE, 1e-9)[0]
    weights = resampled_weights(counts.shape[0])
    parts = np.array_split(weights, 1 + len(weights) * max(systems**2, pools.shape[0]) // 2**19)
    resampled = np.concatenate([solve(part, best, _RIDGE, 0.03) for part in parts if len(part)])
    return Strengths(best, resampled, finite, connected)


def rank_intervals(strengths: Strengths) -> list[tuple[int, int]]:
    """The best and worst rank that each system takes in the middle 95% of the resamples."""
    found = []
    values = np.vstack([strengths.values, strengths.resampled])
    for own in values.T:
        best, worst = (
            1 + (values > own[:, None] + 1e-9).sum(axis=1),
            (values >= own[:, None] - 1e-9).sum(axis=1),
        )
        ends = np.quantile(best, 0.025, method="lower"), np.quantile(worst, 0.975, method="higher")
        found.append((int(min(ends[0], best[0])), int(max(ends[1], worst[0]))))
    return found


def _sparse(entries: list[tuple[int, int, float]], shape: tuple[int, int]) -> Any:
    rows, columns, values = np.array(entries, dtype=np.float64).reshape(-1, 3).T
    return coo_array((values, (rows.astype(np.intp), columns.astype(np.intp))), shape).tocsr()


def _tallies(orderings: Sequence[Ordering], systems: int) -> tuple[Any, Any, Any]:
    """Each ordering's wins by system and picks by pool, and each pool's share of each system."""
    wins: list[tuple[int, int, float]] = []
    picks: list[tuple[int, int, float]] = []
    pools: dict[frozenset[tuple[int, float]], int] = {}
    for row, (groups, last_tied) in enumerate(orderings):
        for place, group in enumerate(groups):
            size, rest = len(group), [(system, 1.0) for later in groups[place + 1 :] for system in later]
            if rest or (last_tied and size > 1):
                wins += [(row, system, 1 if rest else 1 - 1 / size) for system in group]
                for gone in range(size if rest else size - 1):
                    share = 1 - gone / size if rest else 1
                    pool = frozenset([*rest, *((system, share) for system in group)])
                    picks.append((row, pools.setdefault(pool, len(pools)), 1))
    members = [(number, system, share) for pool, number in pools.items() for system, share in pool]
    return (
        _sparse(wins, (len(orderings), systems)),
        _sparse(picks, (len(orderings), len(pools))),
        _sparse(members, (len(pools), systems)),
    )


def _products(pools: Any) -> Any:
    """For each pool, the product of every two systems' shares, in one row."""
    systems = pools.shape[1]
    return pools[:, np.repeat(np.arange(systems), systems)] * pools[:, np.tile(np.arange(systems), systems)]


def _beats(orderings: Sequence[Ordering], systems: int) -> Floats:
    beats = np.zeros((systems, systems))
    for groups, last_tied in orderings:
        below = list(groups[-1])
        for group in [*([groups[-1]] if last_tied else []), *reversed(groups[:-1])]:
            below += group
            for system in group:
                beats[system, below] = 1
    return beats


def _all_reach(edges: Floats) -> bool:
    """Whether a path leads from every system to every other."""
    return bool((np.linalg.matrix_power(edges + np.eye(len(edges)), len(edges)) > 0).all())
