"""The `pressbox` command: a file a group, each a thin layer over core."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from .. import jobs
from ..errors import explain
from ..workspace import WORKSPACE_VARIABLE
from . import digests, inning_desk, inning_review, innings, results, server, study
from .common import note

app = typer.Typer(
    no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None
)
app.add_typer(server.app)
app.add_typer(results.app)
app.add_typer(study.app, name="study")
innings.app.add_typer(inning_review.app)
innings.app.add_typer(inning_desk.app)
app.add_typer(innings.app, name="innings")
app.add_typer(digests.app, name="digests")


@app.callback()
def overview(
    workspace: Annotated[
        Path | None,
        typer.Option(
            help=f"The folder for data and models. Default: ${WORKSPACE_VARIABLE}, or the current one."
        ),
    ] = None,
) -> None:
    """Write sports reports from play data, and judge them blind."""


def main(arguments: Sequence[str] | None = None) -> None:
    # --workspace is taken out first, so that it may stand before or after any command.
    early = argparse.ArgumentParser(prog="pressbox", add_help=False, allow_abbrev=False)
    early.add_argument("--workspace")
    chosen, rest = early.parse_known_args(arguments)
    if chosen.workspace:
        os.environ[WORKSPACE_VARIABLE] = chosen.workspace
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        app(rest, prog_name="pressbox")
    except SystemExit as ending:
        if not ending.code and (folder := jobs.own_folder()):
            (folder / "done").touch()
        raise
    except Exception as error:
        if os.environ.get("PRESSBOX_DEBUG"):
            raise
        note(f"Error: {explain(error)}")
        sys.exit(1)
