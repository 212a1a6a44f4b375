"""The real innings that the inning benchmarks use, where ../shared/data has them."""

from core.innings.inning import Inning
from core.innings.reading import read_innings
from core.innings.transitions import TABLE, count_transitions
from core.tables import InputFile
from core.workspace import PACKAGE_ROOT

BASEBALL = PACKAGE_ROOT.parent / "shared" / "data" / "baseball"
MLB = BASEBALL / "mlb2019.jsonl.gz"
NPB = BASEBALL / "npb.jsonl"


def mlb_split() -> tuple[list[Inning], list[Inning]]:
    """Training and held-out innings: every fifth game, in order of id, is held out."""
    innings = read_innings(InputFile.open(MLB))
    held_out = set(sorted({inning.game for inning in innings})[::5])
    return [i for i in innings if i.game not in held_out], [i for i in innings if i.game in held_out]


if __name__ == "__main__":
    TABLE.write_text(count_transitions(mlb_split()[0]), "utf-8")
