"""From statements to verdicts. Nothing here sees the text."""
