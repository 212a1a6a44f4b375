"""The digest paper's sentence labels."""
