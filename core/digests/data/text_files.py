"""A file of digests: one a line, in the order of their games."""

import re

from ...io.files import InputFile
from ...io.rows import MAX_TEXT_LENGTH


def read_texts(file: InputFile, games: int) -> list[str]:
    """Each line as given. An empty line is an empty digest, unless the count only fits without them."""
    lines = re.split(r"\r\n?|\n", file.text())
    if not lines[-1]:
        lines.pop()
    while len(lines) > games and not lines[-1].strip():
        lines.pop()
    filled = [line for line in lines if line.strip()]
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_TEXT_LENGTH:
            raise file.error(
                f"line {number} is longer than the limit of {MAX_TEXT_LENGTH:,} characters.",
                f"{number} 行目が上限の {MAX_TEXT_LENGTH:,} 文字を超えています。",
            )
    if games not in (len(lines), len(filled)):
        raise file.error(
            f"it has {len(lines):,} lines for {games:,} games. Give one digest a line, in the games' order.",
            f"{games:,} 試合に対して {len(lines):,} 行あります。試合と同じ順に、1 行に 1 件のダイジェストを書いてください。",
        )
    return lines if len(lines) == games else filled
