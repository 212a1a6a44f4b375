"""`compare`, and how any command prints a report."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from ..common import JsonFlag, Style, print_json, print_tables

if TYPE_CHECKING:
    from ...studies.results.report import Report

app = typer.Typer()

Margin = Annotated[float, typer.Option(help="The smallest difference that matters, in points of the scale.")]


def print_report(report: "Report", style: str, as_json: bool) -> None:
    from ...studies.results.tables import sections

    if as_json:
        print_json(report.to_json())
    else:
        print_tables(sections(report, "en"), [*report.notes, report.method], style)


@app.command()
def compare(
    ratings: Annotated[Path, typer.Argument(help="A table with item, system, rater and score.")],
    margin: Margin = 0.2,
    level: Annotated[Literal["nominal", "ordinal", "interval"], typer.Option(help="For alpha.")] = "ordinal",
    style: Style = "text",
    as_json: JsonFlag = False,
) -> None:
    """Say which systems differ, for any ratings file."""
    from ...io.files import InputFile
    from ...studies.results import report
    from ...studies.results.ratings import read_ratings

    frame = read_ratings(InputFile.open(ratings))
    print_report(
        report.compare(frame, margin, dict.fromkeys(frame["criterion"].unique(), level)), style, as_json
    )
