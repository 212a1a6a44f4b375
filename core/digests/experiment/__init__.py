"""The paper's grid of variants, and its tables."""
