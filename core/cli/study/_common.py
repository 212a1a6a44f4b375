"""What the `study` commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from ...storage.atomic import write_atomically
from ...workspace import Workspace
from ..common import print_file

if TYPE_CHECKING:
    from collections.abc import Callable

    from ...studies.store.study import Study

Url = Annotated[
    str | None,
    typer.Option(
        help="The address at which raters reach the app. Default: `study address`, or this machine's."
    ),
]
Undo = Annotated[bool, typer.Option("--undo", help="Reverse it.")]
FileFormat = Annotated[
    Literal["csv", "jsonl", "xlsx"] | None, typer.Option("--format", help="Default: --out's ending, or csv.")
]
Out = Annotated[Path | None, typer.Option(help="A file to write. Default: standard output.")]


def named(name: str) -> "Study":
    """The study of this name in the current workspace."""
    from ...studies.store.study import open_study

    return open_study(Workspace.current(), name)


def write_export(make: "Callable[[str], bytes]", file_format: str | None, out: Path | None) -> None:
    """Make a file in the format asked for, or the one that its name suggests, and save or print it."""
    from ...io.exports import WRITERS

    ending = out.suffix[1:].lower() if out else ""
    data = make(file_format or (ending if ending in WRITERS else "csv"))
    if out:
        write_atomically(out, data)
    else:
        print_file(data)
