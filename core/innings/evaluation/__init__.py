"""Scoring the systems on held-out games."""
