"""The inning paper's evaluation."""
