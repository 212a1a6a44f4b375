"""Pick from the corpus a game at a time, without reading all of it, and add a desk's report to it."""

import hashlib
import json
from collections.abc import Collection, Sequence
from dataclasses import replace
from enum import StrEnum
from functools import cache, lru_cache
from typing import NamedTuple

from ...workspace import Workspace
from ..plays.inning import Inning
from ..plays.reading import TYPED_ID, from_records
from .corpus import Corpus, sample
from .schema import MIGRATIONS

DESK_SUFFIX = "+desk"
MOST_LISTED = 2000  # Only the innings that have no game come near it.
_sample = cache(sample)


class Origin(StrEnum):
    """Who wrote a desk's report."""

    CORRECTED = "human-corrected"
    """A generated report that a person changed."""
    HUMAN = "human-written"
    MODEL = "model-written"
    GENERATED = "generated"


class _Listing(NamedTuple):
    title: str
    ids: list[str]


def games(workspace: Workspace) -> dict[str, str]:
    """Each game's date and teams. Innings with no game are under the empty name."""
    return {game: each.title for game, each in _index(workspace, Corpus(workspace).revision).items()}


def innings_of(workspace: Workspace, game: str) -> list[Inning]:
    """The corpus's innings of one game."""
    if not Corpus(workspace).is_sample():
        return _select(workspace, _index(workspace, Corpus(workspace).revision)[game].ids[-MOST_LISTED:])
    return [inning for inning in _sample() if inning.game == game]


@lru_cache(maxsize=2)
def _index(workspace: Workspace, _revision: int) -> dict[str, _Listing]:
    query = "SELECT id, json_extract(record, '$.game', '$.date', '$.team', '$.opponent') FROM innings ORDER BY rowid"
    if not Corpus(workspace).is_sample():
        rows = [(key, *json.loads(fields)) for key, fields in workspace.database(MIGRATIONS).execute(query)]
    else:
        rows = [(each.id, each.game, each.date, each.team, each.opponent) for each in _sample()]
    index: dict[str, _Listing] = {}
    for key, game, date, *teams in rows:
        title = f"{date or ''} {' - '.join(filter(None, teams))}".strip() if game else ""
        index.setdefault(game or "", _Listing(title, [])).ids.append(key)
    return index


def is_from_desk(inning: Inning) -> bool:
    """Whether the inning's report was added at the desk."""
    return inning.id.endswith(DESK_SUFFIX)


def original_id(inning: Inning) -> str:
    """The same for an inning and for its copy with a desk's report."""
    return inning.id.removesuffix(DESK_SUFFIX)


def saved_at_desk(workspace: Workspace, inning: Inning) -> Inning | None:
    """The corpus's copy of the inning with the desk's report, if there is one."""
    return next(iter(_select(workspace, [desk_id(inning)])), None)


def desk_reports(workspace: Workspace) -> list[Inning]:
    """Every inning whose report was added at the desk, the oldest first."""
    rows = workspace.database(MIGRATIONS).execute(
        "SELECT id FROM innings WHERE id GLOB ?", ["*" + DESK_SUFFIX]
    )
    return _select(workspace, [key for (key,) in rows])


def add_report(
    workspace: Workspace, inning: Inning, text: str, origin: str, generated: Collection[str]
) -> str:
    """Store the report beside any that the inning came with, and say under which origin.

    Text that one of the systems wrote, as listed in `generated`, is never stored as a person's.
    """
    if "".join(text.split()) in {"".join(each.split()) for each in generated}:
        origin = Origin.GENERATED
    elif inning.report and text.strip() == inning.report:
        origin = inning.report_origin
    Corpus(workspace).add(replace(inning, id=desk_id(inning)), text, origin)
    return origin


def desk_id(inning: Inning) -> str:
    """Typed results have the same one whatever the score, so that saving them again replaces the report."""
    if inning.id != TYPED_ID:
        return original_id(inning) + DESK_SUFFIX
    results = [(name, step.spelling) for name, step in inning.named_steps()]
    return hashlib.sha256(json.dumps(results).encode()).hexdigest()[:10] + DESK_SUFFIX


def _select(workspace: Workspace, ids: Sequence[str]) -> list[Inning]:
    rows = workspace.database(MIGRATIONS).execute(
        "SELECT record FROM innings WHERE id IN (SELECT value FROM json_each(?)) ORDER BY rowid",
        [json.dumps(ids)],
    )
    return from_records([json.loads(record) for (record,) in rows], "corpus")
