"""The paper's seven systems, and `checked`."""
