"""The phrases that `checked` comes with, for whatever its corpus has no true wording for."""

from collections.abc import Iterator
from functools import cache
from itertools import product

from ...templates.rulings import Rulings
from .grammar import Wording, assertions_of, wordings

CLOSING, SUM = "closing", "sum"
_ON_BASE = ("が{}で出塁する", "の{}", "の{}で<塁>とする")
_EFFECTS = ("<点>を<加点>", "<点>", "<戦況>", "得点する")
_DRIVES_IN = ("の{}", *("の{}で" + effect for effect in _EFFECTS))
_STRIKES = ("が{}を放つ", *_DRIVES_IN)
_SCORED_ON = tuple("の{}の間に" + effect for effect in _EFFECTS)
_AIDED = tuple("の{}などで" + effect for effect in _EFFECTS)
_ERRORS = (
    *("が{}で出塁する", "が{}で出塁し<塁>とする"),
    *("が{}で出塁する間に" + effect for effect in _EFFECTS),
)
# By the assertion that names a result: each way to spell it, with what may follow the batter's name.
_PLAYS = {
    "hit": {"<安打>": (*_ON_BASE, *_AIDED)},
    "timely": {"<適時打>": _STRIKES, "<打点><適時打>": ("の{}",)},
    "home_run": {"<本塁打>": _STRIKES},
    "walk": {"<四球>": (*_ON_BASE, *_AIDED), "押し出し<四球>": ("が{}を選ぶ", *_DRIVES_IN)},
    "hit_by_pitch": {"<死球>": (*_ON_BASE, *_AIDED), "押し出し<死球>": _DRIVES_IN},
    "bunt": {"<犠打>": ("が{}を決める", "の{}で<塁>とする", *_DRIVES_IN, *_AIDED)},
    "sacrifice_fly": {"<犠飛>": _STRIKES},
    "double_play": {"<併殺打>": ("が{}に倒れる", "が{}に終わる", "の{}", *_SCORED_ON)},
    "plain_out": {"<凡打>": ("が{}に倒れる", "が{}に終わる", "の{}", *_SCORED_ON)},
    "error": {"<ポジション>の<失策>": _ERRORS, "<結果>": ("の{}",)},
    "other_result": {"<結果>": (*_ON_BASE, *_ERRORS, *_DRIVES_IN, *_AIDED, *_SCORED_ON)},
}
RESULTS = frozenset(_PLAYS)
_IN_A_ROW = ("連続", "<人数>者連続")
# Each fact has two phrases at least, so that a reviewer can reject one.
_OTHER_PARTICLE = {"が": "は", "の": "による"}
_SCORELESS = ("無得点", "得点ならず")
_GAME_OVER = ("試合終了", "ゲームセット")
SECOND_CHOICES = (_SCORELESS[1], _GAME_OVER[1])
_REST_OUT = ("後続倒れ", "後続が続かず", "後続が凡退し", "後続を断たれ")
_TOTALS = [
    f"{around}この回{several}<点>{effect}"
    for around, (several, effect) in product(
        ("", "打者一巡の猛攻で、"),
        product(("", "計", "合計"), ("", "を挙げる", "を<加点>")),
    )
]
_ENDINGS = {
    CLOSING: (
        *("三者凡退", "3人で攻撃を終える", *_SCORELESS, "攻撃終了", "チェンジ", *_GAME_OVER),
        *(
            rest + end
            for end in _SCORELESS
            for rest in (*_REST_OUT, "あと一本が出ず", "生かせず", "<残塁>者残塁で")
        ),
        *("後続が倒れる", "後続が続かず", "後続は凡退", "後続が打ち取られる"),
        *(
            f"{how}{end}"
            for end in _GAME_OVER
            for how in ("三者凡退で", "3人で攻撃を終え", "無得点で", *_REST_OUT)
        ),
        *(f"得点ならず{end}" for end in _GAME_OVER),
    ),
    SUM: (
        *_TOTALS,
        *(total + "で" + end for end in _GAME_OVER for total in _TOTALS if total.endswith("<点>")),
        *(total + "も、" + end for end in _GAME_OVER for total in _TOTALS if total.endswith("<加点>")),
        *(
            "この回<形勢>",
            "打者一巡の猛攻で、この回<形勢>",
            "打者一巡の猛攻を見せる",
            "得点を重ねる",
            "この回得点を挙げる",
        ),
    ),
}


@cache
def stock(topic: str, several: bool = False) -> tuple[Wording, ...]:
    """The wordings for a result, for several like results in a row, or for CLOSING or SUM. The plainest come first."""
    found: dict[str, Wording] = {}
    for template, cost in _templates(topic, several):
        for each in wordings(template):
            found.setdefault(each.text, Wording(each.text, each.assertions, each.edits + cost))
    return tuple(sorted(found.values(), key=lambda wording: wording.edits))


def _templates(topic: str, several: bool) -> Iterator[tuple[str, int]]:
    if topic in _ENDINGS:
        yield from ((template, 0) for template in _ENDINGS[topic])
        return
    subject = "<選手>、<選手>" if several else "<選手>"
    for (result, forms), streak in product(_PLAYS[topic].items(), _IN_A_ROW if several else [""]):
        for form in forms:
            yield subject + form.format(streak + result), 0
            yield subject + _OTHER_PARTICLE[form[0]] + form[1:].format(streak + result), 10


def ruled(wording: Wording, rulings: Rulings, is_stock: bool) -> tuple[Wording, str] | None:
    """The wording as reviewers leave it, with the template that they put in its place, if any."""
    template = rulings.applied_to(wording.text)
    if template is None or (is_stock and template == wording.text and rulings.echoes(wording.text)):
        return None
    if template == wording.text:
        return wording, ""
    return next(
        ((Wording(new.text, new.assertions, wording.edits), template) for new in wordings(template)), None
    )


def unsayable(rulings: Rulings) -> list[str]:
    """The stock phrases that the rulings take away and leave no other in place of."""
    lost = []
    for topic, several in [*product(_PLAYS, (False, True)), (CLOSING, False), (SUM, False)]:
        left = {
            found[0].assertions for each in stock(topic, several) if (found := ruled(each, rulings, True))
        }
        lost += [each.text for each in stock(topic, several) if each.assertions not in left]
    return [text for text in lost if _is_needed(assertions_of(text) or frozenset())]


def _is_needed(assertions: frozenset[str]) -> bool:
    """A closing may do without its flourishes."""
    return not (assertions & {"stalled", "stranded"} or {"rest_out", "scoreless"} <= assertions)
