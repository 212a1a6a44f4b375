"""How many items a study needs."""

import math

from scipy.special import nctdtr, ndtri, stdtrit

LEVEL = 0.05
POWER = 0.8


def items_needed(difference: float, deviation: float) -> int:
    """Items for a two-sided paired t test to find `difference`, when items' differences have this spread."""
    effect = abs(difference) / deviation
    # The normal approximation falls a few items short, so count up from it.
    items = max(2, math.floor(((ndtri(1 - LEVEL / 2) + ndtri(POWER)) / effect) ** 2))
    while nctdtr(items - 1, effect * math.sqrt(items), stdtrit(items - 1, 1 - LEVEL / 2)) > 1 - POWER:
        items += 1
    return items
