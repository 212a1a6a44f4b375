"""Inning reports from batter results, after Murakami, Sasano, Takamura and Okumura."""
