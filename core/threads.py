"""How the maths libraries use threads in the command and the app. A program that imports us keeps its own."""

import os


def calm_maths_threads() -> None:
    """Call before NumPy or torch is loaded."""
    # Idle maths threads spin by default. With one core busy elsewhere, that makes training 25 times slower.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    # NumPy's matrices here are too small to gain from threads at all.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
