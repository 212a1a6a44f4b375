"""A table for sentences: unlike a dataframe's, its cells wrap, and are shown exactly as given."""

from collections.abc import Sequence
from html import escape

import streamlit as st

_STYLE = """<style>
.text-table { width: 100%; border-collapse: collapse; font-size: 0.95rem; }
.text-table :is(th, td) { padding: 0.35rem 0.6rem; border-bottom: 1px solid #8884; text-align: left;
  vertical-align: top; white-space: pre-wrap; }
.text-table th { font-size: 0.8rem; opacity: 0.75; white-space: nowrap; }
.text-table td:first-child { white-space: pre; }
.text-table td:not(:first-child) { min-width: 5.5rem; overflow-wrap: anywhere; }
</style>"""


def text_table(columns: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    def line(tag: str, cells: Sequence[str]) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"

    body = "".join(line("td", row) for row in rows)
    st.html(
        f'{_STYLE}<table class="text-table"><thead>{line("th", columns)}</thead><tbody>{body}</tbody></table>'
    )
