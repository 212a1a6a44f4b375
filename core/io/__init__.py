"""Users' files in, as rows; one table type out, in every format."""
