"""The digest models in a workspace, a folder each. Nothing here needs torch.

models/digests/NAME/model.json              the card: settings, figures, the weights' file name
                    weights-HASH.safetensors
                    losses.jsonl            the latest run's losses, written as it goes
                    checkpoint.safetensors  only while a run is unfinished
"""

import hashlib
import json
import re
from dataclasses import asdict, dataclass
from pathlib import Path

from ...errors import PressboxError
from ...workspace import Workspace, write_atomically
from ..model.settings import Settings

_NAME = re.compile(r"\w[\w.=-]{0,99}")


@dataclass(frozen=True)
class LossPoint:
    step: int
    seconds: float
    part: str  # "train" or "valid"
    total: float
    selection: float
    generation: float | None  # None while the encoder is pre-trained


@dataclass(frozen=True)
class LossLog:
    path: Path

    def points(self) -> list[LossPoint]:
        text = self.path.read_text() if self.path.exists() else ""
        # What follows the last line break is still being written, or was cut off by a kill.
        return [LossPoint(**json.loads(line)) for line in text.split("\n")[:-1]]

    def add(self, point: LossPoint) -> None:
        with self.path.open("a") as log:
            log.write(_line(point))

    def keep_until(self, step: int) -> None:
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
    path: Path

    @classmethod
    def named(cls, workspace: Workspace, name: str) -> "ModelFolder":
        if not _NAME.fullmatch(name):
            raise PressboxError(
                f"'{name}' cannot name a model. Use up to 100 letters, digits, dots and dashes.",
                f"「{name}」はモデル名に使えません。文字・数字・ドット・ハイフンで 100 字以内にしてください。",
            )
        return cls(workspace.models / "digests" / name)

    @property
    def name(self) -> str:
        return self.path.name

    @property
    def trained(self) -> bool:
        return (self.path / "model.json").exists()

    @property
    def log(self) -> LossLog:
        return LossLog(self.path / "losses.jsonl")

    @property
    def checkpoint_path(self) -> Path:
        return self.path / "checkpoint.safetensors"

    def card(self) -> Card:
        if not self.trained:
            raise PressboxError(
                f"There is no trained model '{self.name}' in {self.path.parent}. "
                "Train one with `pressbox digests train`, or run `pressbox demo`.",
                f"学習済みモデル「{self.name}」が {self.path.parent} にありません。"
                "`pressbox digests train` で学習するか、`pressbox demo` を実行してください。",
            )
        try:
            fields = json.loads((self.path / "model.json").read_bytes())
            return Card(**fields | {"settings": Settings(**fields["settings"])})
        except (ValueError, TypeError, KeyError) as error:
            raise self.damaged() from error

    def damaged(self) -> PressboxError:
        return PressboxError(
            f"The model in {self.path} is damaged. Train it again.",
            f"{self.path} のモデルが壊れています。学習し直してください。",
        )

    def publish(self, card: Card, weights: bytes) -> None:
        """Replace the model. The card is written last, so a kill leaves the previous one in use."""
        name = f"weights-{hashlib.sha256(weights).hexdigest()[:12]}.safetensors"
        write_atomically(self.path / name, weights)
        write_atomically(self.path / "model.json", json.dumps(asdict(card) | {"weights": name}).encode())
        for stale in (self.checkpoint_path, *self.path.glob("weights-*"), *self.path.glob(".*.partial")):
            if stale.name != name:
                stale.unlink(missing_ok=True)


def model_folders(workspace: Workspace) -> list[ModelFolder]:
    """Every model that is trained or in training, by name."""
    paths = sorted(workspace.models.glob("digests/*/"))
    return [folder for folder in map(ModelFolder, paths) if folder.trained or folder.log.path.exists()]
