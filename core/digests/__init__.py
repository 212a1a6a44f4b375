"""Basketball digests: games, history, the model and the claim checker."""
