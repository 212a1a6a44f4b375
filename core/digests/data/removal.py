"""Taking rows out of the store in a way that can be undone."""

from collections.abc import Callable

from ...errors import PressboxError
from ...workspace import Workspace
from .schema import MIGRATIONS

Undo = Callable[[], None]


def remove_rows(workspace: Workspace, table: str, column: str = "1", value: object = 1) -> Undo:
    """Delete the rows with that value, or all. Undoing is refused if others have taken their place."""
    chosen = f"FROM {table} WHERE {column} = ?"
    with workspace.transaction(MIGRATIONS) as db:
        rows = [tuple(row) for row in db.execute(f"SELECT * {chosen} ORDER BY rowid", (value,))]
        db.execute(f"DELETE {chosen}", (value,))

    def undo() -> None:
        with workspace.transaction(MIGRATIONS) as db:
            if db.execute(f"SELECT 1 {chosen}", (value,)).fetchone():
                raise PressboxError(
                    "Others have been stored in their place since, so these can't be put back.",
                    "その後に別のデータが保存されたため、元に戻せません。",
                )
            back = rows
            if table == "digest_games":  # ids give the order, and SQLite hands out the last ones again
                taken = {number for (number,) in db.execute("SELECT id FROM digest_games")}
                back = (
                    rows if taken.isdisjoint(row[0] for row in rows) else [(None, *row[1:]) for row in rows]
                )
            for row in back:
                db.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)

    return undo
