"""The one training loop: seeded, validated, stopped early or by its budget, and resumable.

Under `torchrun` every process runs it, on its own share of each epoch's batches.
"""

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor, nn

from ...jobs import Progress, silent
from ...language import Phrase
from ..model.batches import Example, bucketed, collate
from ..model.losses import Losses, losses
from ..model.network import Network
from ..model.settings import Settings
from .checkpoints import Checkpoint, Position, Weights
from .devices import half_precision
from .folders import LossLog, LossPoint
from .processes import Processes

PRETRAINING_SHARE = 0.15  # of the budget, at most
WARM_UP_SHARE = 0.03  # of a stage
STEPS_A_LOG_POINT = 20
SECONDS_A_CHECKPOINT = 5  # at least
SAVING_SHARE = 0.02  # of the time, at most: a large model is saved less often
LARGEST_GRADIENT = 1.0
SHAPE_MULTIPLE = 16  # kernels are made anew for each shape, and are quickest on round ones


@dataclass(frozen=True)
class Corpus:
    """The examples to learn from, and those that say when to stop."""

    train: Sequence[Example]
    valid: Sequence[Example]


class Learner:
    """A network with its optimiser, in mixed precision."""

    def __init__(self, network: Network, settings: Settings, processes: Processes) -> None:
        self.network, self.settings = network, settings
        self.replica = processes.replicate(network)
        self.half = half_precision(network.device)
        self.scaler = torch.GradScaler(enabled=self.half is torch.float16)
        self.optimiser = torch.optim.Adam(network.parameters(), betas=(0.9, 0.98), fused=True)

    def measure(self, examples: Sequence[Example], generate: bool) -> Losses:
        """One batch's losses: selection's alone, unless `generate`."""
        batch = collate(examples, self.network.device, SHAPE_MULTIPLE)
        module = self.replica if self.network.training else self.network
        with torch.autocast(self.network.device.type, self.half, enabled=self.half is not None):
            logits = module(batch, generate)
        return losses(logits, batch, self.settings)

    def learn(self, examples: Sequence[Example], generate: bool, rate: float) -> Losses:
        """Take one step."""
        self.network.train()
        self.optimiser.param_groups[0]["lr"] = rate
        self.optimiser.zero_grad()
        measured = self.measure(examples, generate)
        torch.autograd.backward(self.scaler.scale(measured.total))
        self.scaler.unscale_(self.optimiser)
        nn.utils.clip_grad_norm_(self.network.parameters(), LARGEST_GRADIENT, foreach=True)
        self.scaler.step(self.optimiser)
        self.scaler.update()
        return measured


