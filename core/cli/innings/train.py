"""`pressbox innings train` and `evaluate`: train and compare the systems that write inning reports."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from ...innings.systems import LEARNED, Engine, System
from ..common import JsonFlag, print_json, print_table, progress_bar

app = typer.Typer()

CorpusArgument = Annotated[
    Path | None, typer.Argument(help="Half-innings with reports. Default: the workspace's.")
]
ClustersOption = Annotated[
    int | None, typer.Option(min=1, help="The number of clusters. Default: 200, or fewer for a small corpus.")
]


@app.command()
def train(
    corpus: CorpusArgument = None,
    system: Annotated[list[System] | None, typer.Option(help="Default: all that learn.")] = None,
    clusters: ClustersOption = None,
    engine: Annotated[Engine, typer.Option(help="What trains bio and bio-c.")] = Engine.TORCH,
    origin: Annotated[str, typer.Option(help="Who wrote the reports that have no report_origin.")] = "",
    add: Annotated[bool, typer.Option("--add", help="Add the file to the workspace's corpus.")] = False,
    compare: Annotated[bool, typer.Option("--compare", help="Find the reports that change.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Train the systems, with the review's decisions. A corpus given here replaces the workspace's."""
    from ...innings import desk
    from ...innings.store.corpus import read_corpus
    from ...innings.training import retraining
    from ...io.reading import InputFile
    from ...workspace import Workspace

    workspace, systems = Workspace.current(), system or LEARNED
    innings = read_corpus(InputFile.open(corpus), origin) if corpus else []
    order = retraining.Order(systems, innings, add, clusters, engine, compare)
    with progress_bar() as progress:
        models, changes = retraining.train(workspace, order, progress)
    skipped = [name for name in systems if name not in models]
    trained = {
        name: {
            "events": len(model.events) - 1,
            **({"changed": len(changes[name].changed) if name in changes else None} if compare else {}),
            "path": str(desk.model_path(workspace, name)),
        }
        for name, model in models.items()
    }
    if as_json:
        print_json({"systems": trained, "skipped": skipped})
    else:
        columns = ["system", *next(iter(trained.values()))]
        print_table(columns, [(name, *row.values()) for name, row in trained.items()])


@app.command()
def evaluate(
    corpus: CorpusArgument = None,
    real: Annotated[
        Path | None, typer.Option(help="Real innings with true states, on which to count false statements.")
    ] = None,
    clusters: ClustersOption = None,
    seed: Annotated[int, typer.Option(help="Chooses the held-out games.")] = 0,
    as_json: JsonFlag = False,
) -> None:
    """Score every system on a fifth of the games, trained on the rest. Saved models are left alone."""
    from ...innings.evaluation import comparison
    from ...innings.plays.reading import read_innings
    from ...innings.review.log import DecisionLog
    from ...innings.store.corpus import Corpus, read_corpus
    from ...io.reading import InputFile
    from ...workspace import Workspace

    stored = Corpus(Workspace.current())
    innings = read_corpus(InputFile.open(corpus)) if corpus else stored.innings()
    judged = read_innings(InputFile.open(real)) if real else []
    with progress_bar() as progress:
        decisions = DecisionLog(stored.workspace).in_force()
        found = comparison.evaluate(innings, judged, clusters, seed, progress, decisions)
    if as_json:
        print_json({**asdict(found), "truth_judged_on": str(real or "held-out corpus")})
        return
    rows = []
    for system, scores in found.systems.items():
        truth = scores.truth
        counts = (
            (truth.false_statements, f"{truth.true_share:.1%}", f"{truth.statements_a_report:.1f}")
            if truth
            else ("-",) * 3
        )
        name = f"{system} ({', '.join(found.origins)})" if system is System.HUMAN else system
        rows.append((name, f"{scores.span_f1:.3f}", f"{scores.bleu:.1f}", f"{scores.chrf:.1f}", *counts))
    print_table(
        [
            "system",
            "span F1",
            "BLEU",
            "chrF",
            "false statements",
            "wholly true reports",
            "statements a report",
        ],
        rows,
    )
    print(
        f"\nTrained on {found.train_innings} innings ({', '.join(found.origins)}), tested on {found.test_innings}."
    )
    print(f"Truth is judged on {real or 'the test innings; give real ones with --real'}.")
