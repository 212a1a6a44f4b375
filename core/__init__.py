"""Pressbox without its interface. Nothing here imports Streamlit."""

import os

# OpenMP's idle threads spin by default. With one core busy elsewhere, that makes training 25 times slower.
os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
