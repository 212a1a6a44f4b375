"""The values of a JSON array or of JSON Lines, each with its row number."""

import json
import re
from collections.abc import Iterator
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
    text, decoder = file.text(), json.JSONDecoder()
    has_surrogates = bool(_SURROGATE_ESCAPE.search(text))
    line, start, end = 1, 0, 0
    while found := _VISIBLE.search(text, end):
        is_first = not end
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
            if has_surrogates and _SURROGATE.search(json.dumps(member, ensure_ascii=False)):
                raise Row(RowSource(file.name), number, {}).error(
                    "a text holds half of a character (a lone surrogate). It may have been cut short.",
                    "文字の半分（単独のサロゲート）が含まれています。文が途中で切れていないか確認してください。",
                )
            yield number, member
