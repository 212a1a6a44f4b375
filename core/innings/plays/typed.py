"""Cut typed text, such as `明石 中安, 明石 盗塁, 内川 左安①`, into names and results."""

import re
from collections.abc import Iterator
from itertools import pairwise

from ...errors import PressboxError
from . import notation
from .moves import MOVE

MAX_WORDS = 5  # In one result.
_CHANGE_THEN_NAME = re.compile(r"^(投手交代|ピッチャー交代)[\s:：]+([^\s:：]+)$")


def entries(text: str) -> list[dict[str, str]]:
    parts = filter(None, map(str.strip, re.split(r"[,，、､;；\n]", text)))
    return [entry for part in parts for entry in _entries(_CHANGE_THEN_NAME.sub(r"\2 \1", part))]


def _with_rbi(part: str) -> dict[str, str] | None:
    """A row pasted from a spreadsheet: name, result and RBI. Without tabs, 中安 2 could be a double."""
    cells = [cell.strip() for cell in part.split("\t")]
    if len(cells) == 3 and cells[2].isdecimal():
        return dict(zip(("name", "result", "rbi"), cells, strict=True))
    for result, number in pairwise(_words(part)):
        if number.isdecimal() and notation.parse(result):
            raise PressboxError(
                f"What is the number in “{result} {number}”? Mark RBI as in 中安②, and a double as in 中2.",
                f"「{result} {number}」の数字の意味が決まりません。打点は 中安②、二塁打は 中2 のように書いてください。",
            )
    return None


def _words(text: str) -> list[str]:
    return re.findall(r"[^\s:：]+", text)


def _entries(part: str) -> Iterator[dict[str, str]]:
    """An event's name is whatever stands between it and the result before it."""
    if row := _with_rbi(part):
        yield row
        return
    start = 0
    for event in MOVE.finditer(part):
        words, start = _words(part[start : event.start()]), event.end()
        ends = (
            end
            for end in range(len(words), 1, -1)
            if any(notation.parse("".join(words[first:end])) for first in range(max(1, end - MAX_WORDS), end))
        )
        if cut := next(ends, 0):
            yield from _batters(words[:cut])
        yield {"name": " ".join(words[cut:]).rstrip("がの"), "result": event[0]}
    if rest := _words(part[start:]):
        yield from _batters(rest)


def _batters(words: list[str]) -> Iterator[dict[str, str]]:
    """Names (De Jong) and results (中　飛) may hold spaces, and batters may be parted by spaces alone."""

    def reads(start: int, end: int) -> bool:
        return notation.parse("".join(words[start:end])) is not None

    size, first = len(words), 0
    last = next((cut for cut in range(max(1, size - MAX_WORDS), size) if reads(cut, size)), max(size - 1, 1))
    for start in range(1, last):
        # An earlier result must leave a word for the next batter's name.
        ends = [end for end in range(start + 1, min(start + MAX_WORDS, last)) if reads(start, end)]
        if ends and start > first:
            yield {"name": " ".join(words[first:start]), "result": " ".join(words[start : ends[-1]])}
            first = ends[-1]
    yield {"name": " ".join(words[first:last]), "result": " ".join(words[last:])}
