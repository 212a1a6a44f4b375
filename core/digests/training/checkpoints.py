"""An unfinished run on disk: one safetensors file, with its position as JSON in the header."""

import json
from collections import defaultdict
from dataclasses import asdict, dataclass
from pathlib import Path

from safetensors import safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.optim import Optimizer

from ...storage.atomic import replacing

Weights = dict[str, Tensor]


@dataclass
class Position:
    """How far a run has got. The fields from `pretraining` on start afresh with each stage."""

    steps: int = 0
    seconds: float = 0
    pretraining: bool = False
    stage_start: float = 0  # the share of the budget that earlier stages used
    epoch: int = 0
    batch: int = 0
    best_loss: float | None = None
    stale: int = 0  # validations since the best
    stopped: bool = False


@dataclass(frozen=True)
class Checkpoint:
    """Where one run keeps all that it needs to go on after a kill."""

    path: Path
    signature: str  # of the settings and the data: another run's checkpoint is not resumed

    def save(self, network: nn.Module, optimiser: Optimizer, best: Weights, position: Position) -> None:
        """Replace the checkpoint in one step."""
        groups = {"now": network.state_dict(), "best": best, **optimiser.state_dict()["state"]}
        tensors = {f"{group}/{name}": part for group, parts in groups.items() for name, part in parts.items()}
        header = {"signature": self.signature, "position": json.dumps(asdict(position))}
        with replacing(self.path) as partial:
            save_file(tensors, partial, header)

    def restore(self, network: nn.Module, optimiser: Optimizer) -> tuple[Position, Weights] | None:
        """Load the network and optimiser, and return the position and the best weights so far."""
        if not self.path.exists():
            return None
        with safe_open(self.path, "pt") as file:
            header = file.metadata()
        if header["signature"] != self.signature:
            return None
        groups: dict[str, Weights] = defaultdict(dict)
        for key, tensor in load_file(self.path).items():
            group, name = key.split("/")
            groups[group][name] = tensor.clone()
        network.load_state_dict(groups["now"])
        moments = {int(group): parts for group, parts in groups.items() if group.isdigit()}
        optimiser.load_state_dict(optimiser.state_dict() | {"state": moments})
        return Position(**json.loads(header["position"])), groups["best"]
