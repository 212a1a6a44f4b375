"""Find, list and close studies."""

import json
import time
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from sqlite_utils import Database

from ..errors import PressboxError
from ..workspace import Workspace
from .schema import MIGRATIONS
from .tasks import Task, parse_task

_parsed_task = lru_cache(maxsize=64)(parse_task)


def now() -> int:
    """Milliseconds since 1970, the unit of every stored time."""
    return time.time_ns() // 10**6


@dataclass(frozen=True)
class Study:
    workspace: Workspace
    id: int
    name: str
    task: Task
    seed: int
    per_item: int | None
    keep_order: bool
    protocol: str
    closed_at: int | None

    @property
    def db(self) -> Database:
        return self.workspace.database(MIGRATIONS)

    def details(self) -> Any:
        """What the study's protocol froze when it created it."""
        return json.loads(
            self.db.execute("SELECT details FROM studies WHERE id = ?", [self.id]).fetchone()[0]
        )


def _select(workspace: Workspace, where: str, value: Any) -> list[Study]:
    rows = workspace.database(MIGRATIONS).execute(
        "SELECT id, name, task, seed, per_item, keep_order, protocol, closed_at "
        f"FROM studies WHERE {where} ORDER BY id DESC",
        [value],
    )
    return [
        Study(
            workspace, number, name, _parsed_task(task), seed, per_item, bool(keep_order), protocol, closed_at
        )
        for number, name, task, seed, per_item, keep_order, protocol, closed_at in rows
    ]


def list_studies(workspace: Workspace, protocol: str | None = None) -> list[Study]:
    """Newest first: every study, or those that one protocol made."""
    return _select(workspace, "protocol = coalesce(?, protocol)", protocol)


def study_by_id(workspace: Workspace, study_id: int) -> Study:
    return _select(workspace, "id = ?", study_id)[0]


def find_study(workspace: Workspace, name: str) -> Study | None:
    return next(iter(_select(workspace, "name = ?", name.strip())), None)


def open_study(workspace: Workspace, name: str) -> Study:
    if study := find_study(workspace, name):
        return study
    raise PressboxError(
        f"There is no study named {name!r} in {workspace.root}.",
        f"「{name}」という評価は {workspace.root} にありません。",
    )


def set_closed(study: Study, closed: bool) -> None:
    with study.workspace.transaction(MIGRATIONS) as db:
        db.execute(
            "UPDATE studies SET closed_at = CASE WHEN ? THEN coalesce(closed_at, ?) END WHERE id = ?",
            [closed, now(), study.id],
        )
