"""How many items a study needs."""

import math

from scipy.special import nctdtr, ndtri, stdtrit

LEVEL = 0.05
POWER = 0.8


def items_needed(difference: float, deviation: float, level: float = LEVEL, power: float = POWER) -> int:
    """Items for a two-sided paired t test to find `difference`, when items' differences have this spread."""
    effect = abs(difference) / deviation
    # The normal approximation falls a few items short, so count up from it.
    items = max(2, math.floor(((ndtri(1 - level / 2) + ndtri(power)) / effect) ** 2))
    while nctdtr(items - 1, effect * math.sqrt(items), stdtrit(items - 1, 1 - level / 2)) > 1 - power:
        items += 1
    return items
