"""A researcher's decisions in order, with who made each and when. Undoing one keeps it on record."""

from __future__ import annotations

import getpass
import json
from collections.abc import Callable
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from .errors import PressboxError
from .language import Phrase
from .workspace import Workspace

if TYPE_CHECKING:
    from _typeshed import DataclassInstance
    from sqlite_utils import Migrations

Decided = TypeVar("Decided", bound="DataclassInstance")


@dataclass(frozen=True)
class Entry(Generic[Decided]):
    """One decision, and what became of it."""

    number: int
    decision: Decided
    who: str
    when: str
    undone_by: str | None
    undone_when: str | None

    @property
    def status(self) -> Phrase:
        """In force, or who undid it and when."""
        if not self.undone_by:
            return Phrase("In force", "有効")
        return Phrase(
            f"Undone by {self.undone_by}, {self.undone_when}",
            f"{self.undone_by} が取り消し（{self.undone_when}）",
        )


def login_name() -> str:
    """Who decides, where no name is given."""
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # A container may run as a user with no name.
        return "owner"


class Log(Generic[Decided]):
    """Decisions are dataclasses of the given `kinds`, kept in a `table` that a package's migrations make.

    Its columns are number, kind, details, made_by, made_at, undone_by and undone_at.
    """

    def __init__(
        self, workspace: Workspace, migrations: Migrations, table: str, kinds: tuple[type[Decided], ...]
    ) -> None:
        self._workspace, self._migrations, self._table = workspace, migrations, table
        self._kinds: dict[str, Callable[..., Decided]] = {kind.__name__: kind for kind in kinds}

    def entries(self) -> list[Entry[Decided]]:
        """All of them, oldest first."""
        rows = self._read("number, kind, details, made_by, made_at, undone_by, undone_at", "ORDER BY number")
        return [
            Entry(number, self._kinds[kind](**json.loads(details)), *rest)
            for number, kind, details, *rest in rows
        ]

    @property
    def revision(self) -> int:
        """It rises by one with each decision and each undoing."""
        return int(self._read("count(*) + count(undone_by)")[0][0])

    def in_force(self) -> dict[int, Decided]:
        """Those not undone, by number, oldest first."""
        return {entry.number: entry.decision for entry in self.entries() if not entry.undone_by}

    def record(self, decision: Decided, who: str) -> int:
        """Give the decision's number. Repeating the last one in force adds nothing, so one undoing ends it."""
        said, signed = (
            (type(decision).__name__, json.dumps(asdict(decision), ensure_ascii=False)),
            _signed(who),
        )
        with self._workspace.transaction(self._migrations) as db:
            last = self._read("number, kind, details", "WHERE undone_by IS NULL ORDER BY number DESC LIMIT 1")
            if last and last[0][1:] == said:
                return int(last[0][0])
            added = db.execute(
                f"INSERT INTO {self._table} (kind, details, made_by, made_at) VALUES (?, ?, ?, ?)",
                [*said, *signed],
            )
        return added.lastrowid or 0

    def undo(self, number: int, who: str) -> None:
        """Take a decision out of force."""
        signed = _signed(who)
        with self._workspace.transaction(self._migrations) as db:
            undone = db.execute(
                f"UPDATE {self._table} SET undone_by = ?, undone_at = ? WHERE number = ? AND undone_by IS NULL",
                [*signed, number],
            )
        if not undone.rowcount:
            raise PressboxError(
                f"No decision {number} is in force.", f"有効な判断に {number} 番はありません。"
            )

    def _read(self, columns: str, clauses: str = "") -> list[Any]:
        db = self._workspace.database(self._migrations)
        return db.execute(f"SELECT {columns} FROM {self._table} {clauses}").fetchall()


def _signed(who: str) -> tuple[str, str]:
    if not who.strip():
        raise PressboxError(
            "Give your name first: it is kept with each decision.",
            "先に名前を入力してください。判断とともに記録されます。",
        )
    return who.strip(), datetime.now().astimezone().isoformat(" ", "seconds")
