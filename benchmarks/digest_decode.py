"""Our cached beam search against an uncached one on `nn.Transformer`: the same weights and batch."""

import time
from typing import Any

import torch

from benchmarks.plain_transformer import (
    SETTINGS,
    PlainTransformer,
    random_network,
    rotowire_shaped,
    uncached_search,
)
from core.digests.model.batches import collate
from core.digests.model.beam import Scorer, beam_search


def run(quick: bool) -> dict[str, Any]:
    """Processor seconds a game on each side."""
    games, longest = (2, 120) if quick else (4, 340)
    network, beam = random_network(), SETTINGS.shape.beam
    plain = PlainTransformer(network).eval()
    records = collate(rotowire_shaped(games), network.device).records

    start = time.process_time()
    ours = beam_search(Scorer(network, records, beam, longest))
    middle = time.process_time()
    theirs = uncached_search(plain, records, beam, longest)
    ours_seconds, plain_seconds = (middle - start) / games, (time.process_time() - middle) / games
    return {
        "ratio": plain_seconds / ours_seconds,
        "same_tokens": ours == theirs,
        "ours_seconds_a_game": ours_seconds,
        "plain_seconds_a_game": plain_seconds,
        "games_a_batch": games,
        "words_a_game": sum(map(len, ours)) / games,
        "threads": torch.get_num_threads(),
    }
