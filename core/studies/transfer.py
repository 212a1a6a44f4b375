"""Export a study's judgements, and import judgements made elsewhere."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

import pandas as pd

from ..io.exports import WRITERS
from ..io.reading import InputFile
from ..io.rows import Row, as_text, fold
from ..workspace import Workspace
from .answers import COMMENT, Answer, record
from .create import create_study, plan_study
from .outputs import Output
from .raters import checked_name, enrol, rater_ids
from .results.ratings import COLUMNS, rating_rows, ratings_from_rows, study_ratings, study_units
from .schema import MIGRATIONS
from .study import Study, find_study, now
from .tasks import DEFAULT_CRITERION, Criterion, Task, Value, task_from_fields

HISTORY_COLUMNS = ["item", "unit", "rater", "excluded", "field", "value", "given_at", "seconds"]


@dataclass(frozen=True, slots=True)
class Judgement:
    rater: str
    unit_id: int
    field: str
    value: Value


@dataclass(frozen=True)
class Imported:
    added: int = 0
    revised: int = 0
    unchanged: int = 0
    outdated: int = 0
    """Answers that the rater has since changed. The later answer stays."""


def export_ratings(study: Study, file_format: str = "csv") -> bytes:
    columns = [*COLUMNS, "text", "comment"]
    ratings = study_ratings(study).sort_values("unit_id", kind="stable")
    return WRITERS[file_format](columns, zip(*(ratings[column].tolist() for column in columns), strict=True))


def export_history(study: Study, file_format: str = "csv") -> bytes:
    """Every revision, skip and comment, excluded raters' too."""
    rows = study.db.execute(
        "SELECT items.name, units.name, raters.name, excluded, field, value, "
        "strftime('%Y-%m-%dT%H:%M:%fZ', given_at / 1000.0, 'unixepoch'), seconds FROM raters "
        "JOIN revisions ON rater_id = raters.id JOIN units ON units.id = unit_id JOIN items ON items.id = item_id "
        "WHERE raters.study_id = ? ORDER BY given_at",
        [study.id],
    )
    return WRITERS[file_format](HISTORY_COLUMNS, rows)


def comments(study: Study) -> list[tuple[str, str, str, str]]:
    """Item, text, rater and comment, newest first."""
    return study.db.execute(
        "SELECT items.name, text, raters.name, value FROM raters JOIN answers ON rater_id = raters.id "
        "JOIN units ON units.id = unit_id JOIN items ON items.id = item_id "
        "WHERE raters.study_id = ? AND field = ? AND value != '' ORDER BY given_at DESC",
        [study.id, COMMENT],
    ).fetchall()


def import_ratings(workspace: Workspace, name: str, file: InputFile, task: Task | None = None) -> Imported:
    """Add a ratings file to a study, all or nothing. A study that doesn't exist is made from the file."""
    rows = rating_rows(file)
    ratings = ratings_from_rows(rows)
    if study := find_study(workspace, name):
        return import_judgements(study, _judgements(study, ratings, rows))
    plan = plan_study(task or _task_for(name, ratings), _outputs(ratings, rows), raters=[])
    with workspace.transaction(MIGRATIONS):
        study = create_study(workspace, name, plan)
        return import_judgements(study, _judgements(study, ratings, rows))


def import_judgements(study: Study, judgements: list[Judgement], simulated: bool = False) -> Imported:
    """Record checked judgements. New raters get no link; `simulated` marks them wherever they appear."""
    tally: Counter[str] = Counter()
    by_rater: dict[str, list[Judgement]] = {}
    for judgement in judgements:
        by_rater.setdefault(judgement.rater, []).append(judgement)
    with study.workspace.transaction(MIGRATIONS):
        known = {fold(name): rater_id for name, rater_id in rater_ids(study).items()}
        for name, given in by_rater.items():
            rater_id = known.get(fold(name)) or enrol(
                study, checked_name(name), [], invite=False, simulated=simulated
            )
            _extend_queue(study, rater_id, [judgement.unit_id for judgement in given])
            record(study, _new_answers(study, rater_id, given, tally))
    return Imported(**tally)


def _new_answers(study: Study, rater_id: int, given: list[Judgement], tally: Counter[str]) -> list[Answer]:
    select = study.db.execute
    seen = set(select("SELECT unit_id, field, value FROM revisions WHERE rater_id = ?", [rater_id]))
    stored = select("SELECT unit_id, field, value, given_at FROM answers WHERE rater_id = ?", [rater_id])
    current = {(unit_id, field): (value, given_at) for unit_id, field, value, given_at in stored}
    answers, moment = [], now()
    for judgement in given:
        value, given_at = current.get((judgement.unit_id, judgement.field), (None, 0))
        if (judgement.unit_id, judgement.field, judgement.value) in seen:
            outcome = "unchanged" if value == judgement.value else "outdated"
        else:
            outcome = "added" if value is None else "revised"
            answers.append(
                Answer(
                    rater_id, judgement.unit_id, judgement.field, max(moment, given_at + 1), judgement.value
                )
            )
        tally[outcome] += judgement.field != COMMENT
    return answers


