"""Commands about the app and the workspace as a whole."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from ...workspace import PACKAGE_ROOT, WORKSPACE_VARIABLE, Workspace
from ..common import JsonFlag, note, print_json, progress_bar

app = typer.Typer()

OPEN_BROWSER_VARIABLE = "PRESSBOX_OPEN_BROWSER"


@app.command()
def serve(
    port: Annotated[int, typer.Option(min=1, max=65535)] = 8501,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    browser: Annotated[bool, typer.Option(help="Open the app in a browser.")] = True,
) -> None:
    """Start the app."""
    os.environ[WORKSPACE_VARIABLE] = str(Workspace.current().root)
    # The app opens the browser itself, since only it can add the owner key to the address.
    os.environ[OPEN_BROWSER_VARIABLE] = "1" if browser else ""
    settings = [f"--server.port={port}", f"--server.address={host}", "--server.headless=true"]
    # -P keeps a file in the workspace, such as a user's own core.py, from shadowing ours.
    os.execv(
        sys.executable,
        [sys.executable, "-P", "-m", "streamlit", "run", str(PACKAGE_ROOT / "app.py"), *settings],
    )


@app.command()
def demo() -> None:
    """Fill the workspace with generated samples, so that every page has something to show."""
    from ...protocols.demo.everything import load_demo

    workspace = Workspace.current()
    with progress_bar() as progress:
        load_demo(workspace, progress)
    note(f"The samples are in {workspace.root}. `pressbox serve` opens the app.")


@app.command()
def key(as_json: JsonFlag = False) -> None:
    """Print the owner key, which opens the researchers' pages."""
    from ...studies.access import owner_key

    found = owner_key(Workspace.current())
    if as_json:
        print_json({"key": found})
    else:
        print(found)


@app.command()
def backup(file: Path) -> None:
    """Copy the database to FILE. It is safe while people are judging."""
    Workspace.current().backup(file)
    note(f"Saved {file}. To restore it, put it in a workspace as annotations/pressbox.db.")
