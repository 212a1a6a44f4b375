"""RotoWire's layout: its archive, one of its JSON arrays, or a game a line."""

from __future__ import annotations

import datetime
import io
import json
import tarfile
from collections.abc import Iterable, Iterator, Mapping
from itertools import accumulate
from pathlib import PurePosixPath
from typing import Any

from ....errors import PressboxError
from ....io.files import MAX_UNPACKED_BYTES
from ....io.reading import InputFile, read_json
from ....io.receipt import tell
from ....io.rows import Row, RowSource, as_number, as_text
from ....language import Phrase
from ...text import tokenise
from ..consistency import contradiction
from ..games import MISSING, PLAYER_STATS, TEAM_STATS, Game, Player, Team, to_rotowire

ARCHIVE_SUFFIXES = (".tar.bz2", ".tbz2", ".tar.gz", ".tgz", ".tar")
DAY_FORMATS = ("%m_%d_%y", "%Y-%m-%d", "%Y/%m/%d")
# Nearly every cell is one of these, and a look-up is several times quicker than int().
_COMMON_CELLS: dict[Any, int | None] = {str(n): n for n in range(200)} | {MISSING: None}


def games_jsonl(games: Iterable[Game]) -> bytes:
    """The games in this layout, one a line."""
    return "".join(json.dumps(to_rotowire(game)) + "\n" for game in games).encode()


def is_archive(file: InputFile) -> bool:
    """Whether it is named as a tar file."""
    return file.name.lower().endswith(ARCHIVE_SUFFIXES)


def unpack(file: InputFile) -> list[InputFile]:
    """An archive's JSON files, read in memory; any other file as it is."""
    if not is_archive(file):
        return [file]
    try:
        with tarfile.open(fileobj=io.BytesIO(file.data)) as archive:
            parts = list(_json_members(file, archive))
    except (tarfile.TarError, EOFError, OSError) as error:
        raise PressboxError(
            f"{file.name} is not a complete archive. Download it again.",
            f"{file.name} は完全なアーカイブではありません。ダウンロードし直してください。",
        ) from error
    if not parts:
        raise PressboxError(
            f"{file.name} holds no JSON files.", f"{file.name} に JSON ファイルがありません。"
        )
    return parts


def _json_members(file: InputFile, archive: tarfile.TarFile) -> Iterator[InputFile]:
    size = 0
    for member in archive:
        size += member.size
        file.refuse_above(MAX_UNPACKED_BYTES, size)
        name = PurePosixPath(member.name).name
        wanted = member.isfile() and not name.startswith(".") and name.endswith((".json", ".jsonl"))
        if wanted and (content := archive.extractfile(member)):
            yield InputFile(name, content.read())


def rows_of(file: InputFile) -> list[tuple[int, Any]]:
    """Each game's fields, with its row number."""
    if not (rows := read_json(file)):
        raise file.error("there are no games.", "試合がありません。")
    return rows


def build(file: InputFile, line: int, fields: Any, lenient: bool = False) -> Game:
    """One row's game. With `lenient`, for an archive that the user can't mend, a contradiction is only told."""
    row = Row(RowSource(file.name), line, {})
    try:
        game = parse_game(fields)
    except KeyError as error:
        raise row.error(
            f"the field {error} is missing. Games need RotoWire's fields.",
            f"項目 {error} がありません。RotoWire の形式が必要です。",
        ) from error
    except PressboxError as error:
        raise row.error(error.english, error.japanese) from error
    except (TypeError, ValueError, AttributeError) as error:
        raise row.error(
            "this is not a game in RotoWire's layout.", "RotoWire の形式の試合ではありません。"
        ) from error
    if fault := contradiction(game):
        refusal = row.error(*fault)
        if not lenient:
            raise refusal
        tell(Phrase(refusal.english, refusal.japanese))
    return game


def parse_game(fields: Mapping[str, Any]) -> Game:
    """A game from RotoWire's fields, taken as they are."""
    home_totals, vis_totals = _totals(fields["home_line"]), _totals(fields["vis_line"])
    if home_totals["TEAM-PTS"] == vis_totals["TEAM-PTS"]:
        raise PressboxError("the score is level, so nobody won.", "同点で、勝敗が決まりません。")
    players = _players(fields, vis_totals["TEAM-PTS"])

    def team(side: str, totals: dict[str, int]) -> Team:
        home = side == "home"
        own = tuple(player for player in players if player.home == home)
        return Team(_name(fields, f"{side}_name"), _city(fields, side), home, totals, own)

    summary = fields.get("summary") or ()
    tokens = tokenise(summary) if isinstance(summary, str) else map(str, summary)
    home, vis = team("home", home_totals), team("vis", vis_totals)
    meta = fields.get("_meta") or {}
    overtimes = _whole_number("overtimes", meta.get("overtimes"))
    return Game(_day(fields["day"]), home, vis, tuple(tokens), overtimes, meta.get("home_known", True))


