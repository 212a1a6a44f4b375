"""The innings, games and models that a workspace keeps."""
