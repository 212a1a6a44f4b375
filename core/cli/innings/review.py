"""`pressbox innings templates` and `decisions`: what the template review has made of the corpus."""

from pathlib import Path
from typing import Annotated

import typer

from ...errors import PressboxError
from ...storage.atomic import write_atomically
from ...workspace import Workspace
from ..common import JsonFlag, note, print_json, print_table
from .train import ClustersOption

app = typer.Typer()


@app.command()
def templates(
    clusters: ClustersOption = None,
    rejected: Annotated[bool, typer.Option("--rejected", help="List the rejected templates too.")] = False,
    out: Annotated[Path | None, typer.Option(help="Write a .csv, .xlsx or .jsonl file.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """List the corpus's templates by cluster. `checked` uses only those that are learned and verifiable."""
    from ...innings.review.draft import Draft
    from ...innings.review.log import DecisionLog
    from ...innings.review.overview import TEMPLATE_COLUMNS, template_rows
    from ...innings.review.reviewed import Review
    from ...innings.store.corpus import Corpus
    from ...io.exports import WRITERS

    if out and out.suffix[1:].lower() not in WRITERS:
        raise PressboxError(
            "--out must end in .csv, .xlsx or .jsonl.",
            "--out の拡張子は .csv・.xlsx・.jsonl にしてください。",
        )
    workspace = Workspace.current()
    review = Review(Draft(Corpus(workspace).innings()), DecisionLog(workspace).in_force(), clusters)
    rows = template_rows(review, rejected)
    if out:
        write_atomically(out, WRITERS[out.suffix[1:].lower()](TEMPLATE_COLUMNS, rows))
        note(f"Wrote {len(rows)} templates to {out}.")
    elif as_json:
        for row in rows:
            print_json(dict(zip(TEMPLATE_COLUMNS, row, strict=True)))
    else:
        print_table(TEMPLATE_COLUMNS, rows)


@app.command()
def decisions(
    undo: Annotated[int | None, typer.Option(help="First undo the decision with this number.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """List the decisions made in the template review, with who and when."""
    from ...decision_log import login_name
    from ...innings.review.log import DecisionLog

    log = DecisionLog(Workspace.current())
    if undo is not None:
        log.undo(undo, login_name())
    columns = ("number", "who", "when", "undone_by", "undone_when", "decision")
    rows = [
        (each.number, each.who, each.when, each.undone_by, each.undone_when, each.decision.describe().en)
        for each in log.entries()
    ]
    if as_json:
        for row in rows:
            print_json(dict(zip(columns, row, strict=True)))
    else:
        print_table(columns, [[cell or "" for cell in row] for row in rows])
