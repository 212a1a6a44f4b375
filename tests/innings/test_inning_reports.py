import re
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks import innings_truth
from core.errors import PressboxError
from core.innings.evaluation.audit import audit
from core.innings.evaluation.comparison import truthfulness
from core.innings.plays import moves
from core.innings.plays.notation import GENERALISED, Kind
from core.innings.plays.reading import parse_text, read_innings
from core.innings.plays.worlds import totals_of
from core.innings.review.material import prepare
from core.innings.systems import LEARNED, System
from core.innings.training.pipeline import fit
from core.innings.writers.baselines import RULES, own_reports
from core.innings.writers.checked.grammar import wordings
from core.innings.writers.writing import write_reports
from core.io.reading import InputFile
from tests.innings.paper import FIGURE_2, FIGURE_2_REPORT, TABLE_6_A, TABLE_6_B, inning

BLANK = re.compile("[<>{}]|A点|B塁|X|None|[^1-9]0点")


def test_the_rules_write_table_6():
    first, second = write_reports(None, [inning(TABLE_6_A), inning(TABLE_6_B)], blanks=True)
    assert first.text == (
        "川端と雄平の連続安打などで2死B塁とする。畠山のタイムリーでA点を追加。"
        "デニングのタイムリーツーベースでA点を追加。攻撃終了。"
    )
    assert second.text == (
        "無死から秋山が安打で出塁する。無死から渡辺が死球で出塁する。無死から浅村が四球で出塁する。"
        "メヒアのタイムリーでA点を追加。栗山のファーストゴロ間にA点を追加。"
        "1死から熊代が四球で出塁する。2死から永江が死球で出塁する。攻撃終了。"
    )


@pytest.mark.parametrize(
    ("results", "rules"),
    [
        ("A ゴ, B 飛, C 三振", [2]),
        ("A 四球, B 四球, C ゴ併, D 飛", [4, 9]),
        ("A 安打, B 三振, C 三振, D 飛", [6, 14]),
        ("A 死球, B 死球, C バ失, D 左本③, E 左本①, F 飛, G 飛", [5, 12, 16, 17, 15]),
        ("A 遊失, B 犠打, C 安打, D 犠打①, E 飛", [19, 10, 6, 11, 15]),
    ],
)
def test_the_other_rules(results, rules):
    (report,) = write_reports(None, [inning(results)])
    assert [event.template.replace("<選手>と", "") for event in report.events] == [
        RULES[rule] for rule in rules
    ]
    assert write_reports(None, [inning(results, game_end=True)])[0].text.endswith(RULES[13])


def test_only_the_many_to_one_systems_tell_table_6s_run_of_hits(models):
    texts = {s: write_reports(models[s], [inning(TABLE_6_A)], blanks=True)[0].text for s in LEARNED}
    assert "連続" not in texts[System.ONE2ONE]
    assert "川端、雄平の連続安打でB塁とする。" in texts[System.SEMI_C]
    del texts[System.CHECKED]  # It tells the two hits as one.
    assert all(re.search("畠山.*タイムリー.*デニング.*ツーベースでA点", text) for text in texts.values())


def test_the_own_report_is_generalised_like_the_others():
    (report,) = own_reports([inning(FIGURE_2, report=FIGURE_2_REPORT, report_origin="paper")], blanks=True)
    assert (report.system, report.text) == (
        "paper",
        "岡、中島卓の連続安打でB塁とする。西川の内野ゴロ間にA点を追加。陽のゴロをファーストのエラーよりA点追加。攻撃終了。",
    )


@pytest.mark.parametrize("system", LEARNED)
def test_every_system_fills_every_slot_and_offers_alternatives(models, played, system):
    reports = write_reports(models[system], [each.box_score() for each in played[:400]], alternatives=2)
    assert all(
        report.text.endswith("。") and not re.search("[<>{}]|A点|B塁|None", report.text) for report in reports
    )
    events = [event for report in reports for event in report.events]
    assert max(len(event.alternatives) for event in events) == 2
    for event in events:
        assert len({other.text for other in event.alternatives}) == len(event.alternatives)
        assert [other.score for other in event.alternatives] == sorted(
            other.score for other in event.alternatives
        )[::-1]


def test_likely_is_nearly_always_true_and_says_more(shipped, played):
    box_scores = [each.box_score() for each in played[:1500]]
    sure, likely = (
        truthfulness(played[:1500], write_reports(shipped, box_scores, likely=each)) for each in (False, True)
    )
    assert (sure.false_reports, sure.told["lead"]) == (0, 1)
    assert likely.true_share >= 0.993
    assert likely.told["runs"] > 0.9 > sure.told["runs"]
    assert likely.told["bases"] > 0.3 > sure.told["bases"]
    assert min(sure.told[kind] for kind in ("rbi", "double_plays", "forced_in", "on_base")) > 0.97


@st.composite
def any_results(draw):
    """Sequences that the reader accepts, however unlikely."""
    context = draw(
        st.fixed_dictionaries(
            {
                "score_before": st.none() | st.lists(st.integers(0, 3), min_size=2, max_size=2),
                "game_end": st.none() | st.booleans(),
                "half": st.sampled_from(["", "top", "bottom"]),
                "inning": st.sampled_from([None, 1, 9, 10]),
                "in_progress": st.booleans(),
            }
        )
    )
    text, legal = "走者 四球", parse_text("走者 四球", **context)
    spellings = [*(GENERALISED[kind] for kind in Kind), "盗塁", "盗塁死", "暴投", "登板", "走塁死"]
    steps = st.tuples(
        st.sampled_from(["", "遊", "左"]),
        st.sampled_from(spellings),
        st.sampled_from(["", "", *"①②③", "+1", "+2"]),
    )
    for letter, step in zip("abcdefghijklmnopqrstuvwx", draw(st.lists(steps, max_size=24)), strict=False):
        longer = f"{text}, {step[1] if moves.parse(step[1]) else f'打者{letter} ' + ''.join(step)}"
        with suppress(PressboxError):
            text, legal = longer, parse_text(longer, **context)
    return legal


