"""Between a rater's browser and the store."""
