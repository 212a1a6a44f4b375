"""Timings and quality figures. Run `python -m benchmarks`."""
