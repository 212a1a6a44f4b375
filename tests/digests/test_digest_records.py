import re
from dataclasses import replace
from itertools import product

import pytest

from core.digests.data.history import History
from core.digests.model.paper_style import PaperStyle
from core.digests.model.records import past_labels, past_records, todays_records
from core.digests.model.settings import Settings
from core.digests.model.symbols import UNLABELLED
from tests.digests.game_builders import OPENING, game, season


@pytest.mark.parametrize("results", ["".join(five) for five in product("WL", repeat=5)])
def test_past_labels_follow_the_papers_two_rules(results):
    expected = [0] * 5
    if run := re.match("WWW+|LLL+", results):
        expected[: run.end()] = [1] * run.end()
    for outcome in "WL":
        if results.count(outcome) >= 4:
            expected = [int(result == outcome) for result in results]
    assert list(past_labels(results)) == expected


@pytest.mark.parametrize(
    ("results", "labels"),
    [("WWWLL", "11100"), ("LLWLL", "11011"), ("WWW??", "111??"), ("WW?LL", "???00"), ("WL???", "?????")],
)
def test_the_papers_examples_and_labels_that_turn_on_unknown_results(results, labels):
    assert list(past_labels(results)) == [UNLABELLED if label == "?" else int(label) for label in labels]


def test_past_records_are_the_known_results_before_the_game():
    games = season("LWWW")
    own = [record for record, _ in past_records(games[-1], History(games)) if record.name == "Celtics"]
    assert [(record.type, record.value, record.side) for record in own] == [
        ("PAST-1", "W", "home won"),
        ("PAST-2", "W", "home won"),
        ("PAST-3", "L", "home won"),
    ]


def test_cells_that_are_not_available_make_no_records():
    kinds = {record.type for record in todays_records(game(OPENING, True, points=None))}
    assert "PLAYER_NAME" in kinds
    assert not kinds & {"PTS", "MIN"}


def test_a_name_is_selected_if_mentioned_and_a_number_if_it_shares_the_sentence():
    summary = "Ann Celticsson had eleven points . The Bulls scored 90 , after 30 minutes . It took 100 ."
    played = replace(game(OPENING, True, points=11), summary=tuple(summary.split()))
    lesson = PaperStyle(Settings("gong"), History()).lesson(played)
    selected = {
        (record.name, record.type)
        for record, label in zip(lesson.records, lesson.labels, strict=True)
        if label
    }
    assert selected == {
        *(("Ann Celticsson", kind) for kind in ("PLAYER_NAME", "FIRST_NAME", "SECOND_NAME", "PTS")),
        *(("Bulls", kind) for kind in ("TEAM-NAME", "TEAM-CITY", "TEAM-PTS")),
    }
