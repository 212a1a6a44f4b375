"""Decisions on wording that every system can follow. A new wording must keep a template's slots."""

import re
from collections import Counter
from collections.abc import Iterable

from ...errors import PressboxError
from ..templates.align import Analyser
from ..templates.slots import PLAYER, SLOT, SLOT_TEXT, SLOTS, slots
from ..templates.split import tidy
from ..writers.checked.grammar import wordings
from ..writers.checked.stock import unsayable
from .decisions import Decision, JudgeTemplates, Reword, rulings_of

MAX_LENGTH = 200
_BRACKETED = re.compile("〈([^〈〉]+)〉")
_UNITS = {"<点差>": "点差", "<残塁>": "者残塁", "<人数>": "者?連"}
_DOUBLED_UNIT = re.compile("<点>点|<アウト>(?:死|アウト)|<塁>塁|<号>号")


def reword(template: str, typed: str, analyser: Analyser) -> Reword:
    """The decision to say `typed` in the template's place, unless some system could not follow it."""
    if len(typed) > MAX_LENGTH:
        raise PressboxError(
            f"A template is limited to {MAX_LENGTH} characters.",
            f"テンプレートは {MAX_LENGTH} 文字までです。",
        )
    # `tidy` gives every angle bracket one form, whichever was typed.
    wording = _BRACKETED.sub(r"<\1>", tidy(typed.strip())).rstrip("。、 ") + "。"
    if wording in ("。", template):
        raise PressboxError("Type a new wording first.", "新しい文を入力してください。")
    _check_slots(template, wording)
    _check_places(template, wording)
    _check_words(template, wording, analyser)
    _check_verifiable(template, wording)
    return Reword(template, wording)


def check_decision(in_force: Iterable[Decision], decision: Decision) -> None:
    """Refuse a decision that `checked` could not obey, because it would be left with no words for a fact."""
    earlier = list(in_force)
    if isinstance(decision, JudgeTemplates | Reword):
        lost = set(unsayable(rulings_of([*earlier, decision]))) - set(unsayable(rulings_of(earlier)))
        if lost:
            raise PressboxError(
                f"`checked` would have no way left to say {min(lost)}. Reword it, or approve one that means the same.",
                f"「{min(lost)}」を伝える言い方が checked に残りません。書き換えるか、同じ意味のものを承認してください。",
            )


def _check_verifiable(template: str, wording: str) -> None:
    if wordings(template) and not wordings(wording):
        raise PressboxError(
            "`checked` cannot verify this wording, so it could not follow the decision. Keep to plain words for "
            "what the results show, as in 後続が倒れて無得点。 or <選手>が<安打>で塁に出る。",
            "この文は checked が検証できないため、書き換えに従えません。打者成績から分かることだけを平易に書いてください。"
            "例: 後続が倒れて無得点。／<選手>が<安打>で塁に出る。",
        )


def _check_slots(template: str, wording: str) -> None:
    if re.search("[〈〉]", wording):
        raise PressboxError(
            "A slot's bracket is missing. Write slots as in <選手>.",
            "スロットの括弧が対応していません。<選手> のように書いてください。",
        )
    if unknown := " ".join(slot for slot in slots(wording) if slot not in (PLAYER, *SLOTS)):
        raise PressboxError(f"There is no slot called {unknown}.", f"{unknown} というスロットはありません。")
    old, new = Counter(slots(template)), Counter(slots(wording))
    if lost := " ".join(old - new):
        raise PressboxError(
            f"The wording loses the slot {lost}. Keep every slot.",
            f"スロット {lost} が足りません。スロットはすべて残してください。",
        )
    if added := " ".join(new - old):
        raise PressboxError(
            f"The wording adds the slot {added}, which these events have no value for.",
            f"スロット {added} が増えています。元のイベントには入れる値がありません。",
        )


def _check_places(template: str, wording: str) -> None:
    for slot in ("<アウト>", "<塁>"):
        if (
            template.partition(PLAYER)[0].count(slot) != wording.partition(PLAYER)[0].count(slot)
            and PLAYER in wording
        ):
            raise PressboxError(
                f"{slot} must stay on its side of {PLAYER}: it is the state before the play ahead of the name, "
                "and after the play behind it.",
                f"{slot} は {PLAYER} の前ならプレー前、後ならプレー後の状況です。前後は入れ替えられません。",
            )
    for slot, unit in _UNITS.items():
        if re.search(f"{slot}(?!{unit})", wording):
            word = unit.replace("?", "")
            raise PressboxError(
                f"{slot} is a bare number, and {word} must follow it.",
                f"{slot} には数字だけが入ります。直後に「{word}」が必要です。",
            )
    if doubled := _DOUBLED_UNIT.search(wording):
        raise PressboxError(
            f"{doubled[0]} says the unit twice: the slot includes it.",
            f"{doubled[0]} は単位が重なります。単位はスロットに含まれています。",
        )


def _check_words(template: str, wording: str, analyser: Analyser) -> None:
    for words in SLOT.split(wording):
        if words in SLOT.split(template):
            continue
        facts = [found[0] for found in SLOT_TEXT.finditer(words)]
        if fixed := facts + [mention.name for mention in analyser.names_in(words)]:
            raise PressboxError(
                f"{fixed[0]} is true of some innings only. Names, numbers and results come from slots.",
                f"「{fixed[0]}」は特定のイニングにしか当てはまりません。名前・数・結果はスロットで表します。",
            )
