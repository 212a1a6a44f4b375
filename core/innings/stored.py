"""Pick from the corpus a game at a time, without reading all of it, and add a desk's report to it."""

import hashlib
import json
from collections.abc import Collection
from dataclasses import replace
from enum import StrEnum
from functools import cache

from ..workspace import Workspace
from .corpus import Corpus, sample
from .inning import Inning
from .reading import TYPED_ID, from_records
from .schema import MIGRATIONS

DESK_SUFFIX = "+desk"
_GAME = "coalesce(record ->> 'game', '')"
_sample = cache(sample)


class Origin(StrEnum):
    CORRECTED = "human-corrected"
    """A generated report that a person changed."""
    HUMAN = "human-written"
    MODEL = "model-written"
    GENERATED = "generated"


def games(workspace: Workspace) -> dict[str, str]:
    """Each game's date and teams. Innings with no game are under the empty name."""
    rows = workspace.database(MIGRATIONS).execute(
        f"SELECT {_GAME}, record ->> 'date', record ->> 'team', record ->> 'opponent', min(rowid) AS first "
        "FROM innings GROUP BY 1 ORDER BY first"
    )
    found = [row[:4] for row in rows] or [(i.game, i.date, i.team, i.opponent) for i in _sample()]
    labels: dict[str, str] = {}
    for game, date, *teams in found:
        labels.setdefault(game, f"{date or ''} {' - '.join(filter(None, teams))}".strip() if game else "")
    return labels


def innings_of(workspace: Workspace, game: str) -> list[Inning]:
    if Corpus(workspace).is_sample():
        return [inning for inning in _sample() if inning.game == game]
    return _select(workspace, _GAME, game)


def is_from_desk(inning: Inning) -> bool:
    return inning.id.endswith(DESK_SUFFIX)


def saved_at_desk(workspace: Workspace, inning: Inning) -> Inning | None:
    return next(iter(_select(workspace, "id", _desk_id(inning))), None)


def add_report(
    workspace: Workspace, inning: Inning, text: str, origin: Origin, generated: Collection[str]
) -> Origin:
    """Store the report beside any that the inning came with, and say under which origin.

    Text that one of the systems wrote, as listed in `generated`, is never stored as a person's.
    """
    if "".join(text.split()) in {"".join(each.split()) for each in generated}:
        origin = Origin.GENERATED
    elif inning.report and text.strip() == inning.report and inning.report_origin in list(Origin):
        origin = Origin(inning.report_origin)
    Corpus(workspace).add(replace(inning, id=_desk_id(inning)), text, origin)
    return origin


def _desk_id(inning: Inning) -> str:
    if inning.id != TYPED_ID:
        return inning.id.removesuffix(DESK_SUFFIX) + DESK_SUFFIX
    return hashlib.sha256(json.dumps(inning.as_record()).encode()).hexdigest()[:10] + DESK_SUFFIX


def _select(workspace: Workspace, expression: str, value: str) -> list[Inning]:
    rows = workspace.database(MIGRATIONS).execute(
        f"SELECT record FROM innings WHERE {expression} = ? ORDER BY rowid", [value]
    )
    return from_records([json.loads(record) for (record,) in rows], "corpus")
