"""How right the reconstructed states are, and how true and how full `checked`'s reports, on unseen innings."""

import re
from dataclasses import replace
from itertools import product
from typing import Any

from benchmarks import innings_data
from core.innings.crf.model import Model
from core.innings.evaluation.comparison import truthfulness
from core.innings.plays.inning import Inning
from core.innings.plays.reading import read_innings
from core.innings.plays.states import reconstruct
from core.innings.plays.worlds import totals_of
from core.innings.store.models import SHIPPED_MODEL
from core.innings.writers.report import Report
from core.innings.writers.writing import write_reports
from core.io.reading import InputFile


def state_scores(innings: list[Inning]) -> dict[str, float]:
    """How often the outs and bases that are reconstructed from results alone are right."""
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


def report_scores(innings: list[Inning], reports: list[Report]) -> dict[str, float]:
    """How many reports are false, by the audit, and how much they say."""
    truth, texts = truthfulness(innings, reports), [report.text for report in reports]
    homers = [text for text in texts if "ホームラン" in text]
    figures = {
        "false_reports": truth.false_reports,
        "true": truth.true_share,
        "statements_a_report": truth.statements_a_report,
        **{f"told_{kind}": share for kind, share in truth.told.items()},
        "home_runs_counted_twice": sum(bool(re.search(r"ホームランで\d点", text)) for text in homers)
        / len(homers),
        "most_sentences": max(text.count("。") for text in texts),
    }
    return {name: round(figure, 4) for name, figure in figures.items()}


def run(quick: bool) -> dict[str, Any]:
    """Each basis, from results alone, with each inning's runs, and with its states."""
    if innings_data.MLB.exists():
        sets = {
            "npb": read_innings(InputFile.open(innings_data.NPB)),
            "mlb_held_out": innings_data.mlb_split()[1],
        }
    else:
        sets = {"simulated": innings_data.simulated(8000)}
    model, found = Model.load(SHIPPED_MODEL), dict[str, Any]()
    for name, everything in sets.items():
        # The commands refuse an inning whose results alone are impossible.
        innings = [each for each in everything[: 2000 if quick else None] if totals_of(each.box_score())]
        inputs = {
            "results_alone": [inning.box_score() for inning in innings],
            "with_runs": [replace(inning.box_score(), runs=inning.runs) for inning in innings],
            "with_states": innings,
        }
        found[name] = {"innings": len(innings), "states": state_scores(innings)}
        for basis, (kind, given) in product(("entailed", "likely"), inputs.items()):
            reports = write_reports(model, given, likely=basis == "likely")
            found[name][f"{basis}_{kind}"] = report_scores(innings, reports)
    return found
