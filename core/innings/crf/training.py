"""Train a semi-Markov CRF on the lattice. A linear chain is the case where every run has length one.

    alpha[node, y] = sum over edges (source -> node, y) of exp(score) * (alpha[source] @ exp(T))[y]
    loss = sum over innings of (log sum_y alpha[end, y] - score of the true path) + L2 * |weights|^2

Edges are sparse and the product with exp(T) is one matrix product a depth. Autograd is the backward pass.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import count, pairwise

import numpy as np
import torch
from numpy.typing import NDArray
from scipy.optimize import minimize
from threadpoolctl import threadpool_limits
from torch import Tensor

from ...jobs import Progress, silent
from ...language import Phrase
from .examples import Example, choices, inputs, seen_candidates
from .features import feature_rows, run_features
from .lattice import Lattice, build
from .model import HISTORY, ITERATIONS, L2, Crf


@dataclass(frozen=True)
class _Level:
    """The nodes of one depth. Only those that edges leave have a row of alpha; the rest share a spare one."""

    nodes: int
    rows: int
    arriving_node: Tensor
    arriving_cell: Tensor
    """For each arriving edge, in order of its source's depth: its node, and its place in alpha."""
    row_node: Tensor
    leaving_row: Tensor
    leaving_cell: Tensor
    leaving_candidate: Tensor
    leaving_by_length: list[int]


