"""Generated samples for every page."""
