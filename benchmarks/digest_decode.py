"""Our batched, cached beam search against an uncached one on `nn.Transformer`, with the same weights."""

import time
from typing import Any

import torch

from benchmarks.plain_transformer import PlainTransformer, random_network, rotowire_shaped, uncached_search
from core.digests.model.batches import collate
from core.digests.model.beam import beam_search
from core.digests.model.settings import SIZES
from core.digests.training.trained import GAMES_A_BATCH

COMPARED_GAMES = 2


def run(quick: bool) -> dict[str, Any]:
    size, longest = SIZES["small"], 120 if quick else 340
    network = random_network(size)
    plain = PlainTransformer(network).eval()
    examples = rotowire_shaped(GAMES_A_BATCH)

    start = time.perf_counter()
    ours = beam_search(network, collate(examples, network.device).records, size.beam, longest)
    middle = time.perf_counter()
    theirs = [
        uncached_search(plain, torch.from_numpy(example.records), size.beam, longest)
        for example in examples[:COMPARED_GAMES]
    ]
    ours_seconds, plain_seconds = (middle - start) / len(ours), (time.perf_counter() - middle) / len(theirs)
    return {
        "ratio": plain_seconds / ours_seconds,
        "same_tokens": ours[:COMPARED_GAMES] == theirs,
        "ours_seconds_a_game": ours_seconds,
        "plain_seconds_a_game": plain_seconds,
        "words_a_game": sum(map(len, ours)) / len(ours),
        "threads": torch.get_num_threads(),
    }
