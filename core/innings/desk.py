"""Train and write in a workspace. Commands and pages both come here."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ..errors import PressboxError
from ..jobs import Progress, silent
from ..workspace import Workspace
from .baselines import own_reports
from .corpus import Corpus
from .inning import Inning
from .model import Model
from .report import Report
from .systems import LEARNED, Engine, System
from .writers import write_reports


def model_path(workspace: Workspace, system: System) -> Path:
    return workspace.models / "innings" / f"{system}.safetensors"


def train(
    workspace: Workspace,
    systems: Sequence[System] = LEARNED,
    innings: Sequence[Inning] | None = None,
    clusters: int | None = None,
    engine: Engine = Engine.TORCH,
    progress: Progress = silent,
) -> dict[System, Model]:
    """Train on the stored corpus, or on `innings`, which then replace it.

    Nothing changes until every model is fitted. Models of a former corpus or number of clusters are then
    removed, to be trained again at their next use.
    """
    from .training import fit_systems, prepare  # scikit-learn and torch take seconds to import.

    if unlearned := [system for system in systems if system not in LEARNED]:
        raise PressboxError(f"{unlearned[0]} needs no training.", f"{unlearned[0]} に学習は不要です。")
    corpus = Corpus(workspace)
    progress(0, "Cutting reports into events")
    material = prepare(innings or corpus.innings(), clusters or corpus.clusters)
    models = fit_systems(systems, material, engine, progress)
    if innings:
        corpus.replace(innings)
    if clusters:
        corpus.set_clusters(clusters)
    for system in LEARNED:
        if system in models:
            models[system].save(model_path(workspace, system))
        elif innings or clusters:
            model_path(workspace, system).unlink(missing_ok=True)
    return models


def load_model(workspace: Workspace, system: System, progress: Progress = silent) -> Model:
    """The saved model. At first use it is trained, and kept."""
    path = model_path(workspace, system)
    return Model.load(path) if path.exists() else train(workspace, [system], progress=progress)[system]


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
