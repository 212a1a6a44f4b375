"""The encoded records, as the decoder reads them. Shapes: B games, S records, D the width."""

from typing import NamedTuple

from torch import Tensor

from .symbols import PAD


class Memory(NamedTuple):
    """The encoded records."""

    states: Tensor  # [B, S, D]
    entities: Tensor  # [B, S], PAD where there is no record

    @property
    def present(self) -> Tensor:
        """Which places hold a record, [B, S]."""
        return self.entities != PAD