def _name(fields: Mapping[str, Any], field: str) -> str:
    if not (name := " ".join(as_text(fields[field]).split())):
        raise PressboxError(f"{field} is empty.", f"{field} が空です。")
    return name


def _city(fields: Mapping[str, Any], side: str) -> str:
    return " ".join(as_text(fields[f"{side}_city"]).split())


def _day(day: str) -> datetime.date:
    for pattern in DAY_FORMATS:
        try:
            return datetime.datetime.strptime(day.strip(), pattern).date()
        except ValueError:
            continue
    raise PressboxError(
        f"the day {day!r} is neither MM_DD_YY nor YYYY-MM-DD.",
        f"日付 {day!r} は MM_DD_YY か YYYY-MM-DD で書いてください。",
    )


def _totals(line: Mapping[str, Any]) -> dict[str, int]:
    return _numbers((stat, line.get(stat, MISSING)) for stat in TEAM_STATS)


def _numbers(cells: Iterable[tuple[str, Any]]) -> dict[str, int]:
    numbers = {}
    for stat, cell in cells:
        value = _COMMON_CELLS[cell] if cell in _COMMON_CELLS else _whole_number(stat, cell)
        if value is not None:
            numbers[stat] = value
    return numbers


def _whole_number(stat: str, cell: Any) -> int | None:
    if as_text(cell).upper() in ("", MISSING):
        return None
    number = as_number(as_text(cell))
    if number is None or number < 0 or not number.is_integer():
        raise PressboxError(
            f"{stat} is {cell!r}, not a whole number.", f"{stat} の {cell!r} は整数ではありません。"
        )
    return int(number)


def _players(fields: Mapping[str, Any], vis_points: int) -> list[Player]:
    box, meta = fields["box_score"], fields.get("_meta") or {}
    names = box["PLAYER_NAME"]
    rows = sorted((row for row in names if names[row] != MISSING), key=int)
    if not rows:
        raise PressboxError("the box score has no players.", "ボックススコアに選手がいません。")

    def column(name: str) -> list[Any]:
        cells = box.get(name, {})
        return [cells.get(row, MISSING) for row in rows]

    def words(name: str) -> list[str]:
        return ["" if cell in (MISSING, None) else " ".join(cell.split()) for cell in column(name)]

    lines = [
        _numbers(zip(PLAYER_STATS, cells, strict=True))
        for cells in zip(*map(column, PLAYER_STATS), strict=True)
    ]
    positions, first_names, second_names = map(words, ("START_POSITION", "FIRST_NAME", "SECOND_NAME"))
    starters = {row for row, position in zip(rows, positions, strict=True) if position}
    starters.update(map(str, meta.get("starter_rows", ())))
    cities = words("TEAM_CITY")
    home_city, vis_city = _city(fields, "home"), _city(fields, "vis")
    if set(cities) == {home_city, vis_city} and home_city != vis_city:
        at_home = [city == home_city for city in cities]
    else:
        visitors = meta.get("n_vis_rows") or _count_visitors(lines, vis_points)
        at_home = [index >= visitors for index in range(len(rows))]
    return [
        Player(
            name=name,
            first_name=first_names[index] or name.split(" ")[0],
            second_name=second_names[index] or "".join(name.split(" ")[1:2]),
            home=at_home[index],
            position=positions[index],
            starter=rows[index] in starters if starters else None,
            stats=lines[index],
        )
        for index, name in enumerate(words("PLAYER_NAME"))
    ]


def _count_visitors(lines: list[dict[str, int]], vis_points: int) -> int:
    """Where cities don't tell the sides apart. Visitors come first, their scoreless bench last."""
    totals = list(accumulate(line.get("PTS", 0) for line in lines))
    if vis_points not in totals:
        raise PressboxError(
            "TEAM_CITY does not tell the sides apart, and the first rows' points do not add up "
            "to the visitors' score.",
            "TEAM_CITY で両チームを区別できず、先頭の行の得点の合計もビジターの得点と合いません。",
        )
    count = totals.index(vis_points) + 1
    # Five a side play 240 minutes, so a scoreless home starter would unbalance the two halves.
    minutes = [line.get("MIN", 0) for line in lines]
    candidates = range(count, count + totals.count(vis_points))
    return min(reversed(candidates), key=lambda n: abs(sum(minutes[:n]) - sum(minutes[n:])))
