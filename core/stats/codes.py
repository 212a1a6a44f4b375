"""Arrays of codes: each judgement's item, system or rater as a small number."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Codes = NDArray[np.integer[Any]]


def sums(codes: Codes, values: NDArray[Any], size: int = 0) -> Floats:
    """The total of the values under each code."""
    return np.asarray(np.bincount(codes, values, size), dtype=np.float64)


def numbered(keys: NDArray[Any]) -> tuple[NDArray[Any], NDArray[np.int32]]:
    """The distinct keys in order, and each key's place among them, in half the memory of `return_inverse`."""
    ordered = np.sort(keys)
    distinct = ordered[np.concatenate([[True], ordered[1:] != ordered[:-1]])[: len(keys)]]
    del ordered
    return distinct, np.searchsorted(distinct, keys).astype(np.int32)
