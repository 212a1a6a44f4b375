"""All that passes between a rater's browser and the store.

The browser knows a unit only by its position in that rater's queue. No id, item name or system is sent.
"""

import json
from dataclasses import asdict, dataclass
from typing import Any

from ..workspace import Workspace
from .answers import COMMENT, SKIP, Answer, record
from .outputs import Item
from .raters import state_counts
from .schema import MIGRATIONS
from .study import Study, now, study_by_id
from .tasks import Task

UNITS_AHEAD = 150
UNITS_BEHIND = 20
MAX_COMMENT_LENGTH = 5_000
MAX_SECONDS = 3_600
_LARGEST_EXACT_IN_BROWSER = 2**53

Json = dict[str, Any]


@dataclass(frozen=True)
class Seat:
    """One rater in one study."""

    study: Study
    rater_id: int
    name: str
    outbox: str
    """Names the browser's store of unsent answers, which must outlive a replaced link."""


def find_seat(workspace: Workspace, token: str) -> Seat | None:
    db = workspace.database(MIGRATIONS)
    found = db.execute("SELECT study_id, id, name, outbox FROM raters WHERE token = ?", [token]).fetchall()
    return Seat(study_by_id(workspace, found[0][0]), *found[0][1:]) if found else None


def opening(seat: Seat) -> Json:
    """What the judging screen needs to draw the rater's next unit."""
    standing = _standing(seat)
    start = standing["total"] if standing["next"] is None else standing["next"]
    return {
        "task": _task(seat.study.task),
        "name": seat.name,
        "outbox": seat.outbox,
        **standing,
        **_window(seat, start),
    }


def preview(task: Task, items: list[Item]) -> Json:
    """The same for a study not yet stored. Without an outbox, the screen saves nothing."""
    units = [(index, unit) for index, item in enumerate(items) for unit in item.units]
    return {
        "task": _task(task),
        "total": len(units),
        "done": 0,
        "next": 0,
        "skipped": [],
        "now": now(),
        "sources": [
            {"text": item.source, "panels": [asdict(panel) for panel in item.panels]} for item in items
        ],
        "units": [
            _unit(position, index, unit.text, unit.before, unit.after)
            for position, (index, unit) in enumerate(units)
        ],
    }


def exchange(seat: Seat, events: list[Any], around: int | None = None) -> Json:
    """Commit the events that are valid, then say which they were, and send the units around a position."""
    answers = [_answer(seat, event) for event in events]
    if any(answers):
        record(seat.study, [answer for answer in answers if answer])
    window = {} if around is None else _window(seat, around)
    return {"saved": [answer is not None for answer in answers], **_standing(seat), **window}


def _answer(seat: Seat, event: Any) -> Answer | None:
    """None unless it is one of this rater's units and one of the task's values."""
    match event:
        case {"position": int(position), "field": str(field), "value": value, "at": int(given_at)}:
            if not all(0 <= number < _LARGEST_EXACT_IN_BROWSER for number in (position, given_at)):
                return None
        case _:
            return None
    # An answer given before the study closed still counts when it arrives afterwards.
    if not _allowed(seat.study.task, field, value) or given_at > (seat.study.closed_at or given_at):
        return None
    found = seat.study.db.execute(
        "SELECT unit_id FROM assignments WHERE rater_id = ? AND position = ?", [seat.rater_id, position]
    ).fetchall()
    if not found:
        return None
    seconds = event.get("seconds")
    timed = isinstance(seconds, int | float) and 0 <= seconds <= MAX_SECONDS
    return Answer(seat.rater_id, found[0][0], field, given_at, value, seconds if timed else None)


def _allowed(task: Task, field: str, value: Any) -> bool:
    if field == COMMENT:
        return isinstance(value, str) and len(value) <= MAX_COMMENT_LENGTH
    values = [1] if field == SKIP else task.criteria[field].rubric if field in task.criteria else []
    return type(value) in (int, str) and value in values


def _standing(seat: Seat) -> Json:
    def positions(state: str, limit: int) -> list[int]:
        rows = seat.study.db.execute(
            "SELECT position FROM assignments INDEXED BY assignments_by_state "
            "WHERE rater_id = ? AND state = ? ORDER BY position LIMIT ?",
            [seat.rater_id, state, limit],
        )
        return [position for (position,) in rows]

    counts = state_counts(seat.study, seat.rater_id)
    return {
        "total": sum(counts.values()),
        "done": counts.get("done", 0),
        "next": next(iter(positions("open", 1)), None),
        "skipped": positions("skipped", 1_000),
        "closed": seat.study.closed_at is not None,
        "now": now(),
    }


def _window(seat: Seat, around: int) -> Json:
    db = seat.study.db
    bounds = {"rater": seat.rater_id, "first": around - UNITS_BEHIND, "last": around + UNITS_AHEAD}
    in_window = "assignments.rater_id = :rater AND position BETWEEN :first AND :last"
    source_index: dict[int, int] = {}
    units = {}
    for position, item_id, *texts in db.execute(
        "SELECT position, item_id, text, text_before, text_after FROM assignments "
        f"JOIN units ON units.id = unit_id WHERE {in_window} ORDER BY position",
        bounds,
    ):
        units[position] = _unit(position, source_index.setdefault(item_id, len(source_index)), *texts)
    for field in [*seat.study.task.criteria, COMMENT, SKIP]:
        for position, value, given_at in db.execute(
            "SELECT position, value, given_at FROM assignments CROSS JOIN answers USING (rater_id, unit_id) "
            f"WHERE {in_window} AND field = :field",
            bounds | {"field": field},
        ):
            units[position]["answers"][field] = {"value": value, "at": given_at}
    for position, field, value in db.execute(
        f"SELECT position, field, value FROM assignments CROSS JOIN suggestions USING (unit_id) WHERE {in_window}",
        bounds,
    ):
        units[position]["suggestions"][field] = value
    stored = (
        db.execute("SELECT source, panels FROM items WHERE id = ?", [i]).fetchall()[0] for i in source_index
    )
    return {
        "sources": [{"text": source, "panels": json.loads(panels)} for source, panels in stored],
        "units": list(units.values()),
    }


def _unit(position: int, source: int, text: str, before: str, after: str) -> Json:
    texts = {"text": text, "before": before, "after": after}
    return {"position": position, "source": source, **texts, "answers": {}, "suggestions": {}}


def _task(task: Task) -> Json:
    criteria = [
        {
            "name": criterion.name,
            "question": criterion.question,
            "options": [
                {"key": key, "value": value, "text": text}
                for key, (value, text) in zip(criterion.keys, criterion.rubric.items(), strict=True)
            ],
        }
        for criterion in task.criteria.values()
    ]
    return {"title": task.title, "guidelines": task.guidelines, "criteria": criteria}
