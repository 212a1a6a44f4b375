"""Krippendorff's alpha, in time linear in the number of judgements.

alpha = 1 - (disagreement within units) / (disagreement among all values). Ordinal distance is the
interval distance between mid-ranks, and a sum of squared distances follows from a sum of squares.
Both parts are sums over items, so leaving out each item in turn, for the jackknife, costs no more.
"""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .codes import Floats, numbered
from .intervals import Estimate

Level = Literal["nominal", "ordinal", "interval"]

FEWEST_JACKKNIFE_ITEMS = 5


@dataclass(frozen=True)
class Agreement:
    """Alpha, and its jackknife estimate where the items are enough and differ."""

    alpha: float
    estimate: Estimate | None


def krippendorff_alpha(units: ArrayLike, values: ArrayLike, level: Level) -> float | None:
    """`units[i]` was given `values[i]` by some rater. None until a unit has two raters and values vary."""
    unit = np.unique(np.asarray(units), return_inverse=True)[1]
    found = agreement(unit, np.asarray(values), level, unit)
    return found.alpha if found else None


def agreement(unit: NDArray[Any], values: NDArray[Any], level: Level, item: NDArray[Any]) -> Agreement | None:
    """The same for numbered units and items, with its error from leaving out each item. The mid-ranks stay."""
    sizes = np.bincount(unit)
    if not (paired := (sizes > 1)[unit]).all():
        unit, values, item = unit[paired], values[paired], item[paired]
    distinct, counts = np.unique(values, return_counts=True)
    if len(distinct) < 2:
        return None
    codes, size, own = np.searchsorted(distinct, values), sizes.astype(np.int32)[unit], np.bincount(item)
    if level == "nominal":
        distances: Floats = (size - _alike(unit, codes)).astype(np.float64)
        pairs = float(len(codes) ** 2 - counts @ counts)
        lost = np.bincount(item, 2 * counts[codes] - _alike(item, codes))
        pairs_left: NDArray[Any] = (len(codes) - own) ** 2 - (counts @ counts - lost)
    else:
        points = (np.cumsum(counts) - counts / 2 if level == "ordinal" else distinct.astype(np.float64))[
            codes
        ]
        points -= points.mean()
        distances = size * (points - np.bincount(unit, points)[unit] / size) ** 2
        pairs = float(len(codes) * (points @ points))
        squares_left = points @ points - np.bincount(item, points**2)
        pairs_left = (len(codes) - own) * squares_left - np.bincount(item, points) ** 2
    inside = np.bincount(item, distances / (size - 1))
    alpha = float(1 - inside.sum() * (len(codes) - 1) / pairs)
    inside, pairs_left, own = (each[own > 0] for each in (inside, pairs_left, own))
    if len(own) < FEWEST_JACKKNIFE_ITEMS or pairs_left.min() < 1e-9 * pairs:
        return Agreement(alpha, None)
    without = 1 - (inside.sum() - inside) * (len(codes) - own - 1) / pairs_left
    error = float(np.sqrt((len(own) - 1) * without.var()))
    return Agreement(alpha, Estimate(alpha, error, len(own)) if error > 1e-12 else None)


def _alike(groups: NDArray[np.intp], codes: NDArray[np.intp]) -> NDArray[Any]:
    """How many values in each value's group equal it, itself included."""
    cell = numbered(groups.astype(np.int64) * (codes.max() + 1) + codes)[1]
    return np.bincount(cell).astype(np.int32)[cell]


def marking_agreement(marked: Floats, raters: Floats, characters: Floats) -> tuple[float, float] | None:
    """Nominal alpha and pairwise F1, where so many `characters` were each `marked` by some of their `raters`."""
    yes, total = characters @ marked, characters @ raters
    if not 0 < yes < total:
        return None
    alpha = 1 - characters @ (marked * (raters - marked) / (raters - 1)) * (total - 1) / (yes * (total - yes))
    return float(alpha), float(characters @ (marked * (marked - 1)) / (characters @ (marked * (raters - 1))))
