"""One answer for each sentence of a digest study: as settled by the researcher, or by majority."""

from __future__ import annotations

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from sqlite_utils import Database, Migrations

from ..errors import PressboxError
from ..language import Phrase
from ..stats.agreement import krippendorff_alpha
from ..workspace import Workspace
from .outputs import Output, Panel
from .raters import progress
from .study import Study, open_study
from .tasks import Criterion

MIGRATIONS = Migrations("decisions")
NO_PAST = "none"


@MIGRATIONS(name="1")
def create_tables(db: Database) -> None:
    db.execute("CREATE TABLE settlements (unit_id INTEGER PRIMARY KEY REFERENCES units, value TEXT NOT NULL)")


@dataclass(frozen=True)
class Decision:
    unit_id: int
    unit: str
    item: str
    text: str
    before: str
    after: str
    votes: Mapping[str, str]  # by rater
    settled: str | None

    @property
    def value(self) -> str | None:
        """None while nobody has answered, or no answer has a majority."""
        return self.settled or _majority(self.votes.values())

    @property
    def past(self) -> bool | None:
        """Raters who differ over the kind of past can still agree that there is one."""
        values = [self.settled] if self.settled else self.votes.values()
        majority = _majority(NO_PAST if value == NO_PAST else "past" for value in values)
        return None if majority is None else majority != NO_PAST

    @property
    def disputed(self) -> bool:
        return len(set(self.votes.values())) > 1


def _majority(votes: Iterable[str]) -> str | None:
    counts = Counter(votes)
    return next((value for value, count in counts.items() if 2 * count > counts.total()), None)


def open_protocol_study(workspace: Workspace, name: str, *protocols: str) -> Study:
    study = open_study(workspace, name)
    if study.protocol not in protocols:
        protocol = " / ".join(protocols)
        raise PressboxError(
            f"{name!r} is not a {protocol} study.", f"「{name}」は {protocol} の評価ではありません。"
        )
    return study


def criterion_of(study: Study) -> Criterion:
    (criterion,) = study.task.criteria.values()
    return criterion


def sentence_outputs(
    item: str, system: str, sentences: Sequence[str], source: str = "", panels: Sequence[Panel] = ()
) -> list[Output]:
    """A unit for each sentence, shown inside its digest."""
    return [
        Output(
            *(item, system, sentence, source, panels),
            before=" ".join(sentences[:place]),
            after=" ".join(sentences[place + 1 :]),
            unit=unit_name(item, place),
        )
        for place, sentence in enumerate(sentences)
    ]


def unit_name(item: str, place: int) -> str:
    return f"{item} / {place + 1}"


def decisions(study: Study) -> list[Decision]:
    """Every sentence, in order. Excluded raters have no vote."""
    db = study.workspace.database(MIGRATIONS)
    votes: defaultdict[int, dict[str, str]] = defaultdict(dict)
    for unit_id, rater, value in db.execute(
        "SELECT unit_id, name, value FROM raters JOIN answers ON rater_id = raters.id "
        "WHERE study_id = ? AND NOT excluded AND field = ? ORDER BY raters.id",
        [study.id, criterion_of(study).name],
    ):
        votes[unit_id][rater] = value
    rows = db.execute(
        "SELECT units.id, units.name, items.name, text, text_before, text_after, value FROM items "
        "JOIN units ON item_id = items.id LEFT JOIN settlements ON unit_id = units.id "
        "WHERE study_id = ? ORDER BY units.id",
        [study.id],
    )
    return [
        Decision(unit_id, unit, item, text, before, after, votes[unit_id], settled)
        for unit_id, unit, item, text, before, after, settled in rows
    ]


def panels_of(study: Study, item: str) -> list[Panel]:
    """The tables that raters saw beside a digest."""
    (stored,) = study.db.execute(
        "SELECT panels FROM items WHERE study_id = ? AND name = ?", [study.id, item]
    ).fetchone()
    return [
        Panel(
            Phrase(*each["title"]),
            [Phrase(*column) for column in each["columns"]],
            each["rows"],
            each["strong_rows"],
        )
        for each in json.loads(stored)
    ]


def settle(study: Study, unit: str, answer: str | None) -> None:
    """Give a sentence its final answer, or with None take that back. Raters' answers stay as they are."""
    criterion = criterion_of(study)
    value = None if answer is None else criterion.value_of(answer)
    if answer is not None and value is None:
        allowed = ", ".join(map(str, criterion.rubric))
        raise PressboxError(
            f"{answer!r} is not one of {allowed}.", f"「{answer}」は使えません。使える値: {allowed}"
        )
    with study.workspace.transaction(MIGRATIONS) as db:
        found = db.execute(
            "SELECT units.id FROM items JOIN units ON item_id = items.id WHERE study_id = ? AND units.name = ?",
            [study.id, unit],
        ).fetchone()
        if not found:
            raise PressboxError(
                f"The study has no sentence {unit!r}.", f"この評価に文「{unit}」はありません。"
            )
        db.execute("DELETE FROM settlements WHERE unit_id = ?", found)
        if value is not None:
            db.execute("INSERT INTO settlements VALUES (?, ?)", [*found, value])


@dataclass(frozen=True)
class Standing:
    """How far a study has come, and how far its raters agree before any settling."""

    sentences: int
    decided: int
    unsettled: int
    judged_twice: int
    unanimous: int
    alpha: float | None
    simulated: bool

    def notes(self) -> list[Phrase]:
        notes = [
            Phrase(
                f"{self.decided:,} of {self.sentences:,} sentences have an answer, and only they are counted.",
                f"{self.sentences:,} 文のうち、答えの決まった {self.decided:,} 文だけを集計しています。",
            )
        ]
        if self.simulated:
            notes.insert(
                0,
                Phrase(
                    "Simulated: no person gave some or all of these answers.",
                    "シミュレーション: 人が付けたものではない回答が含まれます。",
                ),
            )
        if self.judged_twice:
            alpha = "–" if self.alpha is None else f"{self.alpha:z.3f}"
            notes.append(
                Phrase(
                    f"Raters agree on {self.unanimous:,} of the {self.judged_twice:,} sentences judged more than "
                    f"once. Krippendorff's alpha is {alpha}.",
                    f"複数人が判定した {self.judged_twice:,} 文のうち {self.unanimous:,} 文で一致しました。"
                    f"Krippendorff の α は {alpha} です。",
                )
            )
        if self.unsettled:
            notes.append(
                Phrase(
                    f"Disagreements not yet settled: {self.unsettled:,}. They go by majority, and ties are left out.",
                    f"未裁定の不一致が {self.unsettled:,} 件あります。多数決で決め、同数の文は除いています。",
                )
            )
        return notes


def has_simulated_raters(study: Study) -> bool:
    return any(rater.simulated and not rater.excluded for rater in progress(study))


def standing(study: Study, found: Sequence[Decision]) -> Standing:
    several = [each for each in found if len(each.votes) > 1]
    votes = [(each.unit_id, value) for each in several for value in each.votes.values()]
    return Standing(
        sentences=len(found),
        decided=sum(each.value is not None for each in found),
        unsettled=sum(each.disputed and not each.settled for each in found),
        judged_twice=len(several),
        unanimous=sum(not each.disputed for each in several),
        alpha=krippendorff_alpha([unit for unit, _ in votes], [value for _, value in votes], "nominal")
        if votes
        else None,
        simulated=has_simulated_raters(study),
    )
