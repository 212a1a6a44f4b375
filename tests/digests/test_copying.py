import random
from dataclasses import replace

import pytest

from core.digests.claims.checker import Checker
from core.digests.data.history import History
from core.digests.metrics import score
from core.digests.model.copying.counts import counts_of, notable
from core.digests.model.copying.style import CopyStyle
from core.digests.model.settings import Settings
from core.digests.sample.league import fictional_league
from core.digests.text import split_tokens
from core.digests.training.folders import ModelFolder
from core.digests.training.games import choose_games
from core.digests.training.runs import train
from core.digests.training.trained import Model
from tests.digests.game_builders import OPENING, game, season


def aligned(played, summary, model="gong", history=None):
    """The lesson's words, with each copy as its record's type."""
    lesson = CopyStyle(Settings(model), history or History()).lesson(
        replace(played, summary=tuple(summary.split()))
    )
    pairs = zip(lesson.words, lesson.copies, strict=True)
    return " ".join(word if copy is None else f"[{lesson.records[copy].type}]" for word, copy in pairs)


def with_line(**stats):
    played = game(OPENING, True)
    player = replace(played.home.players[0], stats=stats)
    return replace(played, home=replace(played.home, players=(player,)))


@pytest.mark.parametrize(
    ("summary", "expected"),
    [
        (
            "Ann Celticsson had five rebounds and 5 assists .",
            "[PLAYER_NAME] had [REB] rebounds and [AST] assists .",
        ),
        (
            "Celticsson went 5 - 9 . Celticsson had a steal .",
            "[PLAYER_NAME] went [FGM] - [FGA] . [SECOND_NAME] had [STL] steal .",
        ),
        ("The Celtics won 100 - 90 at the TD Garden .", "The [TEAM-NAME] won [TEAM-PTS] - [TEAM-PTS] ."),
        (
            "Ann Celticsson had 12 points , five rebounds and 7 blocks .",
            "[PLAYER_NAME] had [PTS] points , [REB] rebounds and <unknown> blocks .",
        ),
        ("Ann Celticsson is averaging 12 points . They led by 14 .", ""),
        ("The Celtics have won five straight .", "The [TEAM-NAME] have won five straight ."),
        ("Ann Celticsson has scored in five straight games .", ""),
    ],
)
def test_a_number_points_to_the_record_that_its_words_name(summary, expected):
    assert aligned(with_line(PTS=12, REB=5, AST=5, STL=1, FGM=5, FGA=9), summary) == expected


@pytest.mark.parametrize(
    ("summary", "expected"),
    [
        ("It was the third straight win .", "[STREAK-W-CUE] It was the [STREAK-W] straight [OWN-NOUN] ."),
        (
            "The Celtics have won four of their last five .",
            "[FORM-W-CUE] The [OWN-TEAM-NAME] have [OWN-VERB] [FORM-W] of their last [FORM-GAMES] .",
        ),
        ("They have won four straight .", ""),
        ("They have won three straight at home .", ""),
        ("They have won three of their last five .", ""),
    ],
)
def test_only_a_true_streak_or_form_is_taught_as_a_copy(summary, expected):
    games = season("LWLWWW")
    assert aligned(games[-1], summary, "past-sep-streak", History(games)) == expected


@pytest.mark.parametrize("seed", range(20))
def test_every_count_is_true_of_the_results(seed):
    results = "".join(random.Random(seed).choices("WWL" if seed % 2 else "WLL", k=18))
    games = season(results)
    for last, played in enumerate(games, 1):
        so_far = results[:last]
        counts = counts_of(played, History(games[:last]).of(played, played.home))
        for count in counts:
            kind, (length, *window) = count.cue.type, count.values
            if window:
                assert window[0] <= last
                assert so_far[-window[0] :].count(count.outcome) == length
            else:
                run = so_far[:-1] if kind.startswith("ENDED") else so_far
                assert len(run) - len(run.rstrip(count.outcome)) == length
        assert notable(counts) or so_far[-3:] not in ("WWW", "LLL")


def strangers(played):
    """The same game, between teams and players of other names."""

    def renamed(team, mark):
        players = tuple(
            replace(player, name=f"Zed {mark}{letter}son", first_name="Zed", second_name=f"{mark}{letter}son")
            for letter, player in zip("abcdefghijklmnopqrstuvwxyz", team.players, strict=False)
        )
        return replace(team, name=f"{mark}ers", city=f"{mark}ville", players=players)

    return replace(played, home=renamed(played.home, "Quill"), vis=renamed(played.vis, "Wyvern"))


def test_a_model_states_true_numbers_about_players_that_it_has_never_seen(workspace):
    def shortened(played):
        """The result and the winners' first lines, with the players that they need."""
        home, vis = (
            replace(team, players=tuple(sorted(team.players, key=lambda one: -one.stats.get("PTS", 0))[:3]))
            for team in played.teams
        )
        result, _, *lines = split_tokens(played.summary)
        lines = [
            line for line in lines if any(player.name in " ".join(line) for player in played.winner.players)
        ]
        return replace(
            played, home=home, vis=vis, summary=tuple(word for line in (result, *lines[:2]) for word in line)
        )

    games = [shortened(played) for played in fictional_league(rounds=20).games]
    folder, unseen = ModelFolder.named(workspace, "gong"), [strangers(played) for played in games[-12:]]
    train(folder, Settings("gong", "tiny", steps=220), choose_games(games[:-12]), History(games))
    digests = Model.load(folder).write(unseen, History(unseen))
    scores = score(unseen, digests)
    assert scores.rg_precision > 85
    assert scores.rg_count > 8
    for played, digest in zip(unseen, digests, strict=True):
        true_of = {claim.entity for claim in Checker(played).check(digest) if claim.verdict == "true"}
        assert true_of & {player.name for player in played.players}
