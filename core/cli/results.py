"""`compare`, and how any command prints a report."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from .common import JsonFlag, print_json, print_table

if TYPE_CHECKING:
    from ..studies.report import Report

app = typer.Typer()

Margin = Annotated[float, typer.Option(help="The smallest difference that matters, in points of the scale.")]
Style = Annotated[Literal["text", "markdown", "latex"], typer.Option("--format")]


def print_report(report: "Report", style: str, as_json: bool) -> None:
    from ..studies import report_tables

    if as_json:
        print_json(report.to_json() | {"notes": [note.en for note in report.notes]})
    elif style != "text":
        print((report_tables.as_markdown if style == "markdown" else report_tables.as_latex)(report), end="")
    else:
        for name, result in report.criteria.items():
            print(f"== {name} ==")
            for table in report_tables.tables(report, name, "en"):
                print_table(table.columns, table.rows)
                print()
            print(*(line.en for line in [*report_tables.findings(result), *result.notes]), "", sep="\n")
        print(*(note.en for note in [*report.notes, report.method]), sep="\n")


@app.command()
def compare(
    ratings: Annotated[Path, typer.Argument(help="A table with item, system, rater and score.")],
    margin: Margin = 0.2,
    level: Annotated[Literal["nominal", "ordinal", "interval"], typer.Option(help="For alpha.")] = "ordinal",
    style: Style = "text",
    as_json: JsonFlag = False,
) -> None:
    """Say which systems differ, for any ratings file."""
    from ..files import InputFile
    from ..studies import report
    from ..studies.ratings import read_ratings

    frame = read_ratings(InputFile.open(ratings))
    print_report(
        report.compare(frame, margin, dict.fromkeys(frame["criterion"].unique(), level)), style, as_json
    )
