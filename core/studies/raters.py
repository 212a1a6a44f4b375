"""A study's raters: their queues, links and progress."""

import re
import secrets
import statistics
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from ..errors import PressboxError
from ..io.rows import as_text, fold
from .assignment.even import least_covered, rater_order
from .schema import MIGRATIONS
from .study import Study

MAX_NAME_LENGTH = 100
LINK_PARAMETER = "rater"


@dataclass(frozen=True)
class RaterProgress:
    name: str
    excluded: bool
    simulated: bool
    total: int
    done: int
    skipped: int
    median_seconds: float | None


def split_names(text: str) -> list[str]:
    return [name for part in re.split(r"[,，、;\n]", text) if (name := part.strip())]


def checked_name(name: str) -> str:
    name = as_text(name)
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise PressboxError(
            f"A name needs 1 to {MAX_NAME_LENGTH} characters.",
            f"名前は 1〜{MAX_NAME_LENGTH} 文字で入力してください。",
        )
    return name


def checked_names(names: Sequence[str], taken: Sequence[str] = ()) -> list[str]:
    seen = set(map(fold, taken))
    for name in names:
        if fold(name) in seen:
            raise PressboxError(
                f"There is already a rater named {name!r}.", f"評価者「{name}」はすでにいます。"
            )
        seen.add(fold(name))
    return [checked_name(name) for name in names]


def rater_ids(study: Study) -> dict[str, int]:
    return dict(study.db.execute("SELECT name, id FROM raters WHERE study_id = ? ORDER BY id", [study.id]))


def items_in_neutral_order(study: Study) -> dict[int, list[int]]:
    """Each item's unit ids, with items and units in an order that only their text decides."""
    rows = study.db.execute(
        "SELECT items.id, units.id, text FROM items JOIN units ON item_id = items.id WHERE study_id = ? "
        "ORDER BY units.id",
        [study.id],
    )
    texts: defaultdict[int, list[tuple[str, int]]] = defaultdict(list)
    for item_id, unit_id, text in rows:
        texts[item_id].append((text, unit_id))
    if not study.keep_order:
        for units in texts.values():
            units.sort()
    ordered = sorted(texts, key=lambda item_id: [text for text, _ in texts[item_id]])
    return {item_id: [unit_id for _, unit_id in texts[item_id]] for item_id in ordered}


def enrol(
    study: Study, name: str, items: Sequence[Sequence[int]], invite: bool = True, simulated: bool = False
) -> int:
    """Store a rater and their queue of these items' units. Call it inside a transaction."""
    rater_id: int = study.db.execute(
        "INSERT INTO raters (study_id, name, token, outbox, simulated) VALUES (?, ?, ?, ?, ?) RETURNING id",
        [study.id, name, _new_token() if invite else None, secrets.token_hex(8), simulated],
    ).fetchall()[0][0]
    queue = rater_order(items, study.seed, name, study.keep_order)
    study.db.conn.executemany(
        "INSERT INTO assignments (rater_id, position, unit_id) VALUES (?, ?, ?)",
        ((rater_id, position, unit_id) for position, unit_id in enumerate(queue)),
    )
    return rater_id


def add_raters(study: Study, names: Sequence[str]) -> None:
    """With raters per item, a newcomer gets a usual share, made of the items that have the fewest raters."""
    if not names:
        raise PressboxError("Give a name for the new rater.", "追加する評価者の名前を入力してください。")
    with study.workspace.transaction(MIGRATIONS):
        items = items_in_neutral_order(study)
        for name in checked_names(names, taken=list(rater_ids(study))):
            share = set(items if study.per_item is None else _late_share(study, items))
            enrol(study, name, [units for item_id, units in items.items() if item_id in share])


def _late_share(study: Study, items: dict[int, list[int]]) -> list[int]:
    rows = study.db.execute(
        "SELECT DISTINCT raters.id, excluded, item_id FROM raters JOIN assignments ON rater_id = raters.id "
        "JOIN units ON units.id = unit_id WHERE study_id = ?",
        [study.id],
    ).fetchall()
    coverage = dict.fromkeys(items, 0)
    for _, excluded, item_id in rows:
        coverage[item_id] += not excluded
    usual_share = -(-len(rows) // len({rater_id for rater_id, _, _ in rows}))
    return least_covered(coverage, usual_share, study.seed)


def links(study: Study, url: str) -> dict[str, str]:
    """Each invited rater's personal link. Raters who came only from an import have none."""
    rows = study.db.execute(
        "SELECT name, token FROM raters WHERE study_id = ? AND token IS NOT NULL ORDER BY id", [study.id]
    )
    return {name: f"{url.strip().rstrip('/')}/?{LINK_PARAMETER}={token}" for name, token in rows}


def replace_link(study: Study, name: str) -> None:
    """The old link stops working. The rater's answers and place stay."""
    _update(study, name, "token", _new_token())


def set_excluded(study: Study, name: str, excluded: bool) -> None:
    """An excluded rater's answers are kept, but left out of results and exports."""
    _update(study, name, "excluded", excluded)


def progress(study: Study) -> list[RaterProgress]:
    raters = study.db.execute(
        "SELECT id, name, excluded, simulated FROM raters WHERE study_id = ? ORDER BY id", [study.id]
    )
    found = []
    for rater_id, name, excluded, simulated in raters.fetchall():
        states = state_counts(study, rater_id)
        timings = study.db.execute(
            "SELECT sum(seconds) FROM revisions WHERE rater_id = ? AND seconds > 0 GROUP BY unit_id",
            [rater_id],
        )
        seconds = [spent for (spent,) in timings]
        found.append(
            RaterProgress(
                name,
                bool(excluded),
                bool(simulated),
                total=sum(states.values()),
                done=states.get("done", 0),
                skipped=states.get("skipped", 0),
                median_seconds=statistics.median(seconds) if seconds else None,
            )
        )
    return found


def state_counts(study: Study, rater_id: int) -> dict[str, int]:
    return dict(
        study.db.execute("SELECT state, count(*) FROM assignments WHERE rater_id = ? GROUP BY 1", [rater_id])
    )


def _new_token() -> str:
    return secrets.token_hex(16)


def _update(study: Study, name: str, column: str, value: str | bool) -> None:
    with study.workspace.transaction(MIGRATIONS) as db:
        changed = db.execute(
            f"UPDATE raters SET {column} = ? WHERE study_id = ? AND name = ?", [value, study.id, name]
        )
        if not changed.rowcount:
            raise PressboxError(
                f"Study {study.name!r} has no rater named {name!r}.",
                f"評価「{study.name}」に評価者「{name}」はいません。",
            )
