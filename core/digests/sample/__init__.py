"""The fictional league."""
