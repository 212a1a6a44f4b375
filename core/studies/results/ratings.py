"""Ratings as a frame, from a study or from a file: a row for each system that a judgement counts for."""

import numpy as np
import pandas as pd

from ...io.reading import InputFile, read_rows
from ...io.rows import Row, as_number, as_text, fold
from .. import outputs
from ..answers import COMMENT
from ..study import Study
from ..tasks import DEFAULT_CRITERION

COLUMNS = ["item", "system", "rater", "criterion", "score", "unit"]
ALIASES = outputs.ALIASES | {
    "rater_id": "rater",
    "annotator": "rater",
    "evaluator": "rater",
    "rating": "score",
    "label": "score",
    "評価者": "rater",
    "点数": "score",
    "評価": "score",
    "観点": "criterion",
}


def study_units(study: Study) -> pd.DataFrame:
    """`unit_id, unit, item, system, text`: a row for each system credited with a unit."""
    rows = study.db.execute(
        "SELECT units.id, units.name, items.name, system, text FROM items JOIN units ON item_id = items.id "
        "JOIN credits ON unit_id = units.id WHERE study_id = ? ORDER BY units.id, system",
        [study.id],
    )
    return pd.DataFrame(
        rows.fetchall(), columns=["unit_id", "unit", "item", "system", "text"], dtype=object
    ).astype({"unit_id": np.int64})


def study_ratings(study: Study) -> pd.DataFrame:
    """The answers that count, in `COLUMNS` with `unit_id`, `text` and `comment`. Excluded raters are left out."""
    answers = _answers(study, list(study.task.criteria))
    comments = _answers(study, [COMMENT]).rename(columns={"score": "comment"}).drop(columns="criterion")
    if len(comments):
        answers = answers.merge(comments, how="left", on=["rater", "unit_id"]).fillna({"comment": ""})
    else:
        answers["comment"] = pd.Series("", index=answers.index, dtype=object)
    return answers.merge(study_units(study), on="unit_id")[[*COLUMNS, "unit_id", "text", "comment"]]


def _answers(study: Study, fields: list[str]) -> pd.DataFrame:
    raters = study.db.execute("SELECT id, name FROM raters WHERE study_id = ? AND NOT excluded", [study.id])
    rows = [
        (name, field, unit_id, value)
        for rater_id, name in raters.fetchall()
        for field in fields
        for unit_id, value in study.db.execute(
            "SELECT unit_id, value FROM answers WHERE rater_id = ? AND field = ?", [rater_id, field]
        )
    ]
    return pd.DataFrame(rows, columns=["rater", "criterion", "unit_id", "score"], dtype=object).astype(
        {"unit_id": np.int64}
    )


def rating_rows(file: InputFile) -> list[Row]:
    return read_rows(file, ["item", "system", "rater", "score"], ALIASES)


def ratings_from_rows(rows: list[Row]) -> pd.DataFrame:
    """`COLUMNS`, and `row` for the place in `rows`. A criterion's scores are all numbers or all labels."""
    name = outputs.Spellings().name
    judgements: dict[tuple[str, ...], float | str] = {}
    records: dict[tuple[str, ...], tuple[str | float | int, ...]] = {}
    scores: dict[str, float | str] = {}
    labels: dict[str, str] = {}
    for index, row in enumerate(rows):
        item, system, rater = name(row, "item"), name(row, "system"), name(row, "rater")
        criterion, text = name(row, "criterion", DEFAULT_CRITERION), row.text("score")
        if text not in scores:
            number = as_number(text)
            scores[text] = labels.setdefault(fold(text), text) if number is None else number
        score = scores[text]
        # The item is part of the key because a file may number the units afresh for each item.
        unit = f"{item}\x1f" + (row.text("unit", "") or f"\x1f{system}")
        if (earlier := judgements.setdefault((unit, rater, criterion), score)) != score:
            raise row.error(
                f"rater {rater!r} already gave this output {as_text(earlier)} for {criterion}.",
                f"評価者「{rater}」はこの出力の {criterion} にすでに {as_text(earlier)} を付けています。",
            )
        records.setdefault(
            (unit, system, rater, criterion), (item, system, rater, criterion, score, unit, index)
        )
    ratings = pd.DataFrame(list(records.values()), columns=[*COLUMNS, "row"], dtype=object)
    if len(set(map(type, scores.values()))) > 1:
        _refuse_stray_labels(ratings, rows)
    return ratings


def read_ratings(file: InputFile) -> pd.DataFrame:
    return ratings_from_rows(rating_rows(file))


def _refuse_stray_labels(ratings: pd.DataFrame, rows: list[Row]) -> None:
    for _, given in ratings.groupby("criterion"):
        is_label = given["score"].map(type) == str  # noqa: E721 (compares each element)
        if is_label.any() and not is_label.all():
            rows[given["row"][is_label].iloc[0]].number("score")
