"""The baseline for digest training and decoding: `nn.Transformer`, used in the plain way.

It takes its weights from one of our networks, so it also serves as an oracle for ours.
"""

import copy
import math
import warnings

import numpy as np
import torch
from torch import Tensor, nn

from core.digests.model.batches import Example
from core.digests.model.layers import Attention
from core.digests.model.network import Network
from core.digests.model.settings import Settings
from core.digests.model.symbols import END, PAD, START, UNKNOWN

FIELD_SIZES = (700, 45, 1200, 9)
WORDS = 4500
SETTINGS = Settings("gong", "small", copy=False)

Hypothesis = tuple[float, list[int]]


def rotowire_shaped(count: int, seed: int = 0) -> list[Example]:
    """Random games with RotoWire's numbers of records that are not N/A, and of words."""
    rng = np.random.default_rng(seed)
    examples = []
    for _ in range(count):
        records, length = int(rng.normal(505, 30)), int(np.clip(rng.normal(338, 95), 150, 800))
        words = np.concatenate([[START], rng.integers(END + 1, WORDS, length), [END]])
        fields = rng.integers(END + 1, FIELD_SIZES, (records, 4))
        examples.append(Example(fields, np.zeros(records, bool), rng.integers(0, 2, records), words))
    return examples


def random_network(settings: Settings = SETTINGS, words: int = WORDS) -> Network:
    """One of ours with the paper's decoder, which is what `nn.Transformer` computes."""
    torch.manual_seed(0)
    network = Network(settings, FIELD_SIZES, words)
    assert network.decoder is not None
    # With tied embeddings an untrained decoder only echoes its input, which would be an easy search.
    nn.init.normal_(network.decoder.norm.weight)
    return network.eval()


class PlainTransformer(nn.Module):
    """With a network's weights, and dropout in the same places."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        ours = copy.deepcopy(network)
        assert ours.decoder is not None
        size = ours.decoder.size
        with warnings.catch_warnings(action="ignore"):  # that pre-norm layers forgo nested tensors
            self.transformer = nn.Transformer(
                *(size.width, size.heads, size.encoder_layers, size.decoder_layers),
                *(size.feed_forward, size.dropout),
                batch_first=True,
                norm_first=True,
            )
        for layer in (*self.transformer.encoder.layers, *self.transformer.decoder.layers):
            layer.dropout = nn.Identity()  # We have none inside the feed-forward part, or on attention.
        for module in self.transformer.modules():
            if isinstance(module, nn.MultiheadAttention):
                module.dropout = 0.0
        self.dropout = nn.Dropout(size.dropout)
        self.transformer.load_state_dict(_renamed(ours, size.decoder_layers))
        self.encoder, self.decoder = ours.encoder, ours.decoder  # for their embeddings and selection layer
        self.encoder.layers, self.decoder.layers = nn.ModuleList(), nn.ModuleList()

    def encode(self, records: Tensor) -> tuple[Tensor, Tensor]:
        """The records' states, and which are padding."""
        absent = records[..., 0] == PAD
        return self.transformer.encoder(
            self.dropout(self.encoder.embed(records)), src_key_padding_mask=absent
        ), absent

    def decode(self, words: Tensor, memory: Tensor, absent: Tensor) -> Tensor:
        """The state after each word."""
        length = words.shape[1]
        states: Tensor = self.transformer.decoder(
            self.dropout(self.decoder.embed(words, torch.arange(length))),
            memory,
            tgt_mask=nn.Transformer.generate_square_subsequent_mask(length),
            memory_key_padding_mask=absent,
        )
        return states

    def score(self, states: Tensor) -> Tensor:
        """The logits of the next word."""
        return states @ self.decoder.embedding.weight.T


def _renamed(network: Network, decoder_layers: int) -> dict[str, Tensor]:
    """Our weights under `nn.Transformer`'s names."""
    encoder_parts = {"self_attn": "attention", "norm1": "norm", "norm2": "feed_forward.0"}
    decoder_parts = {"self_attn": "to_words", "multihead_attn": "to_records", "norm1": "words_norm"}
    decoder_parts |= {"norm2": "records_norm", "norm3": "feed_forward.0"}
    linears = {"linear1": "feed_forward.1", "linear2": "feed_forward.3"}
    names = {"encoder.norm": "encoder.norm", "decoder.norm": "decoder.norm"}
    for half, parts, count in (
        ("encoder", encoder_parts, len(network.encoder.layers)),
        ("decoder", decoder_parts, decoder_layers),
    ):
        for layer in (f"{half}.layers.{number}" for number in range(count)):
            names |= {f"{layer}.{theirs}": f"{layer}.{ours}" for theirs, ours in (parts | linears).items()}
    weights = {}
    for theirs, ours in names.items():
        module = network.get_submodule(ours)
        for kind in ("weight", "bias"):
            if isinstance(module, Attention):
                projections = [getattr(module.query, kind), getattr(module.key_value, kind)]
                weights[f"{theirs}.in_proj_{kind}"] = torch.cat(projections)
                weights[f"{theirs}.out_proj.{kind}"] = getattr(module.out, kind)
            else:
                weights[f"{theirs}.{kind}"] = getattr(module, kind)
    return weights


@torch.inference_mode()
def uncached_search(model: PlainTransformer, records: Tensor, beam: int, longest: int) -> list[list[int]]:
    """Beam search for a batch of games, reading each hypothesis from its start at every step."""
    memory, absent = model.encode(records)
    going = {game: [(0.0, [START])] for game in range(len(records))}
    ended: list[list[Hypothesis]] = [[] for _ in going]
    for length in range(1, longest + 1):
        games = [game for game, own in going.items() for _ in own]
        words = torch.tensor([hypothesis for own in going.values() for _, hypothesis in own])
        scores = model.score(model.decode(words, memory[games], absent[games])[:, -1]).log_softmax(-1)
        scores[:, [PAD, UNKNOWN, START]] = -math.inf
        for (game, own), rows in zip(list(going.items()), scores.chunk(len(going)), strict=True):
            totals = rows + torch.tensor([[score] for score, _ in own])
            ranked = [
                divmod(index, totals.shape[1]) for index in totals.flatten().topk(2 * beam).indices.tolist()
            ]
            ending = (
                [row for row, word in ranked[:beam] if word == END] if length < longest else range(len(own))
            )
            ended[game] += [(float(totals[row, END]) / length, own[row][1][1:]) for row in ending]
            longer = [(float(totals[row, word]), [*own[row][1], word]) for row, word in ranked if word != END]
            going[game] = longer[:beam]
            if len(ended[game]) >= beam:
                del going[game]
        if not going:
            break
    return [max(own)[1] for own in ended]
