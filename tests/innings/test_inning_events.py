import re
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics.pairwise import cosine_distances

from core.innings.crf.features import positions, symbols
from core.innings.review.material import prepare
from core.innings.systems import System
from core.innings.templates.align import Analyser, Doubt, Dropped, analyse_corpus
from core.innings.templates.clusters import TemplateSpace, count_templates
from core.innings.templates.slots import fill
from core.innings.training.pipeline import event_labels, training_examples
from tests.innings.paper import FIGURE_1, FIGURE_1_REPORT, FIGURE_2, FIGURE_2_REPORT, inning


def events(results, report):
    return analyse_corpus([inning(results, report=report)])[0].events


def test_figure_1():
    assert [(event.text, list(event.span)) for event in events(FIGURE_1, FIGURE_1_REPORT)] == [
        ("この回から2人目・松井が登板。", []),
        ("先頭・細川が三塁打で出塁する。", [0]),
        ("明石のタイムリーで1点。", [1]),
        ("本多の二塁打で二・三塁とする。", [2]),
        ("柳田のタイムリーで2点。", [3]),
        ("この回計3点を追加。", [7]),
    ]


def test_figure_2():
    assert symbols(positions(inning(FIGURE_2))) == (
        "安打",
        "安打",
        "ゴ*",
        "三振",
        "失策*",
        "敬遠",
        "三振",
        "END1",
    )
    assert [(e.template, list(e.span), e.dropped) for e in events(FIGURE_2, FIGURE_2_REPORT)] == [
        ("<選手>、<選手>の連続<安打>で<塁>とする。", [0, 1], None),
        ("<選手>の内野ゴロ間に<点>を<加点>。", [2], None),
        ("<人名>が登板。", [], Dropped.PITCHER),
        ("<選手>のゴロを<ポジション>の<失策>より<点><加点>。", [4], None),
        ("攻撃終了。", [7], None),
    ]


@pytest.mark.parametrize(
    ("results", "game_end", "node"),
    [
        ("A 安打, B 安打, C バ失, D ゴ併", False, "END0"),
        ("A 本①, B ゴ, C ゴ, D ゴ", False, "END1"),
        ("A ゴ, B ゴ, C ゴ", True, "END2"),
        ("A ゴ, B 三振, C 飛", False, "END3"),
        ("A 四球, B ゴ併, C 飛", False, "END0"),
    ],
)
def test_end_nodes(results, game_end, node):
    assert positions(inning(results, game_end=game_end))[-1].symbol == node


@pytest.mark.parametrize(
    ("report", "texts"),
    [
        (
            "先頭明石、柳田の連続安打、内川の犠打で1死二・三塁とする。",
            ["先頭明石、柳田の連続安打。", "内川の犠打で1死二・三塁とする。"],
        ),
        (
            "明石の安打と柳田の安打や内川の犠打で二、三塁",
            ["明石の安打。", "柳田の安打。", "内川の犠打で二、三塁。"],
        ),
        (
            "明石と柳田が安打を放ち内川が送って好機とするも、無得点。",
            ["明石と柳田が安打を放つ。", "内川が送る。", "好機とする。", "無得点。"],
        ),
        (
            "明石が出塁すると、2死後、柳田の押し出し四球で勝ち越し。",
            ["明石が出塁する。", "2死後、柳田の押し出し四球で勝ち越し。"],
        ),
        (
            "明石が安打で出塁するが，後続倒れ無得点で試合終了．",
            ["明石が安打で出塁する。", "後続倒れ無得点で試合終了。"],
        ),
    ],
)
def test_cuts(report, texts):
    assert [event.text for event in events("明石 安打, 柳田 安打, 内川 犠打", report)] == texts


def test_names_that_are_prefixes_common_nouns_or_variants():
    found = events(
        "髙瀬 三振, 高瀬翔 左中2, 中 中飛, 細川 亨 中安①",
        "高瀬翔が左中間への二塁打。中は中飛。細川のタイムリーで1点。",
    )
    assert [(event.template, list(event.span)) for event in found] == [
        ("<選手>が<ポジション>への<安打>。", [1]),
        ("<選手>は<凡打>。", [2]),
        ("<選手>の<適時打>で<点>。", [3]),
    ]


def test_a_batter_who_comes_up_twice():
    results = ", ".join(["森 三振", *(f"{name} 四球" for name in "ABCDEFGH"), "森 左本④"])
    (homer,) = events(results, "森の満塁ホームランで4点。")
    assert (list(homer.span), homer.doubts) == ([9], (Doubt.REPEATED_NAME,))


def test_why_events_are_dropped():
    found = events(
        "森 中安, 林 四球, 岡 三振",
        "森の二塁打。森が盗塁。林が佐々木から四球を選ぶ。満塁とする。森の安打。岡の四球。",
    )
    reasons = [None, Dropped.RUNNER, Dropped.OTHER_NAME, Dropped.NO_BATTER, Dropped.TAKEN, None]
    assert [event.dropped for event in found] == reasons
    assert found[-1].doubts == (Doubt.RESULT_DIFFERS,)


def test_cuts_can_be_given():
    given = inning(FIGURE_2, report=FIGURE_2_REPORT)
    whole, rest = Analyser([given]).analyse(given, [FIGURE_2_REPORT.index("ここで")]).events
    assert (list(whole.span), whole.end, rest.dropped) == ([0, 1, 2], rest.start, Dropped.PITCHER)


@given(
    st.lists(
        st.sampled_from([*"中森、。と1点<>{}\0 ", "するも", "三塁打", "さらに", "倒れ", "満塁"]), max_size=14
    )
)
def test_any_text_comes_back_from_its_templates(pieces):
    for event in events("中 中安, 森 三振", "".join(pieces)):
        assert fill(event.template, event.values) == event.text


def test_the_samples_templates_hold_no_name_or_number(material):
    names = {name for analysis in material.analyses for name in analysis.inning.names}
    for analysis in material.analyses:
        assert all(fill(event.template, event.values) == event.text for event in analysis.events)
    for template in count_templates(material.analyses):
        assert not re.search(r"\d|[一二三]塁|<人名>", template)
        assert not [name for name in names if name in template]


def test_a_representative_is_the_most_frequent_of_the_five_nearest(material, sample):
    space = TemplateSpace(count_templates(material.analyses))
    clusters = prepare(sample, 8).clusters
    assert len(clusters) == 8
    assert Counter(m.template for cluster in clusters for m in cluster.members) == Counter(space.templates)
    for cluster in clusters:
        frequent = [member for member in cluster.members if member.count > 3]
        vectors = space.vectors[[space.templates.index(member.template) for member in frequent]].toarray()
        distances = cosine_distances(vectors, [vectors.mean(axis=0)]).ravel()
        assert [member.distance for member in frequent] == pytest.approx(np.sort(distances), abs=1e-6)
        assert space.counts[cluster.representative] == max(member.count for member in frequent[:5])


def test_the_paper_drops_innings_with_a_rare_template_and_checked_only_the_event():
    results = "森 中安, 林 三振, 岡 三振, 原 三振"
    usual = [inning(results, report="森が安打で出塁。無得点。")] * 4
    odd = [inning(results, report="森が安打を放つ。無得点。")] * 3
    material = prepare(usual + odd)

    def lengths(system):
        return list(map(len, training_examples(system, material, event_labels(system, material))))

    assert lengths(System.SEMI) == [5] * 4
    assert lengths(System.CHECKED) == [5] * 4 + [4] * 3