class Partition:
    """log Z of each of a lattice's inputs, as a differentiable function of the scores."""

    def __init__(self, lattice: Lattice, labels: int) -> None:
        self._ends, self._labels = torch.from_numpy(lattice.ends), labels
        bounds = np.searchsorted(lattice.depth, np.arange(lattice.depth[-1] + 2))
        source_depth, target_depth = lattice.depth[lattice.source], lattice.depth[lattice.target]
        label = lattice.label[lattice.candidate]
        self._levels = []
        for depth, (first, end) in enumerate(pairwise(bounds)):
            arriving = np.flatnonzero(target_depth == depth)
            arriving = arriving[np.argsort(source_depth[arriving], kind="stable")]
            leaving = np.flatnonzero(source_depth == depth)
            row_node, leaving_row = np.unique(lattice.source[leaving] - first, return_inverse=True)
            row_of_node = np.full(end - first, len(row_node))
            row_of_node[row_node] = np.arange(len(row_node))
            node = lattice.target[arriving] - first
            level = _Level(
                nodes=end - first,
                rows=len(row_node),
                arriving_node=torch.from_numpy(node),
                arriving_cell=torch.from_numpy(row_of_node[node] * labels + label[arriving]),
                row_node=torch.from_numpy(row_node),
                leaving_row=torch.from_numpy(leaving_row),
                leaving_cell=torch.from_numpy(leaving_row * labels + label[leaving]),
                leaving_candidate=torch.from_numpy(lattice.candidate[leaving]),
                leaving_by_length=np.bincount(target_depth[leaving] - depth - 1).tolist(),
            )
            self._levels.append(level)

    def __call__(self, scores: Tensor, transitions: Tensor) -> Tensor:
        steps = transitions.exp()
        pending: list[list[Tensor]] = [[] for _ in self._levels]
        totals = [scores.new_zeros(1)]
        onward, scale = steps[-1:], totals[0]
        for depth, level in enumerate(self._levels):
            if depth:
                total, alpha, scale = self._gather(level, torch.cat(pending[depth]))
                totals.append(total)
                onward = alpha @ steps[:-1]
            if level.rows:
                paths = onward.flatten().index_select(0, level.leaving_cell).log()
                paths = paths + scale[level.leaving_row] + scores.index_select(0, level.leaving_candidate)
                for length, part in enumerate(torch.split(paths, level.leaving_by_length), 1):
                    pending[depth + length].append(part)
        return torch.cat(totals)[self._ends]

    def _gather(self, level: _Level, paths: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Each node's log total, and alpha [row, label] with each row's log scale taken out."""
        peak = paths.new_full((level.nodes,), -torch.inf)
        peak.scatter_reduce_(0, level.arriving_node, paths.detach(), "amax")
        mass = (paths - peak[level.arriving_node]).exp()
        total = mass.new_zeros(level.nodes).index_add_(0, level.arriving_node, mass).log() + peak
        alpha = mass.new_zeros((level.rows + 1) * self._labels).index_add_(0, level.arriving_cell, mass)
        return total, alpha.view(-1, self._labels)[:-1], peak[level.row_node]


class Objective:
    """The loss and its gradient, over the weights that some candidate uses and then the transitions."""

    def __init__(self, examples: Sequence[Example]) -> None:
        distinct = Counter(examples)
        self._candidates = seen_candidates(distinct)
        lattice = build(map(inputs, distinct), self._candidates, partial(choices, self._candidates))
        # Labels that never occur, like the I tags of one-batter events, are left out of the dense products.
        self._used, compact = np.unique(lattice.label, return_inverse=True)
        lattice, labels = replace(lattice, label=compact), len(self._used)
        names = sorted({feature for run in lattice.runs for feature in run_features(run)})
        self._features = {name: number for number, name in enumerate(names, 1)}
        cells = feature_rows(lattice.runs, self._features)[lattice.run] * labels + lattice.label[:, None]
        self._cells, uses = np.unique(cells, return_inverse=True)
        self._uses = torch.from_numpy(uses.reshape(cells.shape))
        self._real = torch.from_numpy(self._cells >= labels)  # Feature 0 is padding.
        self._labels, self._partition = labels, Partition(lattice, labels)
        self._repeats = torch.tensor(list(distinct.values()), dtype=torch.float64)
        self._observed = self._count(distinct)
        self.size = len(self._observed)

    def _count(self, examples: Counter[Example]) -> NDArray[np.float64]:
        emissions = np.zeros((len(self._features) + 1, self._labels))
        transitions = np.zeros((self._labels + 1, self._labels))
        segments: Counter[tuple[tuple[str, ...], int]] = Counter()
        compact = {label: number for number, label in enumerate(self._used.tolist())}
        for example, repeats in examples.items():
            before = self._labels
            for segment in example:
                run, label = segment.run, compact[segment.label]
                segments[run_features(run), label] += repeats
                transitions[before, label] += repeats
                before = label
        for (features, label), repeats in segments.items():
            emissions[[self._features[feature] for feature in features], label] += repeats
        return np.concatenate([emissions.ravel()[self._cells], transitions.ravel()])

    def __call__(self, weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        variable = torch.tensor(weights, dtype=torch.float32, requires_grad=True)
        emissions, transitions = variable[: len(self._cells)] * self._real, variable[len(self._cells) :]
        scores = emissions.index_select(0, self._uses.flatten()).view_as(self._uses).sum(dim=1)
        log_z = self._partition(scores, transitions.view(-1, self._labels)).double() @ self._repeats
        (expected,) = torch.autograd.grad(log_z, variable)
        loss = log_z.item() - weights @ self._observed + L2 * weights @ weights
        return float(loss), expected.numpy() - self._observed + 2 * L2 * weights

    def crf(self, weights: NDArray[np.float64], labels: int) -> Crf:
        """The weights as a model with this many labels."""
        emissions = np.zeros((len(self._features) + 1, labels), dtype=np.float32)
        transitions = np.zeros((labels + 1, labels), dtype=np.float32)
        feature, label = np.divmod(self._cells, self._labels)
        emissions[feature, self._used[label]] = weights[: len(self._cells)] * (feature > 0)
        transitions[np.ix_(np.append(self._used, labels), self._used)] = weights[len(self._cells) :].reshape(
            -1, self._labels
        )
        return Crf(self._candidates, self._features, emissions, transitions)


def fit(
    examples: Sequence[Example], labels: int, iterations: int = ITERATIONS, progress: Progress = silent
) -> Crf:
    """Minimise the loss by L-BFGS."""
    objective, done = Objective(examples), count(1)
    # One thread leaves a core for the app, and gives the same weights on any number of cores.
    with threadpool_limits(1):
        found = minimize(
            objective,
            np.zeros(objective.size),
            jac=True,
            method="L-BFGS-B",
            callback=lambda _: progress(next(done) / iterations, Phrase("Fitting", "学習しています")),
            options={"maxiter": iterations, "maxcor": HISTORY, "ftol": 0, "gtol": 0},
        )
    return objective.crf(found.x, labels)
