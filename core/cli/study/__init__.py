"""Run a blind study."""
