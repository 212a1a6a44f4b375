"""Reconstruct outs, bases and runs from a half-inning's results.

A hidden Markov model, solved by forward-backward, so later batters explain earlier ones. The hidden state
is (runs that the results do not show, outs and bases). Whatever the input gives rules the rest out.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import moves
from .bulk import collector_paused
from .inning import Inning, Play, Situation, Step, base_list, ends_on_a_run, runs_to_win
from .notation import Kind
from .rules import OVER, STATES
from .transitions import IMPOSSIBLE, Floats, observed, probabilities

CERTAIN = 0.97
BATCH = 4000
MOST_HIDDEN_RUNS = 12
LATE_START = 1e-6  # Tie-break innings, and excerpts, begin in some other state than the empty one.

_OUTS, _BASES = np.divmod(np.arange(STATES), 8)


class State(NamedTuple):
    """The likeliest situation as a batter steps in, or after the last. Confidences are probabilities."""

    outs: int
    bases: int
    confidence: float
    outs_confidence: float
    threat: float
    """The probability of a runner on second or third."""
    runs: int
    """Scored in the inning so far."""
    runs_confidence: float
    play_runs: int
    """Scored on this batter's play."""
    play_confidence: float

    @property
    def certain(self) -> bool:
        """Whether the outs and bases are very probably these."""
        return self.confidence >= CERTAIN


class _Evidence(NamedTuple):
    steps: tuple[Step, ...]
    endings: tuple[tuple[float, float], ...]
    """For each number of hidden runs: how well three outs, and fewer, fit what is known of the ending."""
    last: Situation | None


def reconstruct(innings: Sequence[Inning]) -> list[tuple[State, ...]]:
    """For each inning, a state as each batter steps in, and one at the end."""
    solved = zip(innings, reconstruct_steps(innings), strict=True)
    return [_by_batter(inning, states) if inning.interludes else states for inning, states in solved]


def state_records(innings: Sequence[Inning]) -> list[dict[str, Any]]:
    """The lines that `innings state --json` prints."""
    return [
        {"id": inning.id, "batters": list(map(_batter_record, inning.names, inning.plays, states))}
        for inning, states in zip(innings, reconstruct(innings), strict=True)
    ]


def _batter_record(name: str, play: Play, before: State) -> dict[str, Any]:
    return {
        "name": name,
        "result": play.spelling,
        "outs_before": before.outs,
        "bases_before": base_list(before.bases),
        "confidence": round(before.confidence, 4),
        "certain": before.certain,
    }


def _by_batter(inning: Inning, states: tuple[State, ...]) -> tuple[State, ...]:
    after_plays = [
        after for step, after in zip(inning.steps, states[1:], strict=True) if isinstance(step, Play)
    ]
    return states[0], *after_plays[:-1], states[-1]


@collector_paused()
def reconstruct_steps(innings: Sequence[Inning]) -> list[tuple[State, ...]]:
    """For each inning, a state before each of its steps and one after the last."""
    numbers: dict[_Evidence, int] = {}
    found = (_Evidence(each.steps, _endings(each), each.last_situation) for each in innings)
    wanted = [numbers.setdefault(evidence, len(numbers)) for evidence in found]
    by_size = defaultdict(list)
    for evidence in numbers:
        by_size[len(evidence.endings)].append(evidence)
    solved: dict[int, tuple[State, ...]] = {}
    for alike in by_size.values():
        for start in range(0, len(alike), BATCH):
            batch = alike[start : start + BATCH]
            solved.update(zip(map(numbers.__getitem__, batch), _solve(batch), strict=True))
    return [solved[number] for number in wanted]


def _endings(inning: Inning) -> tuple[tuple[float, float], ...]:
    shown = outs = reached = 0
    for step in inning.steps:
        made = step.outs
        shown, outs, reached = shown + step.least_runs, outs + made, reached + (not made)
    may_have_won = inning.score_before is None and inning.half != "top" and inning.game_end is not False
    # With two outs in a finished inning's results, the third was a runner's.
    unfinished = 0.2 if inning.in_progress or outs < 2 or (may_have_won and ends_on_a_run(inning)) else 5e-5
    if inning.runs is None:
        possible = range(shown, shown + min(max(2, reached - shown), MOST_HIDDEN_RUNS) + 1)
    else:
        possible = range(shown, inning.runs + 1)
    winning = runs_to_win(inning)
    if winning and inning.game_end:
        unfinished = 1e-5  # Only a called game ends in the middle of an inning without being won.
    return tuple(
        [
            (0, 0)
            if inning.runs not in (None, total)
            else (1e-4, 1)
            if winning and total >= winning
            else (1, unfinished)
            for total in possible
        ]
    )


_Outcome = tuple[Kind, str, int | None] | moves.Move
"""A result's kind, zone and RBI, or an event between results."""


def _table(outcome: _Outcome) -> Floats:
    """[state, runs on the play, other runs, next state]"""
    if isinstance(outcome, moves.Move):
        return (
            moves.transitions(outcome.kind, outcome.base, outcome.by_last_batter)[:, :, None] + IMPOSSIBLE**2
        )
    kind, zone, rbi = outcome
    table = probabilities(kind, zone)
    return table.sum(axis=1) if rbi is None else table[:, rbi]


