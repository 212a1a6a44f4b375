"""An experiment's runs, and the figures of those that have finished. Nothing here needs torch."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ...errors import PressboxError
from ...workspace import Workspace, write_atomically
from ..data.splits import SplitName
from ..data.store import GameStore
from ..model.settings import Settings
from ..training.folders import ModelFolder

WEIGHTS = (0.25, 0.5, 0.75)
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
    split: SplitName
    settings: Settings

    @property
    def variant(self) -> str:
        """The row of the tables that it belongs to."""
        settings = self.settings
        w = f"-w{settings.generation_weight:g}" if settings.variant.weighted else ""
        return settings.model + w + (f"-wp{settings.w_p:g}" if settings.variant.past_weighted else "")

    @property
    def name(self) -> str:
        settings = self.settings
        budgets = [
            f"{limit:g}{unit}"
            for limit, unit in ((settings.minutes, "min"), (settings.steps, "steps"))
            if limit
        ]
        return "-".join([self.split, settings.size, *budgets, self.variant, f"seed{settings.seed}"])


def make_grid(variants: dict[SplitName, list[str]], seeds: int, shared: Settings) -> list[Run]:
    """Every variant with every seed. `shared` gives the size and the budget."""
    runs = [
        Run(split, replace(_variant_settings(variant, shared), seed=seed))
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


class Figures:
    """Each run's figures, kept beside its model. They hold only while the stored games stay the same."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        store = GameStore(workspace)
        self._data = {
            split: hashlib.sha256(
                repr([[row.key for row in part] for part in store.parts(split).values()]).encode()
            ).hexdigest()
            for split in SplitName
        }

    def of(self, run: Run) -> dict[str, float] | None:
        if not self._path(run).exists():
            return None
        saved = json.loads(self._path(run).read_bytes())
        return saved["figures"] if saved["data"] == self._data[run.split] else None

    def save(self, run: Run, figures: dict[str, float]) -> None:
        write_atomically(
            self._path(run), json.dumps({"data": self._data[run.split], "figures": figures}).encode()
        )

    def _path(self, run: Run) -> Path:
        return ModelFolder.named(self._workspace, run.name).path / "figures.json"
