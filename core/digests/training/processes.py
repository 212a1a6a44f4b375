"""The processes that train one model together: one, or as many as `torchrun` started."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TypeVar

import torch
from torch import Tensor, distributed, nn

from .devices import choose_device

T = TypeVar("T")


@dataclass(frozen=True)
class Processes:
    """This process's place among them."""

    device: torch.device = field(default_factory=choose_device)
    rank: int = 0
    count: int = 1

    @property
    def leading(self) -> bool:
        """Whether this is the one process that writes files."""
        return self.rank == 0

    def replicate(self, network: nn.Module) -> nn.Module:
        """The network, wrapped so that its gradients are averaged over the processes."""
        if self.count == 1:
            return network
        # The decoder has no gradients while the encoder is pre-trained.
        return nn.parallel.DistributedDataParallel(network, find_unused_parameters=True)

    def share(self, items: Sequence[T]) -> Sequence[T]:
        """This process's part of the items."""
        return items[self.rank :: self.count]

    def equal_share(self, items: Sequence[T]) -> Sequence[T]:
        """As many items for every process, so that none waits for a step that never comes."""
        filler = [items[number % len(items)] for number in range(-len(items) % self.count)]
        return self.share([*items, *filler])

    def summed(self, values: Tensor) -> Tensor:
        """The sum over the processes."""
        if self.count > 1:
            distributed.all_reduce(values)
        return values

    def agreed(self, value: float) -> float:
        """The leading process's value, so that all take the same decision from it."""
        if self.count == 1:
            return value
        return float(self.summed(torch.tensor(float(value) * self.leading, device=self.device)))


@contextmanager
def joined_processes(wanted: str | None = None) -> Iterator[Processes]:
    """Join the others under `torchrun`, each on its own GPU, or else work alone on the `wanted` device."""
    device = choose_device(wanted)
    if not distributed.is_torchelastic_launched():
        yield Processes(device)
        return
    if device.type == "cuda":
        device = torch.device("cuda", int(os.environ["LOCAL_RANK"]))
        torch.cuda.set_device(device)
    distributed.init_process_group("nccl" if device.type == "cuda" else "gloo")
    try:
        yield Processes(device, distributed.get_rank(), distributed.get_world_size())
    finally:
        distributed.destroy_process_group()
