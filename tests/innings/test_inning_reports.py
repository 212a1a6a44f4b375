import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks import innings_truth
from core.innings.evaluation.audit import audit
from core.innings.evaluation.comparison import truthfulness
from core.innings.plays.notation import GENERALISED, OUTS_MADE, Kind
from core.innings.plays.reading import parse_text, read_innings
from core.innings.review.material import prepare
from core.innings.systems import LEARNED, System
from core.innings.training.pipeline import fit
from core.innings.writers.baselines import RULES, own_reports
from core.innings.writers.checked.grammar import wordings
from core.innings.writers.writing import write_reports
from core.io.reading import InputFile
from tests.innings.paper import FIGURE_1, FIGURE_2, FIGURE_2_REPORT, TABLE_6_A, TABLE_6_B, inning

BLANK = re.compile("[<>{}]|A点|B塁|X|None|[^1-9]0点")


@pytest.fixture(scope="module")
def checked(models):
    return lambda given: write_reports(models[System.CHECKED], [given])[0].text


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
        ("A 四球, B 四球, C ゴ併, D 飛", [4, 9, 14]),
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


def test_figure_1_reads_as_a_desk_would_write_it(checked):
    assert re.fullmatch(
        "先頭・細川が三塁打で出塁すると、明石のタイムリーで1点を返す。"
        "なおも本多の二塁打で(無死)?二・三塁とすると、柳田のタイムリーで2点を挙げて逆転。この回計3点。",
        checked(inning(FIGURE_1, score_before=(3, 5))),
    )


WALK_OFF = {"half": "bottom", "game_end": True}


@pytest.mark.parametrize(
    ("results", "context", "said", "unsaid"),
    [
        (TABLE_6_B, {}, "中村の押し出し四球", "先制"),
        ("中 三振, 森 飛, 岡 中安", {}, "岡が安打で出塁するも、無得点。", "後続|三者凡退"),
        ("中 三振, 森 飛, 岡 中安", {"in_progress": True}, "岡が安打で出塁。", "無得点|終了"),
        ("中 中飛, De Jong 三振", {"in_progress": True}, "De Jongが三振に倒れる。", "無得点|凡退"),
        ("中 中安①", {"in_progress": True}, "中のタイムリーで1点", "先頭"),
        ("中 四球, 森 遊併, 岡 飛", {}, "森.併殺打", "三者凡退"),
        ("中 安打, 森 安打, 岡 安打, 林 本④", {}, "中、森、岡の(3者)?連続安打で(無死)?満塁", "無得点"),
        ("中 右3, 森 三振, 岡 遊失, 林 飛, 原 飛", {}, "攻撃終了", "無得点"),
        ("中 右3, 森 三振, 岡 飛, 林 飛", {"runs": 1, "score_before": (0, 0)}, "この回1点を先制", "無得点"),
        ("中 四球, 森 左本②", {**WALK_OFF, "score_before": (2, 3)}, "2ラン.*サヨナラ", "攻撃終了"),
        ("中 左本", {"half": "bottom", "number": 10, "score_before": (2, 2)}, "ソロ.*サヨナラ", "勝ち越"),
        ("中 左本①", WALK_OFF, "サヨナラ", "攻撃終了"),
        ("中 左本①, 森 飛, 岡 飛, 林 飛", {**WALK_OFF, "score_before": (1, 4)}, "返す.*試合終了", "サヨナラ"),
        (
            "中 本①, 森 本①, 岡 飛, 林 飛, 原 飛",
            {**WALK_OFF, "score_before": (1, 4)},
            "計2点を返すも、試合終了",
            "同点",
        ),
        ("{0} 中安, <塁> 左本②", {}, r"\{0\}.*<塁>の2ラン", "先制"),
    ],
)
def test_what_checked_says_and_leaves_out(checked, results, context, said, unsaid):
    text = checked(inning(results, **context))
    assert re.search(said, text), text
    assert not re.search(unsaid, text), text


def test_three_outs_in_a_tie_break_inning_can_still_score(checked):
    given = inning("中 二ゴ, 森 遊ゴ, 岡 三振", runs=1)
    text = checked(replace(given, plays=(given.plays[0]._replace(bases_before=0b010), *given.plays[1:])))
    assert "1点" in text
    assert "三者凡退" not in text


def test_checked_is_true_and_full_on_unseen_innings(models, played):
    given = truthfulness(played, write_reports(models[System.CHECKED], played))
    assert given.false_reports == 0
    guessed = truthfulness(
        played, write_reports(models[System.CHECKED], [each.box_score() for each in played])
    )
    assert guessed.true_share >= 0.993
    assert guessed.told["runs"] > 0.9
    assert guessed.told["bases"] > 0.3
    assert [guessed.told[kind] for kind in ("rbi", "on_base", "double_plays", "forced_in")] == [1, 1, 1, 1]


@st.composite
def any_results(draw):
    """Sequences that the reader accepts, however unlikely."""
    entries, outs = [], 0
    for kind, rbi in draw(
        st.lists(st.tuples(st.sampled_from(list(Kind)), st.integers(0, 3)), min_size=1, max_size=12)
    ):
        if outs + max(OUTS_MADE[kind], 1) <= 3:
            outs += OUTS_MADE[kind]
            mark = draw(st.sampled_from([" ①②③"[rbi], f"+{rbi}", ""]))
            position = draw(st.sampled_from(["", "遊", "左"]))
            entries.append(f"打者{'abcdefghijkl'[len(entries)]} {position}{GENERALISED[kind]}{mark}")
    context = st.fixed_dictionaries(
        {
            "score_before": st.none() | st.tuples(st.integers(0, 3), st.integers(0, 3)),
            "game_end": st.none() | st.booleans(),
            "half": st.sampled_from(["", "top", "bottom"]),
            "in_progress": st.booleans(),
        }
    )
    return replace(parse_text(",".join(entries)), **draw(context))


@settings(max_examples=25)
@given(st.lists(any_results(), min_size=5, max_size=10))
def test_checked_names_every_rbi_and_leaves_no_blank(models, innings):
    for each, report in zip(innings, write_reports(models[System.CHECKED], innings), strict=True):
        assert report.text.endswith("。")
        assert not BLANK.search(report.text)
        assert all(name in report.text for name, play in zip(each.names, each.plays, strict=True) if play.rbi)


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
    ],
)
def test_the_audit_catches_each_kind_of_falsehood(sample, true, false):
    assert audit(sample[0].as_record(), TRUE_REPORT).false == []
    assert audit(sample[0].as_record(), TRUE_REPORT.replace(true, false)).false


@pytest.mark.real_data
def test_the_targets_on_real_innings(shared_data, models):
    innings = read_innings(InputFile.open(shared_data / "baseball" / "npb.jsonl"))
    states = innings_truth.state_scores(innings)
    assert states["right"] >= 0.92
    assert states["certain"] >= 0.73
    assert states["certain_and_right"] >= 0.995
    truth = truthfulness(
        innings, write_reports(models[System.CHECKED], [each.box_score() for each in innings])
    )
    assert truth.true_share >= 0.995
    assert truth.told["runs"] >= 0.9
    assert truth.told["bases"] >= 0.3
