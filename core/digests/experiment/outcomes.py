"""What finished runs found, kept beside their models, and gathered from other workspaces. No torch here."""

import hashlib
import json
import shutil
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from ...errors import PressboxError
from ...storage.atomic import remove, replacing, write_atomically
from ...workspace import Workspace
from ..claims.checker import VERSION
from ..data.splits import SplitName
from ..data.store import GameStore
from ..training.folders import ModelFolder
from ..training.keeping import delete_model
from .grid import Run

FILE = "figures.json"


@dataclass(frozen=True)
class Outcome:
    """One run's figures, each game's share of them, and the reporters' figures on the same games."""

    figures: dict[str, float]
    by_game: dict[str, list[float]]
    reference: dict[str, float]


class Outcomes:
    """Each holds only while the stored games, the checker and the run's model stay the same."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        store = GameStore(workspace)
        self._data = {
            split: hashlib.sha256(
                repr([[row.key for row in part] for part in store.parts(split).values()]).encode()
            ).hexdigest()
            for split in SplitName
        }

    def of(self, run: Run) -> Outcome | None:
        """The run's outcome, if it has one that still holds."""
        return self._read(ModelFolder.named(self._workspace, run.name), [run.split])

    def save(self, run: Run, outcome: Outcome) -> None:
        """Mark the run as finished."""
        folder = ModelFolder.named(self._workspace, run.name)
        saved = {"data": self._data[run.split], "stamp": _stamp(folder), **asdict(outcome)}
        write_atomically(folder.path / FILE, json.dumps(saved).encode())

    def merge(self, shards: Sequence[Path]) -> list[str]:
        """Copy in the runs that finished in other workspaces and not here. Returns their names."""
        found: dict[str, ModelFolder] = {}
        for shard in shards:
            folders = [
                ModelFolder(path.parent) for path in Workspace.at(shard).models.glob(f"digests/[!.]*/{FILE}")
            ]
            if not folders:
                raise PressboxError(
                    f"{shard} holds no finished run.", f"{shard} に完了した実験がありません。"
                )
            for folder in folders:
                if not self._read(folder, list(SplitName)):
                    raise PressboxError(
                        f"{folder.path} was scored on other games than those stored here, or by another version.",
                        f"{folder.path} は、ここに保存されたものとは別の試合か、別のバージョンで評価されています。",
                    )
                found.setdefault(folder.name, folder)
        return [name for name, folder in sorted(found.items()) if self._adopt(folder)]

    def _adopt(self, source: ModelFolder) -> bool:
        own = ModelFolder.named(self._workspace, source.name)
        if self._read(own, list(SplitName)):
            return False
        if own.exists:
            delete_model(self._workspace, own.name)
        remove(own.path)
        with replacing(own.path) as scratch:
            shutil.copytree(
                source.path, scratch, copy_function=shutil.copyfile, ignore=shutil.ignore_patterns(".*")
            )
        return True

    def _read(self, folder: ModelFolder, splits: Sequence[SplitName]) -> Outcome | None:
        try:
            saved = json.loads((folder.path / FILE).read_bytes())
        except (FileNotFoundError, ValueError):
            return None
        if saved.pop("data") not in map(self._data.get, splits) or saved.pop("stamp", None) != _stamp(folder):
            return None
        return Outcome(**saved)


def _stamp(folder: ModelFolder) -> str:
    return f"checker {VERSION}, {folder.card().weights if folder.trained else 'no model'}"
