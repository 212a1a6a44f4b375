"""What can be chosen for a training run: the variant, the size and the budget."""

from dataclasses import dataclass
from enum import Enum

from ...errors import PressboxError

GROUNDED = "grounded"


class Past(Enum):
    """Which layer selects among the past records."""

    NONE = "none"  # there are no past records
    INTEGRATED = "integrated"  # the one that selects today's
    SEPARATE = "separate"  # a layer of their own


@dataclass(frozen=True)
class Variant:
    """What sets a model apart from Gong et al.'s."""

    past: Past = Past.NONE
    weighted: bool = True  # w weighs generation against selection
    past_weighted: bool = False  # w_p weighs past against today's selection
    pretrained: bool = False  # the encoder learns selection alone first
    default_w: float = 0.5
    counted: bool = False  # the past records include the streak and recent form, as numbers to copy
    decodes: bool = True  # False for a network that only selects, and leaves the words to its caller


VARIANTS = {
    "gong": Variant(weighted=False),
    "wt": Variant(default_w=0.25),
    "ft": Variant(pretrained=True),
    "past-int-wt": Variant(Past.INTEGRATED, default_w=0.25),
    "past-int-ft": Variant(Past.INTEGRATED, pretrained=True),
    "past-sep-wt": Variant(Past.SEPARATE, past_weighted=True, default_w=0.25),
    "past-sep-concat": Variant(Past.SEPARATE, default_w=0.25),
    "past-sep-ft": Variant(Past.SEPARATE, pretrained=True, default_w=0.25),
    "past-sep-streak": Variant(Past.SEPARATE, pretrained=True, default_w=0.25, counted=True),
    GROUNDED: Variant(Past.SEPARATE, decodes=False),
}


@dataclass(frozen=True)
class Size:
    """A network's dimensions, and how it is trained. Stored models name theirs, so dimensions never change."""

    width: int
    decoder_layers: int
    heads: int
    feed_forward: int
    learning_rate: float
    anneal: bool  # warm up, then decay to zero as the budget runs out
    epochs: int
    minutes: float | None
    patience: int = 3  # validations without a better loss before stopping
    encoder_layers: int = 1
    dropout: float = 0.1
    label_smoothing: float = 0.05
    batch: int = 6
    beam: int = 4


SIZES = {
    "tiny": Size(64, 2, 2, 128, 4e-3, anneal=True, epochs=20, minutes=1, dropout=0.0),
    "small": Size(192, 3, 4, 768, 1.2e-3, anneal=True, epochs=15, minutes=55, patience=5),
    "paper": Size(512, 6, 8, 2048, 1e-4, anneal=False, epochs=200, minutes=None, patience=10),
}
# A network that copies has no names or numbers to learn by heart, so it is better off smaller and quicker.
COPYING_SIZES = SIZES | {"small": Size(128, 2, 2, 512, 3e-3, anneal=True, epochs=8, minutes=55, patience=5)}


@dataclass(frozen=True)
class Settings:
    """One training run's choices, checked as they are made."""

    model: str = GROUNDED
    size: str = "small"
    w: float | None = None  # None takes the variant's default
    w_p: float = 0.5
    seed: int = 0
    minutes: float | None = None  # with `steps` also None, the size's own limit holds
    steps: int | None = None
    copy: bool = True  # False gives the paper's decoder, which writes names and numbers as words

    def __post_init__(self) -> None:
        for kind, chosen, choices in (("model", self.model, VARIANTS), ("size", self.size, SIZES)):
            if chosen not in choices:
                raise PressboxError(
                    f"There is no {kind} '{chosen}'. Choose from: {', '.join(choices)}.",
                    f"{kind} に「{chosen}」は指定できません。選択肢: {', '.join(choices)}",
                )
        if not (0 < self.generation_weight <= 1 and 0 <= self.w_p <= 1):
            raise PressboxError(
                "w must be above 0 and at most 1, and w_p between 0 and 1.",
                "w は 0 より大きく 1 以下、w_p は 0 以上 1 以下にしてください。",
            )
        if any(limit is not None and not limit > 0 for limit in (self.minutes, self.steps)):
            raise PressboxError(
                "Minutes and steps must be above zero.",
                "学習時間とステップ数は 0 より大きくしてください。",
            )
        if self.variant.counted and not self.copy:
            raise PressboxError(
                f"{self.model} copies its streaks from the records, so it cannot be trained without copying.",
                f"{self.model} は連勝・連敗の数を記録からコピーするため、コピーなしでは学習できません。",
            )

    @property
    def copying(self) -> bool:
        """Whether the network has a pointer."""
        return self.copy and self.variant.decodes

    @property
    def variant(self) -> Variant:
        """What `model` names."""
        return VARIANTS[self.model]

    @property
    def shape(self) -> Size:
        """What `size` names."""
        return (COPYING_SIZES if self.copying else SIZES)[self.size]

    @property
    def generation_weight(self) -> float:
        """The paper's w."""
        return self.variant.default_w if self.w is None else self.w

    @property
    def time_limit(self) -> float | None:
        """In seconds. A run given steps alone has none, so that it repeats exactly."""
        minutes = self.minutes or (None if self.steps else self.shape.minutes)
        return None if minutes is None else 60 * minutes
