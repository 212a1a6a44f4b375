"""A corpus as its decisions leave it. The page shows this, and every system learns from it."""

from collections import Counter
from dataclasses import replace

from ..templates.align import Analysis, Event
from ..templates.clusters import Cluster, count_templates
from . import events
from .decisions import OnInning, OnTemplates, Recluster
from .draft import Draft
from .grouping import Grouping
from .log import Decisions


def wanted_clusters(decisions: Decisions) -> int | None:
    """The N that was last decided, if any was."""
    asked = [decision.clusters for decision in decisions.values() if isinstance(decision, Recluster)]
    return asked[-1] if asked else None


class Review:
    """A draft with its decisions replayed."""

    def __init__(self, draft: Draft, decisions: Decisions, clusters: int | None = None) -> None:
        """`clusters` overrides the N that was decided."""
        self.draft = draft
        self.decisions = decisions
        self.wanted = clusters or wanted_clusters(decisions)
        self.dormant: set[int] = set()
        """The decisions that find nothing to apply to in this corpus."""
        self.analyses = list(draft.analyses)
        """Their templates are as the reports worded them: see `wording`."""
        grouping = self._grouping(self._replay_events())
        for number, decision in decisions.items():
            if isinstance(decision, OnTemplates) and not grouping.apply(number, decision):
                self.dormant.add(number)
        self.reworded = grouping.reworded
        self.clusters: dict[int, Cluster] = {
            number: draft.describe(group) for number, group in grouping.groups().items()
        }
        self.homes = {m.template: number for number, each in self.clusters.items() for m in each.members}

    def wording(self, event: Event) -> str:
        """The event's template, as reworded."""
        return self.reworded.get(event.template, event.template)

    def reworded_analyses(self) -> list[Analysis]:
        """For training, which reads an event's template and span but not its values."""
        return [
            replace(each, events=tuple(replace(event, template=self.wording(event)) for event in each.events))
            if any(event.template in self.reworded for event in each.events)
            else each
            for each in self.analyses
        ]

    def sources(self, templates: list[str]) -> list[Analysis]:
        """The innings whose reports use any of these templates."""
        wanted = set(templates) - set(self.reworded)
        wanted |= {first for first, now in self.reworded.items() if now in templates}
        found = {
            index: analysis
            for index, analysis in enumerate(self.analyses)
            for event in analysis.events
            if event.template in wanted and not event.dropped
        }
        return list(found.values())

    def _replay_events(self) -> dict[str, int]:
        """Returns the templates' counts."""
        by_inning: dict[str, dict[int, OnInning]] = {}
        for number, decision in self.decisions.items():
            if isinstance(decision, OnInning):
                by_inning.setdefault(decision.inning, {})[number] = decision
        changed = []
        for inning, decisions in by_inning.items():
            dormant = set(decisions)
            for index in self.draft.places.get(inning, ()):
                replayed = events.replay(self.draft, self.analyses[index].inning, decisions)
                self.analyses[index], dormant = replayed.analysis, replayed.dormant
                changed.append(index)
            self.dormant |= dormant
        counts = Counter(self.draft.counts)
        counts.subtract(count_templates(self.draft.analyses[index] for index in changed))
        counts.update(count_templates(self.analyses[index] for index in changed))
        return +counts

    def _grouping(self, counts: dict[str, int]) -> Grouping:
        groups = self.draft.groups(self.wanted)
        homes = {template: number for number, group in enumerate(groups) for template in group}
        # A new cut can make a new template. It joins its nearest neighbour, so that no other template moves.
        if new := [template for template in counts if template not in homes]:
            homes |= {t: homes[near] for t, near in zip(new, self.draft.space.neighbours(new), strict=True)}
        return Grouping(counts, homes, len(groups))
