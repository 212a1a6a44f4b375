"""Tables that compile with pdflatex in a plain `article` with booktabs, and fit its page."""

import re
import textwrap
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import Any

LATEX_PREAMBLE_NOTE = "% Needs \\usepackage{booktabs}, and LuaLaTeX or XeLaTeX for other alphabets.\n"
ROWS_A_TABLE = 30
LINE_POINTS = 340
"""An `article` has 345 at 10 pt."""
_PAGE_POINTS, _ROW_POINTS, _CAPTION_LINE_POINTS = 500, 10, 12
_CAPTION_FILL = 0.8
"""A caption is set larger than the table whose widths `_points` gives."""
_WAITING_FLOATS = 16
_END = "\\end{table}\n"
_GAP_POINTS = 6
_HEADING_POINTS, _CELL_POINTS = 60, 140
"""A wider cell is broken over several lines."""

_GREEK = {
    "α": "alpha",
    "β": "beta",
    "κ": "kappa",
    "μ": "mu",
    "ρ": "rho",
    "σ": "sigma",
    "τ": "tau",
    "Δ": "Delta",
}
_SIGNS = {"±": "pm", "≤": "leq", "≥": "geq", "≈": "approx", "×": "times", "∞": "infty", "→": "rightarrow"}
_ESCAPES = {
    **{mark: "\\" + mark for mark in "&%$#_{}"},
    **{mark: "{" + mark + "}" for mark in "[]*"},
    **{mark: f"$\\{name}$" for mark, name in (_GREEK | _SIGNS).items()},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\texttt{\char34}",
    "−": "$-$",
    "–": "--",
    "—": "---",
    "‘": "`",
    "’": "'",
    "“": "``",
    "”": "''",
    "…": r"\dots{}",
}
# The letters that pdflatex's default fonts can set.
_PLAIN = re.compile(r"[ -~À-ÏÑ-ÖØ-Ýß-ïñ-öø-ýÿĀ-ăĆ-ďĒ-ėĚ-ģĹ-ľŁ-ňŌ-ťŨ-űŹ-ž]")


def escape_latex(text: object) -> str:
    """Text that LaTeX prints as given. pdflatex shows a character that it has no font for as its code."""
    return "".join(map(_character, " ".join(str(text).split())))


def _character(character: str) -> str:
    if character in _ESCAPES:
        return _ESCAPES[character]
    if _PLAIN.match(character):
        return character
    if unicodedata.category(character).startswith("C"):
        return ""
    return rf"\ifdefined\Umathcode {character}\else{{\tiny {ord(character):X}}}\fi\allowbreak{{}}"


def to_latex(columns: Sequence[str], rows: Iterable[Sequence[Any]], note: str = "") -> str:
    """One float, or several where the rows or the columns would run off the page.

    What the caption has no room for follows as a paragraph.
    """
    header = [_lines(cell, _HEADING_POINTS) for cell in columns]
    body = [[_lines(cell, _CELL_POINTS) for cell in row] for row in rows]
    widths = [
        _GAP_POINTS + max(_points(line) for cell in column for line in cell)
        for column in zip(header, *body, strict=True)
    ]
    parts = list(_row_groups(body))
    floats = [
        _float([[row[place] for place in places] for row in [header, *part]])
        for places in _column_groups(widths, _naming_columns(body, widths))
        for part in parts
    ]
    caption, rest = _caption(note, _height([header, *parts[0]]))
    captions = [caption, *["Continued."] * (len(floats) - 1)]
    blocks = [
        "\n".join([*lines, *([rf"\caption{{{escape_latex(caption)}}}"] if caption else []), _END])
        for lines, caption in zip(floats, captions, strict=True)
    ]
    return "".join(blocks) + (to_paragraph(rest) if rest else "")


def to_paragraph(text: str) -> str:
    """Running text that keeps inside the margins, even with long names in it."""
    return f"\\begin{{sloppypar}}{escape_latex(text)}\\end{{sloppypar}}\n"


