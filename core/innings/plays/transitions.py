"""How outs and bases change from one batter to the next, counted in real games.

A state is outs * 8 + bases as a batter steps in. A transition covers his whole turn, so steals, wild
pitches and runners thrown out are part of it. The counts in data/transitions.tsv come from Retrosheet.
"""

from collections import Counter
from collections.abc import Iterable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from ...workspace import PACKAGE_ROOT
from .inning import LOADED, Inning
from .notation import BASE_TAKEN, FREE_PASSES, OUTS_MADE, Kind, Result
from .rules import OVER, STATES

TABLE = PACKAGE_ROOT / "data" / "transitions.tsv"
COLUMNS = ("kind", "zone", "state", "rbi", "play_runs", "other_runs", "next_state", "count")
SHAPE = (OVER, 5, 5, 4, STATES)  # state, RBI, runs on the play, other runs, next state

RULE_WEIGHT = 1.0  # The rules count as this many plays, in each state.
KIND_WEIGHT = 30.0  # A kind's own counts weigh this many plays against those of one of its zones.
IMPOSSIBLE = 1e-10  # Given states override the table even where they contradict the results.

_ZONES = {"左中": "中", "右中": "中", "捕": "投"}
_STAND_INS = {
    Kind.OBSTRUCTION: Kind.ERROR,
    Kind.SACRIFICE_FLY_ERROR: Kind.ERROR,
    Kind.FAILED_BUNT: Kind.FOUL_OUT,
    Kind.INTERFERENCE_OUT: Kind.FOUL_OUT,
    Kind.VIOLATION_OUT: Kind.FOUL_OUT,
}

Floats = NDArray[np.float64]


def observed(result: Result) -> tuple[Kind, str]:
    """The kind and zone under which a result is counted."""
    if result.kind in _STAND_INS:
        return _STAND_INS[result.kind], ""
    return result.kind, _ZONES.get(result.position, result.position)


def count_transitions(innings: Iterable[Inning]) -> str:
    """The table, from innings that carry their true states and runs."""
    counts = Counter(row for inning in innings for row in _transitions(inning))
    rows = [COLUMNS, *((*row, count) for row, count in sorted(counts.items()))]
    return "".join("\t".join(map(str, row)) + "\n" for row in rows)


def _transitions(inning: Inning) -> Iterable[tuple[str | int, ...]]:
    states = [(play.outs_before or 0) * 8 + (play.bases_before or 0) for play in inning.plays] + [OVER]
    uncounted = (inning.runs or 0) - sum(play.least_runs for play in inning.plays)
    for play, state, following in zip(inning.plays, states, states[1:], strict=False):
        if following == OVER and inning.game_end and inning.half == "bottom":
            return  # A walk-off stops short of three outs.
        # Everyone who has batted is out, on base or home.
        other = uncounted if following == OVER else _used(state) + 1 - _used(following) - play.least_runs
        uncounted -= other
        if 0 <= other < SHAPE[3]:
            yield *observed(play.result), state, play.rbi, play.least_runs, other, following


def _used(state: int) -> int:
    return state // 8 + (state % 8).bit_count()


@cache
def _table() -> tuple[NDArray[np.str_], NDArray[np.str_], NDArray[np.int64]]:
    rows = [line.split("\t", 2) for line in TABLE.read_text("utf-8").splitlines()[1:]]
    kinds, zones, numbers = zip(*rows, strict=True)
    return np.array(kinds), np.array(zones), np.loadtxt(numbers, dtype=np.int64)


def _counts(chosen: NDArray[np.bool_]) -> Floats:
    *index, count = _table()[2][chosen].T
    counts = np.zeros(SHAPE)
    np.add.at(counts, tuple(index), count)
    return counts


def _by_state(counts: Floats) -> Floats:
    return np.asarray(counts.sum(axis=(1, 2, 3, 4), keepdims=True))


def _by_rules(kind: Kind) -> Floats:
    """Every transition that loses no runner, the plainest being the likeliest."""
    state, rbi, play, other, following = np.indices(SHAPE, sparse=True)
    new_outs, bases = following // 8 - state // 8, following % 8
    left = np.bitwise_count(state % 8) + 1 - new_outs - play - other
    over = following == OVER
    legal = (new_outs >= 0) & (rbi <= play) & np.where(over, left >= 0, left == np.bitwise_count(bases))
    oddities = abs(new_outs - OUTS_MADE[kind]) + abs(play - rbi) + other
    if base := BASE_TAKEN[kind]:
        batter = 1 << (base - 1)
        oddities = oddities + (~over & (bases % (2 * batter) != batter % 8))
        oddities = oddities + 2 * (play > np.bitwise_count(state % 8) + (base == 4))
    if kind in FREE_PASSES:
        oddities = oddities + 3 * (rbi != (state % 8 == LOADED))
    weights = legal * 0.02**oddities
    return np.asarray(weights / np.maximum(_by_state(weights), 1))


@cache
def _by_kind(kind: Kind) -> tuple[Floats, Floats]:
    """P(what follows | state, kind), and how often the kind was seen in each state."""
    counts = _counts(_table()[0] == kind)
    seen = _by_state(counts)
    return (counts + RULE_WEIGHT * _by_rules(kind)) / (seen + RULE_WEIGHT), seen


@cache
def probabilities(kind: Kind, zone: str) -> Floats:
    """P(this result and what follows | state), in the shape SHAPE."""
    kinds, zones, numbers = _table()
    following, seen = _by_kind(kind)
    in_zone = (kinds == kind) & (zones == zone)
    if zone and in_zone.any():
        counts = _counts(in_zone)
        following = (counts + KIND_WEIGHT * following * counts.sum() / seen.sum()) / (seen + KIND_WEIGHT)
    turns = np.bincount(numbers[:, 0], numbers[:, -1], OVER).reshape(seen.shape)
    return np.asarray(following * (seen + RULE_WEIGHT) / turns + IMPOSSIBLE * seen.mean() / turns.mean())