@settings(max_examples=15)
@given(st.lists(any_results(), min_size=4, max_size=4), st.booleans())
def test_checked_names_every_rbi_and_leaves_no_blank(shipped, innings, likely):
    for each, report in zip(innings, write_reports(shipped, innings, likely=likely), strict=True):
        assert 1 <= report.text.count("。") <= 4
        assert not BLANK.search(report.text)
        assert report.text.count("出塁し") <= 1
        driven = [
            name for name, play in zip(each.names, each.plays, strict=True) if play.rbi and play.rbi_given
        ]
        assert all(name in report.text for name in driven)


@pytest.mark.parametrize(
    "template",
    [
        "<選手>が初球を叩く<安打>で出塁する。",
        "<選手>が<安打>を放てず。",
        "<選手>の今季初<安打>。",
        "<選手>の<適時打>で突き放す。",
        "<選手>の<安打>で走者が生還。",
        "好機を逃し無得点。",
    ],
)
def test_words_that_cannot_be_verified_rule_a_template_out(template):
    assert wordings(template) == ()


def test_a_corpus_full_of_false_and_unknown_words_leaves_checked_true(sample, played):
    habits = {
        "で出塁": "で執念の出塁",
        "タイムリー": "逆転タイムリー",
        "四球で": "連続四球で",
        "攻撃終了": "無得点",
    }
    habits["先頭・"] = "先頭打者の"
    corpus = []
    for each in sample[:900]:
        text = re.sub("|".join(habits), lambda found: habits[found[0]], each.report)
        corpus.append(replace(each, report=text))
    reports = write_reports(fit(System.CHECKED, prepare(corpus)), played)
    everything = "".join(report.text for report in reports)
    assert truthfulness(played, reports).false_reports == 0
    assert "執念" not in everything
    assert "先頭打者の" in everything
    assert "逆転タイムリー" in everything


TRUE_REPORT = (
    "先頭・中の安打、片桐の四球、三ツ井の犠打で1死二・三塁とすると、2死から田所のタイムリーで2点を先制。"
)


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("中の安打", "中の二塁打"),
        ("先頭・中の安打、", "先頭・"),
        ("片桐の四球", "片桐の押し出し四球"),
        ("片桐の四球", "片桐の連続四球"),
        ("1死二", "無死二"),
        ("二・三塁", "満塁"),
        ("2死から", "1死から"),
        ("のタイムリー", "のレフトへのタイムリー"),
        ("2点", "3点"),
        ("先制", "追加"),
        ("を先制", "を挙げて逆転"),
        ("先制。", "先制。無得点。"),
        ("先制。", "先制。この回計3点。"),
        ("先制。", "先制。試合終了。"),
        ("先制。", "先制。三者凡退。"),
        ("先制。", "先制。打者一巡の猛攻で、この回計2点。"),
        ("先制。", "先制。この回逆転に成功。"),
        ("先制。", "先制。この回同点に追いつく。"),
        ("2点を先制", "2-1と勝ち越し"),
        ("2点を先制", "リードを広げる"),
        ("のタイムリー", "の走者一掃のタイムリー"),
        ("のタイムリー", "のサヨナラタイムリー"),
        ("の犠打", "のスクイズ"),
        ("中の安打、片桐の四球", "中、片桐の3者連続安打"),
        ("片桐の四球、", "片桐の四球で好機を広げ、"),
        ("とすると、", "とするも、あと一本が出ず。"),
        ("のタイムリー", "の劇的なタイムリー"),
        ("先制。", "先制。流れを引き寄せる。"),
    ],
)
def test_the_audit_catches_each_kind_of_falsehood(sample, true, false):
    assert audit(sample[0].as_record(), TRUE_REPORT).false == []
    assert audit(sample[0].as_record(), TRUE_REPORT.replace(true, false)).false


@pytest.mark.real_data
def test_the_targets_on_real_innings(shared_data, shipped):
    innings = read_innings(InputFile.open(shared_data / "baseball" / "npb.jsonl"))
    states = innings_truth.state_scores(innings)
    assert states["right"] >= 0.92
    assert states["certain"] >= 0.73
    assert states["certain_and_right"] >= 0.995
    innings = [each for each in innings if totals_of(each.box_score())]
    box_scores = [each.box_score() for each in innings]
    sure, likely = (
        truthfulness(innings, write_reports(shipped, box_scores, likely=each)) for each in (False, True)
    )
    assert sure.false_reports == 0
    assert min(sure.told["lead"], likely.told["lead"]) >= 0.98
    assert likely.true_share >= 0.995
    assert likely.told["runs"] >= 0.9
    assert likely.told["bases"] >= 0.3


def test_the_shipped_model_is_the_one_that_the_sample_trains(shipped, models, played):
    fresh = models[System.CHECKED]
    assert (shipped.events, shipped.crf.candidates) == (fresh.events, fresh.crf.candidates)
    pairs = zip(write_reports(shipped, played[:500]), write_reports(fresh, played[:500]), strict=True)
    assert sum(ours.text == theirs.text for ours, theirs in pairs) > 490  # Floats differ between machines.
