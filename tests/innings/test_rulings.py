"""A reviewer's decision on a wording binds every system, stock phrases included, or is refused."""

import re
from dataclasses import replace

import pytest

from core.errors import PressboxError
from core.innings.review.decisions import JudgeTemplates, Pin, Reword, rulings_of
from core.innings.review.draft import Draft
from core.innings.review.material import Material
from core.innings.review.reviewed import Review
from core.innings.review.rewording import check_decision, reword
from core.innings.systems import LEARNED, System
from core.innings.templates.rulings import Rulings, Verdict
from core.innings.templates.slots import SLOTS
from core.innings.training.pipeline import fit_systems
from core.innings.writers.checked.grammar import wordings
from core.innings.writers.writing import write_reports

LEADOFF = "先頭・<選手>が<安打>で出塁する。"


@pytest.fixture(scope="module")
def draft(sample):
    return Draft(sample[:400])


def rejection(*templates):
    return JudgeTemplates(list(templates), Verdict.REJECTED)


def test_rejections_and_rewordings_bind_every_system(draft):
    decisions = [
        rejection("三者凡退。", "攻撃終了。"),
        reword("後続倒れ無得点。", "後続が倒れて無得点。", draft.analyser),
        reword(LEADOFF, "先頭・<選手>が<安打>で塁に出る。", draft.analyser),
    ]
    material = Material.of(Review(draft, dict(enumerate(decisions))))
    innings = [analysis.inning for analysis in draft.analyses]
    for system, model in {**fit_systems(LEARNED, material), System.RULES: None}.items():
        text = "\n".join(report.text for report in write_reports(model, innings, rulings=material.rulings))
        assert not re.search(
            "三者凡退。|(?:^|。)攻撃終了。|後続倒れ無得点。|先頭・[^、。]+が安打で出塁する",
            text,
            re.MULTILINE,
        ), system
        assert system is System.RULES or ("後続が倒れて無得点。" in text and "で塁に出る" in text), system


def test_no_rejected_template_of_the_corpus_is_written_by_checked(shipped, sample):
    """Every template is rejected at once, so that only stock phrases and their variants are left."""
    templates = [template for event in shipped.events for template in event]
    check_decision([], rejection(*templates))
    model = replace(shipped, rulings=Rulings(templates))
    events = [event for report in write_reports(model, sample[:600], joined=False) for event in report.events]
    patterns = SLOTS | {
        "<選手>": "[^、。の・]+(?<!から)",
        "<加点>": "(?:先制|追加|返す)",
        "<戦況>": "(?:先制|同点|逆転|勝ち越し)",
    }
    rejected = "|".join(
        re.sub("<[^>]+>", lambda slot: f"(?:{patterns[slot[0]]})", each) for each in templates
    )
    bare = [event.text for event in events if not re.match("先頭|.死|後続", event.text)]
    assert [
        text for text in bare if re.fullmatch(rejected.replace("[^、。の・]+", "[^、。の・はにが]+"), text)
    ] == []
    assert any(
        re.fullmatch(rejected, event.text)
        for event in write_reports(shipped, sample[:1], joined=False)[0].events
    )


def test_a_decision_that_would_leave_no_words_is_refused():
    check_decision([], rejection("攻撃終了。"))
    with pytest.raises(PressboxError, match="no way left to say"):
        check_decision([rejection("攻撃終了。")], rejection("チェンジ。"))


@pytest.mark.parametrize(
    "wording",
    [
        "後続が倒れて無得点。",
        "後続が続かず、無得点に終わる。",
        "後続が凡退し、この回は無得点。",
        "後続を断たれ得点ならず。",
        "この回は三者凡退に終わった。",
        "<アウト>から<選手>が<安打>で出塁した。",
        "<選手>が<適時打>を放ち、<点>を<加点>。",
        "<選手>は<凡打>に終わる。",
        "<選手>が<犠打>を決め、<アウト><塁>とする。",
    ],
)
def test_plain_rewordings_are_verifiable(wording):
    assert wordings(wording)


def test_a_rewording_that_checked_could_not_follow_is_refused(draft):
    with pytest.raises(PressboxError, match="cannot verify"):
        reword(LEADOFF, "先頭・<選手>が劇的な<安打>で出塁する。", draft.analyser)


def test_rulings_follow_the_order_of_decisions():
    assert rulings_of([Reword("A", "B"), Reword("B", "C")]).reworded == {"A": "C", "B": "C"}
    assert rulings_of([Reword("A", "B"), Reword("B", "A")]).reworded == {"B": "A"}
    assert rulings_of([rejection("A", "B"), Pin("A"), Reword("B", "C")]).rejected == ["C"]
