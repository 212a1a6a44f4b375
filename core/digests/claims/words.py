"""A sentence in the canonical words that the patterns read.

Words are lower case, numbers are digits, and a hyphen survives only between two numbers:
"Five-of-nine from three-point range" is "5 of 9 from threept range".
"""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from ..games import Player, Team
from ..text import Token

_UNITS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
_UNITS += " fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_ORDINALS += " thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
TENS = {word: 20 + 10 * index for index, word in enumerate(_TENS.split())}
SPELLINGS = {
    **{word: str(value) for value, word in enumerate(_UNITS.split())},
    **{word: str(value) for word, value in TENS.items()},
    **{word: f"{value}th" for value, word in enumerate(_ORDINALS.split(), 1)},
    **dict.fromkeys(("treys", "triples", "3s", "3's", "3pts", "3pm"), "threes"),
    **dict.fromkeys(("3pt", "3p", "3fg", "trey"), "threept"),
    **dict.fromkeys("–—−‐‑", "-"),
    "%": "percent",
    "pts": "points",
    "'": "'s",
    "&": "and",
}
QUANTITIES = {"pair": "2", "couple": "2", "brace": "2", "trio": "3", "quartet": "4", "dozen": "12"}
COUNTED = re.compile(r"(point|rebound|board|assist|dime|steal|block|turnover|three|trey|triple|3|free).*")
# After these, "three-point" is a margin or a tally, not a kind of shot.
TALLIES = frozenset(
    [
        "win",
        "victory",
        "loss",
        "defeat",
        "lead",
        "deficit",
        "margin",
        "advantage",
        "edge",
        "game",
        "effort",
        "outing",
        "night",
        ",",
        ".",
    ]
)
VAGUE_BEFORE_ONE = frozenset(
    ["this", "that", "no", "big", "close", "tough", "good", "every", "any", "another"]
)

_PIECE = re.compile(
    r"(?i)\d{1,3}(?:,\d{3})+\b|\d*[.:]\d+|\d+(?:st|nd|rd|th|ers?|pts?|p|pm|fg|'?s)\b|\d+"
    r"|n't\b|'(?:s|ll|ve|re|d)\b|(?:[^\W\d_]\.){2,}|(?:(?!n't\b)[^\W\d_]|'(?!(?:s|ll|ve|re|d)\b)(?=\w))+|\S"
)
_ORDINAL = re.compile(r"(\d+)(?:st|nd|rd|th)")


@dataclass(slots=True)
class Word:
    text: str
    capital: bool
    first: int  # its half-open range of tokens
    last: int
    start: int  # and of characters
    end: int
    entity: Player | Team | None = None

    def absorb(self, other: "Word", text: str) -> None:
        self.text, self.last, self.end = text, other.last, other.end


def fold(text: str) -> str:
    """Lower case, without accents, dots or width."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@lru_cache(maxsize=50_000)
def _pieces(token: str) -> tuple[tuple[str, bool, int, int], ...]:
    pieces = []
    for match in _PIECE.finditer(token.replace("’", "'")):
        text = _ORDINAL.sub(r"\1th", fold(match[0])).replace(" ", "") or "?"
        if len(text) > 1:
            text = text.replace("." if text[0].isalpha() else ",", "")
        capital = match[0][0].isupper() and text not in SPELLINGS
        pieces.append((SPELLINGS.get(text, text), capital or text.startswith("76er"), *match.span()))
    return tuple(pieces)


def canonical_words(tokens: Sequence[Token], offset: int = 0) -> list[Word]:
    """`offset` is the position of the first token in its digest."""
    raw = [
        Word(text, capital, position, position + 1, start + left, min(start + right, end))
        for position, (token, start, end) in enumerate(tokens, offset)
        for text, capital, left, right in _pieces(token)
    ]
    words: list[Word] = []
    for word, following in zip(raw, [*raw[1:], None], strict=False):
        if word.text != "-":
            words.append(word)
        elif words and following and words[-1].text.isdigit() and following.text.isdigit():
            if tokens[words[-1].first - offset].text.lower().partition("-")[0] not in TENS:
                words.append(word)
    return _join_phrases(words, tokens, offset)


def _join_phrases(words: list[Word], tokens: Sequence[Token], offset: int) -> list[Word]:
    joined: list[Word] = []
    texts = [word.text for word in words] + ["", ""]
    for index, word in enumerate(words):
        before = joined[-1].text if joined else ""
        if word.text not in _PHRASE_ENDS and not before.isdigit():
            joined.append(word)
        elif phrase := _phrase(before, word.text, texts[index + 1], texts[index + 2]):
            joined[-1].absorb(word, phrase)
        elif _continues_tens(joined, word, tokens, offset):
            joined[-1].absorb(word, str(int(before) + int(word.text.rstrip("th"))) + word.text[1:])
        else:
            word.text = _sense(before, word.text, texts[index + 1])
            joined.append(word)
    return joined


_PHRASE_ENDS = frozenset(
    {"1", "3", "of", "cent", "time", "scored", "scoring", "rebounded", "assisted", *QUANTITIES}
)
_COMPOUNDS = {
    ("per", "cent"): "percent",
    ("half", "time"): "halftime",
    ("out", "scored"): "outscored",
    ("out", "scoring"): "outscoring",
    ("out", "rebounded"): "outrebounded",
    ("out", "assisted"): "outassisted",
    ("3", "pointers"): "threes",
    ("3", "balls"): "threes",
    ("3", "pointer"): "threept",
    ("3", "pt"): "threept",
    ("a", "dozen"): "12",
}


def _phrase(before: str, word: str, after: str, beyond: str) -> str | None:
    """What two neighbouring words mean as one."""
    if (before, word) == ("3", "point") and after not in TALLIES:
        return "threept"
    if before == "a" and word in QUANTITIES and after == "of" and COUNTED.fullmatch(beyond):
        return f"{word}_of"
    if word == "of" and before.endswith("_of"):
        return QUANTITIES[before.removesuffix("_of")]
    return _COMPOUNDS.get((before, word))


def _continues_tens(joined: list[Word], word: Word, tokens: Sequence[Token], offset: int) -> bool:
    if not joined or not re.fullmatch(r"[1-9](th)?", word.text) or not joined[-1].text.isdigit():
        return False
    return tokens[joined[-1].first - offset].text.lower().partition("-")[0] in TENS


def _sense(before: str, word: str, after: str) -> str:
    """Tell "this one" and "from three" from numbers."""
    if word == "1" and before in VAGUE_BEFORE_ONE:
        return "one"
    if word == "3" and before in ("from", "a") and after not in ("point", "pointer", "game", "-", "pt"):
        return "threept"
    return word
