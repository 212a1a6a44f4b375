"""Games, results and history: reading them, splitting them and keeping them."""
