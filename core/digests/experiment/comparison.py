"""An experiment's tables: each variant's mean and spread over seeds, tested against `gong`."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from statistics import fmean, stdev

from ...stats.permutation import holm, paired_permutation_test
from ..data.splits import SplitName
from .grid import Run

BASELINE = "gong"
TEXT_COLUMNS = {
    "rg_precision": "RG P%",
    "rg_count": "RG #",
    "cs_precision": "CS P%",
    "cs_recall": "CS R%",
    "co": "CO",
    "bleu": "BLEU",
}
PAST_COLUMNS = {"streak_claims": "Streak claims", "streaks_true": "True %"}
SELECTION_COLUMNS = {
    "selection_precision": "Precision %",
    "selection_recall": "Recall %",
    "selected_written": "Selected, written",
    "selected_unwritten": "Selected, not written",
    "unselected_written": "Not selected, written",
    "invented": "Not in the input",
}
TABLES = (
    ("Table 2: the original split", SplitName.ORIGINAL, TEXT_COLUMNS),
    ("Table 3: content selection, original split", SplitName.ORIGINAL, SELECTION_COLUMNS),
    ("Table 4: ROTOWIRE-re", SplitName.RE, TEXT_COLUMNS | PAST_COLUMNS),
    ("Content selection, ROTOWIRE-re", SplitName.RE, SELECTION_COLUMNS),
)
LEGEND = (
    "Mean ± standard deviation over seeds. Counts are a game. "
    f"p: paired permutation test against {BASELINE} over seeds, Holm-adjusted in each column."
)

BySeed = dict[int, Mapping[str, float]]


@dataclass(frozen=True)
class Cell:
    mean: float
    sd: float | None  # None with one seed
    p: float | None
    p_holm: float | None

    def __str__(self) -> str:
        spread = "" if self.sd is None else f" ± {self.sd:.2f}"
        return f"{self.mean:.2f}{spread}" + ("" if self.p_holm is None else f" (p={self.p_holm:.3f})")


@dataclass(frozen=True)
class Table:
    title: str
    columns: dict[str, str]  # measure: heading
    seeds: dict[str, int]  # by variant
    cells: dict[str, dict[str, Cell]]  # by measure, then variant

    @property
    def headings(self) -> list[str]:
        return ["Model", "Seeds", *self.columns.values()]

    @property
    def rows(self) -> list[list[str]]:
        return [
            [variant, str(seeds), *(str(column[variant]) for column in self.cells.values())]
            for variant, seeds in self.seeds.items()
        ]


def tables(finished: Mapping[Run, Mapping[str, float]]) -> list[Table]:
    by_split: dict[SplitName, dict[str, BySeed]] = defaultdict(lambda: defaultdict(dict))
    for run, figures in finished.items():
        by_split[run.split][run.variant][run.settings.seed] = figures
    return [
        Table(
            title,
            columns,
            {variant: len(seeds) for variant, seeds in by_split[split].items()},
            {measure: _column(by_split[split], measure) for measure in columns},
        )
        for title, split, columns in TABLES
        if split in by_split
    ]


def _column(variants: Mapping[str, BySeed], measure: str) -> dict[str, Cell]:
    baseline = variants.get(BASELINE, {})
    p_values = {}
    for variant, seeds in variants.items():
        differences = [seeds[seed][measure] - baseline[seed][measure] for seed in seeds if seed in baseline]
        if variant != BASELINE and len(differences) > 1:
            p_values[variant] = paired_permutation_test(differences).p
    adjusted = dict(zip(p_values, holm(list(p_values.values())), strict=True))
    cells = {}
    for variant, seeds in variants.items():
        values = [figures[measure] for figures in seeds.values()]
        spread = stdev(values) if len(values) > 1 else None
        cells[variant] = Cell(fmean(values), spread, p_values.get(variant), adjusted.get(variant))
    return cells