@lru_cache(maxsize=1024)
def _steps(outcome: _Outcome, runs: int | None, least: int, depth: int) -> Floats:
    """[runs on the play beyond `least`, hidden state, next hidden state] for one result."""
    table = _table(outcome)
    choices = range(least, min(least + depth, 5) if runs is None else least + 1)
    steps = np.zeros((len(choices), depth, STATES, depth, STATES))
    for extra, on_play in enumerate(choices):
        for other in range(table.shape[2]):
            for hidden in range(depth - extra - other):
                steps[extra, hidden, :OVER, hidden + extra + other] = table[:, on_play, other]
    return steps.reshape(len(choices), depth * STATES, depth * STATES)


def _step_key(step: Step) -> tuple[_Outcome, int | None, int]:
    if isinstance(step, moves.Move):
        return step._replace(outs_before=None, bases_before=None), step.runs, step.least_runs
    return (*observed(step.result), step.rbi if step.rbi_given else None), step.runs, step.least_runs


def _allowed(play: Step) -> NDArray[np.bool_]:
    allowed: NDArray[np.bool_] = np.arange(STATES) != OVER
    if play.outs_before is not None:
        allowed &= play.outs_before == _OUTS
    if play.bases_before is not None:
        allowed &= play.bases_before == _BASES
    return allowed


def _solve(batch: list[_Evidence]) -> list[tuple[State, ...]]:
    """Rows are the batch's states, inning after inning. Equal results at equal depth move together."""
    depth = len(batch[0].endings)
    numbers: dict[Step, int] = {}
    turns = np.array([numbers.setdefault(play, len(numbers)) for each in batch for play in each.steps])
    bounds = np.cumsum([0, *(len(each.steps) + 1 for each in batch)])
    firsts, lasts = bounds[:-1], bounds[1:] - 1
    batters = np.delete(np.arange(bounds[-1]), lasts)
    first_of_row = np.repeat(firsts, np.diff(bounds))

    fit = np.empty((bounds[-1], depth, STATES))
    fit[batters] = np.array([_allowed(play) for play in numbers])[turns, None]
    fit[lasts] = np.array([each.endings for each in batch])[:, :, (_OUTS < 3).astype(int)]
    for row, each in zip(lasts, batch, strict=True):
        if each.last:
            fit[row] = (fit[row] + IMPOSSIBLE * fit[row].any(axis=1, keepdims=True)) * (
                np.arange(STATES) == each.last.outs * 8 + each.last.bases
            )
    fit[firsts, 1:] = 0
    fit[firsts, 0, 1:] *= LATE_START

    keys = list(dict.fromkeys(map(_step_key, numbers)))
    key_of_turn = np.array([keys.index(_step_key(play)) for play in numbers])[turns]
    rank = (batters - first_of_row[batters]) * len(keys) + key_of_turn
    order = np.argsort(rank)
    ranks, starts = np.unique(rank[order], return_index=True)
    groups = [
        (rows, _steps(*keys[each % len(keys)], depth))
        for each, rows in zip(ranks, np.split(batters[order], starts[1:]), strict=True)
    ]
    posterior, extras = _forward_backward(fit.reshape(bounds[-1], -1), groups)

    least = np.zeros(bounds[-1], dtype=np.int64)
    least[batters] = np.array([play.least_runs for play in numbers])[turns]
    shown = np.cumsum(least) - least
    states = _likeliest(posterior.reshape(fit.shape), extras, shown - shown[first_of_row], least)
    return [tuple(states[start:end]) for start, end in pairwise(bounds.tolist())]


def _forward_backward(fit: Floats, groups: list[tuple[NDArray[np.int64], Floats]]) -> tuple[Floats, Floats]:
    """Posteriors of each row's hidden state, and of the runs on its play beyond the least."""
    forward, backward, extras = fit.copy(), fit.copy(), np.zeros((len(fit), 5))
    for rows, steps in groups:
        forward[rows + 1] = _normalised(forward[rows] @ steps.sum(axis=0) * fit[rows + 1])
    posterior = forward.copy()
    for rows, steps in reversed(groups):
        onward = backward[rows + 1] @ steps.transpose(0, 2, 1)  # [extra runs, row, state]
        joint = onward * forward[rows]
        extras[rows, : len(steps)] = _normalised(joint.sum(axis=2).T)
        posterior[rows] = _normalised(joint.sum(axis=0))
        backward[rows] = _normalised(onward.sum(axis=0) * fit[rows])
    return posterior, extras


def _normalised(rows: Floats) -> Floats:
    return np.asarray(rows / rows.sum(axis=1, keepdims=True))


def _likeliest(
    posterior: Floats, extras: Floats, shown: NDArray[np.int64], least: NDArray[np.int64]
) -> list[State]:
    situations, hidden = posterior.sum(axis=1), posterior.sum(axis=2)
    best = situations.argmax(axis=1)
    columns = (
        _OUTS[best],
        _BASES[best],
        situations.max(axis=1),
        (situations * (_OUTS[best, None] == _OUTS)).sum(axis=1),
        situations[:, _BASES > 1].sum(axis=1),
        shown + hidden.argmax(axis=1),
        hidden.max(axis=1),
        least + extras.argmax(axis=1),
        extras.max(axis=1),
    )
    return list(map(State._make, zip(*(column.tolist() for column in columns), strict=True)))
