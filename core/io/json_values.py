"""The values of a JSON array or of JSON Lines, each with its row number."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import Any

from .files import InputFile
from .rows import Row, RowSource

_START = re.compile(r"\s*(\{|\[\s*[{\]])")
_VISIBLE = re.compile(r"[^\s\ufeff]")
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")
_SURROGATE = re.compile(r"[\ud800-\udfff]")


def is_json(file: InputFile) -> bool:
    """Whether the text opens as an object or as an array of objects."""
    filled = (line for line in file.lines() if line.strip())
    return bool(_START.match(next(filled, "") + next(filled, "")))


def json_values(file: InputFile) -> Iterator[tuple[int, Any]]:
    """A value a line with the line's number, or the members of one array with their places in it."""
    lines, is_start = file.lines(), True
    for line, text in enumerate(lines, start=1):
        if not _VISIBLE.search(text):
            continue
        if (value := _lone_object(text)) is None:
            yield from _values_in(file, "".join(chain(["\n" * (line - 1), text], lines)), is_start)
            return
        is_start = False
        yield line, _whole(file, line, value) if _SURROGATE_ESCAPE.search(text) else value


def _lone_object(line: str) -> Any:
    """The usual line of a long file, which is read without holding the others."""
    with suppress(ValueError, RecursionError):
        return json.loads(line) if line.startswith("{") else None
    return None


def _values_in(file: InputFile, text: str, is_start: bool) -> Iterator[tuple[int, Any]]:
    """Values that may span lines or share them."""
    decoder, has_surrogates = json.JSONDecoder(), bool(_SURROGATE_ESCAPE.search(text))
    line, start, end = 1, 0, 0
    while found := _VISIBLE.search(text, end):
        is_first = is_start and not end
        line += text.count("\n", start, found.start())
        start = found.start()
        try:
            value, end = decoder.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            cause = getattr(error, "msg", "too large or too deeply nested")
            raise Row(RowSource(file.name), getattr(error, "lineno", line), {}).error(
                f"this is not valid JSON ({cause}).", f"JSON として読めません（{cause}）。"
            ) from error
        is_whole_file = is_first and isinstance(value, list) and not _VISIBLE.search(text, end)
        for number, member in enumerate(value, start=1) if is_whole_file else [(line, value)]:
            yield number, _whole(file, number, member) if has_surrogates else member


def _whole(file: InputFile, number: int, value: Any) -> Any:
    if _SURROGATE.search(json.dumps(value, ensure_ascii=False)):
        raise Row(RowSource(file.name), number, {}).error(
            "a text holds half of a character (a lone surrogate). It may have been cut short.",
            "文字の半分（単独のサロゲート）が含まれています。文が途中で切れていないか確認してください。",
        )
    return value
