"""A titled table with a note: what reports are made of, on a page, in the terminal and in a paper."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ..language import Language, Phrase
from .exports import escape_markdown, to_latex, to_markdown


@dataclass(frozen=True)
class Section:
    title: str
    columns: list[str]
    rows: list[list[str]]
    note: str

    @classmethod
    def of(
        cls,
        title: Phrase,
        columns: Sequence[Phrase],
        rows: Sequence[Sequence[object]],
        note: Phrase,
        language: Language,
    ) -> Section:
        headings, cells = [column.say(language) for column in columns], [list(map(str, row)) for row in rows]
        return cls(title.say(language), headings, cells, note.say(language))


def as_markdown(sections: Sequence[Section], notes: Sequence[str]) -> str:
    tables = [f"### {escape_markdown(s.title)}\n\n{to_markdown(s.columns, s.rows, s.note)}" for s in sections]
    return "\n".join([*tables, *(f"{escape_markdown(note)}\n" for note in notes)])


def as_latex(sections: Sequence[Section], notes: Sequence[str]) -> str:
    """Every caption carries the notes, since a table may be pasted alone."""
    return "\n".join(to_latex(s.columns, s.rows, " ".join([f"{s.title}:", s.note, *notes])) for s in sections)
