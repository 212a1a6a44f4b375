"""The views of the template review."""
