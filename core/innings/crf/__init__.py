"""Choosing templates from batter results (the paper's §2.3)."""
