"""The event lattice (Figure 3) of many innings at once, and Viterbi over it in NumPy.

A node is a distinct beginning of an inning, so equal inputs, and equal beginnings, are worked out once.
An edge joins two nodes by a candidate: a run of positions with one of the labels that it may take.
A path scores the sum of its candidates' scores and of the transitions between their labels.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .features import Position, Run, feature_rows, symbols
from .model import Crf

Integers = NDArray[np.int64]
Choices = Callable[[Run], Mapping[int, float]]
"""The labels that a run may take, each with a score of its own. A single position must have one."""


@dataclass(frozen=True, eq=False)
class Lattice:
    """Every way to cut the inputs into events."""

    runs: list[Run]
    run: Integers
    label: Integers
    bonus: NDArray[np.float32]
    """These three are by candidate, in order of run."""
    depth: Integers
    """By node, in rising order. Node 0 is the start of every inning."""
    source: Integers
    target: Integers
    candidate: Integers
    """These three are by edge, in order of target."""
    ends: Integers
    """The last node of each input."""

    def scores(self, crf: Crf) -> NDArray[np.float32]:
        """Each candidate's, transitions aside."""
        rows = feature_rows(self.runs, crf.features)[self.run]
        return np.asarray(crf.emissions[rows, self.label[:, None]].sum(axis=1) + self.bonus)


class PathEvent(NamedTuple):
    """One event on a path."""

    start: int
    end: int
    candidate: int


class _Runs:
    """Numbers each distinct run, and grows it only while it may become one that was seen in training."""

    def __init__(self, seen: Iterable[tuple[str, ...]]) -> None:
        self.runs: list[Run] = []
        self._beginnings = {run[:length] for run in seen for length in range(1, len(run) + 1)}
        self._numbers: dict[tuple[int, int], int] = {}
        self._singles: dict[Position, int] = {}
        self._symbols: list[tuple[str, ...]] = []

    def single(self, position: Position) -> int:
        number = self._singles.setdefault(position, len(self.runs))
        return self._add((position,)) if number == len(self.runs) else number

    def joined(self, run: int, single: int) -> int | None:
        if self._symbols[run] + self._symbols[single] not in self._beginnings:
            return None
        number = self._numbers.setdefault((run, single), len(self.runs))
        return self._add(self.runs[run] + self.runs[single]) if number == len(self.runs) else number

    def _add(self, run: Run) -> int:
        self.runs.append(run)
        self._symbols.append(symbols(run))
        return len(self.runs) - 1


def build(
    inputs: Iterable[Sequence[Position]], seen: Collection[tuple[str, ...]], choices: Choices
) -> Lattice:
    """The lattice of the inputs, in which a run is one that was `seen`, or a single position."""
    runs = _Runs(seen)
    children: dict[tuple[int, int], int] = {}
    arriving: list[list[tuple[int, int]]] = [[]]  # By node: the source and run of each span that ends there.
    depth, ends = [0], []
    for positions in inputs:
        node = 0
        for single in map(runs.single, positions):
            parent, node = node, children.setdefault((node, single), len(depth))
            if node == len(depth):
                spans = [(parent, single)]
                for source, run in arriving[parent]:
                    if (longer := runs.joined(run, single)) is not None:
                        spans.append((source, longer))
                arriving.append(spans)
                depth.append(depth[parent] + 1)
        ends.append(node)

    order = np.argsort(depth, kind="stable")
    renumbered = np.argsort(order)
    arriving = [arriving[node] for node in order.tolist()]
    source, run_of_span = (
        np.fromiter(chain.from_iterable(chain.from_iterable(arriving)), int).reshape(-1, 2).T
    )
    target = np.repeat(np.arange(len(order)), list(map(len, arriving)))
    options = list(map(choices, runs.runs))
    sizes = np.array(list(map(len, options)))
    span, candidate = _spread((np.cumsum(sizes) - sizes)[run_of_span], sizes[run_of_span])
    return Lattice(
        runs.runs,
        run=np.repeat(np.arange(len(sizes)), sizes),
        label=np.fromiter(chain.from_iterable(options), int),
        bonus=np.fromiter(chain.from_iterable(option.values() for option in options), np.float32),
        depth=np.array(depth)[order],
        source=renumbered[source][span],
        target=target[span],
        candidate=candidate,
        ends=renumbered[ends],
    )


def _spread(starts: Integers, sizes: Integers) -> tuple[Integers, Integers]:
    """Every member of the ranges that have these starts and sizes, and the range that each belongs to."""
    owner = np.repeat(np.arange(len(sizes)), sizes)
    return owner, np.arange(len(owner)) + (starts - (np.cumsum(sizes) - sizes))[owner]


def _best(values: NDArray[np.float32], sizes: Integers) -> Integers:
    """Where the first maximum of each consecutive group lies."""
    starts = np.cumsum(sizes) - sizes
    peaks = np.flatnonzero(values == np.repeat(np.maximum.reduceat(values, starts), sizes))
    return peaks[np.searchsorted(peaks, starts)]


def viterbi(
    lattice: Lattice, scores: NDArray[np.float32], transitions: NDArray[np.float32]
) -> list[list[PathEvent]]:
    """The best path of each input."""
    # Edge 0 is added here: it arrives at node 0 with the label of the start.
    source, candidate = np.append(0, lattice.source), np.append(0, lattice.candidate)
    target = np.append(0, lattice.target)
    label, best = lattice.label[candidate], scores[candidate]
    label[0], best[0] = len(transitions) - 1, 0
    previous = np.zeros(len(source), dtype=np.int64)
    arrivals = np.bincount(target)
    first_arrival = np.cumsum(arrivals) - arrivals
    levels = np.searchsorted(lattice.depth[target], np.arange(1, lattice.depth[-1] + 2))
    for start, end in pairwise(levels):
        nodes = source[start:end]
        edge, earlier = _spread(first_arrival[nodes], arrivals[nodes])
        through = best[earlier] + transitions[label[earlier], label[start:end][edge]]
        winners = _best(through, arrivals[nodes])
        best[start:end] += through[winners]
        previous[start:end] = earlier[winners]

    trail = [_best(best, arrivals)[lattice.ends]]
    while trail[-1].any():
        trail.append(previous[trail[-1]])
    edges = np.array(trail[::-1]).T
    taken = edges[edges > 0]
    columns = lattice.depth[source[taken]], lattice.depth[target[taken]], candidate[taken]
    steps = list(map(PathEvent._make, zip(*(column.tolist() for column in columns), strict=True)))
    return [steps[start:end] for start, end in pairwise([0, *np.cumsum((edges > 0).sum(axis=1)).tolist()])]
