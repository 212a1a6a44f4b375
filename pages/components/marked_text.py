"""Digests with their claims marked, beside the tables that the claims link to."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from core.digests.claims.evidence import evidence
from core.digests.claims.review import Review
from core.io.table import Table
from core.language import Phrase
from core.protocols.claim_sheet import WORST_FIRST, Cell, ClaimSheet, Mark, Stretch, stretches
from pages.components.common import language, t
from pages.components.scripts import mount

LABELS: dict[Mark, Phrase] = {
    "true": Phrase("True", "正しい"),
    "false": Phrase("False", "誤り"),
    "unknown": Phrase("Unknown", "不明"),
    "unchecked": Phrase("Not checked", "未確認"),
}
NOT_UNDERSTOOD = Phrase(
    "The checker did not understand these words, or they are an opinion.",
    "この部分は解釈できなかったか、意見を述べています。",
)


@dataclass(frozen=True)
class Checked:
    """A checked text under its heading."""

    title: str
    review: Review


def show_marked(
    texts: Sequence[Checked],
    sheet: ClaimSheet,
    shades: Mapping[Cell, float] | None = None,
    key: str = "marked-text",
) -> None:
    """Draw the texts and the tables. `shades` colours cells by a model's probabilities."""
    data = {
        "texts": [_text(checked, sheet) for checked in texts],
        "tables": [_table(name, table, shades or {}) for name, table in sheet.tables.items()],
        "hint": t(
            "Click a mark to see its record. ✓ follows a sentence only if all that it states was checked and is true.",
            "印をクリックすると根拠の記録を表示します。✓ は、内容をすべて確認でき、正しかった文にだけ付きます。",
        ),
        "cleared": t("Cleared", "確認済み"),
    }
    mount(__file__, ["marked_text.js", "marked_text.css"], key, data)


def _text(checked: Checked, sheet: ClaimSheet) -> dict[str, Any]:
    review = checked.review
    counts: Counter[Mark] = Counter(claim.verdict for claim in review.claims)
    counts["unchecked"] = len(review.unchecked)
    cleared, sentences = sum(sentence.cleared for sentence in review.sentences), len(review.sentences)
    return {
        "title": checked.title,
        "summary": t(
            f"Sentences cleared: {cleared} of {sentences}", f"確認済みの文: {sentences} 文中 {cleared} 文"
        ),
        "counts": [{"mark": mark, "text": f"{t(*LABELS[mark])} {counts[mark]}"} for mark in WORST_FIRST],
        "stretches": [_stretch(stretch, sheet) for stretch in stretches(review)],
    }


def _stretch(stretch: Stretch, sheet: ClaimSheet) -> dict[str, Any]:
    notes = [f"{t(*LABELS[claim.verdict])}: {evidence(claim, language())}" for claim in stretch.claims]
    notes += [f"{t(*LABELS['unchecked'])}: {t(*NOT_UNDERSTOOD)}"] * stretch.unchecked
    return {
        "text": stretch.text,
        "mark": stretch.mark,
        "clears": stretch.clears,
        "note": "\n".join(dict.fromkeys(notes)),
        "cells": [_cell_id(cell) for claim in stretch.claims for cell in sheet.evidence(claim)],
    }


def _table(name: str, table: Table[Phrase], shades: Mapping[Cell, float]) -> dict[str, Any]:
    def cell(place: Cell, text: str) -> dict[str, Any]:
        return {"id": _cell_id(place), "text": text, "shade": shades.get(place)}

    said = table.say(language())
    return {
        "title": said.title,
        "columns": said.columns,
        "rows": [
            {
                "strong": row in said.strong_rows,
                "cells": [cell(Cell(name, row, column), text) for column, text in enumerate(texts)],
            }
            for row, texts in enumerate(said.rows)
        ],
    }


def _cell_id(cell: Cell) -> str:
    return "/".join(map(str, cell))
