"""An experiment's runs. Nothing here needs torch."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from ...errors import PressboxError
from ..data.splits import SplitName
from ..model.settings import Settings

WEIGHTS = (0.25, 0.5, 0.75)
DEFAULT_VARIANTS = ("gong", "ft", "past-sep-ft")
PAPER_SEEDS = 10
PAPER_GRID = {
    SplitName.ORIGINAL: ["gong", "wt:w=0.25", "wt:w=0.75", *(f"ft:w={w}" for w in WEIGHTS)],
    SplitName.RE: [
        "gong",
        *(f"{model}:w={w}" for model in ("past-int-wt", "past-int-ft") for w in WEIGHTS),
        *(f"past-sep-wt:w_p={w_p}" for w_p in WEIGHTS),
        "past-sep-concat",
        "past-sep-ft",
    ],
}


@dataclass(frozen=True)
class Run:
    """One model to train and test."""

    split: SplitName
    settings: Settings
    papers_rows: bool = False  # train on every row, even one about a validation or test game

    @property
    def variant(self) -> str:
        """The row of the tables that it belongs to."""
        settings = self.settings
        w = f"-w{settings.generation_weight:g}" if settings.variant.weighted else ""
        return settings.model + w + (f"-wp{settings.w_p:g}" if settings.variant.past_weighted else "")

    @property
    def name(self) -> str:
        """Its model's name, which holds all that sets it apart."""
        settings = self.settings
        budgets = [
            f"{limit:g}{unit}"
            for limit, unit in ((settings.minutes, "min"), (settings.steps, "steps"))
            if limit
        ]
        marks = ["copy"] * settings.copying + ["allrows"] * self.papers_rows
        return "-".join([self.split, settings.size, *marks, *budgets, self.variant, f"seed{settings.seed}"])


def make_grid(
    variants: Mapping[SplitName, Sequence[str]], seeds: int, shared: Settings, papers_rows: bool = False
) -> list[Run]:
    """Every variant with every seed. `shared` gives the size, the budget and whether to copy."""
    runs = [
        Run(
            split,
            replace(_variant_settings(variant, shared), seed=seed),
            papers_rows and split == SplitName.ORIGINAL,
        )
        for seed in range(seeds)
        for split, listed in variants.items()
        for variant in listed
    ]
    return list({run.name: run for run in runs}.values())


def _variant_settings(variant: str, shared: Settings) -> Settings:
    model, _, options = variant.partition(":")
    try:
        weights = {
            name: float(value) for name, value in (pair.split("=") for pair in options.split(",") if pair)
        }
        settings = replace(shared, model=model, w=weights.pop("w", None), w_p=weights.pop("w_p", shared.w_p))
        if weights:
            raise ValueError(weights)
    except ValueError as error:
        raise PressboxError(
            f"Cannot read '{variant}'. Write ft, ft:w=0.25 or past-sep-wt:w=0.25,w_p=0.5.",
            f"「{variant}」を読めません。ft、ft:w=0.25、past-sep-wt:w=0.25,w_p=0.5 のように書いてください。",
        ) from error
    return settings


def shard_of(runs: Sequence[Run], shard: str) -> Sequence[Run]:
    """The runs of shard "I/N", with I from 0 as in a job array."""
    index, _, count = shard.partition("/")
    if not (index.isdecimal() and count.isdecimal() and int(index) < int(count)):
        raise PressboxError(
            f"Cannot read the shard '{shard}'. Write I/N, with I from 0 to N - 1.",
            f"シャード「{shard}」を読めません。I/N（I は 0 から N - 1）と書いてください。",
        )
    return runs[int(index) :: int(count)]
