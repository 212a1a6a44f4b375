"""Moved: reading is in `reading`, and RotoWire's layout in `readers.rotowire`."""

from .readers.rotowire import games_jsonl, parse_game
from .reading import open_games, read_games

__all__ = ["games_jsonl", "open_games", "parse_game", "read_games"]
