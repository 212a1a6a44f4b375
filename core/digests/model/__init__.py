"""The digest Transformer: its inputs, layers, losses and search."""
