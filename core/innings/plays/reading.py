"""Half-innings from a file (an inning a line, or a batter a row) or from typed results."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ...errors import PressboxError
from ...io.reading import InputFile, column_name, read_rows
from ...io.rows import Row, RowSource, as_text, fold
from . import moves, notation, typed
from .bulk import collector_paused
from .inning import Inning, Interlude, Play, Step
from .notation import BASE_TAKEN, MULTIPLE_OUTS, Kind
from .validation import MAX_BATTERS, check_legal

MAX_REPORT_LENGTH = 2000
TYPED_ID = "text"
ALIASES = {
    "batter": "name",
    "player": "name",
    "打者": "name",
    "選手": "name",
    "選手名": "name",
    "結果": "result",
    "打者成績": "result",
    "打点": "rbi",
    "速報": "report",
    "events_before": "events",
    "イベント": "events",
}
_PLAY_COLUMNS = ("result", "rbi", "runs_on_play", "outs_before", "bases_before")
_BATTER_COLUMNS = frozenset({"name", "events", "events_after", *_PLAY_COLUMNS})
_INNING_COLUMNS = (
    *("game", "date", "inning", "half", "team", "opponent", "score_before", "game_end", "runs"),
    *("in_progress", "report", "report_origin"),
)
_HALVES = {"top": "top", "t": "top", "表": "top", "bottom": "bottom", "b": "bottom", "裏": "bottom"}
_SCORE = re.compile(r"[\[(]? ?(\d{1,3}) ?[-,:;−–ー対 ] ?(\d{1,3}) ?[\])]?")
_ALWAYS_SCORING = frozenset({Kind.HOME_RUN, Kind.SACRIFICE_FLY, Kind.SACRIFICE_FLY_ERROR})
_SELDOM_CREDITED = MULTIPLE_OUTS | {Kind.ERROR, Kind.STRIKEOUT, Kind.STRIKEOUT_REACHED}


@collector_paused()
def read_innings(file: InputFile) -> list[Inning]:
    reader = _Reader()
    grouped: dict[str, list[Row]] = {}
    for row in read_rows(file, ["id"], ALIASES):
        grouped.setdefault(row.text("id"), []).append(row)
    return [reader.inning(key, rows) for key, rows in grouped.items()]


@collector_paused()
def from_records(records: Sequence[Mapping[str, Any]], source: str) -> list[Inning]:
    """The inverse of `Inning.as_record`."""
    reader, table = _Reader(), RowSource(source)
    return [reader.inning(each["id"], [Row(table, line, each)]) for line, each in enumerate(records, 1)]


def parse_text(text: str, **context: Any) -> Inning:
    """Results as typed at a desk, such as `細川 左中3, 明石 中安①`. The inning may not be over yet.

    `context` takes an inning's optional fields, such as `score_before`.
    """
    entries = typed.entries(text)
    if not entries:
        raise PressboxError(
            "Type a name and a result for each batter, as in: 細川 左中3, 明石 中安①",
            "打者ごとに名前と結果を入力してください。例: 細川 左中3, 明石 中安①",
        )
    row = _TypedRow(RowSource(TYPED_ID), 1, {"batters": entries, "in_progress": True, **context})
    return _Reader().inning(TYPED_ID, [row])


def parse_final_score(text: str) -> tuple[int, int]:
    if found := _SCORE.fullmatch(fold(text)):
        return int(found[1]), int(found[2])
    raise PressboxError(
        "Write the final score as two numbers, visitors first: 3-5.",
        "最終スコアは先攻を先にして 3-5 のように書いてください。",
    )


class _TypedRow(Row):
    def error(self, english: str, japanese: str) -> PressboxError:
        return PressboxError(english, japanese)


class _Reader:
    """Checks each distinct play once: a season has only a few thousand."""

    def __init__(self) -> None:
        self._steps: dict[str, Step] = {}

    def inning(self, key: str, rows: list[Row]) -> Inning:
        nested = "batters" in rows[0].values
        head = rows[0] if nested else _shared_cells(key, rows)
        names: list[str] = []
        plays: list[Play] = []
        interludes: list[Interlude] = []
        for row in _with_events(_nested_batters(key, rows) if nested else rows):
            step = self._step(key, row)
            if isinstance(step, Play):
                names.append(row.text("name"))
                plays.append(step)
            else:
                interludes.append(_interlude(row.text("name", ""), step, names, plays))
        inning = _with_context(key, tuple(names), tuple(plays), tuple(interludes), head)
        check_legal(inning, head)
        return inning

    def _step(self, key: str, row: Row) -> Step:
        cells = repr(tuple(map(row.values.get, _PLAY_COLUMNS)))
        if cells not in self._steps:
            self._steps[cells] = _read_move(row) or _read_play(key, row.text("name"), row)
        return self._steps[cells]


def _with_events(batters: list[Row]) -> Iterator[Row]:
    for row in batters:
        if "events" in row.values:
            yield from _events(row, "events")
        yield row
        if "events_after" in row.values:
            yield from _events(row, "events_after")


def _events(row: Row, column: str) -> Iterator[Row]:
    """The cell holds typed text, or a list of such texts or of objects with a result."""
    cell = row.values[column]
    for each in cell if isinstance(cell, list) else [cell]:
        for entry in [_our_columns(each)] if isinstance(each, dict) else typed.entries(as_text(each)):
            event = type(row)(row.table, row.line, entry)
            if not moves.parse(event.text("result", "")):
                shown = " ".join(map(as_text, entry.values())).strip()[:40]
                raise row.error(
                    f"unknown event {shown!r} in {column}. Write it as 明石 盗塁, 暴投+1点 or 森福 登板.",
                    f"{column} の「{shown}」を読み取れません。例: 明石 盗塁、暴投+1点、森福 登板",
                )
            yield event


def _read_move(row: Row) -> moves.Move | None:
    move = moves.parse(row.text("result", ""))
    if move is None:
        return None
    given = _count(row, "runs_on_play", 3)
    runs = given if move.runs is None else move.runs
    most = 0 if move.kind is moves.MoveKind.PITCHING_CHANGE else 3
    if given not in (None, runs) or (runs or 0) > most or _count(row, "rbi", 4):
        raise row.error(
            f"{move.spelling} cannot have these runs or RBI.",
            f"{move.spelling} の打点・得点が正しくありません。",
        )
    return move._replace(runs=runs)


def _interlude(name: str, move: moves.Move, names: list[str], plays: list[Play]) -> Interlude:
    just_reached = names[-1:] == [name] and BASE_TAKEN[plays[-1].result.kind] > 0
    return Interlude(
        len(plays), name, move._replace(by_last_batter=just_reached and move.kind in moves.RUNNERS_OWN)
    )


def _nested_batters(key: str, rows: list[Row]) -> list[Row]:
    head, batters = rows[0], rows[0].values["batters"]
    if len(rows) > 1:
        raise rows[1].error(
            f"the id {key} is already used in row {head.line}.",
            f"id {key} は {head.line} 行目と重複しています。",
        )
    if not (isinstance(batters, list) and batters and all(isinstance(each, dict) for each in batters)):
        raise head.error(
            f"inning {key} needs a list of batters, each with a name and a result.",
            f"イニング {key} の batters には、name と result を持つ打者のリストが必要です。",
        )
    if head.values.get("events") or head.values.get("events_after"):
        raise head.error(
            f"inning {key}: put each event in the `events` of the batter who was up.",
            f"イニング {key}: イベントは、そのとき打席にいた打者の events に入れてください。",
        )
    return [type(head)(head.table, head.line, _our_columns(batter)) for batter in batters]


def _our_columns(batter: dict[str, Any]) -> dict[str, Any]:
    if _BATTER_COLUMNS.issuperset(batter):
        return batter
    return {ALIASES.get(column_name(key), column_name(key)): value for key, value in batter.items()}


def _shared_cells(key: str, rows: list[Row]) -> Row:
    """In a table, an inning's own fields may stand on any or all of its rows."""
    cells = {}
    for column in _INNING_COLUMNS:
        filled = [row for row in rows if row.has(column)]
        for row in filled:
            cells[column] = filled[0].values[column]
            if fold(as_text(row.values[column])) != fold(as_text(cells[column])):
                raise row.error(
                    f"the rows of inning {key} disagree on {column}. Give each half-inning its own id.",
                    f"イニング {key} の {column} が行によって異なります。id はイニングごとに付けてください。",
                )
    return Row(rows[0].table, rows[0].line, cells)


