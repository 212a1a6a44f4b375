"""Pre-norm Transformer layers on fused attention, with a cache for decoding.

Shapes: B games, S records, T words, H heads, D the width, d = D / H.
"""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn.functional import scaled_dot_product_attention

from .settings import Size


@dataclass
class KeysValues:
    keys: Tensor  # [B, H, S or T, d]
    values: Tensor

    def select(self, rows: Tensor) -> "KeysValues":
        return KeysValues(self.keys[rows], self.values[rows])


class Attention(nn.Module):
    def __init__(self, size: Size) -> None:
        super().__init__()
        self.heads = size.heads
        self.query = nn.Linear(size.width, size.width)
        self.key_value = nn.Linear(size.width, 2 * size.width)
        self.out = nn.Linear(size.width, size.width)

    def _by_head(self, states: Tensor) -> Tensor:
        return states.view(*states.shape[:2], self.heads, -1).transpose(1, 2)

    def project(self, states: Tensor) -> KeysValues:
        keys, values = self.key_value(states).chunk(2, dim=-1)
        return KeysValues(self._by_head(keys), self._by_head(values))

    def forward(self, states: Tensor, source: KeysValues, visible: Tensor | None) -> Tensor:
        """Attend to the `visible` [B, S] part of the source, or causally if that is None."""
        mixed = scaled_dot_product_attention(
            self._by_head(self.query(states)),
            source.keys,
            source.values,
            attn_mask=None if visible is None else visible[:, None, None, :],
            is_causal=visible is None,
        )
        output: Tensor = self.out(mixed.transpose(1, 2).flatten(2))
        return output


class FeedForward(nn.Sequential):
    def __init__(self, size: Size) -> None:
        super().__init__(
            nn.LayerNorm(size.width),
            nn.Linear(size.width, size.feed_forward),
            nn.ReLU(inplace=True),
            nn.Linear(size.feed_forward, size.width),
            nn.Dropout(size.dropout),
        )


class EncoderLayer(nn.Module):
    def __init__(self, size: Size) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(size.width)
        self.attention = Attention(size)
        self.feed_forward = FeedForward(size)
        self.dropout = nn.Dropout(size.dropout)

    def forward(self, states: Tensor, present: Tensor) -> Tensor:
        normed = self.norm(states)
        attended = self.attention(normed, self.attention.project(normed), present)
        states = states + self.dropout(attended)
        output: Tensor = states + self.feed_forward(states)
        return output


@dataclass
class LayerCache:
    """What one decoder layer keeps between steps, for K hypotheses a game."""

    records: KeysValues  # [B, H, S, d], shared by a game's hypotheses
    words: KeysValues  # [B * K, H, longest digest, d]


class DecoderLayer(nn.Module):
    def __init__(self, size: Size) -> None:
        super().__init__()
        self.words_norm = nn.LayerNorm(size.width)
        self.to_words = Attention(size)
        self.records_norm = nn.LayerNorm(size.width)
        self.to_records = Attention(size)
        self.feed_forward = FeedForward(size)
        self.dropout = nn.Dropout(size.dropout)

    def forward(self, states: Tensor, memory: Tensor, present: Tensor) -> Tensor:
        normed = self.words_norm(states)
        states = states + self.dropout(self.to_words(normed, self.to_words.project(normed), None))
        return self._read(states, self.to_records.project(memory), present)

    def step(self, states: Tensor, cache: LayerCache, written: Tensor, present: Tensor) -> Tensor:
        """Advance [B, K, D] by one word, the last of those `written` [B * K, T] in each row."""
        normed = self.words_norm(states).flatten(0, 1)[:, None]
        new, kept = self.to_words.project(normed), cache.words
        rows, positions = torch.arange(len(written), device=states.device), written.sum(1) - 1
        kept.keys[rows, :, positions] = new.keys[:, :, 0]
        kept.values[rows, :, positions] = new.values[:, :, 0]
        longest = written.shape[1]
        so_far = KeysValues(kept.keys[:, :, :longest], kept.values[:, :, :longest])
        states = states + self.to_words(normed, so_far, written).view_as(states)
        return self._read(states, cache.records, present)

    def _read(self, states: Tensor, records: KeysValues, present: Tensor) -> Tensor:
        states = states + self.dropout(self.to_records(self.records_norm(states), records, present))
        output: Tensor = states + self.feed_forward(states)
        return output
