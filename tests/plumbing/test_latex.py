"""LaTeX tables compile in a plain article with booktabs, and fit its page."""

import re
import shutil
import subprocess

import pytest

from core.io.table import Table, as_latex

pytestmark = pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")

EVERY_LETTER = "".join(
    map(chr, [*range(33, 0x250), *range(0x391, 0x3CA), *range(0x2010, 0x2027), 0x2212, 0x68EE])
)
TABLES = {
    "wide": Table(
        "Wide", ["System", *(f"Interval {n}" for n in range(14))], [["a", *["−0.25 to +0.50"] * 14]], ""
    ),
    "long": Table(
        "Long", ["A", "B", "p"], [[f"system {n}", "WMWM" * 9, "< 0.001"] for n in range(90)], "α ≥ 0.5"
    ),
    "letters": Table(
        "日本語", ["[x]", "*"], [[EVERY_LETTER[n : n + 20], "\\input{x} $&"] for n in range(0, 660, 20)]
    ),
    "capitals": Table("Capitals", ["WWWWWW"] * 9, [["MMMMMMMMMMMM", *["@%#&0000mw"] * 8]]),
}


@pytest.mark.parametrize("name", TABLES)
def test_a_table_compiles_and_fits(name, tmp_path):
    body = as_latex([TABLES[name]], ["A note: 5% of −1 & more."])
    source = f"\\documentclass{{article}}\\usepackage{{booktabs}}\\begin{{document}}\n{body}\\end{{document}}"
    (tmp_path / "t.tex").write_text(source, "utf-8")
    command = ["pdflatex", "-interaction=nonstopmode", "-no-shell-escape", "t.tex"]
    log = subprocess.run(command, cwd=tmp_path, capture_output=True, check=False).stdout.decode(
        errors="replace"
    )
    assert re.findall(r"^!.*|Overfull.*|.*Float too large.*", log, re.MULTILINE) == []
    assert "Output written" in log
