"""A sentence in the canonical words that the patterns read.

Words are lower case, numbers are digits, every ordinal ends in "th", and a hyphen survives only
between two numbers: "Five-of-nine from three-point range" is "5 of 9 from threept range".
"""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from ..data.games import Player, Team
from ..text import Token
from .patterns import word_set

_UNITS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
    fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"""
TENS = {word: str(10 * tens) for tens, word in enumerate(_TENS.split(), 2)}
SPELLINGS = {
    **{word: str(value) for value, word in enumerate(_UNITS.split())},
    **TENS,
    **{word: f"{value}th" for value, word in enumerate(_ORDINALS.split(), 1)},
    **dict.fromkeys(("treys", "triples", "3s", "3's", "3pts", "3pm"), "threes"),
    **dict.fromkeys(("3pt", "3p", "3fg"), "threept"),
    **dict.fromkeys("–—−‐‑", "-"),
    **{"%": "percent", "pts": "points", "'": "'s", "&": "and"},
}
COMPOUNDS = {
    **{("out", verb): f"out{verb}" for verb in ("scored", "scoring", "rebounded", "assisted")},
    **{("3", plural): "threes" for plural in ("pointers", "balls")},
    **{("3", singular): "threept" for singular in ("point", "pointer", "pt")},
    **{("per", "cent"): "percent", ("half", "time"): "halftime", ("a", "dozen"): "12"},
}
QUANTITIES = {"pair": "2", "couple": "2", "brace": "2", "trio": "3", "quartet": "4"}
COUNTED = ("point", "rebound", "board", "assist", "dime", "steal", "block", "turnover", "three", "3", "free")
# After these, "three-point" is a margin or a tally, not a kind of shot.
TALLIES = word_set("win victory loss defeat lead deficit margin advantage edge game effort outing night , .")
VAGUE_BEFORE_ONE = word_set("this that no big close tough good every any another")
_PHRASE_STARTS = frozenset({"1", "3", *(first for first, _ in COMPOUNDS), *TENS.values()})

_CLITIC = r"n't\b|'(?:s|ll|ve|re|d)\b"
_PIECE = re.compile(
    rf"""
    \d{{1,3}}(?:,\d{{3}}){{1,3}}\b | \d{{0,12}}[.:]\d{{1,12}}
    | \d{{1,12}}(?:(?:st|nd|rd|th|ers?|pts?|pm?|(?<=\b3)fg|'?s)\b)?
    | {_CLITIC}
    | (?:[^\W\d_]\.){{2,}}
    | (?:(?!{_CLITIC})(?:[^\W\d_]|'(?=\w)))+
    | \S
    """,
    re.IGNORECASE | re.VERBOSE,
)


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


def unaccented(text: str) -> str:
    """Lower case, without accents or width."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@lru_cache(maxsize=50_000)
def _pieces(token: str) -> tuple[tuple[str, bool, int, int], ...]:
    """Each word in a token: its text, whether it is capitalised, and its characters."""
    pieces = []
    for match in _PIECE.finditer(token.replace("’", "'")):
        text = re.sub(r"(?<=\d)(?:st|nd|rd)", "th", unaccented(match[0])).replace(" ", "") or "?"
        if len(text) > 1:
            text = text.replace("." if text[0].isalpha() else ",", "")
        # A script without case may always be a name.
        initial = match[0][0]
        capital = (initial.isalpha() and not initial.islower() and text not in SPELLINGS) or text.startswith(
            "76er"
        )
        pieces.append((SPELLINGS.get(text, text), capital, *match.span()))
    return tuple(pieces)


def canonical_words(tokens: Sequence[Token], offset: int = 0) -> list[Word]:
    """`offset` is the position of the first token in its digest."""
    pieces = [
        Word(text, capital, position, position + 1, start + left, start + right)
        for position, (token, start, _) in enumerate(tokens, offset)
        for text, capital, left, right in _pieces(token)
    ]
    return _join_phrases(
        [word for index, word in enumerate(pieces) if word.text != "-" or _is_score(pieces, index)]
    )


def _is_spelt_tens(word: Word) -> bool:
    return word.text in TENS.values() and word.end - word.start > len(word.text)


def _is_score(words: Sequence[Word], hyphen: int) -> bool:
    """Whether a hyphen parts two numbers, unlike the one in "twenty-four"."""
    if not 0 < hyphen < len(words) - 1:
        return False
    left, right = words[hyphen - 1], words[hyphen + 1]
    return left.text.isdecimal() and right.text.isdecimal() and not _is_spelt_tens(left)


def _join_phrases(words: list[Word]) -> list[Word]:
    texts = [word.text for word in words]
    joined = []
    index = 0
    while index < len(words):
        word, length = words[index], 1
        if word.text in _PHRASE_STARTS:
            text, length = _phrase(word, texts[index - 1] if index else "", texts[index + 1 : index + 4])
            word.absorb(words[index + length - 1], text)
        joined.append(word)
        index += length
    return joined


def _phrase(word: Word, before: str, following: list[str]) -> tuple[str, int]:
    """What a word and the next few mean, and how many words that takes."""
    second, third, fourth = [*following, "", "", ""][:3]
    if (word.text, second) in COMPOUNDS and not (second == "point" and third in TALLIES):
        return COMPOUNDS[word.text, second], 2
    if word.text == "a" and second in QUANTITIES and third == "of" and fourth.startswith(COUNTED):
        return QUANTITIES[second], 3
    if _is_spelt_tens(word) and re.fullmatch(r"[1-9](th)?", second):
        return word.text[0] + second, 2
    if word.text == "1" and before in VAGUE_BEFORE_ONE:
        return "one", 1
    if word.text == "3" and before in ("from", "a") and second not in ("point", "game", "-"):
        return "threept", 1
    return word.text, 1
