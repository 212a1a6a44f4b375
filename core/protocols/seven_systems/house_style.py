"""Spell every system's report alike, so that nothing but its content tells them apart."""

import re
import unicodedata
from collections.abc import Sequence

# The systems fill a slot with one spelling, so any other would mark a report as the corpus's own.
_SPELLINGS = {
    "(?:ツー|二)ラン": "2ラン",
    "(?:スリー|三)ラン": "3ラン",
    "グランドスラム": "満塁ホームラン",
    "本塁打|アーチ|(?<=ソロ|ラン|満塁)弾": "ホームラン",
    "(ソロ|[23X]ラン)(?!ホームラン)": r"\1ホームラン",
    "適時(?:二塁打|2塁打)|タイムリー[二2]塁打": "タイムリーツーベース",
    "適時(?:三塁打|3塁打)|タイムリー[三3]塁打": "タイムリースリーベース",
    "適時打?|タイムリーヒット": "タイムリー",
    "(?<!タイムリー)ツーベース(?:ヒット)?|2塁打": "二塁打",
    "(?<!タイムリー)スリーベース(?:ヒット)?|3塁打": "三塁打",
    "(?:レフト|センター|ライト|[左中右])前(?:安打|ヒット|打)|ヒット": "安打",
    "(?:空振り|見逃し)の?三振": "三振",
    "フォアボール": "四球",
    "デッドボール": "死球",
    "犠牲フライ": "犠飛",
    "(?:送り|犠牲)バント(?!失敗)": "犠打",
    "ダブルプレー|ゲッツー|併殺(?!打)": "併殺打",
    "(?<!犠[打飛])失策": "エラー",
    "(?:一|ワン|1)(?:死(?!球)|アウト)": "1死",
    "(?:二|ツー|2)(?:死(?!球)|アウト)": "2死",
    "ノーアウト": "無死",
    # No input gives a pinch hitter or a season's count of home runs.
    r"代打[・の]?|(?:今季)?第?(?:\d+|X)号|\s": "",
}
_LEAD_WORDS = "(?:先制|同点|逆転|勝ち越し|サヨナラ)(?:の|となる)?(?=[A\\dX]|タイムリー|ソロ|満塁|犠|押し出し)"
_SHIELD = 0xF0000  # Private-use characters stand in for names while the spellings change.


def house_style(text: str, names: Sequence[str], blanks: bool) -> str:
    """One spelling for each thing, and nothing that only the corpus's writer could know."""
    text = unicodedata.normalize("NFKC", text)
    shielded = {unicodedata.normalize("NFKC", name): name for name in names if len(name) > 1}
    forms = sorted(shielded, key=len, reverse=True)
    for number, form in enumerate(forms):
        text = text.replace(form, chr(_SHIELD + number))
    for other, ours in _SPELLINGS.items():
        text = re.sub(other, ours, text)
    if blanks:
        text = re.sub(_LEAD_WORDS, "", text)
    return text.translate({_SHIELD + number: shielded[form] for number, form in enumerate(forms)})
