"""The paper's equations 1 to 8.

    (1)           L_cs + L_sg                                          gong
    (2, 4, 6, 8)  (1 - w) L_cs + w L_sg                                wt, ft, past-int, past-sep
    (3, 7)        L_cs                                                 pre-training the encoder
    (5)           (1 - w) ((1 - w_p) L_csn + w_p L_csp) + w L_sg       past-sep-wt

L_sg is the mean cross-entropy of the words. L_csn and L_csp are the mean binary cross-entropies
of today's and the past records, and L_cs is the mean over both, concatenated.
"""

from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from .batches import UNLABELLED, Batch
from .network import Logits
from .settings import Settings

WORDS_A_CHUNK = 128  # their logits fit a processor's cache, which halves the time of the loss


class Losses(NamedTuple):
    total: Tensor
    selection: Tensor
    generation: Tensor  # zero while the encoder is pre-trained


def losses(logits: Logits, batch: Batch, settings: Settings) -> Losses:
    selection = _selection_loss(logits.selection.float(), batch, settings)
    if logits.words is None:
        return Losses(selection, selection, selection.new_zeros(()))
    generation = _generation_loss(logits.words, batch.targets, settings.shape.label_smoothing)
    if not settings.variant.weighted:
        return Losses(selection + generation, selection, generation)
    w = settings.generation_weight
    return Losses((1 - w) * selection + w * generation, selection, generation)


def _generation_loss(logits: Tensor, targets: Tensor, smoothing: float) -> Tensor:
    sums = [
        cross_entropy(scores.float(), words, label_smoothing=smoothing, reduction="sum")
        for scores, words in zip(
            torch.split(logits, WORDS_A_CHUNK), torch.split(targets, WORDS_A_CHUNK), strict=True
        )
    ]
    return torch.stack(sums).sum() / len(targets)


def _selection_loss(logits: Tensor, batch: Batch, settings: Settings) -> Tensor:
    each = binary_cross_entropy_with_logits(logits, batch.labels.float(), reduction="none")
    labelled = batch.labels != UNLABELLED
    if not settings.variant.past_weighted:
        return _mean(each, labelled)
    today, past = _mean(each, labelled & ~batch.past), _mean(each, labelled & batch.past)
    return (1 - settings.w_p) * today + settings.w_p * past


def _mean(values: Tensor, counted: Tensor) -> Tensor:
    return values[counted].sum() / counted.sum().clamp(min=1)
