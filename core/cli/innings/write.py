"""`pressbox innings write`, `state` and `game`: reports, states and whole games from batter results."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeVar

import typer

from ...errors import PressboxError
from ...innings.systems import System
from ...workspace import Workspace
from ..common import JsonFlag, note, print_json, print_table, progress_bar

if TYPE_CHECKING:
    from ...innings.plays.reading import Refused

app = typer.Typer()

InningsArgument = Annotated[
    Path | None, typer.Argument(help="Half-innings: JSON Lines, a row a batter, or a box score.")
]
TextOption = Annotated[str | None, typer.Option(help='One inning, typed: "細川 左中3, 明石 中安①".')]
LikelyFlag = Annotated[bool, typer.Option("--likely", help="Also state what is only very probable.")]
Result = TypeVar("Result")


def _check_one_input(file: Path | None, text: str | None) -> None:
    if (file is None) == (text is None):
        raise PressboxError(
            "Give either a file or --text.", "ファイルか --text のどちらか一方を指定してください。"
        )


def _print_each(found: "Iterable[Result | Refused]", as_json: bool, show: Callable[[Result], object]) -> bool:
    """Show each result, and say why in the place of each that was refused. Returns whether any was."""
    from ...innings.plays.reading import Refused

    any_refused = False
    for each in found:
        if not isinstance(each, Refused):
            show(each)
            continue
        any_refused = True
        if as_json:
            print_json(each.to_dict())
        note(f"Error: {each.error}")
    return any_refused


@app.command()
def write(
    file: InningsArgument = None,
    text: TextOption = None,
    system: Annotated[System, typer.Option(help="`checked` states only what must be true.")] = System.CHECKED,
    likely: LikelyFlag = False,
    blanks: Annotated[bool, typer.Option("--blanks", help="Leave A点 and B塁, as the paper does.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Write a report for each inning."""
    from ...innings import desk
    from ...innings.plays.reading import parse_text
    from ...innings.writers.report import Report

    def show(report: Report) -> None:
        if as_json:
            print_json(report.to_dict())
        else:
            origin = [f"[{report.system}]"] if system is System.HUMAN else []
            print("\t".join([*([report.id] if file else []), *origin, report.text]))

    _check_one_input(file, text)
    with progress_bar() as progress:
        settings = system, blanks, likely, progress
        if file:
            found = desk.write_innings(Workspace.current(), file, *settings)
        else:
            found = [*desk.write(Workspace.current(), [parse_text(text or "")], *settings)]
    if _print_each(found, as_json, show):
        raise typer.Exit(1)


@app.command()
def state(file: InningsArgument = None, text: TextOption = None, as_json: JsonFlag = False) -> None:
    """Reconstruct the outs and bases before each batter, and say how sure each is."""
    from ...innings.plays.inning import Inning
    from ...innings.plays.reading import parse_text, read_each
    from ...innings.plays.states import state_records
    from ...io.reading import InputFile

    def show(record: dict[str, Any]) -> None:
        if as_json:
            print_json(record)
        else:
            rows.extend((record["id"], *batter.values()) for batter in record["batters"])

    _check_one_input(file, text)
    rows: list[tuple[Any, ...]] = []
    found = read_each(InputFile.open(file)) if file else [parse_text(text or "")]
    records = iter(state_records([each for each in found if isinstance(each, Inning)]))
    refused = _print_each(
        (next(records) if isinstance(each, Inning) else each for each in found), as_json, show
    )
    if rows:
        print_table(["inning", "batter", "result", "outs", "bases", "confidence", "certain"], rows)
    if refused:
        raise typer.Exit(1)


@app.command()
def game(
    file: Annotated[Path, typer.Argument(help="The half-innings of one game or more, or a box score.")],
    final: Annotated[str | None, typer.Option(help="One game's final score, visitors first: 3-5.")] = None,
    likely: LikelyFlag = False,
    style: Annotated[Literal["text", "markdown"], typer.Option("--format")] = "text",
    as_json: JsonFlag = False,
) -> None:
    """Give each game's headline, recap, line score and inning reports."""
    from ...innings import desk
    from ...innings.games.line_score import UNSURE, is_sure
    from ...innings.games.sheet import GameSheet
    from ...innings.plays.cells import parse_final_score

    def show(sheet: GameSheet) -> None:
        if as_json:
            print_json(sheet.to_dict())
        else:
            print(sheet.as_markdown("en") if style == "markdown" else sheet.as_text("en"))

    score = parse_final_score(final) if final else None
    with progress_bar() as progress:
        found = desk.write_games(Workspace.current(), file, score, likely, progress)
    refused = _print_each(found, as_json, show)
    if any(isinstance(each, GameSheet) and not is_sure(each.game) for each in found):
        note(UNSURE.en)
    if refused:
        raise typer.Exit(1)
