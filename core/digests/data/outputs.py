"""Systems' digests, kept with the games that they describe."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ...errors import PressboxError
from ...workspace import Workspace
from .games import Game
from .schema import MIGRATIONS
from .store import pack, unpack

REFERENCE = "reference"  # the reporters' digests, wherever they stand beside systems'


@dataclass(frozen=True)
class Output:
    game: Game
    text: str


class OutputStore:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def save(self, system: str, games: Sequence[Game], texts: Sequence[str]) -> None:
        """Keep a text for each game, in place of the system's earlier ones."""
        if not (system := system.strip()) or system.lower() == REFERENCE:
            raise PressboxError(
                f"Give the system a name other than {REFERENCE!r}.",
                f"システムに {REFERENCE} 以外の名前を付けてください。",
            )
        rows = [
            (system, position, game.key, text, pack(game))
            for position, (game, text) in enumerate(zip(games, texts, strict=True))
        ]
        with self._workspace.transaction(MIGRATIONS) as db:
            db.execute("DELETE FROM digest_outputs WHERE system = ?", (system,))
            db.conn.executemany("INSERT INTO digest_outputs VALUES (?, ?, ?, ?, ?)", rows)

    def remove(self, system: str) -> None:
        with self._workspace.transaction(MIGRATIONS) as db:
            db.execute("DELETE FROM digest_outputs WHERE system = ?", (system,))

    def systems(self) -> dict[str, int]:
        """How many digests each system has."""
        db = self._workspace.database(MIGRATIONS)
        return dict(db.execute("SELECT system, count(*) FROM digest_outputs GROUP BY system").fetchall())

    def load(self, system: str) -> list[Output]:
        rows = self._workspace.database(MIGRATIONS).execute(
            "SELECT game, text FROM digest_outputs WHERE system = ? ORDER BY position", (system,)
        )
        outputs = [Output(unpack(game), text) for game, text in rows]
        if not outputs:
            raise PressboxError(
                f"No outputs are stored for {system}.", f"{system} の出力は保存されていません。"
            )
        return outputs
