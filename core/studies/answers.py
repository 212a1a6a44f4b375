"""Record what raters say. Every revision is kept, and the one given last counts."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from .schema import MIGRATIONS
from .study import Study
from .tasks import Value

# Fields besides the criteria, whose names can't start with a colon.
COMMENT = ":comment"
SKIP = ":skip"


class Answer(NamedTuple):
    rater_id: int
    unit_id: int
    field: str
    given_at: int
    value: Value
    seconds: float | None = None


def record(study: Study, answers: Sequence[Answer]) -> None:
    """Commit the answers. Recording one again, or after a later one, changes nothing that counts."""
    criteria = list(study.task.criteria)
    with study.workspace.transaction(MIGRATIONS) as db:
        db.conn.executemany("INSERT OR IGNORE INTO revisions VALUES (?, ?, ?, ?, ?, ?)", answers)
        db.conn.executemany(
            "INSERT INTO answers (rater_id, unit_id, field, given_at, value) VALUES (?, ?, ?, ?, ?) "
            "ON CONFLICT DO UPDATE SET given_at = excluded.given_at, value = excluded.value "
            "WHERE excluded.given_at > given_at",
            (answer[:5] for answer in answers),
        )
        given = "SELECT count(*) FROM answers WHERE rater_id = ?1 AND unit_id = ?2 AND field"
        criterion_slots = ", ".join(f"?{index + 3}" for index in range(len(criteria)))
        db.conn.executemany(
            f"UPDATE assignments SET state = CASE WHEN ({given} IN ({criterion_slots})) = {len(criteria)} "
            f"THEN 'done' WHEN ({given} = '{SKIP}') THEN 'skipped' ELSE 'open' END "
            "WHERE rater_id = ?1 AND unit_id = ?2",
            ((*pair, *criteria) for pair in dict.fromkeys(answer[:2] for answer in answers)),
        )


def set_suggestions(study: Study, criterion: str, by_unit_id: Mapping[int, Value]) -> None:
    """Replace the hints that raters see. They are stored apart from answers, and never count as one."""
    with study.workspace.transaction(MIGRATIONS) as db:
        db.execute(
            "DELETE FROM suggestions WHERE field = ? AND unit_id IN "
            "(SELECT units.id FROM items JOIN units ON item_id = items.id WHERE study_id = ?)",
            [criterion, study.id],
        )
        db.conn.executemany(
            "INSERT INTO suggestions VALUES (?, ?, ?)",
            [(int(unit_id), criterion, value) for unit_id, value in by_unit_id.items()],
        )
