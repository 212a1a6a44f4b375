"""A half-inning as raters see it: all that the systems were given, and nothing else."""

from ...innings.plays.inning import Inning, Play, bases_name, outs_name
from ...innings.plays.notation import HITS
from ...io.table import Table
from ...language import Phrase

HIT, RBI = "●", "★"
_TITLE = Phrase(f"Batter results ({HIT} hit, {RBI} RBI)", f"打者成績（{HIT} 安打、{RBI} 打点）")
_COLUMNS = [Phrase("Batter", "打者"), Phrase("Result", "結果"), Phrase("Hit", "安打"), Phrase("RBI", "打点")]
_BEFORE = Phrase("Outs and bases before", "打席前の状況")
_BLANKS = Phrase(
    "Blanks (A点, B塁, X) count as right, and so does 追加 for any run.",
    "空欄（A点、B塁、X）は正しいものとして評価します。得点はすべて「追加」と書かれます。",
)


def inning_panels(inning: Inning, blanks: bool) -> list[Table[Phrase]]:
    """The batters' results, then each remark as a table with only a title."""
    rows = [
        [name, play.spelling, HIT * (play.result.kind in HITS), f"{RBI}{play.rbi}" if play.rbi else ""]
        for name, play in zip(inning.names, inning.plays, strict=True)
    ]
    strong = [index for index, (*_, hit, rbi) in enumerate(rows) if hit or rbi]
    columns, situations = _COLUMNS, [_situation(play) for play in inning.plays]
    if any(situations):
        columns = [*columns, _BEFORE]
        rows = [[*row, situation] for row, situation in zip(rows, situations, strict=True)]
    notes = _context(inning) + [_BLANKS] * blanks
    return [Table(_TITLE, columns, rows, strong_rows=strong), *(Table(note, [], []) for note in notes)]


def _situation(play: Play) -> str:
    outs = "" if play.outs_before is None else outs_name(play.outs_before)
    return outs + ("" if play.bases_before is None else bases_name(play.bases_before))


def _context(inning: Inning) -> list[Phrase]:
    notes = []
    if inning.score_before:
        score = "{}-{}".format(*inning.score_before)
        notes.append(
            Phrase(f"Score before, batting side first: {score}", f"開始時の得点（攻撃側が先）: {score}")
        )
    if inning.runs is not None:
        notes.append(Phrase(f"Runs in this half-inning: {inning.runs}", f"この回の得点: {inning.runs}"))
    if inning.game_end:
        notes.append(Phrase("The game ended with this half-inning.", "この回で試合終了。"))
    return notes
