"""A whole game: its line score, recap and sheet."""
