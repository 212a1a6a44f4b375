"""Pressbox without its interface. Nothing here imports Streamlit."""

import os

# Idle maths threads spin by default. With one core busy elsewhere, that makes training 25 times slower.
# NumPy's matrices here are too small to gain from threads at all.
os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
