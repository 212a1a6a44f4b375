"""`pressbox innings game` and `pressbox innings study`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from ..common import JsonFlag, note, print_json, print_table, progress_bar
from ..study.manage import LOCAL_URL, Url

app = typer.Typer()


@app.command()
def game(
    file: Annotated[Path, typer.Argument(help="The half-innings of one game or more.")],
    final: Annotated[str | None, typer.Option(help="One game's final score, visitors first: 3-5.")] = None,
    style: Annotated[Literal["text", "markdown"], typer.Option("--format")] = "text",
    as_json: JsonFlag = False,
) -> None:
    """Give each game's recap, line score and inning reports."""
    from ...innings import desk
    from ...innings.games import game as games
    from ...innings.games.line_score import line_score
    from ...innings.games.sheet import UNSURE, report_columns, write_sheets
    from ...innings.plays.reading import parse_final_score, read_innings
    from ...innings.systems import System
    from ...io.reading import InputFile
    from ...workspace import Workspace

    innings = read_innings(InputFile.open(file))
    found = [games.assemble_to_score(innings, parse_final_score(final))] if final else games.assemble(innings)
    with progress_bar() as progress:
        sheets = write_sheets(desk.load_model(Workspace.current(), System.CHECKED, progress), found)
    for sheet in sheets:
        if as_json:
            print_json(sheet.as_json())
        elif style == "markdown":
            print(sheet.as_markdown("en"))
        else:
            print(sheet.title, sheet.recap, "", sep="\n")
            print_table(*line_score(sheet.game, "en"))
            print()
            print_table(report_columns("en"), sheet.rows("en"))
            print()
    if not all(sheet.is_sure for sheet in sheets):
        note(UNSURE.en)


@app.command()
def study(
    name: Annotated[
        str | None, typer.Argument(help="Default: seven-systems, numbered if it is taken.")
    ] = None,
    raters: Annotated[str | None, typer.Option(help="Names, separated by commas. Default: five.")] = None,
    test_innings: Annotated[int, typer.Option(min=1, help="How many innings to hold out, by game.")] = 200,
    checked: Annotated[bool, typer.Option("--checked", help="Add `checked` as an eighth system.")] = False,
    filled: Annotated[bool, typer.Option("--filled", help="Every system fills in its blanks.")] = False,
    seed: Annotated[int, typer.Option(help="Chooses the held-out games and the raters' order.")] = 0,
    url: Url = LOCAL_URL,
    as_json: JsonFlag = False,
) -> None:
    """Set up the paper's study: hold out, train, write with seven systems, and invite raters."""
    from ... import jobs
    from ...protocols.seven_systems import study as seven_systems
    from ...studies.raters import links, split_names
    from ...workspace import Workspace

    workspace, design = Workspace.current(), seven_systems.Design(test_innings, checked, filled, seed)
    names = seven_systems.RATERS if raters is None else split_names(raters)
    with progress_bar() as progress:
        created = seven_systems.run_study(
            workspace, name or seven_systems.free_name(workspace), design, names, progress=progress
        )
    details = created.details()
    # A job's log stays on disk, which is no place for personal links.
    invitations = {} if jobs.own_folder() else links(created, url)
    if as_json:
        print_json({"study": created.name, **details, "links": invitations})
        return
    print(
        f"Study {created.name}: {details['test_innings']} test innings, {details['train_innings']} for training."
        f"\n{details['outputs']} reports, merged into {details['units']} to judge, from: "
        f"{', '.join(details['systems'])}."
    )
    if invitations:
        print()
        print_table(["rater", "link"], invitations.items())
    note(f"`pressbox serve` opens the links. `pressbox study report {created.name}` gives the results.")
