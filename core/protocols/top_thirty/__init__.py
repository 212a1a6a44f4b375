"""The digest paper's top-30 check."""
