"""Our training step against a plain `nn.Transformer` with 629 padded records and unsorted batches."""

import time
from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from benchmarks.plain_transformer import PlainTransformer, padded, random_network, rotowire_shaped
from core.digests.model.batches import PAD, UNLABELLED, Example, bucketed, collate
from core.digests.model.settings import Settings
from core.digests.training.loop import Learner
from core.digests.training.processes import Processes

SETTINGS = Settings("gong", "small")
CPU = torch.device("cpu")
Step = Callable[[Sequence[Example]], object]


def plain_step(model: PlainTransformer) -> Step:
    optimiser = torch.optim.Adam(model.parameters(), SETTINGS.shape.learning_rate)

    def step(examples: Sequence[Example]) -> None:
        batch = collate(examples, CPU)
        memory, absent = model.encode(padded(batch.records))
        selection = model.encoder.selection(memory)[~absent][:, 0]
        words = model.score(model.decode(batch.words[:, :-1], memory, absent))
        loss = binary_cross_entropy_with_logits(selection, batch.labels[batch.labels != UNLABELLED].float())
        targets, smoothing = batch.words[:, 1:].flatten(), SETTINGS.shape.label_smoothing
        loss += cross_entropy(words.flatten(0, 1), targets, ignore_index=PAD, label_smoothing=smoothing)
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        optimiser.step()

    return step


def games_a_second(step: Step, batches: Sequence[Sequence[Example]]) -> float:
    step(batches[0][:2])  # warm up
    start = time.perf_counter()
    for batch in batches:
        step(batch)
    return sum(map(len, batches)) / (time.perf_counter() - start)


def run(quick: bool) -> dict[str, Any]:
    size = SETTINGS.shape
    examples = rotowire_shaped(24 if quick else 120)
    network = random_network(size)
    unsorted = [examples[start : start + size.batch] for start in range(0, len(examples), size.batch)]
    plain = games_a_second(plain_step(PlainTransformer(network).train()), unsorted)

    learner = Learner(network, SETTINGS, Processes(CPU))
    batches, half = bucketed(examples, size.batch, "benchmark"), learner.half
    ours = games_a_second(lambda batch: learner.learn(batch, True, size.learning_rate), batches)
    learner.half = None
    in_float32 = games_a_second(lambda batch: learner.learn(batch, True, size.learning_rate), batches)
    return {
        "ratio": ours / plain,
        "ratio_in_float32": in_float32 / plain,
        "ours_games_a_second": ours,
        "plain_games_a_second": plain,
        "precision": str(half or torch.float32),
        "threads": torch.get_num_threads(),
    }
