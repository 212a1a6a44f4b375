"""Tables that compile with pdflatex in a plain `article` with booktabs, and fit its page."""

import re
import textwrap
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

LATEX_PREAMBLE_NOTE = "% Needs \\usepackage{booktabs}, and LuaLaTeX or XeLaTeX for other alphabets.\n"
ROWS_A_TABLE = 30
LINE_POINTS = 340
"""An `article` has 345 at 10 pt."""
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
    return rf"\ifdefined\Umathcode {character}\else{{\tiny {ord(character):X}}}\fi{{}}"


def to_latex(columns: Sequence[str], rows: Iterable[Sequence[Any]], note: str = "") -> str:
    """One float, or several where the rows or the columns would run off the page."""
    header = [_lines(cell, _HEADING_POINTS) for cell in columns]
    body = [[_lines(cell, _CELL_POINTS) for cell in row] for row in rows]
    widths = [
        _GAP_POINTS + max(_points(line) for cell in column for line in cell)
        for column in zip(header, *body, strict=True)
    ]
    floats = [
        _float([[row[place] for place in places] for row in [header, *part]])
        for places in _column_groups(widths)
        for part in _row_groups(body)
    ]
    captions = [note, *["Continued."] * (len(floats) - 1)]
    return "".join(
        "\n".join([*lines, *([rf"\caption{{{escape_latex(caption)}}}"] if caption else []), "\\end{table}\n"])
        for lines, caption in zip(floats, captions, strict=True)
    )


def _lines(cell: Any, points: int) -> list[str]:
    text = " ".join(str(cell).split())
    return textwrap.wrap(text, int(points * len(text) / _points(text))) if text else [""]


def _points(text: str) -> float:
    r"""At least the width of the text in `\footnotesize`."""
    return sum(
        2.9 if c in " .,:;!'()[]iljft" else 4.8 if c.islower() or c.isdigit() else 8.7 if c < "\u0370" else 14
        for c in text.replace("m", "M").replace("w", "W").replace("−", "+")
    )


def _column_groups(widths: Sequence[float]) -> Iterator[list[int]]:
    """As many columns as fit on a line, with the first one repeated."""
    group = [0]
    for place in range(1, len(widths)):
        if len(group) > 1 and sum(widths[each] for each in [*group, place]) > LINE_POINTS:
            yield group
            group = [0]
        group.append(place)
    yield group


def _row_groups(rows: Sequence[list[list[str]]]) -> Iterator[list[list[list[str]]]]:
    group: list[list[list[str]]] = []
    for row in rows:
        if group and sum(max(map(len, each)) for each in [*group, row]) > ROWS_A_TABLE:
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
        rf"\centering\footnotesize\setlength{{\tabcolsep}}{{{_GAP_POINTS // 2}pt}}",
    ]
    rules = [r"\toprule", header, r"\midrule", *body, r"\bottomrule"]
    return [*opening, rf"\begin{{tabular}}{{{sides}}}", *rules, r"\end{tabular}"]
