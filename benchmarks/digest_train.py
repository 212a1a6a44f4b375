"""Our training step against a plain `nn.Transformer`: the same weights, batches, precision and dropout."""

import time
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from functools import partial
from typing import Any

import torch
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from benchmarks.plain_transformer import SETTINGS, PlainTransformer, random_network, rotowire_shaped
from core.digests.model.batches import Example, bucketed, collate
from core.digests.model.symbols import PAD, UNLABELLED
from core.digests.training.allocator import memory_kept
from core.digests.training.devices import half_precision
from core.digests.training.loop import LARGEST_GRADIENT, Learner
from core.digests.training.processes import Processes

CPU = torch.device("cpu")
Step = Callable[[Sequence[Example]], object]


def plain_step(half: torch.dtype | None) -> Step:
    """A step as PyTorch's tutorials would write it."""
    model = PlainTransformer(random_network()).train()
    optimiser = torch.optim.Adam(model.parameters(), SETTINGS.shape.learning_rate)

    def step(examples: Sequence[Example]) -> None:
        batch = collate(examples, CPU)
        with torch.autocast("cpu", half, enabled=half is not None):
            memory, absent = model.encode(batch.records)
            selection = model.encoder.selection(memory)[~absent][:, 0]
            words = model.score(model.decode(batch.words[:, :-1], memory, absent))
            loss = binary_cross_entropy_with_logits(
                selection, batch.labels[batch.labels != UNLABELLED].float()
            )
            targets, smoothing = batch.words[:, 1:].flatten(), SETTINGS.shape.label_smoothing
            loss = loss + cross_entropy(
                words.flatten(0, 1), targets, ignore_index=PAD, label_smoothing=smoothing
            )
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(model.parameters(), LARGEST_GRADIENT)
        optimiser.step()

    return step


def our_step(half: torch.dtype | None) -> Step:
    """The training loop's own step."""
    learner = Learner(random_network(), SETTINGS, Processes(CPU))
    learner.half = half
    return partial(learner.learn, generate=True, rate=SETTINGS.shape.learning_rate)


def games_a_second(step: Step, batches: Sequence[Sequence[Example]], keeping_memory: bool) -> float:
    """By processor time, on the second half of the batches. The first warms up, as in any real run."""
    with memory_kept() if keeping_memory else nullcontext():
        half = len(batches) // 2
        for batch in batches[:half]:
            step(batch)
        start = time.process_time()
        for batch in batches[half:]:
            step(batch)
        return sum(map(len, batches[half:])) / (time.process_time() - start)


def run(quick: bool) -> dict[str, Any]:
    """The ratio in the precision that this processor trains in, and in float32."""
    batches = bucketed(rotowire_shaped(36 if quick else 240), SETTINGS.shape.batch, "benchmark")
    half = half_precision(CPU)
    # The plain side goes first, while the allocator is still as every program has it.
    plain, plain_float32 = (games_a_second(plain_step(each), batches, False) for each in (half, None))
    ours, ours_float32 = (games_a_second(our_step(each), batches, True) for each in (half, None))
    return {
        "ratio": ours / plain,
        "ratio_in_float32": ours_float32 / plain_float32,
        "ratio_with_our_allocator_setting_on_both": ours / games_a_second(plain_step(half), batches, True),
        "ours_games_a_second": ours,
        "plain_games_a_second": plain,
        "precision": str(half or torch.float32),
        "threads": torch.get_num_threads(),
    }
