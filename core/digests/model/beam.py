"""Beam search over a batch of games, with cached keys and values.

Each step keeps a game's K likeliest unfinished hypotheses. One that ends among the step's K best
is set aside. A game stops once K have ended, and the best mean log-probability a word wins.
"""

import math

import torch
from torch import Tensor

from .batches import END, PAD, START, UNKNOWN
from .network import Network

LONGEST_DIGEST = 500  # words

Ended = tuple[float, list[int]]  # mean log-probability, words


def next_word_scores(logits: Tensor) -> Tensor:
    """Log-probabilities, without the tokens that no reader should see."""
    scores = logits.log_softmax(-1)
    scores[..., [PAD, UNKNOWN, START]] = -math.inf
    return scores


@torch.inference_mode()
def beam_search(
    network: Network, records: Tensor, beam: int, longest: int = LONGEST_DIGEST
) -> list[list[int]]:
    """The words of each game's digest."""
    cache = network.decoder.start(network.encoder(records), beam, longest)
    games = list(range(len(records)))
    ended: list[list[Ended]] = [[] for _ in games]
    words = records.new_full((len(games), beam, 1), START)  # [B, K, T]
    scores = torch.full((len(games), beam), -math.inf, device=records.device)
    scores[:, 0] = 0
    for position in range(longest):
        last = words[:, :, -1]
        logits = network.decoder.step(last, torch.full_like(last, position), last, cache)
        totals = scores[:, :, None] + next_word_scores(logits)
        for row, hypothesis in _ending(totals, forced=position == longest - 1):
            mean = float(totals[row, hypothesis, END]) / (position + 1)
            ended[games[row]].append((mean, words[row, hypothesis, 1:].tolist()))
        totals[:, :, END] = -math.inf
        scores, best = totals.flatten(1).topk(beam)
        parents, chosen = best // logits.shape[-1], best % logits.shape[-1]
        rows = torch.arange(len(games), device=records.device)[:, None]
        cache.follow((rows * beam + parents).flatten(), _shared_length(words), position + 1)
        words = torch.cat([words[rows, parents], chosen[:, :, None]], dim=2)

        going = [row for row, game in enumerate(games) if len(ended[game]) < beam]
        if not going:
            break
        if len(going) < len(games):
            cache.keep(records.new_tensor(going))
            games, words, scores = [games[row] for row in going], words[going], scores[going]
    return [max(hypotheses)[1] for hypotheses in ended]


def _ending(totals: Tensor, forced: bool) -> list[list[int]]:
    """The game and number of each hypothesis that ends at this step."""
    beam = totals.shape[1]
    bar = -math.inf if forced else totals.flatten(1).topk(beam).values[:, -1:]
    return (totals[:, :, END] >= bar).nonzero().tolist()


def _shared_length(words: Tensor) -> int:
    """How many first words all of a game's hypotheses share, in every game."""
    return int((words == words[:, :1]).all(1).all(0).cumprod(0).sum())
