"""How right the reconstructed states are, and how true and how full `checked`'s reports, on unseen innings."""

from dataclasses import replace
from typing import Any

from benchmarks import innings_data
from core.innings.crf.model import Model
from core.innings.evaluation.comparison import truthfulness
from core.innings.plays.inning import Inning
from core.innings.plays.reading import read_innings
from core.innings.plays.states import reconstruct
from core.innings.review.material import prepare
from core.innings.store import corpus
from core.innings.systems import System
from core.innings.training.pipeline import fit
from core.innings.writers.writing import write_reports
from core.io.reading import InputFile


def state_scores(innings: list[Inning]) -> dict[str, float]:
    guesses = reconstruct([inning.box_score() for inning in innings])
    marks = [
        (state.certain, (state.outs, state.bases) == (play.outs_before, play.bases_before))
        for inning, states in zip(innings, guesses, strict=True)
        for play, state in zip(inning.plays, states, strict=False)
    ]
    certain = [right for sure, right in marks if sure]
    return {
        "right": round(sum(right for _, right in marks) / len(marks), 4),
        "certain": round(len(certain) / len(marks), 4),
        "certain_and_right": round(sum(certain) / len(certain), 4),
    }


def _report_scores(model: Model, innings: list[Inning], given: list[Inning]) -> dict[str, float]:
    reports = write_reports(model, given)
    truth, events = truthfulness(innings, reports), [event for report in reports for event in report.events]
    stock = sum(not event.template for event in events) / len(events)
    return {
        name: round(share, 4)
        for name, share in {"true": truth.true_share, **truth.told, "stock": stock}.items()
    }


def run(quick: bool) -> dict[str, Any]:
    if innings_data.MLB.exists():
        sets = {
            "npb": read_innings(InputFile.open(innings_data.NPB)),
            "mlb_held_out": innings_data.mlb_split()[1],
        }
    else:
        sets = {"simulated": innings_data.simulated(8000)}
    model = fit(System.CHECKED, prepare(corpus.sample()))
    found = {}
    for name, everything in sets.items():
        innings = everything[:2000] if quick else everything
        inputs = {
            "results_alone": [inning.box_score() for inning in innings],
            "with_runs": [replace(inning.box_score(), runs=inning.runs) for inning in innings],
            "with_states": innings,
        }
        reports = {kind: _report_scores(model, innings, given) for kind, given in inputs.items()}
        found[name] = {"innings": len(innings), "states": state_scores(innings), **reports}
    return found
