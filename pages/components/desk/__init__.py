"""The parts of the report desk."""
