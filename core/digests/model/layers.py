"""Pre-norm Transformer layers, with a cache for decoding.

Shapes: B games, S records, T words, H heads, D the width, d = D / H.
"""

import math
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn.functional import dropout, scaled_dot_product_attention

from .settings import Size


@dataclass
class KeysValues:
    """What attention looks at."""

    keys: Tensor  # [B, H, S or T, d]
    values: Tensor

    def select(self, rows: Tensor) -> "KeysValues":
        """Those of some rows only."""
        return KeysValues(self.keys[rows], self.values[rows])


class Dropout(nn.Module):
    """`nn.Dropout`, quicker on a processor: one 64-bit random number decides four elements."""

    def __init__(self, share: float) -> None:
        super().__init__()
        self.share = share

    def forward(self, states: Tensor) -> Tensor:
        """While training, zero that share of the elements and scale up the rest."""
        if not (self.training and self.share and states.is_cpu):
            return dropout(states, self.share, self.training)
        draws = torch.empty(states.numel() // 4, dtype=torch.int64).random_(-(2**63), None).view(torch.int16)
        kept = draws.view_as(states) >= round((self.share - 0.5) * 2**16)
        return states * kept.to(states.dtype).mul_(1 / (1 - self.share))


def attend(queries: Tensor, source: KeysValues, bias: Tensor) -> Tensor:
    """Attention with `bias` [B or 1, H or 1, T or 1, S] added to its scores."""
    bias = bias.to(queries.dtype)
    if not (queries.is_cpu and queries.dtype is torch.bfloat16):
        return scaled_dot_product_attention(queries, source.keys, source.values, bias)
    # A processor multiplies whole bfloat16 matrices twice as fast as the fused kernel does its blocks.
    scores = (queries * queries.shape[-1] ** -0.5) @ source.keys.transpose(2, 3)
    return torch.matmul(scores.add_(bias).softmax(-1), source.values)


def only(present: Tensor) -> Tensor:
    """The bias that hides all but the `present` [B, S] records."""
    return torch.where(present, 0.0, -math.inf)[:, None, None, :]


def looking_back(distances: Tensor, slopes: Tensor) -> Tensor:
    """The bias for words `distances` [T or 1, T] back: later ones are hidden, and earlier ones fade."""
    return (-slopes[:, None, None] * distances).masked_fill_(distances < 0, -math.inf)[None]


class Attention(nn.Module):
    """Multi-head attention, whose keys and values can be kept between calls."""

    def __init__(self, size: Size) -> None:
        super().__init__()
        self.heads = size.heads
        self.query = nn.Linear(size.width, size.width)
        self.key_value = nn.Linear(size.width, 2 * size.width)
        self.out = nn.Linear(size.width, size.width)

    def _by_head(self, states: Tensor) -> Tensor:
        return states.view(*states.shape[:2], self.heads, -1).transpose(1, 2)

    def project(self, states: Tensor) -> KeysValues:
        """The keys and values of `states`, by head."""
        keys, values = self.key_value(states).chunk(2, dim=-1)
        return KeysValues(self._by_head(keys), self._by_head(values))

    def forward(self, states: Tensor, source: KeysValues, bias: Tensor) -> Tensor:
        """Attend to the source, with `bias` added to the scores."""
        mixed = attend(self._by_head(self.query(states)), source, bias)
        output: Tensor = self.out(mixed.transpose(1, 2).flatten(2))
        return output


class FeedForward(nn.Sequential):
    """The second half of every layer, with its norm and dropout."""

    def __init__(self, size: Size) -> None:
        super().__init__(
            nn.LayerNorm(size.width),
            nn.Linear(size.width, size.feed_forward),
            nn.ReLU(inplace=True),
            nn.Linear(size.feed_forward, size.width),
            Dropout(size.dropout),
        )


class EncoderLayer(nn.Module):
    """Each record looks at the others."""

    def __init__(self, size: Size) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(size.width)
        self.attention = Attention(size)
        self.feed_forward = FeedForward(size)
        self.dropout = Dropout(size.dropout)

    def forward(self, states: Tensor, present: Tensor) -> Tensor:
        """The next states of the records, of which `present` [B, S] are not padding."""
        normed = self.norm(states)
        attended = self.attention(normed, self.attention.project(normed), only(present))
        states = states + self.dropout(attended)
        output: Tensor = states + self.feed_forward(states)
        return output


@dataclass
class LayerCache:
    """What one decoder layer keeps between steps, for K hypotheses a game."""

    records: KeysValues  # [B, H, S, d], shared by a game's hypotheses
    words: KeysValues  # [B * K, H, longest digest, d]


class DecoderLayer(nn.Module):
    """Each word looks at the words before it, and then at the records."""

    def __init__(self, size: Size) -> None:
        super().__init__()
        self.words_norm = nn.LayerNorm(size.width)
        self.to_words = Attention(size)
        self.records_norm = nn.LayerNorm(size.width)
        self.to_records = Attention(size)
        self.feed_forward = FeedForward(size)
        self.dropout = Dropout(size.dropout)

    def forward(self, states: Tensor, back: Tensor, memory: Tensor, present: Tensor) -> Tensor:
        """The next states of whole digests, [B, T, D]. `back` is the bias from `looking_back`."""
        normed = self.words_norm(states)
        states = states + self.dropout(self.to_words(normed, self.to_words.project(normed), back))
        return self._read(states, self.to_records.project(memory), present)

    def step(self, states: Tensor, back: Tensor, cache: LayerCache, present: Tensor) -> Tensor:
        """Advance [B, K, D] by one word, at the last place that `back` covers."""
        normed = self.words_norm(states).flatten(0, 1)[:, None]
        new, kept = self.to_words.project(normed), cache.words
        longest = back.shape[-1]
        kept.keys[:, :, longest - 1] = new.keys[:, :, 0]
        kept.values[:, :, longest - 1] = new.values[:, :, 0]
        so_far = KeysValues(kept.keys[:, :, :longest], kept.values[:, :, :longest])
        states = states + self.to_words(normed, so_far, back).view_as(states)
        return self._read(states, cache.records, present)

    def _read(self, states: Tensor, records: KeysValues, present: Tensor) -> Tensor:
        states = states + self.dropout(self.to_records(self.records_norm(states), records, only(present)))
        output: Tensor = states + self.feed_forward(states)
        return output
