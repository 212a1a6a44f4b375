"""A rater holds their unanswered units only while they keep in touch.

A lapsed lease changes no queue. Its units just stop counting as held, so others are given them, and a
rater who comes back carries on where they were.
"""

from ..fieldwork_schema import FIELDWORK
from ..study import Study, now

DEFAULT_MINUTES = 30.0
_RENEWALS_A_LEASE = 20


def has_lease(study: Study, rater_id: int) -> bool:
    """Whether an allocator fills this rater's queue, as opposed to a fixed design."""
    return _expiry(study, rater_id) is not None


def grant(study: Study, rater_id: int, expires_at: int = 0) -> None:
    """Put a rater under the study's allocator."""
    with study.workspace.transaction(FIELDWORK) as db:
        db.execute("INSERT OR REPLACE INTO leases VALUES (?, ?)", [rater_id, expires_at])


def renew(study: Study, rater_id: int, minutes: float) -> None:
    """Run the lease from now. Most calls write nothing, so an answer still costs one commit."""
    length = round(minutes * 60_000)
    if (_expiry(study, rater_id) or 0) < now() + length:
        grant(study, rater_id, now() + length + length // _RENEWALS_A_LEASE)


def present_raters(study: Study) -> set[int]:
    """The raters who count, and whose lease is running."""
    rows = study.db.execute(
        "SELECT id FROM raters JOIN leases ON rater_id = id WHERE study_id = ? AND NOT excluded AND expires_at > ?",
        [study.id, now()],
    )
    return {rater_id for (rater_id,) in rows}


def held_units(study: Study) -> dict[int, int]:
    """For each real unit that is waiting for an answer under a running lease, how many raters hold it."""
    rows = study.db.execute(
        "SELECT unit_id, count(*) FROM raters CROSS JOIN leases ON leases.rater_id = raters.id "
        "CROSS JOIN assignments ON assignments.rater_id = raters.id CROSS JOIN units ON units.id = unit_id "
        "WHERE study_id = ? AND NOT excluded AND expires_at > ? AND state = 'open' AND role = 'real' GROUP BY 1",
        [study.id, now()],
    )
    return dict(rows)


def given_units(study: Study, rater_id: int) -> set[int]:
    """Every unit in a rater's queue. None may be given to them again."""
    rows = study.db.execute("SELECT unit_id FROM assignments WHERE rater_id = ?", [rater_id])
    return {unit_id for (unit_id,) in rows}


def _expiry(study: Study, rater_id: int) -> int | None:
    found = study.db.execute("SELECT expires_at FROM leases WHERE rater_id = ?", [rater_id]).fetchone()
    return found and int(found[0])
