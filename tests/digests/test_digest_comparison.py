import numpy as np
import pytest
from scipy.stats import permutation_test

from core.digests.data.history import History
from core.digests.data.splits import SplitName
from core.digests.experiment.comparison import SELECTION_COLUMNS, TEXT_COLUMNS, tables
from core.digests.experiment.evaluation import evaluate
from core.digests.experiment.grid import PAPER_GRID, make_grid, shard_of
from core.digests.model.records import todays_records
from core.digests.model.settings import Settings
from tests.digests.game_builders import OPENING, game


def test_tables_give_mean_spread_and_a_permutation_test_against_gong():
    runs = make_grid({SplitName.ORIGINAL: ["gong", "ft"]}, 6, Settings())
    values = np.random.default_rng(0).integers(10, 20, (6, 2)) + np.array([0, 3])
    measures = TEXT_COLUMNS | SELECTION_COLUMNS
    found = tables(
        {run: dict.fromkeys(measures, float(value)) for run, value in zip(runs, values.flat, strict=True)}
    )
    assert [table.title[:7] for table in found] == ["Table 2", "Table 3"]
    cell = found[0].cells["bleu"]["ft-w0.5"]
    expected = permutation_test((values[:, 1] - values[:, 0],), np.mean, permutation_type="samples").pvalue
    assert (cell.mean, cell.sd, cell.p) == pytest.approx(
        (values[:, 1].mean(), values[:, 1].std(ddof=1), expected)
    )


def test_shards_cover_the_papers_grid_once():
    runs = make_grid(PAPER_GRID, 10, Settings(size="paper"))
    sharded = [run.name for index in range(7) for run in shard_of(runs, f"{index}/7")]
    assert len(sharded) == len(set(sharded)) == 10 * (6 + 12)


def test_table_three_counts_selected_and_written_records():
    played = game(OPENING, True, summary=["Ann", "Celticsson", "had", "20", "points", "."])

    class SelectsPoints:
        settings = Settings("gong")

        def selection(self, *_):
            return {record: float(record.type == "PTS") for record in todays_records(played)}

    digest = "Ann Celticsson scored 20 points in 30 minutes. Ann Bullsson scored 21 points."
    figures = evaluate(SelectsPoints(), [played], [digest], History([played]))
    assert [figures[measure] for measure in SELECTION_COLUMNS] == [50, 25, 1, 1, 1, 1]
