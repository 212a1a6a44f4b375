"""Beam search over a batch of games, with cached keys and values.

Each step keeps a game's K likeliest unfinished hypotheses. One that ends among the step's K best
is set aside. A game stops once K have ended, and the best mean log-probability a word wins.
"""

import math

import torch
from torch import Tensor

from .network import Network
from .symbols import END, PAD, START, UNKNOWN

LONGEST_DIGEST = 500  # words

Ended = tuple[float, list[int]]  # mean log-probability, words


class Scorer:
    """Says how likely each next word is, for the hypotheses of a batch of games."""

    @torch.inference_mode()
    def __init__(self, network: Network, records: Tensor, beam: int, longest: int = LONGEST_DIGEST) -> None:
        assert network.decoder is not None
        self.decoder, self.beam, self.longest = network.decoder, beam, longest
        self.cache = network.decoder.start(network.encoder(records), beam, longest)

    def next_scores(self, words: Tensor) -> Tensor:
        """Log-probabilities [B, K, choices] for what follows `words` [B, K, T]."""
        states = self.decoder.step(words[:, :, -1], words.shape[-1] - 1, 0.0, self.cache)
        return hide_reserved(self.decoder.score(states).log_softmax(-1))

    def keep(self, games: Tensor) -> None:
        """Drop every game but those given."""
        self.cache.keep(games)


def hide_reserved(scores: Tensor) -> Tensor:
    """Rule out the tokens that no reader should see."""
    scores[..., [PAD, UNKNOWN, START]] = -math.inf
    return scores


@torch.inference_mode()
def beam_search(scorer: Scorer) -> list[list[int]]:
    """The choices that make up each game's digest."""
    beam, device = scorer.beam, scorer.cache.memory.states.device
    games = list(range(len(scorer.cache.memory.states)))
    ended: list[list[Ended]] = [[] for _ in games]
    words = torch.full((len(games), beam, 1), START, device=device)  # [B, K, T]
    scores = torch.full((len(games), beam), -math.inf, device=device)
    scores[:, 0] = 0
    for position in range(scorer.longest):
        totals = scorer.next_scores(words).add_(scores[:, :, None])
        endings = totals[:, :, END].clone()
        totals[:, :, END] = -math.inf
        before, (scores, best) = scores, totals.flatten(1).topk(beam)
        if position == scorer.longest - 1:
            endings = torch.where(endings.isfinite(), endings, before)
            ending = endings.isfinite()
        else:
            bar = torch.cat([scores, endings], dim=1).topk(beam).values[:, -1:]
            ending = (endings >= bar) & endings.isfinite()
        for row, hypothesis in ending.nonzero().tolist():
            mean = float(endings[row, hypothesis]) / (position + 1)
            ended[games[row]].append((mean, words[row, hypothesis, 1:].tolist()))
        parents, chosen = best // totals.shape[-1], best % totals.shape[-1]
        rows = torch.arange(len(games), device=device)[:, None]
        scorer.cache.follow((rows * beam + parents).flatten(), _shared_length(words), position + 1)
        words = torch.cat([words[rows, parents], chosen[:, :, None]], dim=2)

        going = [row for row, game in enumerate(games) if len(ended[game]) < beam]
        if not going:
            break
        if len(going) < len(games):
            scorer.keep(words.new_tensor(going))
            games, words, scores = [games[row] for row in going], words[going], scores[going]
    return [max(hypotheses, default=(0, []))[1] for hypotheses in ended]


def _shared_length(words: Tensor) -> int:
    """How many first words all of a game's hypotheses share, in every game."""
    return int((words == words[:, :1]).all(1).all(0).cumprod(0).sum())
