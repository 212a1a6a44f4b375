"""The models in use. Each training has a folder, and one committed row says which folder is current."""

import shutil
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from ...storage.atomic import publishing
from ...workspace import PACKAGE_ROOT, Workspace
from ..crf.model import Model
from ..systems import System
from .schema import MIGRATIONS

SHIPPED_MODEL = PACKAGE_ROOT / "data" / "checked.safetensors"
"""`checked`, trained on the sample corpus with no decisions."""


@dataclass(frozen=True)
class Training:
    """Number 0 stands for the models trained at first use."""

    folder: Path
    number: int
    corpus_revision: int
    log_revision: int

    def model_path(self, system: System) -> Path:
        """Where the system's model is, or would be."""
        return self.folder / f"{system}.safetensors"

    def changes_path(self, system: System) -> Path:
        """Where the reports that this training changed are, if it compared them."""
        return self.folder / f"{system}.changes.json"


def current_training(workspace: Workspace) -> Training:
    """The one whose models are in use."""
    query = "SELECT number, corpus_revision, log_revision FROM inning_trainings ORDER BY number DESC LIMIT 1"
    number, *revisions = workspace.database(MIGRATIONS).execute(query).fetchone() or (0, 0, 0)
    return Training(workspace.models / "innings" / str(number), number, *revisions)


def install(
    workspace: Workspace,
    models: Mapping[System, Model],
    changes: Mapping[System, bytes],
    corpus_revision: int,
    log_revision: int,
) -> None:
    """Put the models in use, all at once, when the outermost transaction commits.

    The other systems' models stay if they learned from the same corpus and decisions. Otherwise they are
    trained again at their next use.
    """
    with workspace.transaction(MIGRATIONS) as db:
        old = current_training(workspace)
        db.execute(
            "INSERT INTO inning_trainings VALUES (?, ?, ?)", [old.number + 1, corpus_revision, log_revision]
        )
        new = current_training(workspace)
        with publishing(new.folder, "[0-9]*", in_use=old.folder) as folder:
            scratch = replace(new, folder=folder)
            folder.mkdir()
            if (old.corpus_revision, old.log_revision) == (corpus_revision, log_revision):
                for path in old.folder.glob("*.safetensors"):
                    shutil.copy(path, folder)
            for system, model in models.items():
                model.save(scratch.model_path(system))
            for system, changed in changes.items():
                scratch.changes_path(system).write_bytes(changed)
