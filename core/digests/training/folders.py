"""The digest models in a workspace, a folder each. Nothing here needs torch.

models/digests/NAME/model.json              the card: settings, figures, the weights' file name
                    weights-HASH.safetensors
                    losses.jsonl            the latest run's losses, written as it goes
                    checkpoint.safetensors  only while a run is unfinished
                    archived                an empty file, while the model is put aside
"""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from ...errors import PressboxError
from ...storage.atomic import write_atomically
from ...workspace import Workspace
from ..model.settings import Settings

_NAME = re.compile(r"\w[\w.=-]{0,99}")


@dataclass(frozen=True)
class LossPoint:
    """The mean losses of some training steps, or of one validation."""

    step: int
    seconds: float
    part: str  # "train" or "valid"
    total: float
    selection: float
    generation: float | None  # None while only the encoder learns


@dataclass(frozen=True)
class LossLog:
    """A run's losses, in a file that a page can read while it grows."""

    path: Path

    def points(self) -> list[LossPoint]:
        """Every point so far."""
        text = self.path.read_text() if self.path.exists() else ""
        # What follows the last line break is still being written, or was cut off by a kill.
        return [LossPoint(**json.loads(line)) for line in text.split("\n")[:-1]]

    def add(self, point: LossPoint) -> None:
        """Append a point."""
        with self.path.open("a") as log:
            log.write(_line(point))

    def keep_until(self, step: int) -> None:
        """Forget what came after the step that a run resumes from."""
        kept = (point for point in self.points() if point.step <= step)
        write_atomically(self.path, "".join(map(_line, kept)).encode())


def _line(point: LossPoint) -> str:
    return json.dumps(asdict(point)) + "\n"


@dataclass(frozen=True)
class Card:
    """What is known of a finished model."""

    settings: Settings
    steps: int
    seconds: float
    valid_loss: float | None
    seen_games: list[str]  # the `Game.key` of each game that it was trained or validated on
    weights: str = ""


@dataclass(frozen=True)
class ModelFolder:
    """One model's files, whether or not they exist yet."""

    path: Path

    @classmethod
    def named(cls, workspace: Workspace, name: str) -> "ModelFolder":
        """The folder for a name, which is checked."""
        if not _NAME.fullmatch(name):
            raise PressboxError(
                f"'{name}' cannot name a model. Use up to 100 letters, digits, dots and dashes.",
                f"「{name}」はモデル名に使えません。文字・数字・ドット・ハイフンで 100 字以内にしてください。",
            )
        return cls(workspace.models / "digests" / name)

    @property
    def name(self) -> str:
        """What commands and pages call the model."""
        return self.path.name

    @property
    def trained(self) -> bool:
        """Whether a finished model is there."""
        return self.card_path.exists()

    @property
    def exists(self) -> bool:
        """Whether there is a model, or a run that has begun."""
        return self.trained or self.log.path.exists()

    @property
    def archived(self) -> bool:
        """Whether it is left out of lists. It still writes when named."""
        return self.archive_mark.exists()

    @property
    def archive_mark(self) -> Path:
        """The file whose presence archives the model."""
        return self.path / "archived"

    @property
    def card_path(self) -> Path:
        """Where the card is."""
        return self.path / "model.json"

    @property
    def log(self) -> LossLog:
        """The latest run's losses."""
        return LossLog(self.path / "losses.jsonl")

    @property
    def checkpoint_path(self) -> Path:
        """Where an unfinished run is kept."""
        return self.path / "checkpoint.safetensors"

    def card(self) -> Card:
        """Read the card. One from before copying says nothing of it, and has the paper's decoder."""
        if not self.trained:
            raise PressboxError(
                f"There is no trained model '{self.name}' in {self.path.parent}. "
                "Train one with `pressbox digests train`, or run `pressbox demo`.",
                f"学習済みモデル「{self.name}」が {self.path.parent} にありません。"
                "`pressbox digests train` で学習するか、`pressbox demo` を実行してください。",
            )
        try:
            fields = json.loads(self.card_path.read_bytes())
            return Card(**fields | {"settings": Settings(**{"copy": False} | fields["settings"])})
        except (ValueError, TypeError, KeyError) as error:
            raise self.damaged() from error

    def summary(self) -> dict[str, Any]:
        """What `digests models --json` prints of it."""
        card = self.card()
        return asdict(card.settings) | {
            "name": self.name,
            "w": card.settings.generation_weight,
            "copy": card.settings.copying,
            "games": len(card.seen_games),
            "steps": card.steps,
            "seconds": round(card.seconds),
            "valid_loss": card.valid_loss and round(card.valid_loss, 4),
        }

    def damaged(self) -> PressboxError:
        """The error for files that cannot be read as a model."""
        return PressboxError(
            f"The model in {self.path} is damaged. Train it again.",
            f"{self.path} のモデルが壊れています。学習し直してください。",
        )

    def write_card(self, card: Card) -> None:
        """Replace the card in one step."""
        write_atomically(self.card_path, json.dumps(asdict(card)).encode())

    @contextmanager
    def sole_use(self, rank: int = 0) -> Iterator[None]:
        """Hold the folder for one run. Two would overwrite each other's checkpoints."""
        self.path.mkdir(parents=True, exist_ok=True)
        lock = FileLock(self.path / f".lock-{rank}", timeout=0)
        try:
            lock.acquire()
        except Timeout as error:
            raise PressboxError(
                f"'{self.name}' is being trained already. Wait, or stop that run.",
                f"「{self.name}」はすでに学習中です。終わるのを待つか、その学習を中止してください。",
            ) from error
        try:
            yield
        finally:
            lock.release()


def model_folders(workspace: Workspace, archived: bool = False) -> list[ModelFolder]:
    """The models that are trained or in training, by name: those in use, or else those `archived`."""
    folders = map(ModelFolder, sorted(workspace.models.glob("digests/[!.]*/")))
    return [folder for folder in folders if folder.exists and folder.archived == archived]
