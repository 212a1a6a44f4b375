"""Train a workspace's systems. Nothing changes until all is fitted, and then all changes in one commit."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from ...decision_log import login_name
from ...errors import PressboxError
from ...jobs import Progress, silent
from ...language import Phrase
from ...workspace import Workspace
from ..crf.model import Model
from ..plays.inning import Inning
from ..review.changes import Changes, compare
from ..review.decisions import Recluster
from ..review.draft import Draft
from ..review.log import DecisionLog
from ..review.material import Material
from ..review.reviewed import Review, wanted_clusters
from ..store.corpus import Corpus
from ..store.models import current_training, install
from ..store.schema import MIGRATIONS
from ..systems import LEARNED, Engine, System
from .pipeline import fit, fit_systems


@dataclass(frozen=True)
class Order:
    """What to train, and on what."""

    systems: Sequence[System] = LEARNED
    innings: Sequence[Inning] = ()
    """They replace the workspace's corpus or, with `add`, join it."""
    add: bool = False
    clusters: int | None = None
    engine: Engine = Engine.TORCH
    compare: bool = False


class Trained(NamedTuple):
    """The new models, and the reports that they changed where that was asked for."""

    models: dict[System, Model]
    changes: dict[System, Changes]


def train(workspace: Workspace, order: Order, progress: Progress = silent) -> Trained:
    """Train with the review's decisions, and put the models in use."""
    if unlearned := [system for system in order.systems if system not in LEARNED]:
        raise PressboxError(f"{unlearned[0]} needs no training.", f"{unlearned[0]} に学習は不要です。")
    if not workspace.is_writable:
        raise PressboxError(f"{workspace.root} is read-only.", f"{workspace.root} には書き込めません。")
    corpus, log = Corpus(workspace), DecisionLog(workspace)
    corpus_revision, log_revision, decisions = corpus.revision, log.revision, log.in_force()
    progress(0, Phrase("Cutting reports into events", "速報をイベントに分けています"))
    innings = order.innings if order.innings and not order.add else corpus.extended(order.innings)
    draft = Draft(innings)
    material = Material.of(Review(draft, decisions, order.clusters))
    share = 0.6 if order.compare else 1.0
    models = fit_systems(
        order.systems, material, order.engine, lambda done, text: progress(done * share, text)
    )
    changes = {}
    for index, system in enumerate(models if order.compare else ()):
        progress(
            share + (1 - share) * index / len(models),
            Phrase(f"Comparing the reports of {system}", f"{system} の速報を比べています"),
        )
        # A damaged model, or none at all, is no reason to lose the new one.
        with suppress(PressboxError):
            old = _previous(workspace, system, None if order.innings else draft)
            if old:
                changes[system] = compare(old, models[system], innings)
    with workspace.transaction(MIGRATIONS):
        if order.innings:
            (corpus.extend if order.add else corpus.replace)(order.innings)
            corpus_revision = corpus.revision
        if order.clusters and order.clusters != wanted_clusters(decisions):
            log.record(Recluster(order.clusters), login_name())
            log_revision += 1
        files = {system: changed.as_file() for system, changed in changes.items()}
        install(workspace, models, files, corpus_revision, log_revision)
    return Trained(models, changes)


def _previous(workspace: Workspace, system: System, draft: Draft | None) -> Model | None:
    """The model in use. A system that has none is compared with what the corpus gives undecided."""
    path = current_training(workspace).model_path(system)
    if path.exists():
        return Model.load(path)
    return fit(system, Material.of(Review(draft, {}))) if draft else None
