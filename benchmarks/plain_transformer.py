"""The baseline for digest training and decoding: `nn.Transformer`, used in the plain way.

It takes its weights from one of our networks, so it also serves as an oracle for ours.
"""

import copy
import math
import warnings

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import pad

from core.digests.model.batches import END, PAD, START, UNKNOWN, Example
from core.digests.model.layers import Attention
from core.digests.model.network import Network
from core.digests.model.settings import Past, Size

PADDED_RECORDS = 629
FIELD_SIZES = (700, 45, 1200, 9)
WORDS = 4500


def rotowire_shaped(count: int, seed: int = 0) -> list[Example]:
    """Random games with RotoWire's numbers of records that are not N/A, and of words."""
    rng = np.random.default_rng(seed)
    examples = []
    for _ in range(count):
        records, length = int(rng.normal(505, 30)), int(np.clip(rng.normal(338, 95), 150, 800))
        words = np.concatenate([[START], rng.integers(END + 1, WORDS, length), [END]])
        fields = rng.integers(END + 1, FIELD_SIZES, (records, 4))
        examples.append(
            Example(fields, np.zeros(records, bool), rng.integers(0, 2, records), words, 0 * words)
        )
    return examples


def random_network(size: Size, words: int = WORDS) -> Network:
    torch.manual_seed(0)
    network = Network(size, FIELD_SIZES, words, Past.NONE)
    # With tied embeddings an untrained decoder only echoes its input, which would be an easy search.
    nn.init.normal_(network.decoder.norm.weight)
    return network.eval()


def padded(records: Tensor) -> Tensor:
    return pad(records, (0, 0, 0, PADDED_RECORDS - records.shape[1]), value=PAD)


class PlainTransformer(nn.Module):
    def __init__(self, network: Network) -> None:
        super().__init__()
        size = network.decoder.size
        ours = copy.deepcopy(network)
        with warnings.catch_warnings(action="ignore"):  # that pre-norm layers forgo nested tensors
            self.transformer = nn.Transformer(
                *(size.width, size.heads, size.encoder_layers, size.decoder_layers),
                *(size.feed_forward, size.dropout),
                batch_first=True,
                norm_first=True,
            )
        self.transformer.load_state_dict(_renamed(ours))
        self.encoder, self.decoder = ours.encoder, ours.decoder  # for their embeddings and selection layer
        self.encoder.layers, self.decoder.layers = nn.ModuleList(), nn.ModuleList()

    def encode(self, records: Tensor) -> tuple[Tensor, Tensor]:
        absent = records[..., 0] == PAD
        return self.transformer.encoder(self.encoder.embed(records), src_key_padding_mask=absent), absent

    def decode(self, words: Tensor, memory: Tensor, absent: Tensor) -> Tensor:
        length = words.shape[1]
        states: Tensor = self.transformer.decoder(
            self.decoder.embed(words, torch.arange(length)),
            memory,
            tgt_mask=nn.Transformer.generate_square_subsequent_mask(length),
            memory_key_padding_mask=absent,
        )
        return states

    def score(self, states: Tensor) -> Tensor:
        return states @ self.decoder.embedding.weight.T


def _renamed(network: Network) -> dict[str, Tensor]:
    """Our weights under `nn.Transformer`'s names."""
    encoder_parts = {"self_attn": "attention", "norm1": "norm", "norm2": "feed_forward.0"}
    decoder_parts = {"self_attn": "to_words", "multihead_attn": "to_records", "norm1": "words_norm"}
    decoder_parts |= {"norm2": "records_norm", "norm3": "feed_forward.0"}
    linears = {"linear1": "feed_forward.1", "linear2": "feed_forward.3"}
    names = {"encoder.norm": "encoder.norm", "decoder.norm": "decoder.norm"}
    for half, parts, count in (
        ("encoder", encoder_parts, len(network.encoder.layers)),
        ("decoder", decoder_parts, len(network.decoder.layers)),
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
def uncached_search(model: PlainTransformer, records: Tensor, beam: int, longest: int) -> list[int]:
    """Beam search for one game, reading each hypothesis from its start at every step."""
    memory, absent = model.encode(padded(records[None]))
    going, ended = [(0.0, [START])], []
    for length in range(1, longest + 1):
        words = torch.tensor([hypothesis for _, hypothesis in going])
        states = model.decode(words, memory.expand(len(going), -1, -1), absent.expand(len(going), -1))
        totals = model.score(states[:, -1]).log_softmax(-1) + torch.tensor([[score] for score, _ in going])
        totals[:, [PAD, UNKNOWN, START]] = -math.inf
        ranked = [
            divmod(index, totals.shape[1]) for index in totals.flatten().topk(2 * beam).indices.tolist()
        ]
        ending = (
            [row for row, word in ranked[:beam] if word == END] if length < longest else range(len(going))
        )
        ended += [(float(totals[row, END]) / length, going[row][1][1:]) for row in ending]
        if len(ended) >= beam:
            break
        going = [(float(totals[row, word]), [*going[row][1], word]) for row, word in ranked if word != END][
            :beam
        ]
    return max(ended)[1]
