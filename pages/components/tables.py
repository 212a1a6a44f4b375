"""A `Table` on a page. Cells are shown exactly and whole: long ones wrap, and a wide table visibly scrolls."""

import re
from collections.abc import Sequence
from html import escape
from typing import Any, NamedTuple

import streamlit as st

from core.io.rows import fold
from core.io.table import Table
from core.language import Phrase
from pages.components.common import language, plain, t

ROWS_A_PAGE = 100
SHORT_CHARACTERS = 16
_FIGURE = re.compile(r"[-−–+<>≤≥=±~(\[\s]*(\d[-−–+\d\s.,:%/e×±*†()\[\]]*)?[?xX]{0,2}")


class Share(NamedTuple):
    """A cell that is drawn as a progress bar."""

    done: int
    total: int

    def __str__(self) -> str:
        return f"{self.done:,} / {self.total:,}"


def show_table(table: Table[str] | Table[Phrase], key: str = "") -> None:
    """The title if any, the rows and the note. A long table gets a search box and pages, under `key`."""
    said = table.say(language())
    if said.title:
        st.markdown(f"**{plain(said.title)}**")
    places: Sequence[int] = range(len(said.rows))
    if len(places) > ROWS_A_PAGE:
        places = _one_page(said, key or f"table-{hash((said.title, *said.columns)):x}")
    kinds = [_kind([said.rows[place][column] for place in places]) for column in range(len(said.columns))]

    def line(place: int) -> str:
        cells = zip(kinds, table.rows[place], said.rows[place], strict=True)
        inner = "".join(
            f'<td class="{kind}" dir="auto">{_bar(cell)}{escape(text)}</td>' for kind, cell, text in cells
        )
        return f'<tr class="{"strong" * (place in said.strong_rows)}">{inner}</tr>'

    head = "".join(
        f'<th class="{kind}">{escape(name)}</th>' for kind, name in zip(kinds, said.columns, strict=True)
    )
    st.html(
        f'<div class="whole-table" tabindex="0"><table><thead><tr>{head}</tr></thead>'
        f"<tbody>{''.join(map(line, places))}</tbody></table></div>"
    )
    if said.note:
        st.caption(plain(said.note))


def _kind(cells: Sequence[str]) -> str:
    if all(len(cell) <= 2 * SHORT_CHARACTERS and _FIGURE.fullmatch(cell) for cell in cells):
        return "figure"
    return "short" if all(len(cell) <= SHORT_CHARACTERS for cell in cells) else "prose"


def _bar(cell: Any) -> str:
    return (
        f'<progress value="{cell.done}" max="{max(1, cell.total)}"></progress>'
        if isinstance(cell, Share)
        else ""
    )


def _one_page(table: Table[str], key: str) -> list[int]:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        query = fold(st.text_input(t("Search the table", "表を検索"), key=f"{key}-search", width=280))
        found = [place for place, row in enumerate(table.rows) if not query or query in fold(" ".join(row))]
        pages = max(1, -(-len(found) // ROWS_A_PAGE))
        label = t(f"Page (of {pages:,})", f"ページ（全 {pages:,}）")
        page = min(pages, st.number_input(label, 1, key=f"{key}-page-{query}", width=160))
        st.caption(t(f"{len(found):,} rows", f"{len(found):,} 行"), width="content")
    return found[(page - 1) * ROWS_A_PAGE : page * ROWS_A_PAGE]
