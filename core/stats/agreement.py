"""Krippendorff's alpha, in time linear in the number of judgements.

alpha = 1 - (disagreement within units) / (disagreement among all values). Ordinal distance is the
interval distance between mid-ranks, and a sum of squared distances follows from a sum of squares.
"""

from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

Level = Literal["nominal", "ordinal", "interval"]


def krippendorff_alpha(units: ArrayLike, values: ArrayLike, level: Level) -> float | None:
    """`units[i]` was given `values[i]` by some rater. None until a unit has two raters and values vary."""
    _, unit_of, sizes = np.unique(np.asarray(units), return_inverse=True, return_counts=True)
    paired = sizes[unit_of] > 1
    distinct, codes, counts = np.unique(np.asarray(values)[paired], return_inverse=True, return_counts=True)
    if len(distinct) < 2:
        return None
    if level == "nominal":
        points = None
    elif level == "ordinal":
        points = (np.cumsum(counts) - counts / 2)[codes]
    else:
        points = distinct.astype(np.float64)[codes]
    within = _disagreement(unit_of[paired], codes, points)
    return 1 - within / _disagreement(np.zeros_like(codes), codes, points)


def _disagreement(
    groups: NDArray[np.intp], codes: NDArray[np.intp], points: NDArray[np.float64] | None
) -> float:
    """The distances between the pairs in each group, each group weighted by 1 / (size - 1)."""
    size = np.bincount(groups)[groups]
    if points is None:
        _, cell, alike = np.unique(
            groups * (codes.max() + 1) + codes, return_inverse=True, return_counts=True
        )
        distances = (size - alike[cell]).astype(np.float64)
    else:
        distances = size * (points - np.bincount(groups, points)[groups] / size) ** 2
    return float((distances / (size - 1)).sum())
