"""A trained system: its labels' templates and its CRF's weights, in one safetensors file."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
import safetensors
import safetensors.numpy
from numpy.typing import NDArray

from ...errors import PressboxError
from ...storage.atomic import write_atomically
from ..systems import System
from ..templates.rulings import Rulings

ITERATIONS = 50
L2 = 0.3
HISTORY = 6
"""L-BFGS's iterations, penalty and memory are the same on both engines."""
NOTHING = 0
"""The label of a position about which nothing is said."""

Weights = NDArray[np.float32]
Candidates = dict[tuple[str, ...], list[int]]
"""The labels seen for each run of generalised results."""


@dataclass(frozen=True, eq=False)
class Crf:
    """The weights, and the labels that each run may take."""

    candidates: Candidates
    features: dict[str, int]
    """Each feature's row of `emissions`. Row 0 is all zeros and stands for unknown features."""
    emissions: Weights
    """[feature, label]"""
    transitions: Weights
    """[label, next label]; the last row is the start of the inning."""


@dataclass(frozen=True, eq=False)
class Model:
    """A trained system."""

    system: System
    events: list[dict[str, int]]
    """For each event label, its templates with their counts, the representative first. NOTHING has none."""
    crf: Crf
    rulings: Rulings | None = None
    """Those that it was trained under. None for a model that was saved without them."""

    def save(self, path: Path) -> None:
        """Write the model, whole or not at all."""
        details = {
            "system": self.system,
            "events": self.events,
            "candidates": list(self.crf.candidates.items()),
            "features": self.crf.features,
            "rulings": self.rulings and asdict(self.rulings),
        }
        weights = {"emissions": self.crf.emissions, "transitions": self.crf.transitions}
        write_atomically(path, safetensors.numpy.save(weights, {"model": json.dumps(details)}))

    @classmethod
    def load(cls, path: Path) -> "Model":
        """Read a saved model."""
        try:
            with safetensors.safe_open(path, framework="numpy") as file:
                details = json.loads(file.metadata()["model"])
                weights = file.get_tensor("emissions"), file.get_tensor("transitions")
        except safetensors.SafetensorError as error:
            raise PressboxError(
                f"{path} is damaged. Run `pressbox innings train` to replace it.",
                f"{path} が壊れています。`pressbox innings train` で作り直してください。",
            ) from error
        candidates = {tuple(run): labels for run, labels in details["candidates"]}
        crf, rulings = Crf(candidates, details["features"], *weights), details.get("rulings")
        return cls(System(details["system"]), details["events"], crf, rulings and Rulings(**rulings))
