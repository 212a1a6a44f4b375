"""Plan a study, preview it and store it."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from sqlite_utils import Database

from ..errors import PressboxError
from ..workspace import Workspace
from .assignment.even import spread_items
from .outputs import Item, Output, merge
from .raters import checked_name, checked_names, enrol, items_in_neutral_order
from .schema import MIGRATIONS
from .study import Study, find_study, now, open_study
from .tasks import Task

MAX_ASSIGNMENTS = 5_000_000


@dataclass(frozen=True)
class Plan:
    task: Task
    items: list[Item]
    raters: list[str]
    per_item: int | None
    seed: int

    @property
    def systems(self) -> list[str]:
        return sorted({system for item in self.items for unit in item.units for system in unit.systems})

    @property
    def output_count(self) -> int:
        return sum(len(unit.systems) for item in self.items for unit in item.units)

    @property
    def unit_count(self) -> int:
        return sum(len(item.units) for item in self.items)

    @property
    def assignment_count(self) -> int:
        return self.unit_count * (self.per_item or len(self.raters))

    def incomplete_items(self) -> list[str]:
        """Items for which some system has no output."""
        systems = len(self.systems)
        return [
            item.name
            for item in self.items
            if len({s for unit in item.units for s in unit.systems}) < systems
        ]


def plan_study(
    task: Task, outputs: Iterable[Output], raters: Sequence[str], per_item: int | None = None, seed: int = 0
) -> Plan:
    """Check and merge, storing nothing. `raters` may be empty: they can be added later."""
    plan = Plan(task, merge(outputs), checked_names(raters), per_item, seed)
    if per_item is not None and not 1 <= per_item <= len(raters):
        raise PressboxError(
            f"Raters per item must be between 1 and the number of raters, {len(raters)}.",
            f"1項目あたりの評価者数は 1 以上、評価者の人数（{len(raters)}）以下にしてください。",
        )
    if plan.assignment_count > MAX_ASSIGNMENTS:
        raise PressboxError(
            f"That makes {plan.assignment_count:,} units to judge, past the limit of {MAX_ASSIGNMENTS:,}. "
            "Set fewer raters per item.",
            f"判定が延べ {plan.assignment_count:,} 件になり、上限の {MAX_ASSIGNMENTS:,} 件を超えます。"
            "1項目あたりの評価者数を減らしてください。",
        )
    return plan


def check_new_name(workspace: Workspace, name: str) -> str:
    name = checked_name(name)
    if find_study(workspace, name):
        raise PressboxError(
            f"A study named {name!r} already exists.", f"「{name}」という評価はすでにあります。"
        )
    return name


def create_study(
    workspace: Workspace,
    name: str,
    plan: Plan,
    *,
    protocol: str = "",
    details: Any = None,
    keep_order: bool = False,
) -> Study:
    """`details` is JSON for the protocol to freeze. `keep_order` is for the sentences of one document."""
    with workspace.transaction(MIGRATIONS) as db:
        name = check_new_name(workspace, name)
        db.execute(
            "INSERT INTO studies (name, task, seed, per_item, keep_order, protocol, created_at, details) "
            "VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            [
                name,
                plan.task.toml,
                plan.seed,
                plan.per_item,
                keep_order,
                protocol,
                now(),
                json.dumps(details),
            ],
        )
        study = open_study(workspace, name)
        _insert_items(db, study, plan.items)
        items = list(items_in_neutral_order(study).values())
        shares = spread_items(len(items), len(plan.raters), plan.per_item, plan.seed)
        for rater, share in zip(plan.raters, shares, strict=True):
            enrol(study, rater, [items[index] for index in share])
    return study


def _insert_items(db: Database, study: Study, items: list[Item]) -> None:
    insert = db.conn.execute
    for item in items:
        panels = json.dumps([asdict(panel) for panel in item.panels], ensure_ascii=False)
        item_id = insert(
            "INSERT INTO items (study_id, name, source, panels) VALUES (?, ?, ?, ?)",
            [study.id, item.name, item.source, panels],
        ).lastrowid
        for unit in item.units:
            unit_id = insert(
                "INSERT INTO units (item_id, name, text, text_before, text_after) VALUES (?, ?, ?, ?, ?)",
                [item_id, unit.name, unit.text, unit.before, unit.after],
            ).lastrowid
            db.conn.executemany(
                "INSERT INTO credits VALUES (?, ?)", [(unit_id, system) for system in unit.systems]
            )
