from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import permutation_test

from core.digests.data.history import History
from core.digests.data.splits import Split, SplitName
from core.digests.experiment.comparison import (
    PAST_COLUMNS,
    SELECTION_COLUMNS,
    TEXT_COLUMNS,
    TOP_SHARE_COLUMNS,
    TOP_TRUTH_COLUMNS,
    ExperimentReport,
)
from core.digests.experiment.evaluation import Examination
from core.digests.experiment.grid import PAPER_GRID, make_grid, shard_of
from core.digests.experiment.outcomes import Outcome
from core.digests.model.records import todays_records
from core.digests.model.settings import Settings
from core.digests.training.games import games_of_split, papers_rows
from tests.digests.game_builders import OPENING, game, season

MEASURES = TEXT_COLUMNS | PAST_COLUMNS | SELECTION_COLUMNS | TOP_TRUTH_COLUMNS | TOP_SHARE_COLUMNS


class SelectsPoints:
    settings = Settings("gong", copy=False)

    def selection(self, played, _):
        return {record: float(record.type == "PTS") for record in todays_records(played)}


def outcome(by_game):
    figures = dict.fromkeys(MEASURES, float(np.mean(by_game)))
    return Outcome(figures, {"bleu": list(by_game)}, dict.fromkeys(MEASURES, 100.0))


@pytest.mark.parametrize("over", ["seeds", "games"])
def test_tables_give_mean_spread_and_a_permutation_test_against_gong(over):
    seeds = 6 if over == "seeds" else 2
    runs = make_grid({SplitName.ORIGINAL: ["gong", "ft"]}, seeds, Settings())
    values = np.random.default_rng(0).integers(10, 20, (seeds, 2, 8)) + np.array([[0], [2]])
    report = ExperimentReport(dict(zip(runs, map(outcome, values.reshape(-1, 8)), strict=True)))
    found = report.comparisons()
    assert [table.title[:7] for table in found] == ["Table 2", "Table 3", "Table 5", "Table 6"]
    cell, means = found[0].cells["bleu"]["ft-w0.5"], values[:, 1].mean(1)
    differences = (values[:, 1] - values[:, 0]).mean(1 if over == "seeds" else 0)
    expected = permutation_test((differences,), np.mean, permutation_type="samples").pvalue
    assert (cell.mean, cell.sd, cell.p) == pytest.approx((means.mean(), means.std(ddof=1), expected))
    assert cell.tested_over == over
    assert [row[0] for row in report.tables()[0].rows] == ["Reference", "gong", "ft-w0.5"]


def test_only_the_papers_preset_trains_on_rows_about_test_games():
    first, second, third = (replace(each, summary=("A", "game", ".")) for each in season("WWW"))
    split = Split([first, second, third], [second], [third])
    assert games_of_split(split).train == [first]
    assert papers_rows(split).train == [first, second, third]


def test_a_past_sentence_is_true_only_if_every_checkable_claim_in_it_is():
    games = [replace(each, summary=("The", "Celtics", "won", ".")) for each in season("LWWW")]
    digests = [
        "The Celtics have won three straight games. The Celtics won.",
        "The Celtics have won two straight games and three of their last three.",
    ]
    examination = Examination(games[:1:-1], History(games), games)
    found = examination.evaluate(SelectsPoints(), digests)
    assert [found.figures[measure] for measure in TOP_TRUTH_COLUMNS] == [2, 2, 50]
    assert (found.figures["top_sentences"], found.figures["top_reference_share"]) == (3, 0)
    assert found.by_game["streak_claims"] == [1, 2]  # A mean's pseudo-values are the values.


def test_shards_cover_the_papers_grid_once():
    runs = make_grid(PAPER_GRID, 10, Settings(size="paper"))
    sharded = [run.name for index in range(7) for run in shard_of(runs, f"{index}/7")]
    assert len(sharded) == len(set(sharded)) == 10 * (6 + 12)


def test_table_three_counts_selected_and_written_records():
    played = game(OPENING, True, summary=["Ann", "Celticsson", "had", "20", "points", "."])

    digest = "Ann Celticsson scored 20 points in 30 minutes. Ann Bullsson scored 21 points."
    figures = Examination([played], History([played]), []).evaluate(SelectsPoints(), [digest]).figures
    assert [figures[measure] for measure in SELECTION_COLUMNS] == [50, 25, 1, 1, 1, 1]
