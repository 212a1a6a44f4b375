"""Replacing, renaming, archiving and deleting models. None of these loses one. Nothing here needs torch."""

import hashlib
import shutil
import time
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

from ...errors import PressboxError
from ...io.receipt import tell
from ...language import Phrase
from ...storage.atomic import publishing, remove, replacing
from ...workspace import Workspace
from .folders import Card, ModelFolder

DELETED = ".deleted"  # beside the models; it holds a folder a deletion, named by its time
DAYS_KEPT = 30
LONGEST_STEM = 90  # of a name, which leaves room for a number


def free_name(folder: ModelFolder) -> str:
    """The folder's name, or if a trained model has it, the first of NAME-2, NAME-3... that none has."""
    numbered = (f"{folder.name[:LONGEST_STEM]}-{number}" for number in count(2))
    return (
        next(name for name in numbered if not (folder.path.parent / name).exists())
        if folder.trained
        else folder.name
    )


def publish(folder: ModelFolder, card: Card, weights: bytes) -> None:
    """Put a model in use. One that had its name is archived, and a kill leaves that one in use."""
    name, previous = f"weights-{hashlib.sha256(weights).hexdigest()[:12]}.safetensors", None
    with suppress(PressboxError):  # There is none, or it is damaged.
        previous = folder.path / folder.card().weights
    if previous and previous.is_file() and previous.name != name:
        _archive_copy(folder, previous)
    with publishing(folder.path / name, "weights-*", in_use=previous) as scratch:
        scratch.write_bytes(weights)
    folder.write_card(replace(card, weights=name))
    remove(folder.checkpoint_path)
    remove(folder.archive_mark)


def _archive_copy(folder: ModelFolder, weights: Path) -> None:
    names = (f"{folder.name[:LONGEST_STEM]}.old{number}" for number in count(1))
    copy = next(path for name in names if not (path := folder.path.with_name(name)).exists())
    with replacing(copy) as scratch:
        scratch.mkdir()
        for file in (weights, folder.card_path):
            shutil.copy2(file, scratch)
        ModelFolder(scratch).archive_mark.touch()
    tell(
        Phrase(
            f"The previous '{folder.name}' is archived as '{copy.name}'.",
            f"以前の「{folder.name}」は「{copy.name}」としてアーカイブしました。",
        )
    )


def rename_model(workspace: Workspace, name: str, new_name: str) -> None:
    """Give a model a name that no other has."""
    _idle(workspace, name).path.rename(_vacant(workspace, new_name).path)


def archive_model(workspace: Workspace, name: str, archived: bool = True) -> None:
    """Take a model out of the lists, or bring it back."""
    mark = _idle(workspace, name).archive_mark
    if archived:
        mark.touch()
    else:
        remove(mark)


def delete_model(workspace: Workspace, name: str) -> None:
    """Delete a model. `undelete_model` brings it back for DAYS_KEPT days at least."""
    folder, now = _idle(workspace, name), time.time_ns()
    deletions = folder.path.with_name(DELETED)
    for deletion in deletions.glob("[0-9]*"):
        if now - int(deletion.name) > DAYS_KEPT * 86_400 * 10**9:
            remove(deletion)
    (deletions / str(now)).mkdir(parents=True)
    folder.path.rename(deletions / str(now) / name)


def deleted_models(workspace: Workspace) -> dict[str, Path]:
    """The latest deleted model of each name that can still be brought back."""
    return {path.name: path for path in sorted(workspace.models.glob(f"digests/{DELETED}/*/*/"))}


def undelete_model(workspace: Workspace, name: str) -> None:
    """Bring back the latest deleted model of that name."""
    path = deleted_models(workspace).get(name)
    if path is None:
        raise PressboxError(
            f"No deleted model is named '{name}'.", f"削除されたモデル「{name}」はありません。"
        )
    path.rename(_vacant(workspace, name).path)
    path.parent.rmdir()


def _idle(workspace: Workspace, name: str) -> ModelFolder:
    """A model that exists and is not being trained."""
    folder = ModelFolder.named(workspace, name)
    if not folder.exists:
        raise PressboxError(f"There is no model '{name}'.", f"モデル「{name}」はありません。")
    with folder.sole_use():  # Let go at once: Windows cannot move a folder that holds an open file.
        return folder


def _vacant(workspace: Workspace, name: str) -> ModelFolder:
    folder = ModelFolder.named(workspace, name)
    if folder.exists:
        raise PressboxError(
            f"There is already a model '{name}'. Rename that one, or choose another name.",
            f"モデル「{name}」はすでにあります。そちらの名前を変えるか、別の名前にしてください。",
        )
    if folder.path.exists():  # left by a run that failed before its first step
        with folder.sole_use():
            pass
        remove(folder.path)
    return folder
