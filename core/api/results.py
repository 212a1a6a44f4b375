"""What the API's functions return."""

import copy
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol, TypeVar, overload

import pandas as pd

from ..errors import PressboxError
from ..io.table import Table, as_html, as_latex, as_markdown, as_text

_SHOWN_ROWS = 20


@dataclass(frozen=True, repr=False, eq=False)
class Result:
    """Figures, as the matching command gives them."""

    _json: Any
    _frame: Callable[[], pd.DataFrame]
    _tables: Sequence[Table[str]]
    _remarks: Sequence[str] = ()

    def to_dict(self) -> Any:
        """What the command prints with `--json`."""
        return copy.deepcopy(self._json)

    def to_frame(self) -> pd.DataFrame:
        """The main table."""
        return self._frame()

    def to_markdown(self) -> str:
        """Every table, with the notes."""
        return as_markdown(self._tables, self._remarks)

    def to_latex(self) -> str:
        """Every table, for an article that uses booktabs."""
        return as_latex(self._tables, self._remarks)

    def __repr__(self) -> str:
        return as_text(self._tables, self._remarks).rstrip()

    def _repr_html_(self) -> str:
        return as_html(self._tables, self._remarks)


def figures(title: str, values: dict[str, Any]) -> Result:
    """A result that is one row of named values."""
    return Result(
        values, lambda: pd.DataFrame([values]), [Table(title, list(values), [list(values.values())])]
    )


@dataclass(frozen=True)
class Line:
    """One input's result: a line of the command's JSON."""

    _json: dict[str, Any] = field(repr=False)

    def to_dict(self) -> dict[str, Any]:
        """What the command prints for it with `--json`."""
        return copy.deepcopy(self._json)

    def to_frame(self) -> pd.DataFrame:
        """The same as a table."""
        return pd.DataFrame(self._rows())

    def _rows(self) -> list[dict[str, Any]]:
        return [self._json]

    def _repr_html_(self) -> str:
        return as_html([_preview("", self._rows())])


Each = TypeVar("Each", bound=Line)


class Results(Sequence[Each]):
    """A result for each input, in their order."""

    def __init__(self, title: str, lines: Sequence[Each]) -> None:
        self._title, self._lines = title, list(lines)

    @overload
    def __getitem__(self, index: int) -> Each: ...
    @overload
    def __getitem__(self, index: slice) -> "Results[Each]": ...
    def __getitem__(self, index: int | slice) -> "Each | Results[Each]":
        return Results(self._title, self._lines[index]) if isinstance(index, slice) else self._lines[index]

    def __len__(self) -> int:
        return len(self._lines)

    def to_dict(self) -> list[dict[str, Any]]:
        """The lines that the command prints with `--json`."""
        return [line.to_dict() for line in self._lines]

    def to_frame(self) -> pd.DataFrame:
        """All of them in one table."""
        return pd.DataFrame(self._rows())

    def _rows(self) -> list[dict[str, Any]]:
        return [row for line in self._lines for row in line._rows()]

    def __repr__(self) -> str:
        return as_text([_preview(self._title, self._rows())]).rstrip()

    def _repr_html_(self) -> str:
        return as_html([_preview(self._title, self._rows())])


def _preview(title: str, rows: list[dict[str, Any]]) -> Table[str]:
    shown = rows[:_SHOWN_ROWS]
    columns = list(dict.fromkeys(key for row in shown for key in row))
    note = f"The first {len(shown)} of {len(rows):,} rows." if len(shown) < len(rows) else ""
    return Table(title, columns, [[row.get(column) for column in columns] for row in shown], note).say("en")


class _MayFail(Protocol):
    @property
    def error(self) -> PressboxError | None: ...


def raise_first_error(lines: Sequence[_MayFail]) -> None:
    """A program that doesn't ask for errors in place must not take an empty text for a result."""
    if error := next((line.error for line in lines if line.error), None):
        raise error