class Training:
    """Leaves the network with the weights that had the lowest validation loss."""

    def __init__(
        self, learner: Learner, corpus: Corpus, checkpoint: Checkpoint, log: LossLog, processes: Processes
    ) -> None:
        self.learner, self.corpus, self.checkpoint = learner, corpus, checkpoint
        self.log, self.processes = log, processes
        self.settings, self.size = learner.settings, learner.settings.shape
        self.best: Weights = {}
        self.at = Position(pretraining=self.settings.variant.pretrained)
        if resumed := checkpoint.restore(learner.network, learner.optimiser):
            self.at, self.best = resumed
        if processes.leading:
            log.keep_until(self.at.steps)
        self._recent: list[Tensor] = []

    def run(self, progress: Progress = silent, seconds_used: float = 0) -> Position:
        """`seconds_used` is what reading the games has already taken from the time budget."""
        self._clock_start = time.monotonic() - max(self.at.seconds, seconds_used)
        self._save_at = self.at.seconds + SECONDS_A_CHECKPOINT
        if self.at.pretraining:
            self._run_stage(progress)
            self.learner.optimiser.state.clear()
            self.at = Position(self.at.steps, self.at.seconds, stage_start=self._budget_spent())
        self._run_stage(progress)
        return self.at

    def _run_stage(self, progress: Progress) -> None:
        while not self.at.stopped:
            self._run_epoch(progress)
            self._validate()
            self._save_if_due()
        self.learner.network.load_state_dict(self.best)

    def _run_epoch(self, progress: Progress) -> None:
        at = self.at
        batches = bucketed(self.corpus.train, self.size.batch, f"{self.settings.seed} {at.epoch}")
        own = self.processes.equal_share(batches)
        for examples in own[at.batch :]:
            # Seeding each step makes a resumed run draw the same dropout as an unbroken one.
            torch.manual_seed(hash((self.settings.seed, at.steps, self.processes.rank)))
            rate = self._learning_rate(self._stage_done(len(own)))
            self._recent.append(torch.stack(self.learner.learn(examples, not at.pretraining, rate)).detach())
            at.steps, at.batch = at.steps + 1, at.batch + 1
            at.seconds = self.processes.agreed(time.monotonic() - self._clock_start)
            if len(self._recent) == STEPS_A_LOG_POINT:
                self._log_training()
            done = self._stage_done(len(own))
            self._report(progress, done)
            if done >= 1:
                at.stopped = True
                return
            self._save_if_due()
        at.epoch, at.batch = at.epoch + 1, 0

    def _budget_spent(self) -> float:
        steps, seconds = self.settings.steps or math.inf, self.settings.time_limit or math.inf
        return max(self.at.steps / steps, self.at.seconds / seconds)

    def _stage_done(self, batches_an_epoch: int) -> float:
        """From 0 to 1, by whichever of steps, time and epochs runs out first."""
        start, end = self.at.stage_start, PRETRAINING_SHARE if self.at.pretraining else 1
        by_budget = (self._budget_spent() - start) / (end - start) if start < end else 1
        by_epochs = (self.at.epoch + self.at.batch / batches_an_epoch) / self.size.epochs
        return min(max(by_budget, by_epochs), 1)

    def _learning_rate(self, done: float) -> float:
        if not self.size.anneal:
            return self.size.learning_rate
        return self.size.learning_rate * min(0.1 + done / WARM_UP_SHARE, 1 - done)

    @torch.no_grad()
    def _validate(self) -> None:
        at, network = self.at, self.learner.network
        self._log_training()
        network.eval()
        sums = torch.zeros(len(Losses._fields), device=network.device)
        for examples in self.processes.share(bucketed(self.corpus.valid, self.size.batch, "valid")):
            sums += torch.stack(self.learner.measure(examples, not at.pretraining)) * len(examples)
        means = self.processes.summed(sums) / len(self.corpus.valid)
        self._log("valid", means)
        if at.best_loss is None or means[0] < at.best_loss:
            at.best_loss, at.stale = float(means[0]), 0
            self.best = {name: weights.clone() for name, weights in network.state_dict().items()}
        else:
            at.stale += 1
            at.stopped = at.stopped or at.stale >= self.size.patience

    def _save_if_due(self) -> None:
        if self.processes.leading and self.at.seconds >= self._save_at:
            started = time.monotonic()
            self.checkpoint.save(self.learner.network, self.learner.optimiser, self.best, self.at)
            wait = max(SECONDS_A_CHECKPOINT, (time.monotonic() - started) / SAVING_SHARE)
            self._save_at = self.at.seconds + wait

    def _log_training(self) -> None:
        if self._recent:
            self._log("train", torch.stack(self._recent).mean(0))
            self._recent.clear()

    def _log(self, part: str, means: Tensor) -> None:
        if self.processes.leading:
            total, selection, generation = means.tolist()
            generation = generation if self.settings.variant.decodes and not self.at.pretraining else None
            self.log.add(LossPoint(self.at.steps, self.at.seconds, part, total, selection, generation))

    def _report(self, progress: Progress, done: float) -> None:
        if self.at.pretraining:
            progress(
                done * PRETRAINING_SHARE,
                Phrase(
                    f"Pre-training the encoder, epoch {self.at.epoch + 1}",
                    f"エンコーダの事前学習、エポック {self.at.epoch + 1}",
                ),
            )
        else:
            start = PRETRAINING_SHARE if self.settings.variant.pretrained else 0
            progress(
                start + (1 - start) * done,
                Phrase(f"Training, epoch {self.at.epoch + 1}", f"学習中、エポック {self.at.epoch + 1}"),
            )
