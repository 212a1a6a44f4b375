"""From clauses to statements. Nothing here sees a figure, a result or a date of the game."""
