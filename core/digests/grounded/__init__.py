"""The `grounded` variant: a language in which a digest can only say what the records support."""
