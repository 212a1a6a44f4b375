"""Read users' tables: CSV, TSV, xlsx, JSON or JSON Lines, gzipped or not, told apart by content."""

import csv
import io
import json
import re
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import Any

from ..errors import PressboxError
from .files import MAX_FILE_BYTES, MAX_UNPACKED_BYTES, InputFile
from .rows import Row, RowSource, as_text, fold

__all__ = ["InputFile", "MissingColumns", "Row", "column_name", "read_json", "read_rows"]

HEADER_SEARCH_ROWS = 30
SEPARATORS = ",\t;|"
# Exports put an apostrophe before anything a spreadsheet would run; reading takes it off again.
FORMULA = re.compile(r"'*[=+\-@\t\r]")
_JSON_START = re.compile(r"\s*(\{|\[\s*[{\]])")

NumberedCells = Iterator[tuple[int, Sequence[Any]]]

csv.field_size_limit(MAX_FILE_BYTES)


class MissingColumns(PressboxError):
    """The file lacks a required column. A reader that knows several layouts tries the next."""


@lru_cache(maxsize=4096)
def column_name(heading: str) -> str:
    """`Visitor/Neutral` becomes `visitor_neutral`."""
    return re.sub(r"[\W_]+", "_", fold(heading)).strip("_")


@dataclass(frozen=True)
class _Layout:
    required: Sequence[str]
    aliases: Mapping[str, str]

    def names(self, headings: Iterable[Any]) -> list[str]:
        """A column name for each heading. A second `pts` becomes `pts_2`."""
        plain = [column_name(as_text(heading)) for heading in headings]
        seen: dict[str, int] = {}
        names = []
        for name in plain:
            if self.aliases.get(name) not in plain:
                name = self.aliases.get(name, name)
            seen[name] = seen.get(name, 0) + 1
            names.append(name if seen[name] == 1 else f"{name}_{seen[name]}")
        return names

    def missing(self, names: Iterable[str]) -> list[str]:
        present = set(names)
        return [column for column in self.required if column not in present]

    def refusal(self, file: InputFile, closest: Sequence[str]) -> MissingColumns:
        missing, needed = ", ".join(self.missing(closest)), ", ".join(self.required)
        return MissingColumns(
            f"{file.name}: no column named {missing}. The header needs: {needed}.",
            f"{file.name}: 列 {missing} がありません。必要な列: {needed}",
        )


def read_rows(
    file: InputFile, required: Sequence[str], aliases: Mapping[str, str] | None = None
) -> list[Row]:
    """Every filled row under the first header that has the required columns.

    Columns go by their `column_name`; `aliases` maps other such names to ours. Other columns are kept.
    """
    layout = _Layout(required, aliases or {})
    file = InputFile(file.name, file.unpacked())
    if file.data.startswith(b"PK\x03\x04"):
        rows = _grid_rows(file, layout, _sheets(file), only_one=True)
    elif _JSON_START.match(text := file.text()):
        rows = _json_rows(file, layout, text)
    else:
        rows = _grid_rows(file, layout, [_delimited(file, text, mark) for mark in SEPARATORS], only_one=False)
    if not rows:
        raise file.error("there are no rows of data.", "データの行がありません。")
    return rows


def read_json(file: InputFile) -> list[tuple[int, Any]]:
    """The values of a JSON array or of JSON Lines, each with its row number."""
    return _json_values(file, file.text())


def _json_values(file: InputFile, text: str) -> list[tuple[int, Any]]:
    decoder, visible = json.JSONDecoder(), re.compile(r"\S")
    values, line, start, end = [], 1, 0, 0
    while found := visible.search(text, end):
        line += text.count("\n", start, found.start())
        start = found.start()
        try:
            value, end = decoder.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            row = Row(RowSource(file.name), getattr(error, "lineno", line), {})
            cause = getattr(error, "msg", "too large or too deeply nested")
            raise row.error(
                f"this is not valid JSON ({cause}).", f"JSON として読めません（{cause}）。"
            ) from error
        values.append((line, value))
    if len(values) == 1 and isinstance(values[0][1], list):
        return list(enumerate(values[0][1], start=1))
    return values


