"""Researchers' decisions on events, templates and clusters, and what they make of a corpus."""
