"""Examples as arrays, and batches of them with little padding."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field, fields

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import pad
from torch.nn.utils.rnn import pad_sequence

from .symbols import PAD, UNLABELLED

BATCHES_A_BUCKET = 20
WORD_FIELDS = ("words", "copies")


def _nothing() -> NDArray[np.int64]:
    return np.zeros(0, dtype=np.int64)


@dataclass(frozen=True)
class Example:
    """One game, and its digest if it has one, as numbers."""

    records: NDArray[np.int64]  # [records, 4]: entity, type, value, side with outcome
    past: NDArray[np.bool_]  # [records]
    labels: NDArray[np.int64]  # [records]: 1, 0 or UNLABELLED
    words: NDArray[np.int64] = field(default_factory=_nothing)  # from START to END
    roles: NDArray[np.int64] = field(default_factory=_nothing)  # [records]: each one's `Role`
    copies: NDArray[np.int64] = field(default_factory=_nothing)  # each word's record, from 1; 0 for none


@dataclass(frozen=True)
class Batch:
    """The fields of `Example`, stacked and padded."""

    records: Tensor
    past: Tensor
    labels: Tensor
    words: Tensor
    roles: Tensor
    copies: Tensor

    @property
    def targets(self) -> Tensor:
        """Every word to be predicted, in one row and without padding."""
        following = self.words[:, 1:]
        return following[following != PAD]

    @property
    def copied(self) -> Tensor:
        """The record, from 0, of every word that is a copy, in one row."""
        return self.copies[self.copies != 0] - 1


def collate(examples: Sequence[Example], device: torch.device, multiple: int = 1) -> Batch:
    """Stack examples on a device, padded to the longest, and on to a `multiple` of records and of words read."""

    def stack(name: str) -> Tensor:
        rows = [torch.from_numpy(getattr(example, name)) for example in examples]
        padding = UNLABELLED if name == "labels" else PAD
        stacked = pad_sequence(rows, batch_first=True, padding_value=padding)
        more = ((name in WORD_FIELDS) - stacked.shape[1]) % multiple  # the last word is never read
        return pad(stacked, (0, 0) * (stacked.dim() - 2) + (0, more), value=padding).to(device)

    return Batch(*(stack(column.name) for column in fields(Batch)))


def bucketed(examples: Sequence[Example], size: int, seed: str) -> list[list[Example]]:
    """One epoch's batches in a seeded order, each of digests of about the same length."""
    rng = random.Random(seed)
    shuffled = rng.sample(examples, len(examples))
    batches = []
    for start in range(0, len(shuffled), size * BATCHES_A_BUCKET):
        bucket = shuffled[start : start + size * BATCHES_A_BUCKET]
        bucket.sort(key=lambda example: len(example.words))
        batches += [bucket[first : first + size] for first in range(0, len(bucket), size)]
    rng.shuffle(batches)
    return batches
