"""The corpus's reports that a new model writes differently from the one before it."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ..crf.model import Model
from ..plays.inning import Inning
from ..writers.writing import write_reports


class Change(NamedTuple):
    """One inning's report, by the old model and by the new."""

    id: str
    before: str
    after: str


@dataclass(frozen=True)
class Changes:
    """Those that changed, and how many innings were compared."""

    innings: int
    changed: list[Change]

    def as_file(self) -> bytes:
        """What `load` reads."""
        return json.dumps([self.innings, self.changed], ensure_ascii=False).encode()

    @classmethod
    def load(cls, path: Path) -> "Changes":
        """Read what a training stored."""
        innings, changed = json.loads(path.read_bytes())
        return cls(innings, [Change(*each) for each in changed])


def compare(old: Model, new: Model, innings: Sequence[Inning]) -> Changes:
    """Write the innings with both models."""
    pairs = zip(write_reports(old, innings), write_reports(new, innings), strict=True)
    changes = (Change(before.id, before.text, after.text) for before, after in pairs)
    return Changes(len(innings), [change for change in changes if change.before != change.after])