def _json_rows(file: InputFile, layout: _Layout, text: str) -> list[Row]:
    table = RowSource(file.name)
    names_of = lru_cache(maxsize=64)(layout.names)
    for line, value in _json_values(file, text):
        if not isinstance(value, dict):
            raise Row(table, line, {}).error("expected a JSON object.", "JSON のオブジェクトが必要です。")
        table.rows.append(Row(table, line, dict(zip(names_of(tuple(value)), value.values(), strict=True))))
    if table.rows and all(layout.missing(row.values) for row in table.rows):
        raise layout.refusal(file, list(table.rows[0].values))
    return table.rows


def _delimited(file: InputFile, text: str, separator: str) -> NumberedCells:
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True
    )
    guarded = "'" in text
    line = 0
    try:
        for line, cells in enumerate(reader, start=1):
            yield (
                line,
                [c[1:] if c[:1] == "'" and FORMULA.match(c) else c for c in cells] if guarded else cells,
            )
    except csv.Error as error:
        raise Row(RowSource(file.name), line + 1, {}).error(
            "a quotation mark is not closed, or not doubled inside quoted text.",
            '引用符（"）が閉じていないか、引用符の中で二重になっていません。',
        ) from error


def _sheets(file: InputFile) -> list[NumberedCells]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        members = zipfile.ZipFile(io.BytesIO(file.data)).infolist()
        file.refuse_above(MAX_UNPACKED_BYTES, sum(member.file_size for member in members))
        book = CalamineWorkbook.from_filelike(io.BytesIO(file.data))
        grids = [
            book.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)
            for name in book.sheet_names
        ]
    except (zipfile.BadZipFile, CalamineError) as error:
        raise file.error(
            "this is not a readable xlsx workbook.", "xlsx ファイルとして読めません。"
        ) from error
    return [enumerate(grid, start=1) for grid in grids]


def _header(layout: _Layout, grid: NumberedCells) -> list[str]:
    """Consume rows up to the header. Failing that, give the row that came closest."""
    closest: list[str] = []
    try:
        for _, cells in islice(grid, HEADER_SEARCH_ROWS):
            closest = min(closest, layout.names(cells), key=lambda names: len(layout.missing(names)))
            if not layout.missing(closest):
                break
    except PressboxError:
        pass  # Quotes look misplaced when the text is split at the wrong separator.
    return closest


def _grid_rows(file: InputFile, layout: _Layout, grids: list[NumberedCells], only_one: bool) -> list[Row]:
    headed = [(_header(layout, grid), grid) for grid in grids]
    names, grid = min(headed, key=lambda pair: (len(layout.missing(pair[0])), -len(pair[0])))
    if layout.missing(names):
        raise layout.refusal(file, names)
    if only_one and sum(not layout.missing(other) for other, _ in headed) > 1:
        raise file.error(
            "several sheets have these columns. Keep one sheet a file.",
            "同じ列を持つシートが複数あります。1ファイル1シートにしてください。",
        )
    for column in layout.required:
        if f"{column}_2" in names and f"{column}_2" not in layout.required and column not in layout.aliases:
            raise file.error(f"two columns are named {column}.", f"{column} という列が2つあります。")
    table = RowSource(file.name)
    for line, cells in grid:
        row = Row(table, line, dict(zip(names, cells, strict=False)))
        if len(cells) > len(names) and any(map(as_text, cells[len(names) :])):
            raise row.error(
                "there are more cells than columns. Put quotes around text that holds the separator.",
                "列の数よりセルが多くあります。区切り文字を含む文は引用符で囲んでください。",
            )
        if any(map(as_text, cells)):
            table.rows.append(row)
    return table.rows
