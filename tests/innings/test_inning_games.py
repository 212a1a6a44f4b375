"""Line scores, recaps, and reports that join the corpus."""

from dataclasses import replace

import pytest

from benchmarks import report_desk
from core.errors import PressboxError
from core.innings import live
from core.innings.games import game as games
from core.innings.games.line_score import line_score
from core.innings.games.recap import write_recap
from core.innings.plays.reading import parse_text
from core.innings.store import corpus_games as stored
from core.innings.store.corpus import Corpus
from core.innings.store.corpus_games import Origin
from core.innings.systems import System

QUIET = "A 三振, B 三振, C 三振"


def game(halves, count):
    """`halves` gives the eventful half-innings by their place; the rest are three strikeouts."""
    innings = [
        replace(parse_text(halves.get(place, QUIET), in_progress=False), id=str(place))
        for place in range(count)
    ]
    return games.assemble(innings)[0]


def test_a_walk_off_from_results_alone():
    played = game({0: f"森 左本①, {QUIET}", 17: "中 四球, 陽 右本②"}, 18)
    assert line_score(played, "en") == (
        ["Team", *"123456789", "R", "H"],
        [["先攻", *"100000000", "1", "1"], ["後攻", *"00000000", "2x", "2", "1"]],
    )
    assert write_recap(played).text == (
        "後攻が先攻に2-1で逆転サヨナラ勝ち。1回表、先攻は森のソロホームランで先制。"
        "9回裏、後攻は陽の2ランホームランでサヨナラ勝ち。"
    )


def test_a_wild_pitch_that_decides_the_game_and_an_unplayed_half():
    played = game({5: f"中 左3, 森福 暴投, {QUIET}"}, 17)
    assert line_score(played, "en")[1][1] == ["後攻", *"00100000X", "1", "1"]
    assert write_recap(played).text == "後攻が先攻に1-0で勝利。3回裏、後攻は森福の暴投で先制。"


def test_a_game_under_way_has_no_winner():
    assert write_recap(game({0: f"森 左本①, {QUIET}"}, 10)).headline == "5回裏を終えて、先攻が1-0でリード。"


def test_a_score_that_is_not_sure_is_marked_and_not_stated():
    played = game({0: "中 左3, 森 遊失, 陽 三振, 岡 三振, 林 三振", 3: f"西 左本①, {QUIET}"}, 17)
    assert line_score(played, "en")[1][0][-2].endswith("?")
    recap = write_recap(played)
    assert not recap.headline
    assert "西のソロホームランで1点" in recap.text
    assert not {"先制", "同点", "逆転"} & {recap.text[at : at + 2] for at in range(len(recap.text))}


def test_line_scores_match_the_truth_in_any_order(sample):
    innings = [replace(each.box_score(), runs=each.runs, score_before=None) for each in sample[:400]]
    truth = games.by_game(sample[:400])
    for played in games.assemble(innings[::-1]):
        for team, *cells, total, _ in line_score(played, "en")[1]:
            runs = [each.runs for each in truth[played.id] if each.team == team]
            assert [int(cell.rstrip("x")) for cell in cells if cell not in ("", "X")] == runs
            assert total == str(sum(runs))


def test_recaps_are_true_and_give_the_last_change_of_lead(sample):
    truth = games.by_game(sample)
    assembled = games.assemble(sample)
    assert not [error for played in assembled for error in report_desk.recap_errors(played, truth[played.id])]
    for played in assembled:
        not_ahead = [each for each in truth[played.id] if each.score_before[0] <= each.score_before[1]]
        changes = [
            each.id
            for each in not_ahead
            if each.runs and each.score_before[0] + each.runs >= each.score_before[1]
        ]
        assert [line.half.inning.id for line in write_recap(played).lines] == changes[-5:]


def test_the_recap_checker_notices_a_wrong_score(sample):
    truth = games.by_game(sample)["g002"]
    wrong = [*truth[:-1], replace(truth[-1], score_before=(30, 0))]
    assert report_desk.recap_errors(games.assemble(truth)[0], wrong)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"half": "top"}, "both the top"),
        ({"score_before": (2, 0)}, "does not follow"),
        ({"game_end": True}, "follows it"),
    ],
)
def test_a_game_that_contradicts_itself_is_refused(sample, change, cause):
    with pytest.raises(PressboxError, match=cause):
        games.assemble([sample[0], replace(sample[1], **change), sample[2]])


def test_a_missing_half_inning_is_shown(sample):
    played = games.assemble([sample[0], *sample[2:6]])[0]
    assert line_score(played, "en")[1][1][1] == "–"


def test_a_final_score_settles_a_plain_box_score(sample):
    settled = 0
    for truth in list(games.by_game(sample).values())[:30]:
        real = games.assemble(truth)[0]
        plain = [replace(each.box_score(), score_before=None, game_end=None) for each in truth]
        played = games.assemble_to_score(plain, real.score)
        assert not report_desk.recap_errors(played, truth)
        assert f"{max(real.score)}-{min(real.score)}" in write_recap(played).headline
        for ours, theirs in zip(line_score(played, "en")[1], line_score(real, "en")[1], strict=True):
            assert all(cell == true or "?" in cell for cell, true in zip(ours, theirs, strict=True))
        settled += line_score(played, "en") == line_score(real, "en")
    assert settled > 10
    with pytest.raises(PressboxError, match="not 0-0"):
        games.assemble_to_score(plain, (0, 0))


def test_the_game_command(trained, cli, saved, sample):
    path = saved([each.as_record() for each in sample if each.game in ("g001", "g003")])
    first, second = cli("innings", "game", path, "--json").json_lines
    assert (first["score"], first["teams"], second["game"]) == ([7, 10], ["青葉", "雷鳥"], "g003")
    assert len(first["innings"]) == 20
    assert "田所" in first["innings"][0]["report"]
    assert "one game" in cli("innings", "game", path, "--final", "7-10", fails=True).err
    assert first["recap"] in cli("innings", "game", path).out
    assert "| 雷鳥 | 0 | 2 |" in cli("innings", "game", path, "--format", "markdown").out


def test_the_desk_writes_before_anything_is_trained(workspace):
    reports = live.write_all(live.saved_models(workspace), parse_text("細川 左中3, 明石 中安①"))
    assert set(reports) == {System.CHECKED, System.RULES}
    assert "明石のタイムリー" in reports[System.CHECKED].text
    assert not workspace.models.exists()


def test_a_desk_report_joins_the_corpus_under_its_real_origin(workspace, sample):
    typed, generated = parse_text("細川 左中3, 明石 中安①, 明石 盗塁"), ["細川の三塁打。"]
    assert stored.add_report(workspace, typed, " 細川の三塁打。", Origin.HUMAN, generated) == "generated"
    assert (
        stored.add_report(workspace, sample[0], sample[0].report, Origin.HUMAN, generated) == "model-written"
    )
    stored.add_report(workspace, typed, "明石のタイムリー。", Origin.HUMAN, generated)
    stored.add_report(workspace, sample[0], "田所のタイムリー。", Origin.CORRECTED, generated)
    corpus = Corpus(workspace).innings()
    assert corpus[:-2] == sample
    assert {(each.report, each.report_origin, len(each.interludes)) for each in corpus[-2:]} == {
        ("明石のタイムリー。", "human-written", 1),
        ("田所のタイムリー。", "human-corrected", 0),
    }
    assert stored.saved_at_desk(workspace, typed).report == "明石のタイムリー。"
    assert len(stored.innings_of(workspace, "g001")) == 21
    assert list(stored.games(workspace)) == [*games.by_game(sample), ""]
