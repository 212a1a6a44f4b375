"""`pressbox digests write`."""

from typing import Annotated

import typer

from ...digests.data.outputs import OutputStore
from ...digests.data.rotowire import open_games
from ...digests.data.splits import SplitName
from ...digests.data.store import GameStore
from ...digests.model.settings import GROUNDED
from ...digests.training.folders import ModelFolder
from ...workspace import Workspace
from ..common import JsonFlag, note, print_json, progress_bar
from ._model_options import GamesOrStored, SplitOption
from ._options import HistoryOption, ResultsOption, load_history

app = typer.Typer()


@app.command()
def write(
    games: GamesOrStored = None,
    results: ResultsOption = None,
    history: HistoryOption = None,
    model: Annotated[str, typer.Option(help="A trained model's name: see `digests models`.")] = GROUNDED,
    split: SplitOption = SplitName.RE,
    save: Annotated[
        bool, typer.Option("--save", help="Also store the digests for the top-30 check.")
    ] = False,
    unfiltered: Annotated[
        bool, typer.Option("--unfiltered", help="Lift grounded's checks, to measure the model alone.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Write a digest a line, for GAMES or the stored test games."""
    workspace = Workspace.current()
    folder = ModelFolder.named(workspace, model)
    card = folder.card()
    rows = open_games(*games) if games else GameStore(workspace).split(split).test
    known = load_history(rows, results, history)
    if seen := len({game.key for game in rows} & set(card.seen_games)):
        note(f"Note: {model} was trained or validated on {seen:,} of these games.")

    from ...digests.training.trained import Model

    with progress_bar() as progress:
        digests = Model.load(folder).write(rows, known, progress, filtered=not unfiltered)
    if save:
        OutputStore(workspace).save(f"{model}-unfiltered" if unfiltered else model, rows, digests)
    for game, digest in zip(rows, digests, strict=True):
        if as_json:
            print_json({"game": game.key, "digest": digest})
        else:
            print(digest)
