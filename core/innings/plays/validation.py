"""Refuse a half-inning that cannot have been played, or that is past a limit."""

import re

from ...io.rows import Row
from .inning import Inning, Play
from .moves import MoveKind

MAX_BATTERS = 40
MAX_EVENTS = 40
MAX_UNEXPLAINED_RUNS = 12
_CONTROL = re.compile(r"[\x00-\x1f\x7f]")


def check_legal(inning: Inning, row: Row) -> None:
    _check_size_and_names(inning, row)
    _check_outs(inning, row)
    _check_runs(inning, row)
    if inning.interludes:
        _check_runners(inning, row)


def _check_size_and_names(inning: Inning, row: Row) -> None:
    key = inning.id
    if not inning.plays:
        raise row.error(f"inning {key} has no batter's result.", f"イニング {key} に打者の結果がありません。")
    if len(inning.plays) > MAX_BATTERS or len(inning.interludes) > MAX_EVENTS:
        raise row.error(
            f"inning {key} has more than the limit of {MAX_BATTERS} batters or {MAX_EVENTS} events.",
            f"イニング {key} が上限（打者 {MAX_BATTERS} 人、イベント {MAX_EVENTS} 件）を超えています。",
        )
    if _CONTROL.search("".join([*inning.names, *(each.name for each in inning.interludes)])):
        raise row.error(
            f"a name in inning {key} holds a line break, a tab or another control character.",
            f"イニング {key} の名前に改行やタブなどの制御文字が含まれています。",
        )


def _check_outs(inning: Inning, row: Row) -> None:
    outs = 0
    for index, step in enumerate(inning.steps):
        outs, made = outs if step.outs_before is None else step.outs_before, step.outs
        if outs + max(made, 1) > 3:
            name = inning.named_steps()[index][0] or step.spelling
            raise row.error(
                f"inning {inning.id}, batter {name}: the results go on past three outs.",
                f"イニング {inning.id}、打者 {name}: アウトが3つを超えています。",
            )
        outs += made


def _check_runners(inning: Inning, row: Row) -> None:
    runners = 3 if (inning.number or 0) > 9 else 0  # Extra innings may begin with runners on.
    for step in inning.steps:
        runners = runners if step.bases_before is None else step.bases_before.bit_count()
        if isinstance(step, Play):
            runners += 1 - step.outs - step.least_runs
        elif step.kind is not MoveKind.PITCHING_CHANGE:
            if runners < max(step.outs + step.least_runs, 1):
                raise row.error(
                    f"inning {inning.id}: there is no runner on base for {step.spelling}. "
                    "An event goes after the result that put him on.",
                    f"イニング {inning.id}: {step.spelling} の時点で走者がいません。出塁した結果より後に書いてください。",
                )
            runners -= step.outs + step.least_runs


def possible_runs(inning: Inning) -> range:
    """From the runs that the results show, up to what the batters and two tie-break runners could score."""
    least = sum([step.least_runs for step in inning.steps])
    return range(least, min(least + MAX_UNEXPLAINED_RUNS, max(least, len(inning.plays) + 2)) + 1)


def _check_runs(inning: Inning, row: Row) -> None:
    if inning.runs is not None and inning.runs not in possible_runs(inning):
        least = possible_runs(inning).start
        raise row.error(
            f"inning {inning.id}: runs is {inning.runs}, but the batters' results give {least}.",
            f"イニング {inning.id}: runs は {inning.runs} ですが、打者成績の合計は {least} 点です。",
        )
