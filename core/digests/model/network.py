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

from .batches import Batch
from .copier import Copier
from .layers import DecoderLayer, Dropout, EncoderLayer, KeysValues, LayerCache, looking_back
from .memory import Memory
from .settings import Past, Settings, Size
from .symbols import ENTITY, PAD

STEEPEST, GENTLEST = 0.3, 0.02  # how fast attention fades in the first head and in the last, a word


class Logits(NamedTuple):
    """All that the losses are taken from."""

    selection: Tensor  # [B, S]
    words: Tensor | None  # [len(batch.targets), V]
    pointer: Tensor | None = None  # [len(batch.copied), S]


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
        self.dropout = Dropout(size.dropout)
        self.layers = nn.ModuleList(EncoderLayer(size) for _ in range(size.encoder_layers))
        self.norm = nn.LayerNorm(size.width)
        self.selection = nn.Linear(size.width, 1)
        self.past_selection = nn.Linear(size.width, 1) if past is Past.SEPARATE else None

    def embed(self, records: Tensor) -> Tensor:
        """Each field is embedded by itself, and the four are concatenated."""
        parts = [embedding(records[..., column]) for column, embedding in enumerate(self.fields)]
        return torch.cat(parts, dim=-1)

    def forward(self, records: Tensor) -> Memory:
        """Encode records [B, S, 4]."""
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
    """One matrix embeds the words and scores them.

    A `quick` one learns in few steps: its attention fades with distance (ALiBi), and a layer before
    the scores spares it from unlearning that a word is most like itself.
    """

    slopes: Tensor

    def __init__(self, size: Size, words: int, quick: bool) -> None:
        super().__init__()
        self.size = size
        self.embedding = nn.Embedding(words, size.width)
        nn.init.normal_(self.embedding.weight, std=size.width**-0.5)
        self.dropout = Dropout(size.dropout)
        self.layers = nn.ModuleList(DecoderLayer(size) for _ in range(size.decoder_layers))
        self.norm = nn.LayerNorm(size.width)
        self.readout = nn.Linear(size.width, size.width) if quick else nn.Identity()
        slopes = (
            torch.logspace(math.log10(STEEPEST), math.log10(GENTLEST), size.heads)
            if quick
            else torch.zeros(1)
        )
        self.register_buffer("slopes", slopes, persistent=False)

    def embed(self, words: Tensor, positions: Tensor) -> Tensor:
        """The words' embeddings, with sine waves for their positions."""
        width = self.size.width
        angles = positions[..., None] / 10_000 ** (torch.arange(0, width, 2).to(words) / width)
        waves = torch.cat([angles.sin(), angles.cos()], dim=-1)
        states: Tensor = self.embedding(words) * math.sqrt(width) + waves
        return states

    def score(self, states: Tensor) -> Tensor:
        """The logits of the next word."""
        return linear(self.readout(self.norm(states)), self.embedding.weight)

    def forward(self, words: Tensor, context: Tensor | float, memory: Memory) -> Tensor:
        """The state after each word, [B, T, D]. `context` is added to the words' embeddings."""
        positions = torch.arange(words.shape[1], device=words.device)
        states: Tensor = self.dropout(self.embed(words, positions) + context)
        back = looking_back(positions[:, None] - positions, self.slopes)
        for layer in self.layers:
            states = layer(states, back, memory.states, memory.present)
        return states

    def start(self, memory: Memory, hypotheses: int, longest: int) -> Cache:
        """An empty cache, for digests of up to `longest` words."""
        heads, rows = self.size.heads, len(memory.states) * hypotheses
        shape = (rows, heads, longest, self.size.width // heads)
        layers = []
        for layer in self._layers():
            records = layer.to_records.project(memory.states)
            packed = KeysValues(records.keys.contiguous(), records.values.contiguous())
            words = KeysValues(memory.states.new_zeros(shape), memory.states.new_zeros(shape))
            layers.append(LayerCache(packed, words))
        return Cache(memory, layers)

    def step(self, words: Tensor, position: int, context: Tensor | float, cache: Cache) -> Tensor:
        """`forward` for one more word [B, K], given the cache of those before it."""
        places = torch.arange(position + 1, device=words.device)
        back = looking_back((position - places)[None], self.slopes)
        states = self.embed(words, places[-1]) + context
        for layer, kept in zip(self._layers(), cache.layers, strict=True):
            states = layer.step(states, back, kept, cache.memory.present)
        return states

    def _layers(self) -> list[DecoderLayer]:
        return [layer for layer in self.layers if isinstance(layer, DecoderLayer)]


class Network(nn.Module):
    """The encoder, and whichever of the decoder and the pointer the settings ask for."""

    def __init__(self, settings: Settings, field_sizes: Sequence[int], words: int) -> None:
        super().__init__()
        size, variant = settings.shape, settings.variant
        self.encoder = Encoder(size, field_sizes, variant.past)
        self.decoder = Decoder(size, words, quick=settings.copying) if variant.decodes else None
        self.copier = Copier(size.width, words) if settings.copying else None

    @property
    def device(self) -> torch.device:
        """Where the weights are."""
        return self.encoder.selection.weight.device

    def forward(self, batch: Batch, generate: bool = True) -> Logits:
        """Score the batch's records and, with `generate`, each word given the true ones before it."""
        memory = self.encoder(batch.records)
        selection = self.encoder.select(memory, batch.past)
        if self.decoder is None or not generate:
            return Logits(selection, None)
        words, followed = batch.words[:, :-1], batch.words[:, 1:] != PAD
        if self.copier is None:
            return Logits(selection, self.decoder.score(self.decoder(words, 0.0, memory)[followed]))
        sources = self.copier.sources(memory, batch.roles)
        states = self.decoder(words, self.copier.reference_context(batch, sources), memory)
        pointer = self.copier.reference_logits(states, batch, sources)
        return Logits(selection, self.decoder.score(states[followed]), pointer)
