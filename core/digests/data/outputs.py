"""Systems' digests, kept with the games that they describe."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ...errors import PressboxError
from ...workspace import Workspace
from .games import Game
from .packing import pack, unpack
from .removal import Undo, remove_rows
from .schema import MIGRATIONS
from .text_files import disorder

REFERENCE = "reference"  # the reporters' digests, wherever they stand beside systems'


@dataclass(frozen=True)
class Output:
    """A system's digest of a game."""

    game: Game
    text: str


class OutputStore:
    """The outputs in a workspace, by system."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def save(self, system: str, games: Sequence[Game], texts: Sequence[str], replace: bool = False) -> None:
        """Keep a text for each game. Other texts under the same name go only with `replace`."""
        if not (system := system.strip()) or system.lower() == REFERENCE:
            raise PressboxError(
                f"Give the system a name other than {REFERENCE!r}.",
                f"システムに {REFERENCE} 以外の名前を付けてください。",
            )
        if fault := disorder(texts, games):
            raise PressboxError(f"{system}: {fault.en}", f"{system}: {fault.ja}")
        rows = [
            (system, position, game.key, text, pack(game))
            for position, (game, text) in enumerate(zip(games, texts, strict=True))
        ]
        with self._workspace.transaction(MIGRATIONS) as db:
            stored = db.execute("SELECT key, text FROM digest_outputs WHERE system = ?", (system,)).fetchall()
            if not replace and not {*map(tuple, stored)} <= {row[2:4] for row in rows}:
                raise PressboxError(
                    f"Other digests are stored as {system}. Choose another name, or replace them (--replace).",
                    f"{system} には別のダイジェストが保存されています。別の名前にするか、置き換えてください（--replace）。",
                )
            db.execute("DELETE FROM digest_outputs WHERE system = ?", (system,))
            db.conn.executemany("INSERT INTO digest_outputs VALUES (?, ?, ?, ?, ?)", rows)

    def remove(self, system: str) -> Undo:
        """Take a system's digests out, and give what puts them back."""
        return remove_rows(self._workspace, "digest_outputs", "system", system)

    def systems(self) -> dict[str, int]:
        """How many digests each system has."""
        db = self._workspace.database(MIGRATIONS)
        return dict(db.execute("SELECT system, count(*) FROM digest_outputs GROUP BY system").fetchall())

    def load(self, system: str) -> list[Output]:
        """A system's digests in their order."""
        rows = self._workspace.database(MIGRATIONS).execute(
            "SELECT game, text FROM digest_outputs WHERE system = ? ORDER BY position", (system,)
        )
        outputs = [Output(unpack(game), text) for game, text in rows]
        if not outputs:
            raise PressboxError(
                f"No outputs are stored for {system}.", f"{system} の出力は保存されていません。"
            )
        return outputs
