"""The papers' evaluations, which join the generators to the studies."""
