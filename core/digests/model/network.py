"""Gong et al.'s (2019) record-to-text Transformer, with one or two content-selection layers.

Shapes: B games, S records, T words, K hypotheses a game, D the width, V the vocabulary.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import linear

from .batches import ENTITY, PAD, Batch
from .layers import DecoderLayer, EncoderLayer, KeysValues, LayerCache
from .settings import Past, Size


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Memory(NamedTuple):
    """The encoded records."""

    states: Tensor  # [B, S, D]
    entities: Tensor  # [B, S], PAD where there is no record

    @property
    def present(self) -> Tensor:
        return self.entities != PAD

    def about(self, focus: Tensor) -> Tensor:
        """The mean state of each focused entity's records: [B, T] -> [B, T, D]."""
        own = (focus[:, :, None] == self.entities[:, None, :]) & self.present[:, None, :]
        weights = own.to(self.states.dtype)
        return weights @ self.states / weights.sum(-1, keepdim=True).clamp(min=1)


class Logits(NamedTuple):
    selection: Tensor  # [B, S]
    words: Tensor | None  # [len(batch.targets), V]


@dataclass
class Cache:
    """Keys and values kept between decoding steps."""

    memory: Memory
    layers: list[LayerCache]

    def keep(self, games: Tensor) -> None:
        """Drop every game but those given."""
        count = len(self.memory.states)
        rows = torch.arange(len(self.layers[0].words.keys), device=games.device).view(count, -1)
        self.memory = Memory(*(part[games] for part in self.memory))
        self.layers = [
            LayerCache(layer.records.select(games), layer.words.select(rows[games].flatten()))
            for layer in self.layers
        ]

    def follow(self, parents: Tensor, start: int, end: int) -> None:
        """Give each hypothesis its parent's words, which differ only from `start` to `end`."""
        moved = (parents != torch.arange(len(parents), device=parents.device)).nonzero()[:, 0]
        for layer in self.layers:
            for kept in (layer.words.keys, layer.words.values):
                kept[moved, :, start:end] = kept[parents[moved], :, start:end]


class Encoder(nn.Module):
    """Records are a set, so it has no positions."""

    def __init__(self, size: Size, field_sizes: Sequence[int], past: Past) -> None:
        super().__init__()
        self.fields = nn.ModuleList(nn.Embedding(count, size.width // 4) for count in field_sizes)
        self.dropout = nn.Dropout(size.dropout)
        self.layers = nn.ModuleList(EncoderLayer(size) for _ in range(size.encoder_layers))
        self.norm = nn.LayerNorm(size.width)
        self.selection = nn.Linear(size.width, 1)
        self.past_selection = nn.Linear(size.width, 1) if past is Past.SEPARATE else None

    def embed(self, records: Tensor) -> Tensor:
        parts = [embedding(records[..., column]) for column, embedding in enumerate(self.fields)]
        return torch.cat(parts, dim=-1)

    def forward(self, records: Tensor) -> Memory:
        entities = records[..., ENTITY]
        states = self.dropout(self.embed(records))
        for layer in self.layers:
            states = layer(states, entities != PAD)
        return Memory(self.norm(states), entities)

    def select(self, memory: Memory, past: Tensor) -> Tensor:
        """The logit that each record is mentioned."""
        logits: Tensor = self.selection(memory.states)[..., 0]
        if self.past_selection is None:
            return logits
        return torch.where(past, self.past_selection(memory.states)[..., 0], logits)


class Decoder(nn.Module):
    """One matrix embeds the words and scores them."""

    def __init__(self, size: Size, words: int, focused: bool) -> None:
        super().__init__()
        self.size = size
        self.embedding = nn.Embedding(words, size.width)
        nn.init.normal_(self.embedding.weight, std=size.width**-0.5)
        self.focus = nn.Linear(size.width, size.width) if focused else None
        self.dropout = nn.Dropout(size.dropout)
        self.layers = nn.ModuleList(DecoderLayer(size) for _ in range(size.decoder_layers))
        self.norm = nn.LayerNorm(size.width)

    def embed(self, words: Tensor, positions: Tensor) -> Tensor:
        width = self.size.width
        angles = positions[..., None] / 10_000 ** (torch.arange(0, width, 2).to(words) / width)
        waves = torch.cat([angles.sin(), angles.cos()], dim=-1)
        states: Tensor = self.embedding(words) * math.sqrt(width) + waves
        return states

    def _inputs(self, words: Tensor, positions: Tensor, focus: Tensor, memory: Memory) -> Tensor:
        states = self.embed(words, positions)
        return states if self.focus is None else states + self.focus(memory.about(focus))

    def score(self, states: Tensor) -> Tensor:
        return linear(self.norm(states), self.embedding.weight)

    def forward(self, words: Tensor, focus: Tensor, memory: Memory) -> Tensor:
        """The state after each word, [B, T, D]."""
        positions = torch.arange(words.shape[1], device=words.device)
        states: Tensor = self.dropout(self._inputs(words, positions, focus, memory))
        for layer in self.layers:
            states = layer(states, memory.states, memory.present)
        return states

    def start(self, memory: Memory, hypotheses: int, longest: int) -> Cache:
        heads, rows = self.size.heads, len(memory.states) * hypotheses
        shape = (rows, heads, longest, self.size.width // heads)
        layers = []
        for layer in self._layers():
            records = layer.to_records.project(memory.states)
            packed = KeysValues(records.keys.contiguous(), records.values.contiguous())
            words = KeysValues(memory.states.new_zeros(shape), memory.states.new_zeros(shape))
            layers.append(LayerCache(packed, words))
        return Cache(memory, layers)

    def step(self, words: Tensor, positions: Tensor, focus: Tensor, cache: Cache) -> Tensor:
        """Logits [B, K, V] for what follows `words` [B, K].

        Each row has a position of its own, so that one can go back and write a sentence again.
        """
        places = torch.arange(int(positions.max()) + 1, device=words.device)
        written = places <= positions.reshape(-1, 1)
        states = self._inputs(words, positions, focus, cache.memory)
        for layer, kept in zip(self._layers(), cache.layers, strict=True):
            states = layer.step(states, kept, written, cache.memory.present)
        return self.score(states)

    def _layers(self) -> list[DecoderLayer]:
        return [layer for layer in self.layers if isinstance(layer, DecoderLayer)]


class Network(nn.Module):
    def __init__(
        self, size: Size, field_sizes: Sequence[int], words: int, past: Past, focused: bool = False
    ) -> None:
        super().__init__()
        self.encoder = Encoder(size, field_sizes, past)
        self.decoder = Decoder(size, words, focused)

    @property
    def device(self) -> torch.device:
        return self.decoder.embedding.weight.device

    def forward(self, batch: Batch, generate: bool = True) -> Logits:
        memory = self.encoder(batch.records)
        selection = self.encoder.select(memory, batch.past)
        if not generate:
            return Logits(selection, None)
        states = self.decoder(batch.words[:, :-1], batch.focus[:, :-1], memory)
        return Logits(selection, self.decoder.score(states[batch.words[:, 1:] != PAD]))
