"""Create a study, preview it, add to it and put it away."""
