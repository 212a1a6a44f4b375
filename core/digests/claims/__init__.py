"""Finding the claims in a digest and checking them against the box score and the history."""