def paged(source: str) -> str:
    """Tables with a page break after every few floats, since LaTeX stops when too many wait for a place."""
    floats = source.split(_END)
    return (
        "".join(
            each + _END + "\\clearpage\n" * (number % _WAITING_FLOATS == 0)
            for number, each in enumerate(floats[:-1], start=1)
        )
        + floats[-1]
    )


def _caption(note: str, table_lines: int) -> tuple[str, str]:
    """As many whole sentences as fit on the page under the table, and the others."""
    room = (_PAGE_POINTS - _ROW_POINTS * table_lines) // _CAPTION_LINE_POINTS * LINE_POINTS * _CAPTION_FILL
    sentences = re.split(r"(?<=[.:] )|(?<=。)", note)
    fitting = sum(width <= room for width in accumulate(map(_points, sentences)))
    return "".join(sentences[:fitting]), "".join(sentences[fitting:])


def _height(rows: Sequence[Sequence[list[str]]]) -> int:
    return sum(max(map(len, row)) for row in rows)


def _naming_columns(body: Sequence[Sequence[list[str]]], widths: Sequence[float]) -> int:
    """Two where the first column alone doesn't tell the rows apart, as in a table of pairs."""
    repeats = len({tuple(row[0]) for row in body}) < len(body)
    return 2 if repeats and len(widths) > 2 and sum(widths[:2]) + max(widths[2:]) <= LINE_POINTS else 1


def _lines(cell: Any, points: int) -> list[str]:
    text = " ".join(str(cell).split())
    return textwrap.wrap(text, int(points * len(text) / _points(text))) if text else [""]


def _points(text: str) -> float:
    r"""At least the width of the text in `\footnotesize`."""
    return sum(map(_character_points, text.replace("m", "M").replace("w", "W").replace("−", "+")))


def _character_points(character: str) -> float:
    if character in " .,:;!'()[]-iljft":
        return 2.9
    if character in "0123456789":
        return 4.3
    return 4.8 if character.islower() else 8.7 if character < "\u0370" else 14


def _column_groups(widths: Sequence[float], naming: int) -> list[list[int]]:
    """The fewest groups that each fit on a line, about equally wide, with the naming columns repeated."""

    def split(limit: float) -> list[list[int]]:
        groups = [list(range(naming))]
        for place in range(naming, len(widths)):
            if len(groups[-1]) > naming and sum(widths[each] for each in [*groups[-1], place]) > limit:
                groups.append(list(range(naming)))
            groups[-1].append(place)
        return groups

    fewest = len(split(LINE_POINTS))
    return next(groups for limit in range(20, LINE_POINTS + 1, 20) if len(groups := split(limit)) <= fewest)


def _row_groups(rows: Sequence[list[list[str]]]) -> Iterator[list[list[list[str]]]]:
    group: list[list[list[str]]] = []
    for row in rows:
        if group and _height([*group, row]) > ROWS_A_TABLE:
            yield group
            group = []
        group.append(row)
    yield group


def _float(rows: Sequence[Sequence[list[str]]]) -> list[str]:
    def cell(lines: list[str], side: str) -> str:
        stacked = r" \\ ".join(map(escape_latex, lines))
        return (
            stacked
            if len(lines) == 1
            else rf"\begin{{tabular}}[t]{{@{{}}{side}@{{}}}}{stacked}\end{{tabular}}"
        )

    sides = "l" + "r" * (len(rows[0]) - 1)
    header, *body = (" & ".join(map(cell, row, sides)) + r" \\" for row in rows)
    opening = [
        r"\begin{table}[htbp]",
        rf"\sloppy\centering\footnotesize\setlength{{\tabcolsep}}{{{_GAP_POINTS // 2}pt}}",
    ]
    rules = [r"\toprule", header, r"\midrule", *body, r"\bottomrule"]
    return [*opening, rf"\begin{{tabular}}{{{sides}}}", *rules, r"\end{tabular}"]
