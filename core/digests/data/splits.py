"""RotoWire's own split, and ROTOWIRE-re: one row a game, split by date."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import PurePath

from .games import Game, distinct

# ROTOWIRE-re, as Kato and Tokunaga count it.
TRAIN_GAMES, VALID_GAMES, TEST_GAMES = 3205, 309, 308


class SplitName(StrEnum):
    """RotoWire's own split, or the paper's by date."""

    ORIGINAL = "original"
    RE = "re"


class Part(StrEnum):
    """What a game is used for."""

    TRAIN = "train"
    VALID = "valid"
    TEST = "test"


_PART_WORDS = {
    **dict.fromkeys(("train", "training"), Part.TRAIN),
    **dict.fromkeys(("valid", "validation", "val", "dev"), Part.VALID),
    "test": Part.TEST,
}


@dataclass(frozen=True)
class Split:
    """The games of each part."""

    train: list[Game]
    valid: list[Game]
    test: list[Game]

    def by_part(self) -> dict[Part, list[Game]]:
        """The same, by name."""
        return {Part.TRAIN: self.train, Part.VALID: self.valid, Part.TEST: self.test}


def part_named_by(file_name: str) -> Part | None:
    """`rotowire_valid.jsonl.gz` holds the validation part."""
    words = re.findall(r"[a-z]+", PurePath(file_name).name.lower())
    parts = {_PART_WORDS[word] for word in words if word in _PART_WORDS}
    return parts.pop() if len(parts) == 1 else None


def parts_by_date(count: int) -> list[Part]:
    """The part of each of `count` games in date order. A small set is divided in proportion."""
    share = min(1, count / (TRAIN_GAMES + VALID_GAMES + TEST_GAMES))
    least = 1 if count >= len(Part) else 0
    valid, test = (max(least, round(games * share)) for games in (VALID_GAMES, TEST_GAMES))
    return [Part.TRAIN] * (count - valid - test) + [Part.VALID] * valid + [Part.TEST] * test


def by_date(games: Iterable[Game]) -> Split:
    """ROTOWIRE-re's split of any games."""
    ordered = distinct(games)
    parts = list(zip(ordered, parts_by_date(len(ordered)), strict=True))
    return Split(*([game for game, its_part in parts if its_part == part] for part in Part))


def without(games: Sequence[Game], unseen: Iterable[Game]) -> list[Game]:
    """The rows that describe none of the `unseen` games."""
    keys = {game.key for game in unseen}
    return [game for game in games if game.key not in keys]
