"""`pressbox digests check` and `score`."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ...digests.data.rotowire import open_games
from ...digests.data.text_files import read_texts
from ...io.files import InputFile
from ..common import JsonFlag, note, print_json, print_table
from ._options import GamesArgument, HistoryOption, ResultsOption, load_history

if TYPE_CHECKING:
    from ...digests.claims.claim import Claim

app = typer.Typer()
TextsOption = Annotated[
    Path,
    typer.Option("--texts", metavar="FILE", help="A digest a line, tokenised or plain, in the games' order."),
]


@app.command()
def check(
    games: GamesArgument,
    texts: TextsOption,
    results: ResultsOption = None,
    history: HistoryOption = None,
    everything: Annotated[bool, typer.Option("--all", help="List true and unknown claims too.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Find each digest's claims, and say whether they are true, false or unknown."""
    from ...digests.claims.checker import Checker
    from ...digests.claims.evidence import evidence

    rows = open_games(games)
    lines = read_texts(InputFile.open(texts), len(rows))
    known = load_history(rows, results, history)
    found = [Checker(game, known).check(line) for game, line in zip(rows, lines, strict=True)]
    if as_json:
        for claims in found:
            print_json({"claims": [_fields(claim) | {"evidence": evidence(claim, "en")} for claim in claims]})
        return
    for number, claims in enumerate(found, 1):
        for claim in claims:
            if everything or claim.verdict == "false":
                print(
                    f'{number}:{claim.start + 1}: {claim.verdict} {claim.kind} "{claim.text}" ({evidence(claim, "en")})'
                )
    counts = Counter(claim.verdict for claims in found for claim in claims)
    note(f"{counts['true']:,} true, {counts['false']:,} false and {counts['unknown']:,} unknown claims.")


def _fields(claim: "Claim") -> dict[str, Any]:
    names = ("text", "start", "end", "kind", "past", "verdict", "entity", "record", "value", "actual")
    return {name: getattr(claim, name) for name in names}


@app.command()
def score(
    games: GamesArgument,
    texts: TextsOption,
    seed: Annotated[int, typer.Option(min=0, help="For the bootstrap intervals.")] = 0,
    as_json: JsonFlag = False,
) -> None:
    """RG, CS, CO and BLEU against the games' box scores and reference digests, with 95% intervals."""
    from ...digests.metrics import score_report

    rows = open_games(games)
    report = score_report(rows, read_texts(InputFile.open(texts), len(rows)), seed)
    if as_json:
        print_json(report.to_dict())
    else:
        table = report.table()
        print_table(table.columns, table.rows)
        print(report.signature)
