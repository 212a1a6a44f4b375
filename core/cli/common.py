"""How every command prints: results to standard output, progress to standard error."""

import json
import sys
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Annotated, Any, Literal

import typer

from .. import jobs
from ..io.table import RENDERERS, Table, to_text
from ..language import Phrase

JsonFlag = Annotated[bool, typer.Option("--json", help="Print JSON for a program to read.")]
Style = Annotated[Literal["text", "markdown", "latex", "html"], typer.Option("--format")]


def print_json(value: Any) -> None:
    """One line of JSON."""
    print(json.dumps(value, ensure_ascii=False))


def print_file(data: bytes) -> None:
    """An export, without the byte-order mark that is there for Excel and trips up a pipe."""
    sys.stdout.buffer.write(data.removeprefix(BOM_UTF8))


def print_table(columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Aligned columns that are never wrapped or cut."""
    print(to_text(columns, rows))


def print_tables(tables: Sequence[Table[str]], notes: Sequence[Phrase], style: str) -> None:
    """A report's tables and notes in the style that `--format` chose."""
    print(RENDERERS[style](tables, [each.en for each in notes]), end="")


def print_figures(figures: Mapping[str, float], as_json: bool) -> None:
    """Named numbers, as JSON or as a table of one row."""
    if as_json:
        print_json(figures)
    else:
        print_table(list(figures), [[round(figure, 3) for figure in figures.values()]])


@contextmanager
def progress_bar() -> Iterator[jobs.Progress]:
    """A bar in a terminal; in a job, the progress that its page shows."""
    if folder := jobs.own_folder():
        yield jobs.recorded_progress(folder)
        return
    from rich import progress
    from rich.console import Console

    console = Console(stderr=True)
    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
    )
    with progress.Progress(
        *columns, console=console, transient=True, redirect_stdout=False, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("", total=1)
        yield lambda fraction, message: bar.update(task, completed=fraction, description=message.en)


def note(message: str) -> None:
    """Say what was done, without mixing it into the result."""
    typer.echo(message, err=True)