def _read_play(key: str, name: str, row: Row) -> Play:
    def refusal(english: str, japanese: str) -> PressboxError:
        return row.error(
            f"inning {key}, batter {name}: {english}", f"イニング {key}、打者 {name}: {japanese}"
        )

    spelling = row.text("result", "")
    if not spelling:
        raise refusal("the result is missing.", "結果がありません。")
    read = notation.parse(spelling)
    if read is None:
        raise refusal(f"unknown result {spelling[:40]!r}.", f"結果「{spelling[:40]}」を読み取れません。")
    kind, rbi, runs = read.result.kind, _count(row, "rbi", 4), _count(row, "runs_on_play", 4)
    if (rbi and read.rbi and rbi != read.rbi) or (runs and read.runs and runs != read.runs):
        raise refusal(
            f"the mark in {spelling} disagrees with the number beside it.",
            f"{spelling} の記号が打点・得点の欄と一致しません。",
        )
    rbi, runs = read.rbi or rbi, read.runs or runs
    if kind in _ALWAYS_SCORING:
        rbi, runs = rbi or None, runs or None
    given = rbi is not None or not (runs or kind in _ALWAYS_SCORING)
    if rbi is None:
        rbi = 0 if given or kind in _SELDOM_CREDITED else runs or 1
    if rbi > (4 if kind is Kind.HOME_RUN else 3) or (runs is not None and not rbi <= runs <= 4):
        raise refusal(
            f"{spelling} cannot bring in this many runs or RBI.", f"{spelling} の打点・得点が多すぎます。"
        )
    return Play(spelling, read.result, rbi, given, runs, _count(row, "outs_before", 2), _bases(row))


