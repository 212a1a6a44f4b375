"""By default `checked` states only what the input and the rules entail, and what they rule out is refused."""

import re

import pytest

from core.errors import PressboxError
from core.innings.evaluation.audit import audit
from core.innings.plays.knowledge import entailed
from core.innings.plays.reading import parse_text, read_innings
from core.innings.writers.writing import write_reports
from core.io.files import as_input
from tests.innings import simulation

STATES = ("outs_before", "bases_before")
OUTS = "X 三振, Y 三振, Z 中飛"


@pytest.fixture(scope="module")
def wild():
    """Innings in which three turns in ten hide a steal, a wild pitch, an error or a runner thrown out."""
    return simulation.innings(1200, seed=0)


@pytest.mark.parametrize("keep", [(), ("runs",), ("runs_on_play",), ("runs", "runs_on_play", *STATES)])
def test_no_statement_is_false_whatever_is_hidden(shipped, wild, keep):
    innings = read_innings(as_input([simulation.box_score(record, keep) for record in wild]))
    reports = write_reports(shipped, innings)
    assert [
        (r.text, found.false)
        for each, r in zip(wild, reports, strict=True)
        if (found := audit(each, r.text)).false
    ] == []
    assert max(report.text.count("。") for report in reports) <= 4
    for record, inning in zip(wild, innings, strict=True):
        known = entailed(inning)
        assert record["runs"] in known.totals
        for batter, step in zip(record["batters"], known.steps, strict=True):
            assert step.outs_before in (None, batter["outs_before"])
            assert step.bases_before in (None, sum(1 << base >> 1 for base in batter["bases_before"]))
            assert step.runs in (None, batter["runs_on_play"])


def test_the_same_innings_catch_likely_out(shipped, wild):
    innings = read_innings(as_input(list(map(simulation.box_score, wild[:300]))))
    reports = write_reports(shipped, innings, likely=True)
    assert (
        sum(bool(audit(record, report.text).false) for record, report in zip(wild, reports, strict=False))
        > 15
    )


@pytest.mark.parametrize(
    ("text", "context", "said", "unsaid"),
    [
        (f"A 中安, B 四球, C 死球, {OUTS}", {"runs": 0}, "満塁.*無得点", "一・二塁"),
        (f"A 中安, B 四球, C 死球, {OUTS}, 無得点", {}, "満塁.*無得点", "一・二塁"),
        (f"A 左3, {OUTS} 計１点", {}, "この回1点", "無得点"),
        (f"A 中安, B 四球, C 死球, {OUTS}", {}, "死球", "満塁|無得点"),
        (f"A 中安, B 四球, {OUTS}", {"runs": 0}, "チャンスを作る", "一・二塁"),
        (f"A 中安, B 四球 無死一・三塁, {OUTS}", {}, "一・三塁", "無得点"),
        ("A 中安, B 四球, C 左本③", {"in_progress": True}, "3ラン", "一・二塁"),
        (f"A 四球, B 四球, C 四球, D 四球, {OUTS}", {}, "4者連続四球.*得点を挙げる", "無得点"),
        (f"A 四球, B 四球, C 四球, D 四球, {OUTS}", {"likely": True}, "D[のが]押し出し四球", "無得点"),
        (f"A 左2, B 中安+1点, {OUTS}", {}, "1点", "タイムリー"),
        ("A 中3, B 右安①, C 二併, D 遊ゴ", {}, "併殺打.*Dがショートゴロに倒れ", "併殺打(で|に倒れ)"),
        ("A 中安, B 遊直併, C 三振", {}, "ショートライナー併殺", "併殺打"),
        ("A 三振, B 中安, C 右飛併", {}, "ライトフライ併殺", "併殺打"),
        ("A 二ゴ, B 遊ゴ, C 三振", {"inning": 10}, "攻撃終了", "三者凡退|無得点"),
        ("A 中安①", {"inning": 10, "in_progress": True}, "タイムリー", "攻撃終了"),
    ],
)
def test_what_is_entailed_and_what_is_not(checked, text, context, said, unsaid):
    report = checked(text, **context)
    assert re.search(said, report), report
    assert not re.search(unsaid, report), report


@pytest.mark.parametrize(
    ("text", "context", "cause"),
    [
        ("A 中安③", {"inning": 1}, "brings in 3 .* nobody is on base"),
        ("A 中安③", {"inning": 10}, "at most 2 can be on base"),
        ("A 中安①", {}, "nobody is on base. For tie-break runners"),
        ("A 四球, B 左本③", {}, "at most 1 can be on base"),
        ("A 左3, B 三振, C 三振, D 中犠飛①", {}, "sacrifice, and there is none with two outs"),
        ("A 投犠打", {}, "needs a runner"),
        ("A 遊併", {}, "needs a runner"),
        ("A 左3, B 四球, C 三振, D 遊併+1点", {}, "inning-ending force double play"),
        ("A 左3, B 三振, C 三振, D 二ゴ①", {}, "batter's third out"),
        ("A 左2, B 四球①", {}, "only with the bases loaded"),
        ("A 左本①, B 三振", {"inning": 9, "half": "裏", "score_before": "2-2"}, "walk-off"),
        ("A 左本①, B 三振", {"game_end": True, "half": "裏", "score_before": "2-2"}, "walk-off"),
        (f"A 四球, B 四球, C 四球, D 四球, {OUTS}", {"runs": 0}, "results give 1–4"),
        (f"A 中安, {OUTS}", {"runs": 2}, "results give 0–1"),
        ("A 中安 無死一・二塁, B 三振", {}, "cannot follow"),
        ("A 中安, A 中安", {}, "twice in a row"),
        ("A 中案", {}, "Did you mean 中安"),
        ("A ホームラソ", {}, "Did you mean ホームラン"),
    ],
)
def test_the_impossible_is_refused_with_its_cause(text, context, cause):
    with pytest.raises(PressboxError, match=cause):
        parse_text(text, **context)


@pytest.mark.parametrize(
    ("text", "context"),
    [
        ("A 投犠打, B 中犠飛①", {"inning": 10}),
        ("A 左本③", {"inning": 11}),
        ("Z 盗塁, A 中安①", {"inning": 10}),
        ("1死満塁, A 左2③", {}),
        ("A 左3, B 四球, C 三振, D 右飛併+1点", {}),
        ("A 左3, B 四球, C 三振, D 一併+1点", {}),
        ("A 中安, B 遊ゴ, B 盗塁", {}),
        (
            "A 左本①, B 三振, C 三振, D 三振",
            {"inning": 5, "half": "裏", "score_before": "0-0", "game_end": True},
        ),
    ],
)
def test_the_rare_is_legal(checked, text, context):
    assert checked(text, **context).endswith("。")
