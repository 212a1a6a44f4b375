"""Write inning reports from batter results."""
