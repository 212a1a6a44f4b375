"""Cut a report into events (§2.1), and make each a sentence that stands alone."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache

from .morphology import NAME, Word, words
from .names import Mention
from .slots import SLOT_TEXT

_PUNCTUATION = str.maketrans({",": "、", "!": "。", "\n": "。", "<": "〈", ">": "〉", "\0": " "})
_CONNECTIVE = "(?:さらに|更に|なおも|続く|続いて|その後[はも]?|そして|しかし|すると|ここで|それでも)"
_LEADING_CONNECTIVES = re.compile(f"^(?:[\\s、。]|{_CONNECTIVE})+")
# These end in a verb or a comma, yet lean on what follows, so each reaches one character past its end.
_LEANING = re.compile(
    f"(?:後続[がはも]?(?:倒れ|凡退し|続かず)、?|(?:(?<![^、。]){_CONNECTIVE}|から|[死ト]後|この回[はも]?)、"
    "|押し出し|勝ち越し|見逃し|空振り|振り|送り|により、?|によって、?)(?=[^。])"
)
_JOINING = re.compile(r"(?:[\s、。]|ものの)+$")


def tidy(report: str) -> str:
    """The report as it is analysed. Every offset refers to this text."""
    text = unicodedata.normalize("NFKC", report).translate(_PUNCTUATION).replace("3者凡退", "三者凡退")
    return re.sub(r"(?<![A-Za-z])\.|\.$", "。", text)


def find_cuts(text: str, mentions: Sequence[Mention]) -> list[int]:
    """The offset at which each event but the first begins."""
    masked, origins = _masked(text, mentions)
    after_names = {mention.end for mention in mentions}
    cuts = []
    for sentence in re.finditer("[^。]+。*", masked):
        for joint, cut in _joints(sentence[0]):
            if origins[sentence.start() + joint] not in after_names:
                cuts.append(origins[sentence.start() + cut])
        cuts.append(origins[sentence.end()])
    return sorted({cut for cut in cuts if text[cut:].strip()})


def standalone(piece: str, mentions: Sequence[Mention]) -> str:
    """`さらに…とすると、` becomes `…とする。`. The mentions' offsets are within the piece."""
    tail_start = mentions[-1].end if mentions else 0
    ending = _ending((NAME if mentions else "") + piece[tail_start:])
    sentence = piece[:tail_start] + (ending[len(NAME) :] if mentions else ending)
    return _LEADING_CONNECTIVES.sub("", sentence) + "。"


def _masked(text: str, mentions: Sequence[Mention]) -> tuple[str, list[int]]:
    """The text with its names masked, and where each offset in it lies in the original."""
    masked, cursor = "", 0
    origins: list[int] = []
    for mention in mentions:
        masked += text[cursor : mention.start] + NAME
        origins += [*range(cursor, mention.start), *[mention.start] * len(NAME)]
        cursor = mention.end
    return masked + text[cursor:], [*origins, *range(cursor, len(text) + 1)]


@lru_cache(maxsize=20_000)
def _joints(sentence: str) -> tuple[tuple[int, int], ...]:
    """Where each joining word starts, and where the cut after it falls."""
    whole = {
        inside for found in SLOT_TEXT.finditer(sentence) for inside in range(found.start() + 1, found.end())
    }
    whole |= {inside + 1 for found in _LEANING.finditer(sentence) for inside in range(*found.span())}
    return tuple((word.start, word.end) for word in _joining_words(words(sentence)) if word.end not in whole)


def _joining_words(sentence: Sequence[Word]) -> Iterator[Word]:
    for before, word, after in zip(sentence, sentence[1:], sentence[2:], strict=False):
        if after.text in ("、", "。"):
            continue
        continuative = _is_continuative(word) and after.part not in ("助詞", "助動詞", "動詞", "接尾辞")
        conjunctive = _is_conjunctive(before, word) and after.subpart not in ("非自立可能", "係助詞")
        # The dictionary has no class for parallel particles: they are those that stand between nouns.
        parallel = word.text in ("と", "や") and word.part == "助詞" and after.part in ("名詞", "接頭辞")
        if word.text == "、" or continuative or conjunctive or parallel:
            yield word


def _is_continuative(word: Word) -> bool:
    return word.part == "動詞" and word.form.startswith("連用形")


def _is_conjunctive(before: Word, word: Word) -> bool:
    return word.subpart == "接続助詞" or (word.text == "も" and before.part in ("動詞", "助動詞"))


@lru_cache(maxsize=20_000)
def _ending(text: str) -> str:
    """The text without the word that joined it to the next event, and with its verb in the plain form."""
    bare = _JOINING.sub("", text)
    if text.rstrip().endswith("。"):
        return bare
    # The comma keeps the dictionary reading a final verb as a verb.
    parsed = list(words(bare + "、")[:-1])
    while len(parsed) > 1 and parsed[-1].part == "助詞" and parsed[-1].text not in ("へ", "に", "から"):
        parsed.pop()
    if not parsed:
        return bare
    last = parsed[-1]
    return bare[: last.start] + (last.base if _is_continuative(last) else last.text)
