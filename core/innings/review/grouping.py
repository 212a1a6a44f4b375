"""Decisions on templates, replayed over the automatic clusters."""

from collections.abc import Mapping, Sequence

from ..templates.clusters import Candidate
from ..templates.rulings import Verdict
from .decisions import JudgeTemplates, Merge, Move, OnTemplates, Pin, Reword, Split


class Grouping:
    """Templates go by their present wording. A cluster keeps its number, and a new one takes the next."""

    def __init__(self, counts: Mapping[str, int], homes: Mapping[str, int], clusters: int) -> None:
        self.reworded: dict[str, str] = {}
        """The present wording of each of the corpus's templates that has been reworded."""
        self._counts = dict(counts)
        self._homes = dict(homes)
        self._next_number = clusters
        self._verdicts: dict[str, Verdict] = {}
        self._pins: dict[str, int] = {}

    def apply(self, number: int, decision: OnTemplates) -> bool:
        """False where the corpus lacks the templates that the decision is about."""
        match decision:
            case JudgeTemplates(templates, verdict):
                self._verdicts |= dict.fromkeys(self._present(templates), Verdict(verdict))
                return bool(self._present(templates))
            case Pin(template) if template in self._counts:
                self._verdicts[template], self._pins[template] = Verdict.APPROVED, number
                return True
            case Reword(template, wording) if template in self._counts:
                self._reword(template, wording)
                return True
            case Move(templates, beside) if hosts := self._present(beside):
                return self._gather(templates, self._homes[hosts[0]])
            case Merge(groups) if together := self._present([each for group in groups for each in group]):
                return self._gather(together, self._homes[together[0]])
            case Split(groups):
                first, self._next_number = self._next_number, self._next_number + len(groups)
                moved = [self._gather(group, home) for home, group in enumerate(groups, first)]
                return any(moved)
        return False

    def groups(self) -> dict[int, tuple[Candidate, ...]]:
        """Each cluster's templates, by its number."""
        groups: dict[int, list[Candidate]] = {}
        for template, count in self._counts.items():
            candidate = Candidate(template, count, self._verdicts.get(template), self._pins.get(template, 0))
            groups.setdefault(self._homes[template], []).append(candidate)
        return {home: tuple(groups[home]) for home in sorted(groups)}

    def _present(self, templates: Sequence[str]) -> list[str]:
        return [template for template in templates if template in self._counts]

    def _gather(self, templates: Sequence[str], home: int) -> bool:
        self._homes |= dict.fromkeys(self._present(templates), home)
        return bool(self._present(templates))

    def _reword(self, template: str, wording: str) -> None:
        """Where the wording is already a template, the two become one, in that template's cluster."""
        if wording not in self._counts:
            self._homes[wording] = self._homes[template]
        count = self._counts.pop(template)
        self._counts[wording] = self._counts.get(wording, 0) + count
        if template in self._verdicts:
            self._verdicts.setdefault(wording, self._verdicts.pop(template))
        if template in self._pins:
            self._pins.setdefault(wording, self._pins.pop(template))
        earlier = {first: wording if now == template else now for first, now in self.reworded.items()}
        self.reworded = {template: wording} | earlier
