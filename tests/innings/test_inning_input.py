import csv
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import PressboxError
from core.innings.plays.notation import GENERALISED, POSITIONS, Kind, parse
from core.innings.plays.reading import from_records, parse_text, read_innings
from core.io.reading import InputFile


@pytest.mark.parametrize(
    ("spelling", "general", "position", "rbi", "runs"),
    [
        ("左安", "安打", "左", None, None),
        ("一ゴ失", "失策", "一", None, None),
        ("空三振", "三振", "", None, None),
        ("中安②", "安打", "中", 2, None),
        ("中安2", "二塁打", "中", None, None),
        ("左中２①", "二塁打", "左中", 1, None),
        ("三塁打", "三塁打", "", None, None),
        ("三2塁打", "二塁打", "三", None, None),
        ("三三重殺", "三重殺", "三", None, None),
        ("中犠", "犠飛", "中", None, None),
        ("投ギ", "犠打", "投", None, None),
        ("投バ飛", "バ失", "投", None, None),
        ("レフト前ヒット ＋2点", "安打", "左", None, 2),
        ("遊失+1", "失策", "遊", None, 1),
        ("10号", "本塁打", "", None, None),
        ("左越え10号ソロ", "本塁打", "左", 1, None),
        ("右本 12号 ③", "本塁打", "右", 3, None),
        ("右越え2ラン", "本塁打", "右", 2, None),
        ("中越え逆転満塁本塁打", "本塁打", "中", 4, None),
        ("スクイズ", "犠打", "", None, None),
        ("投前スクイズ①", "犠打", "投", 1, None),
        ("スクイズ失敗", "バ失", "", None, None),
        ("適時打", "安打", "", None, None),
        ("中前適時打②", "安打", "中", 2, None),
        ("左中間2点適時二塁打", "二塁打", "左中", 2, None),
        ("レフトへのタイムリーヒット", "安打", "左", None, None),
        ("右線タイムリースリーベース", "三塁打", "右", None, None),
        ("押し出し四球", "四球", "", 1, None),
    ],
)
def test_notation_is_read_by_its_parts(spelling, general, position, rbi, runs):
    read = parse(spelling)
    assert (GENERALISED[read.result.kind], read.result.position, read.rbi, read.runs) == (
        general,
        position,
        rbi,
        runs,
    )


@given(
    st.sampled_from(list(POSITIONS)),
    st.sampled_from(["", "越", "線"]),
    st.integers(1, 4),
    st.sampled_from(" 　"),
)
def test_any_position_goes_with_any_mark(position, path, rbi, space):
    read = parse(space.join([position, path, "本", "①②③④"[rbi - 1]]))
    assert (read.result.kind, read.result.position, read.rbi) == (Kind.HOME_RUN, position, rbi)


@pytest.mark.parametrize(
    "spelling", ["", "中", "2", "投げ", "中安安", "盗塁", "中安①②", "2ラン③", "中安10号"]
)
def test_what_is_no_result_is_not_guessed_at(spelling):
    assert parse(spelling) is None


@pytest.mark.real_data
def test_every_published_spelling(shared_data):
    with (shared_data / "baseball" / "notations.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            read = parse(row["spelling"])
            assert read.result.kind == row["class"], row
            assert not row["rbi"] or (read.rbi or 0) == int(row["rbi"]), row


@pytest.mark.parametrize(
    "text",
    [
        "中 中飛, De Jong 右安+1, 田中 直 四球",
        "中　中　飛、De Jong：右安 ＋1点\n田中 直　四 球\n",
        "中 中飛 De Jong 右安 +1 , 田中 直 四球",
    ],
)
def test_typed_results(text):
    inning = parse_text(text)
    assert inning.names == ("中", "De Jong", "田中 直")
    assert [(play.result.kind, play.runs) for play in inning.plays] == [
        (Kind.FLYOUT, None),
        (Kind.SINGLE, 1),
        (Kind.WALK, None),
    ]


def test_records_read_back(sample):
    assert from_records([inning.as_record() for inning in sample], "copy") == sample


def test_a_table_gives_what_json_gives():
    table = (
        "第3戦\nID;選手名;結果;打点;Score Before;bases_before\n001;中;左３;;2-3;-\n\n001;森;中安;１;;三塁\n"
    )
    batters = [
        {"name": "中", "result": "左３", "bases_before": []},
        {"name": "森", "result": "中安", "rbi": 1, "bases_before": [3]},
    ]
    record = {"id": "001", "score_before": ["2", 3.0], "batters": batters}
    assert read_innings(InputFile("a.csv", table.encode("cp932"))) == read_innings(
        InputFile("a.json", json.dumps(record).encode())
    )


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"batters": [{"name": "森", "result": "ほげ"}]}, "inning x, batter 森: unknown result 'ほげ'"),
        ({"batters": [{"name": "森", "result": "中安②", "rbi": 1}]}, "disagrees"),
        ({"batters": [{"name": "森", "result": "中安", "rbi": 4}]}, "cannot bring in"),
        ({"batters": [{"name": "森", "result": "中安", "bases_before": [4]}]}, "bases_before"),
        ({"batters": [{"name": name, "result": "三振"} for name in "森林岡原"]}, "past three outs"),
        ({"batters": [{"name": "森", "result": "四球"}] * 41}, "limit of 40"),
        ({"batters": [{"name": "森\n林", "result": "四球"}]}, "control character"),
        ({"batters": []}, "needs a list of batters"),
        ({"id": "first"}, "already used in row 1"),
        ({"runs": 0}, "results give 1"),
        ({"score_before": "ahead"}, "two numbers"),
        ({"half": "middle"}, "top or bottom"),
    ],
)
def test_bad_input_names_the_row_and_the_cause(saved, change, cause):
    good = {"id": "x", "batters": [{"name": "中", "result": "左本"}]}
    with pytest.raises(PressboxError, match="row 2") as refusal:
        read_innings(InputFile.open(saved([{**good, "id": "first"}, {**good, **change}])))
    assert cause in str(refusal.value)
