"""`checked`: templates whose every statement is verified against the inning."""
