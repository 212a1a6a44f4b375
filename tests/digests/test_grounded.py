import datetime
import re
from dataclasses import replace

import pytest
import torch

from core.digests.claims.checker import Checker
from core.digests.data.history import History
from core.digests.grounded import style
from core.digests.grounded.facts import fact_sheet
from core.digests.grounded.form import player_form, team_form
from core.digests.grounded.salvage import salvage
from core.digests.grounded.wording import words_of
from core.digests.model.mentions import read_sentences
from core.digests.model.settings import Settings
from core.digests.model.vocabulary import Vocabularies, field_vocabularies
from core.digests.sample.league import fictional_league
from core.digests.text import detokenise, readable, sentences
from core.digests.training.trained import Model
from tests.digests.game_builders import OPENING, game, season, series

LEAGUE = fictional_league(rounds=14).games
HISTORY = History(LEAGUE)
GAMES = LEAGUE[-30:]
NUMBERS = {
    word: value
    for value, word in enumerate(
        ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
    )
}
NOUNS = {
    "point": "PTS",
    "rebound": "REB",
    "board": "REB",
    "assist": "AST",
    "steal": "STL",
    "block": "BLK",
    "minute": "MIN",
}


@pytest.fixture(scope="module")
def model():
    """With random weights it tries every phrase, so that only the checks keep it true."""
    grounded = style.GroundedStyle(HISTORY)
    lessons = [grounded.lesson(each) for each in LEAGUE[:10]]
    vocabularies = Vocabularies(field_vocabularies(lessons), grounded.words(lessons))
    return Model.untrained(Settings(size="tiny"), vocabularies, torch.device("cpu"))


@pytest.fixture
def no_veto(monkeypatch):
    monkeypatch.setattr(style.SentenceJudge, "__call__", lambda *_: True)


def player_facts(played, digest):
    """Each (player, stat, number), read by a pattern that shares nothing with the product."""
    players = {player.name: player for player in played.players}
    for sentence in sentences(digest):
        _, *clauses = re.split(f"({'|'.join(map(re.escape, players))})", sentence)
        for name, clause in zip(clauses[::2], clauses[1::2], strict=True):
            if not re.search("averag|at least", clause):
                for number, noun in re.findall(rf"(\d+|{'|'.join(NUMBERS)}) ({'|'.join(NOUNS)})", clause):
                    yield players[name], NOUNS[noun], NUMBERS.get(number) or int(number)


def test_an_untrained_model_writes_true_whole_digests_without_repeats(model):
    for played, digest in zip(GAMES, model.write(GAMES, HISTORY), strict=True):
        assert digest.startswith(f"The {played.winner.full_name} (")
        assert f"{played.winner.points}-{played.loser.points}" in digest
        assert played.weekday in digest
        assert digest == readable(digest)
        stated = list(player_facts(played, digest))
        assert all(player.stats[stat] == number for player, stat, number in stated)
        assert len({(player.name, stat) for player, stat, _ in stated}) == len(stated)
        assert sum(stat == "PTS" for _, stat, _ in stated) >= 6
        assert not re.search(r"\bone \w+s\b| \d [a-z]+s\b|[{}<>|]|N/A", digest)


def test_the_grammar_alone_says_nothing_that_the_checker_finds_false(model, no_veto):
    claims = [
        claim
        for played, digest in zip(GAMES, model.write(GAMES, HISTORY), strict=True)
        for claim in Checker(played, HISTORY).check(digest)
    ]
    assert [claim for claim in claims if claim.verdict == "false"] == []
    assert {claim.kind for claim in claims} >= {"stat", "result", "leader", "streak", "player_form"}


def test_the_same_model_unfiltered_is_false(model):
    digests = model.write(GAMES[:1], HISTORY, filtered=False)
    assert any(
        claim.verdict == "false"
        for each, text in zip(GAMES, digests, strict=False)
        for claim in Checker(each).check(text)
    )


def test_a_vetoed_sentence_is_written_again_or_left_out(model, monkeypatch):
    monkeypatch.setattr(
        style.SentenceJudge, "__call__", lambda _, words: not {"Sunday", "floor"} & set(words)
    )
    sunday = next(each for each in LEAGUE if each.weekday == "Sunday")
    (digest,) = model.write([sunday], HISTORY)
    assert "percent" in digest
    assert "floor" not in digest
    assert "Sunday" not in digest


