"""The workspace's decisions in order, with who made each and when. Undoing one keeps it on record."""

import getpass
import json
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import get_args

from ...errors import PressboxError
from ...workspace import Workspace
from ..store.schema import MIGRATIONS
from .decisions import Decision

_KINDS = {kind.__name__: kind for kind in get_args(Decision)}

Decisions = dict[int, Decision]
"""Those in force, by number, oldest first."""


@dataclass(frozen=True)
class Entry:
    number: int
    decision: Decision
    who: str
    when: str
    undone_by: str | None
    undone_when: str | None


def login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # A container may run as a user with no name.
        return "owner"


@dataclass(frozen=True)
class DecisionLog:
    workspace: Workspace

    def entries(self) -> list[Entry]:
        rows = self.workspace.database(MIGRATIONS).execute(
            "SELECT number, kind, details, made_by, made_at, undone_by, undone_at "
            "FROM inning_decisions ORDER BY number"
        )
        return [
            Entry(number, _KINDS[kind](**json.loads(details)), *rest) for number, kind, details, *rest in rows
        ]

    @property
    def revision(self) -> int:
        """It rises by one with each decision and each undoing."""
        query = "SELECT count(*) + count(undone_by) FROM inning_decisions"
        return int(self.workspace.database(MIGRATIONS).execute(query).fetchone()[0])

    def in_force(self) -> Decisions:
        return {entry.number: entry.decision for entry in self.entries() if not entry.undone_by}

    def record(self, decision: Decision, who: str) -> int:
        values = [type(decision).__name__, json.dumps(asdict(decision), ensure_ascii=False), *_signed(who)]
        with self.workspace.transaction(MIGRATIONS) as db:
            added = db.execute(
                "INSERT INTO inning_decisions (kind, details, made_by, made_at) VALUES (?, ?, ?, ?)", values
            )
        return added.lastrowid or 0

    def undo(self, number: int, who: str) -> None:
        with self.workspace.transaction(MIGRATIONS) as db:
            undone = db.execute(
                "UPDATE inning_decisions SET undone_by = ?, undone_at = ? WHERE number = ? AND undone_by IS NULL",
                [*_signed(who), number],
            )
        if not undone.rowcount:
            raise PressboxError(
                f"No decision {number} is in force.", f"有効な判断に {number} 番はありません。"
            )


def _signed(who: str) -> tuple[str, str]:
    if not who.strip():
        raise PressboxError(
            "Give your name first: it is kept with each decision.",
            "先に名前を入力してください。判断とともに記録されます。",
        )
    return who.strip(), datetime.now().astimezone().isoformat(" ", "seconds")
