"""The words and idioms that the checker knows, by what they mean."""
