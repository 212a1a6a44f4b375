"""Digests with their claims marked, beside the tables that the claims link to."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import streamlit as st

from core.digests.claims.claim import Claim, Verdict
from core.digests.claims.evidence import evidence
from core.protocols.claim_sheet import Cell, ClaimSheet, Stretch, stretches
from core.studies.outputs import Panel
from pages.components.common import language, t


@dataclass(frozen=True)
class Checked:
    title: str
    text: str
    claims: list[Claim]


def verdict_label(verdict: Verdict) -> str:
    return {"true": t("True", "正しい"), "false": t("False", "誤り"), "unknown": t("Unknown", "不明")}[
        verdict
    ]


def show_marked(
    texts: Sequence[Checked], sheet: ClaimSheet, shades: Mapping[Cell, float] | None = None
) -> None:
    source = Path(__file__)
    component = st.components.v2.component(
        "marked_text",
        css=source.with_suffix(".css").read_text("utf-8"),
        js=source.with_suffix(".js").read_text("utf-8"),
    )
    data = {
        "texts": [_text(checked, sheet) for checked in texts],
        "tables": [_table(name, panel, shades or {}) for name, panel in sheet.tables.items()],
        "hint": t(
            "Click a marked claim to see its record.",
            "印の付いた記述をクリックすると、根拠の記録を表示します。",
        ),
    }
    component(data=data, key="marked-text")


def _text(checked: Checked, sheet: ClaimSheet) -> dict[str, Any]:
    counts = Counter(claim.verdict for claim in checked.claims)
    verdicts: tuple[Verdict, ...] = ("true", "false", "unknown")
    return {
        "title": checked.title,
        "counts": [{"verdict": each, "text": f"{verdict_label(each)} {counts[each]}"} for each in verdicts],
        "stretches": [_stretch(stretch, sheet) for stretch in stretches(checked.text, checked.claims)],
    }


def _stretch(stretch: Stretch, sheet: ClaimSheet) -> dict[str, Any]:
    notes = (f"{verdict_label(claim.verdict)}: {evidence(claim, language())}" for claim in stretch.claims)
    return {
        "text": stretch.text,
        "verdict": stretch.verdict,
        "note": "\n".join(dict.fromkeys(notes)),
        "cells": [_cell_id(cell) for claim in stretch.claims for cell in sheet.evidence(claim)],
    }


def _table(name: str, panel: Panel, shades: Mapping[Cell, float]) -> dict[str, Any]:
    def cell(place: Cell, text: str) -> dict[str, Any]:
        return {"id": _cell_id(place), "text": text, "shade": shades.get(place)}

    return {
        "title": t(*panel.title),
        "columns": [t(*column) for column in panel.columns],
        "rows": [
            {
                "strong": row in panel.strong_rows,
                "cells": [cell(Cell(name, row, column), text) for column, text in enumerate(texts)],
            }
            for row, texts in enumerate(panel.rows)
        ],
    }


def _cell_id(cell: Cell) -> str:
    return "/".join(map(str, cell))
