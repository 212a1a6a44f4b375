"""From reports to clustered templates (the paper's §2.1 and §2.2)."""