def test_a_team_is_still_named_when_its_top_scorer_is_left_out(model, monkeypatch):
    first, second, *_ = sorted(GAMES[0].loser.players, key=lambda player: -player.stats.get("PTS", 0))
    monkeypatch.setattr(style.SentenceJudge, "__call__", lambda _, words: first.second_name not in words)
    (digest,) = model.write(GAMES[:1], HISTORY)
    assert first.name not in digest
    assert GAMES[0].loser.name in next(each for each in sentences(digest) if second.name in each)


def test_a_digest_does_not_depend_on_the_other_games_or_on_the_reference(model):
    assert model.write([replace(GAMES[2], summary=())], HISTORY) == model.write(GAMES[:4], HISTORY)[2:3]


def test_without_history_it_says_nothing_of_the_past(model):
    played = [each for each in GAMES[:12] if min(*each.home.record, *each.vis.record) > 1]
    assert re.search("straight|in a row|streak|last", " ".join(model.write(played, HISTORY)))
    assert not re.search(
        "straight|in a row|streak|last|consecutive", " ".join(model.write(played, History()))
    )


@pytest.mark.parametrize(
    "name",
    [
        "Nene",
        "Luka Dončić",
        "J.J. O'Neal-Smith Jr.",
        "Luc Richard Mbah a Moute",
        "Will Center",
        "Dirk van der Berg",
        "八村 塁",
    ],
)
def test_unseen_and_awkward_names_are_copied(model, name):
    played = GAMES[0]
    star, *others = sorted(played.home.players, key=lambda player: -player.stats.get("PTS", 0))
    renamed = replace(played, home=replace(played.home, players=(replace(star, name=name), *others)))
    assert name in model.write([renamed], History([renamed]))[0]


def test_a_series_record_is_not_given_as_the_seasons(model):
    playoffs = series("WWL", datetime.date(2016, 4, 20), "Bulls")
    assert "(" not in sentences(model.write(playoffs[-1:], History(playoffs))[0])[0]


def test_a_box_score_with_only_points_gets_a_digest(model):
    (digest,) = model.write([game(OPENING, False)], History())
    assert re.match(r"The Bullsville Bulls [a-z ]+ the Celticsville Celtics.*110-100", digest)
    assert "20 points" in digest


@pytest.mark.parametrize(
    ("reference", "kept"),
    [
        (
            "Ann Bullsson was huge , scoring a season - high 20 points on a bad knee .",
            "Ann Bullsson finished with 20 points.",
        ),
        (
            "Ann Bullsson is back . He had 20 points in 30 minutes .",
            "Ann Bullsson had 20 points in 30 minutes.",
        ),
        ("Ann Bullsson had 20 points in 31 minutes .", "Ann Bullsson had 20 points."),
        ("Ann Bullsson had 21 points .", ""),
        ("The Bulls beat the Celtics 90 - 100 on Tuesday .", ""),
        ("The Celtics host the Knicks on Friday .", ""),
        (
            "The Celtics ( 9 - 9 ) beat the visiting Bulls 100 - 90 at TD Garden Tuesday night .",
            "The Celticsville Celtics beat the Bullsville Bulls 100-90 on Tuesday.",
        ),
    ],
)
def test_only_what_the_records_support_is_taught(reference, kept):
    played = game(OPENING, True, summary=reference.split())
    found = salvage(read_sentences(played), fact_sheet(played, History()))
    assert " ".join(detokenise(words_of(sentence, played, [])) for _, sentence in found) == kept


@pytest.mark.parametrize(
    ("outcomes", "facts"),
    [
        ("LWWW", {"STREAK_W": 3}),
        ("WLLLLW", {"SNAPPED_BY_W": 4}),
        ("WLLWLLL", {"STREAK_L": 3, "FORM_L": 5, "FORM_GAMES": 6}),
        ("WLWLW", {}),
    ],
)
def test_team_form_counts_the_game_itself(outcomes, facts):
    games = season(outcomes)
    assert team_form(History(games).of(games[-1], games[-1].home)) == facts


@pytest.mark.parametrize(
    ("points", "facts"),
    [
        ([30, 25, 20, 41, 12], {"RUN_GAMES": 4, "RUN_POINTS": 20, "AVG_PTS": 25.6, "AVG_GAMES": 5}),
        ([30, 25, 20, 41], {}),  # neither the game before the run nor a fifth is known
        ([10, 40, 40, 40, 40], {}),
    ],
)
def test_player_form_needs_every_game_behind_it(points, facts):
    assert player_form([game(OPENING, True, points=each).home.players[0] for each in points]) == facts
