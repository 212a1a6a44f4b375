"""From games to a model in the workspace."""
