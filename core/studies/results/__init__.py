"""From judgements to conclusions."""
