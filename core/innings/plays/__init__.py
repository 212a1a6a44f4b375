"""What happened in a half-inning: its notation, its states and the facts that follow."""
