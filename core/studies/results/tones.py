"""Whether a label is plainly favourable, and the colour that it gets."""

from collections.abc import Sequence
from typing import Literal

from ...io.rows import fold

Tone = Literal["good", "bad", "unsure"]

_WORDS: dict[Tone, str] = {
    "good": "true yes y correct right good ok pass accurate supported valid acceptable positive faithful consistent "
    "はい 正しい 正 真 良い よい 適切 正解 ○ ◯",
    "bad": "false no n incorrect wrong bad error fail inaccurate unsupported invalid unacceptable negative unfaithful "
    "inconsistent いいえ 誤り 誤 偽 悪い 不適切 不正解 ×",
    "unsure": "unsure unknown unclear maybe neutral other na n/a unverifiable uncheckable 不明 わからない その他 △",
}
_TONES = {word: tone for tone, words in _WORDS.items() for word in words.split()}
# After Okabe and Ito, and Tol, whose colours stay apart for colour-blind readers. Only "bad" is reddish.
_OF_TONE = {"good": "#009e73", "bad": "#d55e00", "unsure": "#999999"}
_PLAIN = [
    "#0072b2",
    "#e69f00",
    "#56b4e9",
    "#aa4499",
    "#999933",
    "#44aa99",
    "#7e6bd9",
    "#ddcc77",
    "#8c6d31",
    "#cc79a7",
]


def tone_of(label: str) -> Tone | None:
    """None for a label that takes no side."""
    return _TONES.get(fold(label))


def colours(labels: Sequence[str]) -> list[str]:
    """Green for the first favourable label, red for the first unfavourable one, and neutral ones for the rest."""
    unused, found, plain = dict(_OF_TONE), [], 0
    for label in labels:
        colour = unused.pop(tone_of(label) or "", None)
        found.append(colour or _PLAIN[plain % len(_PLAIN)])
        plain += colour is None
    return found
