"""The games that the report desk keeps. Every change is stored as it is made."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from ...errors import PressboxError
from ...io.files import InputFile
from ...workspace import Workspace
from ..games.game import by_game
from ..games.kept import KeptGame
from ..plays.reading import read_innings
from .schema import MIGRATIONS

MOST_GAMES_A_FILE = 500


def read_games(file: InputFile) -> list[KeptGame]:
    """The file's games. A fault in any half-inning refuses the file."""
    games = by_game(read_innings(file))
    if len(games) > MOST_GAMES_A_FILE:
        raise file.error(
            f"the desk takes up to {MOST_GAMES_A_FILE} games a file. `pressbox innings game` takes any number.",
            f"デスクに取り込めるのは1ファイル {MOST_GAMES_A_FILE} 試合までです。コマンドなら上限はありません。",
        )
    return list(map(KeptGame.of, games.values()))


@dataclass(frozen=True)
class Scorebook:
    """A workspace's games, each under a number that is never given twice."""

    workspace: Workspace

    def titles(self) -> dict[int, str]:
        """Those that are not removed, the newest first."""
        query = "SELECT number, title FROM desk_games WHERE NOT removed ORDER BY number DESC"
        return dict(self.workspace.database(MIGRATIONS).execute(query).fetchall())

    def game(self, number: int) -> KeptGame:
        """It is an error if it was removed."""
        query = "SELECT document FROM desk_games WHERE number = ? AND NOT removed"
        if row := self.workspace.database(MIGRATIONS).execute(query, [number]).fetchone():
            return KeptGame.from_document(json.loads(row[0]))
        raise PressboxError("This game has been removed.", "この試合は削除されています。")

    def add(self, games: Sequence[KeptGame]) -> list[int]:
        """Their numbers. A game that is already here, unchanged, is not stored twice."""
        numbers = []
        with self.workspace.transaction(MIGRATIONS) as db:
            for game in games:
                values = [game.title, _document(game)]
                query = "SELECT number FROM desk_games WHERE title = ? AND document = ? AND NOT removed"
                same = db.execute(query, values).fetchone()
                insert = "INSERT INTO desk_games (title, document) VALUES (?, ?)"
                numbers.append(same[0] if same else db.execute(insert, values).lastrowid or 0)
        return numbers

    def change(self, number: int, how: Callable[[KeptGame], KeptGame]) -> Callable[[], object]:
        """Apply `how` to the game as it is now, so that two desks lose none of each other's changes.

        Returns the way to undo it, which refuses once the game has been changed again.
        """
        with self.workspace.transaction(MIGRATIONS) as db:
            before = self.game(number)
            after = how(before)
            query = "UPDATE desk_games SET title = ?, document = ? WHERE number = ?"
            db.execute(query, [after.title, _document(after), number])

        def put_back(now: KeptGame) -> KeptGame:
            if _document(now) != _document(after):
                raise PressboxError(
                    "The game has changed since, so this can no longer be undone.",
                    "その後に試合が変更されたため、元に戻せません。",
                )
            return before

        return partial(self.change, number, put_back)

    def set_removed(self, number: int, removed: bool) -> None:
        """A removed game is kept, so that removing it can be undone."""
        with self.workspace.transaction(MIGRATIONS) as db:
            db.execute("UPDATE desk_games SET removed = ? WHERE number = ?", [removed, number])


def _document(game: KeptGame) -> str:
    return json.dumps(game.as_document(), ensure_ascii=False)
