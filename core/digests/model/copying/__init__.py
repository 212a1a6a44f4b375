"""Copying from the records: what such a model reads, what it is taught, and how it writes."""
