"""The paper's equations 1 to 8.

    (1)           L_cs + L_sg                                          gong
    (2, 4, 6, 8)  (1 - w) L_cs + w L_sg                                wt, ft, past-int, past-sep
    (3, 7)        L_cs                                                 pre-training the encoder
    (5)           (1 - w) ((1 - w_p) L_csn + w_p L_csp) + w L_sg       past-sep-wt

L_sg is the mean cross-entropy of the words, where a copied word's probability is that of its copy
token times that of its record. L_csn and L_csp are the mean binary cross-entropies of today's and
the past records, and L_cs is the mean over both, concatenated.
"""

from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, max_pool1d, pad

from .batches import Batch
from .network import Logits
from .settings import Settings
from .symbols import PAD, UNLABELLED

STRESS, STRESSED_WORDS = 4, 3  # the weight, and how far to each side it reaches
WORDS_A_CHUNK = 64  # their logits fit a processor's cache, which halves the time of the loss


class Losses(NamedTuple):
    """What is minimised, and its two parts."""

    total: Tensor
    selection: Tensor
    generation: Tensor  # zero while the encoder is pre-trained


def losses(logits: Logits, batch: Batch, settings: Settings) -> Losses:
    """The variant's equation, on one batch."""
    selection = _selection_loss(logits.selection.float(), batch, settings)
    if logits.words is None:
        return Losses(selection, selection, selection.new_zeros(()))
    generation = _generation_loss(logits.words, logits.pointer, batch, settings)
    if not settings.variant.weighted:
        return Losses(selection + generation, selection, generation)
    w = settings.generation_weight
    return Losses((1 - w) * selection + w * generation, selection, generation)


def _generation_loss(words: Tensor, pointer: Tensor | None, batch: Batch, settings: Settings) -> Tensor:
    weights = (
        _stress(batch) if settings.variant.counted else torch.ones_like(batch.words, dtype=torch.float32)
    )
    each = weights[:, 1:][batch.words[:, 1:] != PAD]
    summed: Tensor = _SmoothedCrossEntropy.apply(words, batch.targets, each, settings.shape.label_smoothing)  # type: ignore[no-untyped-call]
    if pointer is not None:
        pointing = cross_entropy(pointer.float(), batch.copied, reduction="none")
        summed = summed + pointing @ weights[batch.copies != 0]
    return summed / each.sum()


def _stress(batch: Batch) -> Tensor:
    """Each word's weight. Streaks and form are too rare to be learned unless the words around them count more."""
    counts = pad(batch.past, (1, 0)).gather(1, batch.copies).float()
    return 1 + (STRESS - 1) * max_pool1d(counts, 2 * STRESSED_WORDS + 1, stride=1, padding=STRESSED_WORDS)


class _SmoothedCrossEntropy(torch.autograd.Function):
    """Each chunk's gradient, softmax - smoothed target, is made while its logits are still in the cache."""

    @staticmethod
    def forward(ctx: Any, logits: Tensor, targets: Tensor, weights: Tensor, smoothing: float) -> Tensor:
        gradient, total = torch.empty_like(logits), logits.new_zeros((), dtype=torch.float32)
        chunk = WORDS_A_CHUNK if logits.is_cpu else len(logits)
        parts = (torch.split(part, chunk) for part in (logits, targets[:, None], weights, gradient))
        for scores, words, weight, own in zip(*parts, strict=True):
            logs = scores.float().log_softmax(-1)
            total -= weight @ ((1 - smoothing) * logs.gather(1, words)[:, 0] + smoothing * logs.mean(-1))
            chances = logs.exp_().sub_(smoothing / logs.shape[-1])
            own.copy_(
                chances.scatter_add_(1, words, chances.new_full(words.shape, smoothing - 1)).mul_(
                    weight[:, None]
                )
            )
        ctx.gradient = gradient
        return total

    @staticmethod
    def backward(ctx: Any, *scale: Tensor) -> tuple[Tensor, None, None, None]:
        return ctx.gradient.mul_(scale[0]), None, None, None


def _selection_loss(logits: Tensor, batch: Batch, settings: Settings) -> Tensor:
    each = binary_cross_entropy_with_logits(logits, batch.labels.float(), reduction="none")
    labelled = batch.labels != UNLABELLED
    if not settings.variant.past_weighted:
        return _mean(each, labelled)
    today, past = _mean(each, labelled & ~batch.past), _mean(each, labelled & batch.past)
    return (1 - settings.w_p) * today + settings.w_p * past


def _mean(values: Tensor, counted: Tensor) -> Tensor:
    return values[counted].sum() / counted.sum().clamp(min=1)
