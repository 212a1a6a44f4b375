"""`pressbox digests models`, with `rename`, `archive` and `delete`."""

from typing import Annotated

import typer

from ...digests.training import keeping
from ...digests.training.folders import model_folders
from ...workspace import Workspace
from ..common import JsonFlag, note, print_json, print_table

app, models = typer.Typer(), typer.Typer()
app.add_typer(models, name="models")

Undo = Annotated[bool, typer.Option("--undo", help="Bring it back.")]
COLUMNS = ("name", "model", "size", "seed", "games", "steps", "seconds", "valid_loss", "copy")


@models.callback(invoke_without_command=True)
def listing(
    context: typer.Context,
    archived: Annotated[bool, typer.Option("--archived", help="List the archived ones instead.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """List the trained digest models, or rename, archive or delete one."""
    if context.invoked_subcommand:
        return
    summaries = [
        folder.summary() for folder in model_folders(Workspace.current(), archived) if folder.trained
    ]
    if as_json:
        for summary in summaries:
            print_json(summary)
    else:
        print_table(COLUMNS, ([summary[column] for column in COLUMNS] for summary in summaries))


@models.command()
def rename(name: str, new_name: str) -> None:
    """Give a model another name."""
    keeping.rename_model(Workspace.current(), name, new_name)
    note(f"{name} is now {new_name}.")


@models.command()
def archive(name: str, undo: Undo = False) -> None:
    """Leave a model out of lists. It still writes when named."""
    keeping.archive_model(Workspace.current(), name, not undo)
    note(f"{name} is listed again." if undo else f"{name} is archived. --undo lists it again.")


@models.command()
def delete(name: str, undo: Undo = False) -> None:
    """Delete a model, or an unfinished run. --undo brings it back for 30 days."""
    (keeping.undelete_model if undo else keeping.delete_model)(Workspace.current(), name)
    note(
        f"{name} is back."
        if undo
        else f"{name} is deleted. --undo brings it back for {keeping.DAYS_KEPT} days."
    )
