"""`pressbox digests train`, `models` and `experiment`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Literal

import typer

from ...digests.data.rotowire import open_games
from ...digests.data.splits import SplitName
from ...digests.data.store import GameStore
from ...digests.experiment.grid import PAPER_GRID, PAPER_SEEDS, Figures, make_grid, shard_of
from ...digests.model.settings import GROUNDED, SIZES, VARIANTS, Settings
from ...digests.training.folders import ModelFolder, model_folders
from ...digests.training.games import choose_games
from ...workspace import Workspace
from ..common import JsonFlag, note, print_json, print_table, progress_bar
from ._model_options import GamesOrStored, SplitOption
from ._options import HistoryOption, ResultsOption, load_history

app = typer.Typer()

SizeOption = Annotated[str, typer.Option(help=", ".join(SIZES))]
MinutesOption = Annotated[float | None, typer.Option(help="Time budget. Default: 1 for tiny, 55 for small.")]
StepsOption = Annotated[int | None, typer.Option(help="A budget in batches, which repeats exactly.")]


@app.command()
def train(
    games: GamesOrStored = None,
    results: ResultsOption = None,
    history: HistoryOption = None,
    exclude: Annotated[
        list[Path] | None, typer.Option(metavar="GAMES", help="Games that must stay unseen. May be repeated.")
    ] = None,
    valid: Annotated[
        list[Path] | None, typer.Option(metavar="GAMES", help="Validation games. Default: the latest 5%.")
    ] = None,
    model: Annotated[str, typer.Option(help=", ".join(VARIANTS))] = GROUNDED,
    size: SizeOption = "small",
    minutes: MinutesOption = None,
    steps: StepsOption = None,
    w: Annotated[float | None, typer.Option("--w", help="Weight of generation against selection.")] = None,
    w_p: Annotated[float, typer.Option("--w-p", help="Weight of past selection, for past-sep-wt.")] = 0.5,
    seed: int = 0,
    name: Annotated[
        str | None, typer.Option(help="What to store it as. Default: the variant's name.")
    ] = None,
    split: SplitOption = SplitName.RE,
    as_json: JsonFlag = False,
) -> None:
    """Train a digest model. After a kill, the same command resumes it."""
    workspace = Workspace.current()
    settings = Settings(model, size, w, w_p, seed, minutes, steps)
    folder = ModelFolder.named(workspace, name or model)
    given, validation = open_games(*games or ()), open_games(*valid or ())
    if not games:
        stored = GameStore(workspace).split(split)
        given, validation = stored.train, validation or stored.valid
    unseen = open_games(*exclude or ()) + ([] if games else stored.test)
    chosen = choose_games(given, validation, unseen)
    known = load_history([*chosen.train, *chosen.valid], results, history)

    from ...digests.training import runs
    from ...digests.training.processes import joined_processes

    with joined_processes() as processes, progress_bar() as progress:
        first_step = runs.train(folder, settings, chosen, known, progress, processes)
    if not processes.leading:
        return
    if first_step:
        note(f"Resumed from step {first_step:,}.")
    if as_json:
        print_json(_summary(folder))
        return
    card = folder.card()
    note(
        f"Trained {folder.name} on {len(chosen.train):,} digests: {card.steps:,} steps in {card.seconds:.0f} s."
    )
    note(f"Saved in {folder.path}")


@app.command()
def models(as_json: JsonFlag = False) -> None:
    """List the trained digest models."""
    summaries = [_summary(folder) for folder in model_folders(Workspace.current()) if folder.trained]
    if as_json:
        for summary in summaries:
            print_json(summary)
        return
    columns = ("name", "model", "size", "seed", "games", "steps", "seconds", "valid_loss")
    print_table(columns, ([summary[column] for column in columns] for summary in summaries))


@app.command()
def experiment(
    model: Annotated[
        list[str] | None,
        typer.Option(
            help="A variant, such as ft or ft:w=0.25. May be repeated. Default: gong, ft, past-sep-ft."
        ),
    ] = None,
    preset: Annotated[
        Literal["paper"] | None,
        typer.Option(help="The paper's 18 variants on both splits, at its size, with ten seeds."),
    ] = None,
    split: SplitOption = SplitName.RE,
    seeds: Annotated[int | None, typer.Option(min=1, max=1000, help="How many. Default: 1.")] = None,
    size: Annotated[str | None, typer.Option(help=f"{', '.join(SIZES)}. Default: small.")] = None,
    minutes: MinutesOption = None,
    steps: StepsOption = None,
    shard: Annotated[str, typer.Option(metavar="I/N", help="Run only shard I of N, counted from 0.")] = "0/1",
    report: Annotated[bool, typer.Option("--report", help="Train nothing: show what has finished.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Train and test a grid of variants and seeds on the stored games. Finished runs are skipped."""
    from ...digests.experiment.comparison import LEGEND, tables

    if preset and model:
        raise typer.BadParameter("give --preset or --model, not both.")
    workspace = Workspace.current()
    shared = Settings(size=size or preset or "small", minutes=minutes, steps=steps)
    variants = PAPER_GRID if preset else {split: model or ["gong", "ft", "past-sep-ft"]}
    runs = make_grid(variants, seeds or (PAPER_SEEDS if preset else 1), shared)
    own = shard_of(runs, shard)
    if not report:
        from ...digests.experiment.running import run_experiment

        with progress_bar() as progress:
            run_experiment(workspace, own, progress)
    saved = Figures(workspace)
    finished = {run: figures for run in runs if (figures := saved.of(run))}
    note(f"{len(finished)} of {len(runs)} runs have finished. {LEGEND}")
    if as_json:
        each_run = {run.name: figures for run, figures in finished.items()}
        print_json({"runs": each_run, "tables": [asdict(table) for table in tables(finished)]})
        return
    for table in tables(finished):
        print(f"\n{table.title}")
        print_table(table.headings, table.rows)


def _summary(folder: ModelFolder) -> dict[str, object]:
    card = folder.card()
    return asdict(card.settings) | {
        "name": folder.name,
        "w": card.settings.generation_weight,
        "games": len(card.seen_games),
        "steps": card.steps,
        "seconds": round(card.seconds),
        "valid_loss": card.valid_loss and round(card.valid_loss, 4),
    }
