"""A game as the desk hands it on: recap, line score and every half-inning's report."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from ...io.exports import WRITERS, escape_markdown, to_markdown
from ...language import Language, Phrase
from ..crf.model import Model
from ..writers.writing import write_reports
from .game import Game
from .line_score import line_score
from .recap import write_recap

TABLE_COLUMNS = ("game", "id", "inning", "half", "team", "runs", "report")
UNSURE = Phrase(
    "? means at least this many: a run on an error or a wild pitch leaves no trace in batter results, and – "
    "is a half-inning that the file lacks. Give the final score, or each inning's `runs`. The text leaves "
    "out what is not sure.",
    "? は「この数以上」です。失策や暴投による得点は打者成績に残らず、– はファイルにないイニングです。"
    "最終スコアか、各イニングの runs を入れてください。未確定の得点は本文に書きません。",
)


@dataclass(frozen=True)
class GameSheet:
    game: Game
    recap: str
    reports: tuple[str, ...]

    @property
    def title(self) -> str:
        date = next((half.inning.date for half in self.game.halves if half.inning.date), "")
        return f"{date} {self.game.teams[0]} - {self.game.teams[1]}".strip()

    @property
    def is_sure(self) -> bool:
        return self.game.whole and all(half.score_after for half in self.game.halves)

    def rows(self, language: Language) -> list[tuple[str, str, str]]:
        """Each half-inning's name, batting side and report."""
        return [
            (half.label.say(language), self.game.teams[half.side], report)
            for half, report in zip(self.game.halves, self.reports, strict=True)
        ]

    def as_json(self) -> dict[str, Any]:
        columns, rows = line_score(self.game, "en")
        return {
            "game": self.game.id,
            "teams": self.game.teams,
            "score": self.game.score,
            "finished": self.game.finished,
            "line_score": [columns, *rows],
            "recap": self.recap,
            "innings": [dict(zip(TABLE_COLUMNS[1:], row[1:], strict=True)) for row in self._table_rows()],
        }

    def as_markdown(self, language: Language) -> str:
        parts = [
            f"# {escape_markdown(self.title)}\n",
            f"{escape_markdown(self.recap)}\n",
            to_markdown(*line_score(self.game, language), "" if self.is_sure else UNSURE.say(language)),
            to_markdown(report_columns(language), self.rows(language)),
        ]
        return "\n".join(parts)

    def as_table(self, file_format: str) -> bytes:
        """A row a half-inning, and one for the recap."""
        recap = (self.game.id, "recap", None, "", "", None, self.recap)
        return WRITERS[file_format](TABLE_COLUMNS, [*self._table_rows(), recap])

    def _table_rows(self) -> list[tuple[Any, ...]]:
        return [
            (self.game.id, inning.id, inning.number, inning.half, team, facts.ending.runs, report)
            for (inning, facts), (_, team, report) in zip(self.game.halves, self.rows("en"), strict=True)
        ]


def report_columns(language: Language) -> list[str]:
    titles = Phrase("Inning", "イニング"), Phrase("Batting", "攻撃"), Phrase("Report", "速報")
    return [title.say(language) for title in titles]


def write_sheets(model: Model, games: Sequence[Game]) -> list[GameSheet]:
    reports = iter(write_reports(model, [half.inning for game in games for half in game.halves]))
    return [
        GameSheet(game, write_recap(game).text, tuple(r.text for r in islice(reports, len(game.halves))))
        for game in games
    ]