def _extend_queue(study: Study, rater_id: int, unit_ids: list[int]) -> None:
    queued = {
        unit for (unit,) in study.db.execute("SELECT unit_id FROM assignments WHERE rater_id = ?", [rater_id])
    }
    # In the file's order the units would follow their systems, should the rater be given a link later.
    missing = sorted(set(unit_ids) - queued, key=lambda unit_id: hash((rater_id, unit_id, study.seed)))
    study.db.conn.executemany(
        "INSERT INTO assignments (rater_id, position, unit_id) VALUES (?, ?, ?)",
        ((rater_id, position, unit_id) for position, unit_id in enumerate(missing, start=len(queued))),
    )


def _judgements(study: Study, ratings: pd.DataFrame, rows: list[Row]) -> list[Judgement]:
    units: dict[tuple[str, str], dict[str, tuple[int, str]]] = {}
    for unit_id, unit, item, system, text in study_units(study).itertuples(index=False):
        units.setdefault((fold(item), fold(system)), {})[unit] = (unit_id, text)
    criteria = {fold(name): criterion for name, criterion in study.task.criteria.items()}
    given: dict[tuple[str, int, str], Value] = {}
    for item, system, rater, criterion_name, score, _, index in ratings.itertuples(index=False):
        row = rows[index]
        unit_id = _unit_of(row, units.get((fold(item), fold(system)), {}))
        criterion = _criterion_of(row, criteria, criterion_name)
        value = criterion.value_of(as_text(score))
        if value is None:
            allowed = ", ".join(map(str, criterion.rubric))
            raise row.error(
                f"score {as_text(score)!r} is not one of {allowed}.",
                f"score「{as_text(score)}」は使えません。使える値: {allowed}",
            )
        if given.setdefault((rater, unit_id, criterion.name), value) != value:
            raise row.error(
                f"this study merged this output with an identical one, which rater {rater!r} scored differently.",
                f"この出力は同一の出力と統合されていますが、評価者「{rater}」の点が食い違っています。",
            )
        if comment := row.text("comment", ""):
            given[rater, unit_id, COMMENT] = comment
    return [Judgement(*key, value) for key, value in given.items()]


def _unit_of(row: Row, candidates: dict[str, tuple[int, str]]) -> int:
    found = next(iter(candidates.values())) if len(candidates) == 1 else candidates.get(row.text("unit", ""))
    item, system = row.text("item"), row.text("system")
    if found is None:
        raise row.error(
            f"the study has no single output of system {system!r} for item {item!r}.",
            f"項目「{item}」のシステム「{system}」の出力を、この評価の中で特定できません。",
        )
    unit_id, stored = found
    if stored and (text := row.text("text", stored)) != stored and fold(text) != fold(stored):
        raise row.error(
            f"the text is not the one that the study has for item {item!r} and system {system!r}.",
            f"text が、この評価にある項目「{item}」・システム「{system}」の出力と違います。",
        )
    return unit_id


def _criterion_of(row: Row, criteria: dict[str, Criterion], name: str) -> Criterion:
    if len(criteria) == 1 and name == DEFAULT_CRITERION:
        return next(iter(criteria.values()))
    if fold(name) not in criteria:
        names = ", ".join(criterion.name for criterion in criteria.values())
        raise row.error(
            f"criterion {name!r} is not one of the task's: {names}.",
            f"観点「{name}」はこのタスクにありません。使える観点: {names}",
        )
    return criteria[fold(name)]


def _outputs(ratings: pd.DataFrame, rows: list[Row]) -> list[Output]:
    """One unit for each that the file's raters judged, named as the file names it where that is unique."""
    units = ratings.drop_duplicates("unit")
    first_rows = dict(zip(units["unit"], (rows[index] for index in units["row"]), strict=True))
    names = {unit: row.text("unit", "") for unit, row in first_rows.items()}
    if len(set(names.values()) - {""}) < len(names):
        names = {unit: f"u{number}" for number, unit in enumerate(names, start=1)}
    credits = ratings.drop_duplicates(["unit", "system"])[["item", "system", "unit"]]
    return [
        Output(
            item,
            system,
            first_rows[unit].text("text", ""),
            first_rows[unit].text("source", ""),
            unit=names[unit],
        )
        for item, system, unit in credits.itertuples(index=False)
    ]


def _task_for(title: str, ratings: pd.DataFrame) -> Task:
    criteria = []
    for name, given in ratings.groupby("criterion", sort=False):
        values = sorted(given["score"].unique())
        if isinstance(values[0], str):
            answers: dict[str, Any] = {"labels": values}
        else:
            lowest = min(1, int(values[0]))
            answers = {"scale": [lowest, max(lowest + 1, int(values[-1]))]}
        criteria.append({"name": name, "question": name, **answers})
    return task_from_fields({"title": title, "criteria": criteria})
