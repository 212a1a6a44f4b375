"""The report desk: how true reports with steals and wild pitches are, how true recaps are, and how quick."""

import random
import time
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from benchmarks import innings_data
from core.innings import live
from core.innings.crf.model import Model
from core.innings.evaluation.audit import audit
from core.innings.games import game as games
from core.innings.games.recap import write_recap
from core.innings.games.sheet import write_sheets
from core.innings.plays.inning import Inning
from core.innings.plays.reading import from_records, read_innings
from core.innings.plays.states import reconstruct
from core.innings.review.material import prepare
from core.innings.store import corpus
from core.innings.systems import LEARNED, System
from core.innings.training.pipeline import fit_systems
from core.innings.writers.writing import write_reports
from core.io.reading import InputFile

Record = dict[str, Any]


def with_events(innings: Sequence[Inning], seed: int = 0) -> list[Record]:
    """The innings whose runners moved during a strikeout, with an event that explains it.

    The data name no events, so the kind is drawn from those that fit. Events during other results stay
    unlisted, and pitching changes are sprinkled in.
    """
    rng, found = random.Random(seed), []
    for record in map(Inning.as_record, innings):
        batters = record["batters"]
        for batter, following in pairwise(batters):
            if batter["result"].endswith("三振") and (event := _explanation(batter, following, rng)):
                batter["events"] = [event]
        if any("events" in batter for batter in batters):
            if rng.random() < 0.5:
                rng.choice(batters).setdefault("events", []).insert(0, {"name": "森福", "result": "登板"})
            found.append(record)
    return found


def _explanation(batter: Record, following: Record, rng: random.Random) -> Record | None:
    before, after = batter["bases_before"], following["bases_before"]
    outs = following["outs_before"] - batter["outs_before"] - 1
    runs = len(before) - len(after) - outs
    if before == after or outs > 1 or runs < 0 or batter["runs_on_play"]:
        return None
    kinds = ["盗塁死", "牽制死"] if outs else ["暴投", "捕逸"]
    left, taken = set(before) - set(after), set(after) - set(before)
    if not outs and not runs and len(left) == 1 and taken == {min(left) + 1}:
        kinds += ["盗塁", "盗塁", "二三"[min(left) - 1] + "盗"]
    truth = {"runs_on_play": runs, "outs_after": batter["outs_before"] + outs, "bases_after": after}
    return {"result": rng.choice(kinds), **truth}


def box_scores(records: Sequence[Record], marks: bool) -> list[Inning]:
    """`marks`: an event that scores says so, as in 暴投+1点."""
    return [
        replace(
            inning.box_score(),
            interludes=tuple(
                each._replace(move=each.move._replace(runs=(marks and each.move.runs) or None))
                for each in inning.interludes
            ),
        )
        for inning in from_records(records, "events")
    ]


def event_scores(model: Model, records: Sequence[Record]) -> dict[str, float]:
    found: dict[str, float] = {"innings": len(records)}
    for name, marks in (("unmarked", False), ("marked", True)):
        reports = write_reports(model, box_scores(records, marks))
        audits = [audit(record, report.text) for record, report in zip(records, reports, strict=True)]
        found[f"true_{name}"] = _share([not each.false for each in audits])
        found["events_told"] = _share([told for each in audits for told in each.told["events"]])
    given = box_scores(records, marks=True)
    for name, innings in (("with", given), ("without", [replace(each, interludes=()) for each in given])):
        found[f"states_right_{name}_events"] = _share(
            [
                (state.outs, state.bases) == (play.outs_before, play.bases_before)
                for truth, states in zip(from_records(records, "events"), reconstruct(innings), strict=True)
                for play, state in zip(truth.plays, states, strict=False)
            ]
        )
    return found


def recap_errors(game: games.Game, truth: Sequence[Inning]) -> list[str]:
    """Judged from the true scores and by the audit, neither of which the recap uses."""
    recap, records = write_recap(game), {inning.id: inning.as_record() for inning in truth}
    errors = [
        error for line in recap.lines for error in audit(records[line.half.inning.id], line.story).false
    ]
    scores = [
        {each.team: each.score_before[0] + (each.runs or 0), each.opponent: each.score_before[1]}
        for each in truth
        if each.score_before
    ]
    (loser, low), (winner, high) = sorted(scores[-1].items(), key=lambda entry: entry[1])
    claims = {
        "-": f"{high}-{low}" in recap.headline,
        "引き分け": high == low,
        "勝": high > low and f"{winner}が{loser}に" in recap.headline and truth[-1].game_end,
        "リード": high > low and f"{winner}が" in recap.headline,
        "逆転": any(score[winner] < score[loser] for score in scores),
        "サヨナラ": truth[-1].half == "bottom" and truth[-1].team == winner,
    }
    if recap.headline and not all(holds for said, holds in claims.items() if said in recap.headline):
        errors.append(recap.headline)
    return errors


def recap_scores(innings: Sequence[Inning]) -> dict[str, Any]:
    truth, found = games.by_game(innings), {}
    alone = [replace(inning.box_score(), score_before=None) for inning in innings]
    inputs = {
        "with_runs": [replace(each, runs=inning.runs) for each, inning in zip(alone, innings, strict=True)],
        "with_score_before": [inning.box_score() for inning in innings],
        "results_alone": alone,
    }
    plain = games.by_game(alone)
    variants = {name: games.assemble(given) for name, given in inputs.items()}
    variants["with_final_score"] = [
        games.assemble_to_score(plain[game.id], game.score) for game in games.assemble(innings) if game.score
    ]
    for name, assembled in variants.items():
        found[name] = {
            "true": _share([not recap_errors(game, truth[game.id]) for game in assembled]),
            "gives_the_outcome": _share([bool(write_recap(game).headline) for game in assembled]),
            "sure_throughout": _share([all(half.score_after for half in game.halves) for game in assembled]),
            "gives_the_score": _share([game.score is not None for game in assembled]),
        }
    return {"games": len(truth), **found}


def _share(answers: Sequence[bool]) -> float:
    return round(sum(answers) / len(answers), 4)


def _milliseconds(models: dict[System, Model], innings: Sequence[Inning]) -> dict[str, float]:
    """CPU time of what the page computes for one input."""
    start = time.process_time()
    for inning in innings[:100]:
        live.write_all(models, inning)
        live.frames(inning)
    middle = time.process_time()
    for each in list(games.by_game(innings).values())[:10]:
        write_sheets(models[System.CHECKED], games.assemble(each))
    return {"inning": round(10 * (middle - start), 1), "game": round(100 * (time.process_time() - middle), 1)}


def run(quick: bool) -> dict[str, Any]:
    sample = corpus.sample()
    models = fit_systems(LEARNED, prepare(sample))
    if innings_data.MLB.exists():
        sets = {"npb": read_innings(InputFile.open(innings_data.NPB))}
        sets |= {} if quick else {"mlb_held_out": innings_data.mlb_split()[1]}
    else:
        sets = {"sample": sample}
    found = {
        name: {
            "events": event_scores(models[System.CHECKED], with_events(each)),
            "recaps": recap_scores(each),
        }
        for name, each in sets.items()
    }
    return {**found, "milliseconds": _milliseconds(models, sample)}
