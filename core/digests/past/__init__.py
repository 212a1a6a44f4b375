"""Telling sentences about the past from the rest."""
