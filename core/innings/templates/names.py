"""Find players' names in a report, even those that begin other names or are ordinary words (中, 森)."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from ..plays.notation import POSITIONS

_VARIANT_KANJI = str.maketrans(
    "髙﨑嵜邊邉齋齊斎澤濱濵廣國櫻嶋嶌眞會龍德惠榮𠮷栁瀨藏壽萬淺禮條實冨舘曾增",
    "高崎崎辺辺斉斉斉沢浜浜広国桜島島真会竜徳恵栄吉柳瀬蔵寿万浅礼条実富館曽増",
)
_SCRIPTS = [re.compile(f"[{letters}]{{2}}") for letters in ("一-鿿々", "ァ-ヺー", "A-Za-z")]
_TITLES = ("先頭", "代打", "打者", "番", "死", "後", "主砲", "新人", "塁")
_RESULT = re.compile("[一二三]塁打|本塁打|安打|適時|四球|死球|敬遠|三振|犠|併殺|選手")


class Mention(NamedTuple):
    """Where a text names a player."""

    start: int
    end: int
    name: str


def spelling(name: str) -> str:
    """A name without the differences of width and variant kanji."""
    return unicodedata.normalize("NFKC", name).translate(_VARIANT_KANJI)


def forms(names: Iterable[str]) -> dict[str, str]:
    """The name that each way of writing stands for. `細川 亨` is also 細川亨 and, if nobody else is, 細川."""
    whole = {spelling(name): name for name in names}
    joined = {"".join(form.split()): name for form, name in whole.items()}
    surnames = [(form.split()[-1 if form.isascii() else 0], name) for form, name in whole.items()]
    alone = {part: name for part, name in surnames if sum(part == other for other, _ in surnames) == 1}
    return alone | joined | whole


def find_names(text: str, known: dict[str, str]) -> list[Mention]:
    """Mentions of the `known` forms, in order. Where two overlap the longer wins."""
    text = text.translate(_VARIANT_KANJI)
    found: list[Mention] = []
    for form in sorted((form for form in known if form in text), key=len, reverse=True):
        start = -1
        while (start := text.find(form, start + 1)) >= 0:
            end = start + len(form)
            if _is_word(text, start, end) and all(end <= m.start or m.end <= start for m in found):
                found.append(Mention(start, end, known[form]))
    return sorted(found)


def _is_word(text: str, start: int, end: int) -> bool:
    if _runs_on(text, start) and not text.endswith(_TITLES, 0, start):
        return False
    if text[start:end] in POSITIONS and text.startswith(("・", "ゴロ", "フライ", "ライナー"), end):
        return False
    # 森三振 names a batter; 中安打 names a field.
    return not _runs_on(text, end) or (bool(_RESULT.match(text, end)) and text[start:end] not in POSITIONS)


def _runs_on(text: str, boundary: int) -> bool:
    return boundary > 0 and any(script.match(text, boundary - 1) for script in _SCRIPTS)
