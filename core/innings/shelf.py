"""The models in use. Each training has a folder, and one committed row says which folder is current."""

import json
import shutil
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from ..workspace import Workspace
from .model import Model
from .review.changes import Changes
from .schema import MIGRATIONS
from .systems import System


@dataclass(frozen=True)
class Training:
    """Number 0 stands for the models trained at first use."""

    folder: Path
    number: int = 0
    corpus_revision: int = 0
    decisions: frozenset[int] = frozenset()

    def model_path(self, system: System) -> Path:
        return self.folder / f"{system}.safetensors"

    def changes_path(self, system: System) -> Path:
        return self.folder / f"{system}.changes.json"


def current_training(workspace: Workspace) -> Training:
    query = "SELECT number, corpus_revision, decisions FROM inning_trainings ORDER BY number DESC LIMIT 1"
    number, revision, decisions = workspace.database(MIGRATIONS).execute(query).fetchone() or (0, 0, "[]")
    folder = workspace.models / "innings" / str(number)
    return Training(folder, number, revision, frozenset(json.loads(decisions)))


def install(
    workspace: Workspace,
    models: Mapping[System, Model],
    changes: Mapping[System, Changes],
    corpus_revision: int,
    decisions: Iterable[int],
) -> None:
    """Put the models in use, all at once, when the outermost transaction commits.

    The other systems' models stay if they learned from the same corpus and decisions. Otherwise they are
    trained again at their next use.
    """
    with workspace.transaction(MIGRATIONS) as db:
        old = current_training(workspace)
        db.execute(
            "INSERT INTO inning_trainings VALUES (?, ?, ?)",
            [old.number + 1, corpus_revision, json.dumps(sorted(decisions))],
        )
        new = current_training(workspace)
        # The old folder stays for whoever is reading it. The new one may hold what a killed training left.
        for folder in new.folder.parent.glob("[0-9]*"):
            if folder != old.folder:
                shutil.rmtree(folder)
        new.folder.mkdir(parents=True)
        if (old.corpus_revision, old.decisions) == (new.corpus_revision, new.decisions):
            for path in old.folder.glob("*.safetensors"):
                shutil.copy(path, new.folder)
        for system, model in models.items():
            model.save(new.model_path(system))
        for system, changed in changes.items():
            changed.save(new.changes_path(system))
