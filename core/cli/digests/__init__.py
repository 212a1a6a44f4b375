"""Basketball digests: games, history, models and checks."""
