"""The `pressbox` command: a file a group, each a thin layer over core."""

import argparse
import importlib
import io
import os
import sys
from collections.abc import Container, Sequence
from pathlib import Path
from typing import Annotated

import typer

from .. import jobs
from ..errors import explain
from ..workspace import WORKSPACE_VARIABLE
from . import results, server
from .common import note

# Each group's help, and the files here that hold its commands.
GROUPS = {
    "study": ("Run a blind study.", ["study"]),
    "innings": ("Write inning reports from batter results.", ["innings", "inning_review", "inning_desk"]),
    "digests": (
        "Basketball digests: games, history, models and checks.",
        ["digests", "digest_checks", "digest_models", "digest_studies"],
    ),
}


def overview(
    workspace: Annotated[
        Path | None,
        typer.Option(
            help=f"The folder for data and models. Default: ${WORKSPACE_VARIABLE}, or the current one."
        ),
    ] = None,
) -> None:
    """Write sports reports from play data, and judge them blind."""


def build_app(groups: Container[str]) -> typer.Typer:
    """Only the groups asked for are imported, which keeps `--help` and every command quick to start."""
    app = typer.Typer(
        callback=overview,
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    app.add_typer(server.app)
    app.add_typer(results.app)
    for name, (summary, modules) in GROUPS.items():
        group = typer.Typer(no_args_is_help=True, help=summary)
        for module in modules if name in groups else ():
            group.add_typer(importlib.import_module(f".{module}", __name__).app)
        app.add_typer(group, name=name)
    return app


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
        build_app(rest[:1])(rest, prog_name="pressbox")
    except SystemExit as ending:
        if not ending.code and (folder := jobs.own_folder()):
            (folder / "done").touch()
        raise
    except Exception as error:
        if os.environ.get("PRESSBOX_DEBUG"):
            raise
        note(f"Error: {explain(error)}")
        sys.exit(1)
