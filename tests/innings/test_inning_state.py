from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from benchmarks.innings_data import simulated
from benchmarks.innings_truth import state_scores
from core.innings.plays import transitions
from core.innings.plays.inning import base_list
from core.innings.plays.rules import OVER
from core.innings.plays.states import reconstruct
from tests.innings.paper import FIGURE_1, inning


def test_figure_1():
    (states,) = reconstruct([inning(FIGURE_1)])
    assert [(state.outs, base_list(state.bases)) for state in states[:5]] == [
        (0, []),
        (0, [3]),
        (0, [1]),
        (0, [2, 3]),
        (0, [1]),
    ]
    assert (states[-1].outs, states[-1].runs) == (3, 3)


def test_later_batters_explain_earlier_ones():
    alone, explained = reconstruct(
        [inning("A 中安, B 中2, C 三振", in_progress=True), inning("A 中安, B 中2, C 本③", in_progress=True)]
    )
    assert not alone[2].certain
    assert explained[2].certain


def test_the_posterior_is_that_of_enumeration():
    given = inning("A 中安, B 二ゴ, C 右飛, D 三振", runs=0)
    tables = [
        transitions.probabilities(*transitions.observed(play.result))[:, 0, 0, 0] for play in given.plays
    ]
    mass = np.zeros(24)
    for b, c, d in product(range(24), repeat=3):
        mass[c] += tables[0][0, b] * tables[1][b, c] * tables[2][c, d] * tables[3][d, OVER]
    state = reconstruct([given])[0][2]
    assert state.outs * 8 + state.bases == mass.argmax()
    assert state.confidence == pytest.approx(mass.max() / mass.sum(), abs=1e-3)


def test_given_states_and_runs_override(played):
    for given, states in zip(played, reconstruct(played), strict=True):
        assert [(s.outs, s.bases, s.certain) for s in states[:-1]] == [
            (play.outs_before, play.bases_before, True) for play in given.plays
        ]
        assert states[-1].runs == given.runs


def test_a_given_state_stands_even_against_the_results():
    given = inning("A 三振, B 三振")
    plays = (given.plays[0], given.plays[1]._replace(outs_before=0, bases_before=0b111))
    assert reconstruct([replace(given, plays=plays)])[0][1][:2] == (0, 0b111)


def test_certain_means_certain(played):
    scores = state_scores(played)
    assert scores["right"] > 0.93
    assert scores["certain"] > 0.73
    assert scores["certain_and_right"] > 0.995


def test_counting_recovers_only_transitions_that_were_played():
    def kinds_of(table):
        return {line.rsplit("\t", 1)[0] for line in table.splitlines()}

    counted, shipped = (
        kinds_of(transitions.count_transitions(simulated(300))),
        kinds_of(transitions.TABLE.read_text()),
    )
    # Simulated innings spell foul flies as flies.
    assert {row for row in counted - shipped if not row.startswith("flyout")} == set()
    assert len(counted) > 200
