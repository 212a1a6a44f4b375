"""The digest Transformer: its inputs, losses, training loop and search."""
