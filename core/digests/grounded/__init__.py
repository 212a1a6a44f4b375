"""`grounded`: choose a game's story from its records, then the words for it."""
