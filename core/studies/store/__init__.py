"""A study in the database: its units, its answers, and the frames that are read from them."""
