"""`pressbox innings`: write inning reports, and train and compare the systems that write them."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ...errors import PressboxError
from ...innings.systems import LEARNED, Engine, System
from ..common import JsonFlag, note, print_json, print_table, progress_bar

if TYPE_CHECKING:
    from ...innings.plays.inning import Inning

app = typer.Typer()

InningsArgument = Annotated[Path | None, typer.Argument(help="Half-innings: JSON Lines, or a row a batter.")]
CorpusArgument = Annotated[
    Path | None, typer.Argument(help="Half-innings with reports. Default: the workspace's.")
]
TextOption = Annotated[str | None, typer.Option(help='One inning, typed: "細川 左中3, 明石 中安①".')]
ClustersOption = Annotated[
    int | None, typer.Option(min=1, help="The number of clusters. Default: 200, or fewer for a small corpus.")
]


def _innings(file: Path | None, text: str | None) -> "list[Inning]":
    from ...innings.plays.reading import parse_text, read_innings
    from ...io.reading import InputFile

    if file and text is None:
        return read_innings(InputFile.open(file))
    if text is not None and not file:
        return [parse_text(text)]
    raise PressboxError(
        "Give either a file or --text.", "ファイルか --text のどちらか一方を指定してください。"
    )


@app.command()
def write(
    file: InningsArgument = None,
    text: TextOption = None,
    system: Annotated[System, typer.Option(help="`checked` states only what is true.")] = System.CHECKED,
    blanks: Annotated[bool, typer.Option("--blanks", help="Leave A点 and B塁, as the paper does.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Write a report for each inning. The first use trains on the corpus, and keeps the model."""
    from ...innings import desk
    from ...workspace import Workspace

    innings = _innings(file, text)
    with progress_bar() as progress:
        reports = desk.write(Workspace.current(), innings, system, blanks, progress=progress)
    for report in reports:
        if as_json:
            print_json({"id": report.id, "report": report.text, "system": report.system})
        else:
            origin = [f"[{report.system}]"] if system is System.HUMAN else []
            print(*([report.id] if file else []), *origin, report.text, sep="\t")


@app.command()
def state(file: InningsArgument = None, text: TextOption = None, as_json: JsonFlag = False) -> None:
    """Reconstruct the outs and bases before each batter, and say how sure each is."""
    from ...innings.plays.inning import base_list
    from ...innings.plays.states import reconstruct

    innings, rows = _innings(file, text), []
    for inning, states in zip(innings, reconstruct(innings), strict=True):
        batters = [
            {
                "name": name,
                "result": play.spelling,
                "outs_before": before.outs,
                "bases_before": base_list(before.bases),
                "confidence": round(before.confidence, 4),
                "certain": before.certain,
            }
            for name, play, before in zip(inning.names, inning.plays, states, strict=False)
        ]
        if as_json:
            print_json({"id": inning.id, "batters": batters})
        else:
            rows += [(inning.id, *batter.values()) for batter in batters]
    if rows:
        print_table(["inning", "batter", "result", "outs", "bases", "confidence", "certain"], rows)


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
    if skipped := [name for name in systems if name not in models]:
        note(f"The corpus is too small for {', '.join(skipped)}.")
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
    from ...innings.evaluation import comparison as evaluation
    from ...innings.review.log import DecisionLog
    from ...innings.store.corpus import Corpus, read_corpus
    from ...io.reading import InputFile
    from ...workspace import Workspace

    stored = Corpus(Workspace.current())
    innings = read_corpus(InputFile.open(corpus)) if corpus else stored.innings()
    judged = _innings(real, None) if real else []
    with progress_bar() as progress:
        decisions = DecisionLog(stored.workspace).in_force()
        found = evaluation.evaluate(innings, judged, clusters, seed, progress, decisions)
    if as_json:
        print_json({**asdict(found), "truth_judged_on": str(real or "held-out corpus")})
        return
    rows = []
    for system, scores in found.systems.items():
        truth = scores.truth
        counts = (truth.false_statements, f"{truth.true_share:.1%}") if truth else ("-", "-")
        name = f"{system} ({', '.join(found.origins)})" if system is System.HUMAN else system
        rows.append((name, f"{scores.span_f1:.3f}", f"{scores.bleu:.1f}", f"{scores.chrf:.1f}", *counts))
    print_table(["system", "span F1", "BLEU", "chrF", "false statements", "wholly true reports"], rows)
    print(
        f"\nTrained on {found.train_innings} innings ({', '.join(found.origins)}), tested on {found.test_innings}."
    )
    print(f"Truth is judged on {real or 'the test innings; give real ones with --real'}.")
