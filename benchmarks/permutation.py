"""Our exact test against SciPy's vectorised one at 9,999 resamples, on 200 items by 5 raters."""

import statistics
import time
from typing import Any

import numpy as np
from scipy.stats import permutation_test

from core.stats.permutation import RESAMPLES, paired_permutation_test


def run(quick: bool) -> dict[str, Any]:
    """Median times, and the largest gap between the two p-values."""
    generator = np.random.default_rng(0)
    ours, scipy, gaps = [], [], []
    for _ in range(10 if quick else 50):
        a, b = generator.integers(1, 5, (2, 200, 5)).mean(axis=-1)
        start = time.perf_counter()
        exact = paired_permutation_test(a - b)
        middle = time.perf_counter()
        sampled = permutation_test(
            (a - b,),
            np.mean,
            permutation_type="samples",
            n_resamples=RESAMPLES,
            vectorized=True,
            rng=generator,
        )
        scipy.append(time.perf_counter() - middle)
        ours.append(middle - start)
        gaps.append(abs(exact.p - sampled.pvalue))
    return {
        "ratio": statistics.median(scipy) / statistics.median(ours),
        "ours_ms": 1000 * statistics.median(ours),
        "scipy_ms": 1000 * statistics.median(scipy),
        "largest_gap_in_p": float(max(gaps)),
    }