def _count(row: Row, column: str, most: int) -> int | None:
    value = row.values.get(column)
    if type(value) is not int:
        if not row.has(column):
            return None
        value = row.integer(column)
    if not 0 <= value <= most:
        raise row.error(f"{column} must be from 0 to {most}.", f"{column} は 0〜{most} にしてください。")
    return value


def _listed(row: Row, column: str) -> str:
    """A cell that holds several numbers, as text, whether or not it is a JSON list."""
    value = row.values.get(column)
    return fold(f"[{', '.join(map(as_text, value))}]" if isinstance(value, list) else as_text(value))


def _bases(row: Row) -> int | None:
    """`[1, 3]`, `1-3`, `13` or `一・三塁`; `[]`, `0` or `-` for none. An empty cell is unknown."""
    text = _listed(row, "bases_before").replace("満塁", "123")
    if not text:
        return None
    bases = re.sub(r"[\W_塁]|^(0|なし|none|empty)$", "", text.translate(str.maketrans("一二三", "123")))
    if not set(bases) <= set("123"):
        raise row.error(
            f"bases_before {text[:40]!r} must list bases from 1 to 3, as in [1, 3].",
            f"bases_before「{text[:40]}」は [1, 3] のように 1〜3 で書いてください。",
        )
    return sum(1 << (int(base) - 1) for base in set(bases))


def _score(row: Row) -> tuple[int, int] | None:
    text = _listed(row, "score_before")
    if not text:
        return None
    found = _SCORE.fullmatch(text)
    if not found:
        raise row.error(
            f"score_before {text[:40]!r} must be two numbers, batting side first, as in [3, 2].",
            f"score_before「{text[:40]}」は攻撃側を先にして [3, 2] のように書いてください。",
        )
    return int(found[1]), int(found[2])


def _flag(row: Row, column: str) -> bool | None:
    value = row.values.get(column)
    if value is None or isinstance(value, bool):
        return value
    return row.boolean(column) if row.has(column) else None


def _with_context(
    key: str, names: tuple[str, ...], plays: tuple[Play, ...], interludes: tuple[Interlude, ...], row: Row
) -> Inning:
    half, report = fold(row.text("half", "")), row.text("report", "")
    if half and half not in _HALVES:
        raise row.error("half must be top or bottom.", "half は top（表）か bottom（裏）にしてください。")
    if len(report) > MAX_REPORT_LENGTH:
        raise row.error(
            f"the report is longer than the limit of {MAX_REPORT_LENGTH:,} characters.",
            f"速報が上限の {MAX_REPORT_LENGTH:,} 文字を超えています。",
        )
    return Inning(
        key,
        names,
        plays,
        game=row.text("game", ""),
        date=row.text("date", ""),
        number=_count(row, "inning", 99),
        half=_HALVES.get(half, ""),
        team=row.text("team", ""),
        opponent=row.text("opponent", ""),
        score_before=_score(row),
        game_end=_flag(row, "game_end"),
        runs=_count(row, "runs", MAX_BATTERS),
        in_progress=bool(_flag(row, "in_progress")),
        report=report,
        report_origin=row.text("report_origin", ""),
        interludes=interludes,
    )
