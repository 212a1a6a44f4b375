"""A file a format of box score. Each gives `Game`s, and `assembly` holds what they share."""
