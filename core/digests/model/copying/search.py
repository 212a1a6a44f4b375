"""What a copying decoder may write next: any word, or any record in any form, but no repeat.

A choice below V is a word. V + f * S + s is record s in form f.
"""

import math

import torch
from torch import Tensor

from ..batches import Batch
from ..beam import LONGEST_DIGEST, Scorer, hide_reserved
from ..copier import Sources, trail
from ..network import Network
from ..symbols import END, Form, Role

REPEAT = 4  # no run of this many choices comes twice in a digest, unless it holds a figure
OVERRUN = 100  # words past the length asked for, to finish a sentence in
# Tuned on validation games.
LENGTH_SHARE = 0.88  # of the references' mean length, which is asked for
# Part of what even the best word costs is forgiven. Otherwise the search avoids every sentence that
# has a choice of wording, and writes nothing but lists of figures.
FORGIVEN = 0.75
FIGURE_COST = 0.5  # taken from the score of each figure, to the same end


class CopyScorer(Scorer):
    """Scores words and copies together. A digest ends only after the word `full_stop`."""

    @torch.inference_mode()
    def __init__(self, network: Network, batch: Batch, beam: int, full_stop: int) -> None:
        assert network.copier is not None
        self._copier, self._full_stop = network.copier, full_stop
        self._length = min(round(LENGTH_SHARE * int(network.copier.length)), LONGEST_DIGEST - OVERRUN)
        super().__init__(network, batch.records, beam, self._length + OVERRUN)
        self._sources = network.copier.sources(self.cache.memory, batch.roles)
        self._words, self._records = self.decoder.embedding.num_embeddings, batch.roles.shape[1]
        self._most_uses = _most_uses(self._sources, batch.past)

    def read(self, choices: Tensor) -> tuple[Tensor, Tensor]:
        """Each choice's token, and its record from 1, or 0 where it is a plain word."""
        beyond = choices - self._words
        tokens = torch.where(beyond < 0, choices, beyond // self._records + min(Form))
        return tokens, torch.where(beyond < 0, 0, beyond % self._records + 1)

    def next_scores(self, words: Tensor) -> Tensor:
        """Scores [B, K, V + F * S] for what follows the choices `words` [B, K, T]."""
        (tokens, copies), position, sources = self.read(words), words.shape[-1] - 1, self._sources
        at = torch.full_like(words[..., :1], position)
        so_far = trail(copies, at, sources)
        context = self._copier.context(tokens, at, self._length, so_far, sources)
        states = self.decoder.step(tokens[:, :, -1], position, context, self.cache)
        scores = self.decoder.score(states).log_softmax(-1)
        scores = hide_reserved(scores.sub_(FORGIVEN * scores.amax(-1, keepdim=True)))
        scores[..., END].masked_fill_(tokens[:, :, -1] != self._full_stop, -math.inf)

        forms = torch.arange(len(Form), device=words.device).expand(*words.shape[:2], -1)
        pointed = self._copier.point(states, so_far, sources, forms).log_softmax(-1)
        pointed.nan_to_num_(-math.inf, neginf=-math.inf)  # a form that no record can take
        copy_tokens = scores[..., min(Form) : max(Form) + 1]
        pointed += copy_tokens[..., None]
        pointed[:, :, Form.DIGITS - min(Form) :] -= FIGURE_COST
        copy_tokens.fill_(-math.inf)
        uses = copies.new_zeros((*copies.shape[:2], self._records + 1))
        uses.scatter_add_(-1, copies, torch.ones_like(copies))
        pointed.masked_fill_((uses[..., 1:] >= self._most_uses[:, None])[:, :, None], -math.inf)
        figures = (copies != 0) & (tokens != Form.NAME)
        return _without_repeats(torch.cat([scores, pointed.flatten(2)], dim=-1), words, figures)

    def keep(self, games: Tensor) -> None:
        """Drop every game but those given."""
        super().keep(games)
        self._sources, self._most_uses = (
            Sources(*(part[games] for part in self._sources)),
            self._most_uses[games],
        )


def _most_uses(sources: Sources, past: Tensor) -> Tensor:
    """A figure is stated once. A team's may come twice, as reporters repeat its score and its record."""
    own = sources.entities[:, :, None] == sources.entities[:, None, :]
    of_team = (own & (sources.roles == Role.TEAM)[:, None]).any(-1) & ~past
    return torch.where(past | (sources.roles >= Role.FIGURE), 1 + of_team, LONGEST_DIGEST)


def _without_repeats(scores: Tensor, words: Tensor, figures: Tensor) -> Tensor:
    """Runs with `figures` in them are let be, since blocking one would force a wrong figure."""
    if words.shape[-1] < REPEAT:
        return scores
    runs = words.unfold(-1, REPEAT, 1)
    begun = ~figures[..., REPEAT - 1 :]
    for place in range(REPEAT - 1):
        begun &= (runs[..., place] == words[..., place + 1 - REPEAT, None]) & ~figures[
            ..., place : place + runs.shape[2]
        ]
    games, hypotheses, starts = begun.nonzero().T
    scores[games, hypotheses, runs[games, hypotheses, starts, -1]] = -math.inf
    return scores
