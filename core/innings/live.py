"""Write with the models that are there, never training: what a page needs to answer at once."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..workspace import Workspace
from .crf.model import Crf, Model
from .desk import model_path
from .plays.inning import Inning
from .plays.states import State, reconstruct_steps
from .systems import LEARNED, System
from .writers.baselines import own_reports
from .writers.report import Report
from .writers.writing import write_reports

ALTERNATIVES = 3
UNTRAINED = Model(
    System.CHECKED, [{}], Crf({}, {}, np.zeros((1, 1), np.float32), np.zeros((2, 1), np.float32))
)
"""`checked` with its stock phrases alone: plainer, and just as true."""


class Frame(NamedTuple):
    """A batter's result, or an event between results, and the situation that it leaves."""

    name: str
    spelling: str
    rbi: int
    after: State


def saved_models(workspace: Workspace) -> dict[System, Model]:
    paths = {system: model_path(workspace, system) for system in LEARNED}
    return {system: _load(path, path.stat().st_mtime_ns) for system, path in paths.items() if path.exists()}


@lru_cache(maxsize=2 * len(LEARNED))
def _load(path: Path, _modified: int) -> Model:
    return Model.load(path)


def write_all(models: Mapping[System, Model], inning: Inning, blanks: bool = False) -> dict[System, Report]:
    """A report from each system that can give one. `checked` and `rules` always can."""
    writers = {System.CHECKED: UNTRAINED, **models, System.RULES: None}
    reports = {
        system: write_reports(model, [inning], blanks, ALTERNATIVES)[0] for system, model in writers.items()
    }
    if inning.report:
        reports[System.HUMAN] = own_reports([inning], blanks)[0]
    return reports


def frames(inning: Inning) -> list[Frame]:
    states = reconstruct_steps([inning])[0]
    return [
        Frame(name, step.spelling, getattr(step, "rbi", 0), after)
        for (name, step), after in zip(inning.named_steps(), states[1:], strict=True)
    ]
