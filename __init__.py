"""Write sports reports from play data, and judge them blind. `core/api.py` holds what this gives."""
