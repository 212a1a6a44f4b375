"""Write in a workspace. Commands and pages both come here."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ..jobs import Progress, silent
from ..language import Phrase
from ..workspace import Workspace
from .crf.model import Model
from .plays.inning import Inning
from .store.corpus import Corpus
from .store.models import current_training
from .systems import System
from .writers.baselines import own_reports
from .writers.report import Report
from .writers.writing import write_reports


def model_path(workspace: Workspace, system: System) -> Path:
    return current_training(workspace).model_path(system)


def load_model(workspace: Workspace, system: System, progress: Progress = silent) -> Model:
    """The saved model. At first use it is trained, and kept."""
    path = model_path(workspace, system)
    if not path.exists():
        # scikit-learn and torch take seconds to import.
        from .review.material import reviewed_material
        from .training.pipeline import fit_systems

        progress(0, Phrase("Cutting reports into events", "速報をイベントに分けています"))
        material = reviewed_material(workspace, Corpus(workspace).innings())
        fit_systems([system], material, progress=progress)[system].save(path)
    return Model.load(path)


def write(
    workspace: Workspace,
    innings: Sequence[Inning],
    system: System = System.CHECKED,
    blanks: bool = False,
    alternatives: int = 0,
    progress: Progress = silent,
) -> list[Report]:
    if system is System.HUMAN:
        return own_reports(_with_reports(workspace, innings), blanks)
    model = None if system is System.RULES else load_model(workspace, system, progress)
    return write_reports(model, innings, blanks, alternatives)


def _with_reports(workspace: Workspace, innings: Sequence[Inning]) -> Sequence[Inning]:
    """An inning with no report takes the corpus's, if one there has its id and batters."""
    if all(inning.report for inning in innings):
        return innings
    stored = {(each.id, each.names): each for each in Corpus(workspace).innings()}
    twins = [inning if inning.report else stored.get((inning.id, inning.names), inning) for inning in innings]
    return [
        replace(inning, report=twin.report, report_origin=twin.report_origin)
        for inning, twin in zip(innings, twins, strict=True)
    ]
