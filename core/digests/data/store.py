"""The games and results kept in a workspace."""

from __future__ import annotations

import datetime
import hashlib
import json
import zlib
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import PurePath
from typing import Any

from ...errors import PressboxError
from ...workspace import Workspace
from .games import Game, WinLoss, season_of, to_rotowire
from .results import Result
from .rotowire import parse_game
from .schema import MIGRATIONS
from .splits import Part, Split, SplitName, parts_by_date
from .teams import TeamNames


@dataclass(frozen=True)
class Source:
    """One file's games."""

    name: str
    games: Sequence[Game]
    part: Part | None = None
    generated: bool = False


@dataclass(frozen=True, slots=True)
class Entry:
    """A stored row, without the cost of reading its box score."""

    id: int
    source: str
    part: Part | None
    generated: bool
    key: str
    has_summary: bool


def pack(game: Game) -> bytes:
    return zlib.compress(json.dumps(to_rotowire(game), separators=(",", ":")).encode(), level=1)


@lru_cache(maxsize=1024)  # Several systems' outputs usually share their games.
def unpack(packed: bytes) -> Game:
    return parse_game(json.loads(zlib.decompress(packed)))


class GameStore:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def _query(self, sql: str, *values: object) -> list[Any]:
        return self._workspace.database(MIGRATIONS).execute(sql, values).fetchall()

    def add(self, sources: Sequence[Source], results: Sequence[Result] = ()) -> int:
        """Store everything or nothing, and give the number of new rows.

        A row with the part, game and digest of a stored one corrects that row's box score.
        """
        rows = [
            (source, game, _fingerprint(source, game), pack(game))
            for source in sources
            for game in source.games
        ]
        names = TeamNames(team for source in sources for game in source.games for team in game.teams)
        with self._workspace.transaction(MIGRATIONS) as db:
            stored = Counter(mark for (mark,) in db.execute("SELECT fingerprint FROM digest_games"))
            seen: Counter[tuple[str, str]] = Counter()
            added = 0
            for source, game, mark, packed in rows:
                # A file may repeat a row, and outputs line up with its rows, so repeats are kept.
                seen[source.name, mark] += 1
                result = _result_json(Result.of(game))
                if seen[source.name, mark] <= stored[mark]:
                    db.execute(
                        "UPDATE digest_games SET result = ?, game = ? WHERE fingerprint = ? AND date = ?",
                        (result, packed, mark, str(game.date)),
                    )
                    continue
                stored[mark] += 1
                added += 1
                db.execute(
                    "INSERT INTO digest_games VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    (
                        *(
                            PurePath(source.name).name,
                            source.part,
                            source.generated,
                            game.key,
                            str(game.date),
                        ),
                        *(game.home.name, game.vis.name, bool(game.summary), mark, season_of(game.date)),
                        *(result, packed),
                    ),
                )
            db.conn.executemany(
                "INSERT INTO digest_results VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET result = excluded.result "
                "WHERE json_extract(excluded.result, '$.home_won') IS NOT NULL",
                (
                    (
                        str(r.date),
                        " | ".join(sorted(names.key(team, r.date) for team in (r.home, r.vis))),
                        season_of(r.date),
                        _result_json(r),
                    )
                    for r in results
                ),
            )
        return added

    def replace_generated(self, sources: Sequence[Source]) -> int:
        with self._workspace.transaction(MIGRATIONS) as db:
            db.execute("DELETE FROM digest_games WHERE generated")
            return self.add(sources)

    def remove(self, source: str) -> None:
        with self._workspace.transaction(MIGRATIONS) as db:
            db.execute("DELETE FROM digest_games WHERE source = ?", (source,))

    def remove_results(self) -> None:
        with self._workspace.transaction(MIGRATIONS) as db:
            db.execute("DELETE FROM digest_results")

    def all_entries(self) -> list[Entry]:
        rows = self._query(
            "SELECT id, source, part, generated, key, has_summary FROM digest_games ORDER BY id"
        )
        return [
            Entry(number, source, part and Part(part), bool(generated), key, bool(has_summary))
            for number, source, part, generated, key, has_summary in rows
        ]

    def parts(self, split: SplitName) -> dict[Part, list[Entry]]:
        """The rows of each part. Generated games give way to real ones, and never mix with them."""
        entries = self.all_entries()
        entries = [entry for entry in entries if not entry.generated] or entries
        if split == SplitName.ORIGINAL:
            return {part: [entry for entry in entries if entry.part == part] for part in Part}
        first_rows = {entry.key: entry for entry in reversed(entries) if entry.has_summary}
        keys = sorted(first_rows)
        placed = list(zip(keys, parts_by_date(len(keys)), strict=True))
        return {part: [first_rows[key] for key, its_part in placed if its_part == part] for part in Part}

    def games(self, split: SplitName | str | None = None, part: Part | str | None = None) -> list[Game]:
        """One part of a split, a whole split, or every stored row."""
        if split is None:
            return self.load(self.all_entries())
        parts = self.parts(SplitName(split))
        return self.load(parts[Part(part)] if part else [entry for each in parts.values() for entry in each])

    def split(self, split: SplitName | str) -> Split:
        games = Split(*(self.load(entries) for entries in self.parts(SplitName(split)).values()))
        if not games.train:
            raise PressboxError(
                f"The {split} split has no training games. Add some with `digests import`.",
                f"分割 {split} に学習用の試合がありません。先に試合を取り込んでください。",
            )
        return games

    def load(self, entries: Iterable[Entry]) -> list[Game]:
        return [
            unpack(self._query("SELECT game FROM digest_games WHERE id = ?", entry.id)[0][0])
            for entry in entries
        ]

    def find(self, date: datetime.date, team: str) -> Game | None:
        rows = self._query(
            "SELECT game FROM digest_games WHERE date = ? AND ? IN (home, vis) ORDER BY id DESC LIMIT 1",
            str(date),
            team,
        )
        return unpack(rows[0][0]) if rows else None

    def results(self, seasons: Collection[int]) -> list[Result]:
        """What the stored tables, and then the stored games, say about these seasons."""
        where = f"WHERE season IN ({', '.join('?' * len(seasons))})"
        return [
            _parse_result(result)
            for table in ("digest_results", "digest_games")
            for (result,) in self._query(f"SELECT result FROM {table} {where}", *seasons)
        ]

    def count_results(self) -> int:
        return int(self._query("SELECT count(json_extract(result, '$.home_won')) FROM digest_results")[0][0])


def _fingerprint(source: Source, game: Game) -> str:
    return hashlib.sha256(json.dumps([source.part, game.key, game.summary]).encode()).hexdigest()


def _result_json(result: Result) -> str:
    return json.dumps({name: getattr(result, name) for name in Result.__slots__}, default=str)


def _parse_result(text: str) -> Result:
    fields = json.loads(text)
    fields["date"] = datetime.date.fromisoformat(fields["date"])
    for side in ("home_record", "vis_record"):
        fields[side] = fields[side] and WinLoss(*fields[side])
    return Result(**fields)
