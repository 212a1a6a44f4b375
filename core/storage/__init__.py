"""How a workspace's database and files are kept whole on disk."""
