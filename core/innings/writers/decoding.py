"""The best path through a lattice, and the runners-up for each event on it."""

from collections.abc import Callable

import numpy as np

from ..crf.features import Run
from ..crf.lattice import Lattice, viterbi
from ..crf.model import Model
from .report import Alternative


class Decoding:
    """A lattice scored by a model."""

    def __init__(self, model: Model, lattice: Lattice) -> None:
        self.lattice = lattice
        self.scores = self.lattice.scores(model.crf)
        self.paths = viterbi(self.lattice, self.scores, model.crf.transitions)
        self.labels: list[int] = self.lattice.label.tolist()

    def run(self, candidate: int) -> Run:
        """The positions that a candidate covers."""
        return self.lattice.runs[int(self.lattice.run[candidate])]

    def rivals(
        self, candidate: int, most: int, tell: Callable[[int], tuple[str, str]]
    ) -> tuple[Alternative, ...]:
        """The best other events for the same run. `tell` gives a candidate's template and text."""
        if not most:
            return ()
        first, end = np.searchsorted(self.lattice.run, self.lattice.run[candidate] + np.arange(2))
        found, chosen = {}, tell(candidate)[1]
        for rival in sorted(range(first, end), key=lambda each: self.scores[each]):
            template, text = tell(rival)
            if text and text != chosen:
                found[text] = Alternative(template, text, float(self.scores[rival]))
        return tuple(sorted(found.values(), key=lambda rival: -rival.score)[:most])
