"""Turn an event into a template with slots (§2.2), and a template back into text."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from ..plays.notation import POSITIONS
from .names import Mention

PLAYER = "<選手>"
OTHER_NAME = "<人名>"
SLOT = re.compile("<[^<>]+>")

_NUMBER = r"(?:\d+|[一二三四五六七八九十]+)"
_FIELDER = "(?:" + "|".join(POSITIONS.values()) + ")"
_FIELD = "[投捕一二三遊左中右]"
_LONG_HIT = "(?:[二三23]塁打|(?:ツー|スリー)ベース(?:ヒット)?)"
_HOME_RUN = "(?:ホームラン|本塁打|弾|アーチ)"
# What each slot replaces. At one place in the text, the first that matches is taken.
RESULT_SLOTS = {
    "<本塁打>": f"(?:ソロ|[23二三]ラン|(?:ツー|スリー)ラン|グランドスラム){_HOME_RUN}?|満塁{_HOME_RUN}|ホームラン|本塁打",
    "<適時打>": f"タイムリー(?!エラー)(?:{_LONG_HIT}|内野安打|ヒット)?|適時(?:{_LONG_HIT}|内野安打|打)",
    "<安打>": f"(?:{_FIELDER}|{_FIELD})前(?:ヒット|安打|打)|(?:内野|バント)?(?:安打|ヒット)|{_LONG_HIT}",
    "<四球>": "四球|フォアボール|(?:申告)?敬遠(?:四球)?",
    "<死球>": "(?<!四)死球|デッドボール",
    "<犠飛>": "犠飛|犠牲フライ",
    "<併殺打>": f"(?:{_FIELDER}ゴロ)?(?:併殺打?|ダブルプレー|ゲッツー)",
    "<凡打>": f"(?:空振り|見逃し)?三振|(?:送り|スリー)?バント失敗"
    f"|(?:{_FIELDER}|{_FIELD})(?:ゴロ|(?:ファウル)?フライ|ライナー|邪?飛|直)",
    "<犠打>": "犠打|送りバント|犠牲バント",
    "<失策>": "エラー|失策",
}
SLOTS = {
    **RESULT_SLOTS,
    "<号>": r"(?:今季)?第?\d+号",
    "<アウト>": "[無012一二]死(?!球)|(?:ノー|ワン|ツー|[012])アウト",
    "<塁>": "満塁|[一二三123](?:[・、]?[二三23]){0,2}塁(?![手側線間])",
    "<点差>": f"{_NUMBER}(?=点差)",
    "<点>": f"{_NUMBER}点(?!目)",
    "<加点>": "(?:(?<=点)|(?<=点を))(?:(?:追加|先制|先取|獲得)(?:する)?|返す|加える|挙げる|奪う|勝ち越[しす])(?=。)",
    "<戦況>": "(?<=で)(?:先制|同点|逆転|勝ち越[しす]|サヨナラ(?:勝ち)?)(?:に追いつく|(?:に成功|と)?する|に成功)?(?=。)",
    "<ポジション>": _FIELDER,
    "<人数>": f"{_NUMBER}(?=者?連[続打])",
    "<残塁>": f"{_NUMBER}(?=者残塁)",
    "<数>": rf"\d+|{_NUMBER}(?=点目|人目|番|回|球目|試合)",
}
SLOT_TEXT = re.compile("|".join(f"({pattern})" for pattern in SLOTS.values()))
_TAGS = ["", *SLOTS]


def generalise(text: str, named: Sequence[tuple[Mention, str]]) -> tuple[str, tuple[str, ...]]:
    """An event's template and the values of its slots. `named` gives each name in it with its slot."""
    template, cursor = "", 0
    values: list[str] = []
    for mention, slot in [*sorted(named), (Mention(len(text), len(text), ""), "")]:
        between, found = _slotted(text[cursor : mention.start])
        template += between + slot
        values += [*found, text[mention.start : mention.end]] if slot else found
        cursor = mention.end
    return template, tuple(values)


@lru_cache(maxsize=20_000)
def _slotted(text: str) -> tuple[str, tuple[str, ...]]:
    template = SLOT_TEXT.sub(lambda found: _TAGS[found.lastindex or 0], text)
    return template, tuple(found[0] for found in SLOT_TEXT.finditer(text))


def slots(template: str) -> list[str]:
    """The template's slots, in order."""
    return SLOT.findall(template)


def fill(template: str, values: Iterable[str]) -> str:
    """The template with these values in its slots."""
    remaining = iter(values)
    return SLOT.sub(lambda _: next(remaining), template)
