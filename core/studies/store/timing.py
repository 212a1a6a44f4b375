"""How long raters took, as their screens measured it."""

from .study import Study


def seconds_by_unit(study: Study, rater_id: int) -> dict[int, float]:
    """The time that a rater spent on each timed unit of their queue, revisions included."""
    seconds: dict[int, float] = dict(
        study.db.execute(
            "SELECT unit_id, sum(seconds) FROM revisions WHERE rater_id = ? AND seconds IS NOT NULL GROUP BY 1",
            [rater_id],
        )
    )
    if study.task.outputs > 1:
        # A question about one text of a comparison is answered where that text first comes up.
        for unit_id, part_id in study.db.execute(
            "SELECT unit_id, part_id FROM assignments JOIN members USING (unit_id) WHERE rater_id = ? ORDER BY position",
            [rater_id],
        ):
            if part_id in seconds:
                seconds[unit_id] = seconds.get(unit_id, 0) + seconds.pop(part_id)
    return seconds
