"""A review in tables: the templates for export, the innings worth a look, and the effect of another N."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from ...io.rows import fold
from ..templates.align import Analysis, Event
from ..templates.clusters import Cluster
from ..templates.rulings import Verdict
from ..writers.checked.grammar import wordings
from .meanings import mixtures
from .reviewed import Review

TEMPLATE_COLUMNS = (
    *("cluster", "count", "representative", "verdict", "learned", "verifiable", "distance", "template"),
)


def template_rows(review: Review, rejected: bool = False) -> list[tuple[object, ...]]:
    """A row a template, under TEMPLATE_COLUMNS."""
    return [
        (
            number,
            member.count,
            member.template == cluster.representative,
            member.verdict or "",
            member.learned,
            bool(wordings(member.template)),
            round(member.distance, 3),
            member.template,
        )
        for number, cluster in review.clusters.items()
        for member in cluster.members
        if rejected or member.verdict != Verdict.REJECTED
    ]


class Shown(StrEnum):
    """Which events to look at."""

    DOUBTFUL = "doubtful"
    DROPPED = "dropped"
    ALL = "all"


_WORTH_SHOWING: dict[Shown, Callable[[Event], object]] = {
    Shown.DOUBTFUL: lambda event: event.doubts,
    Shown.DROPPED: lambda event: event.dropped,
}


def find_innings(review: Review, shown: Shown, query: str = "") -> list[int]:
    """The indices of the innings with such an event, and with the query in their id or report."""
    query, worth = fold(query), _WORTH_SHOWING.get(shown)

    def matches(analysis: Analysis) -> bool:
        if query and query not in analysis.text.casefold() and query not in analysis.inning.id.casefold():
            return False
        return worth is None or any(map(worth, analysis.events))

    return [index for index, analysis in enumerate(review.analyses) if matches(analysis)]


def find_clusters(review: Review, query: str = "", mixed_only: bool = False) -> dict[int, Cluster]:
    """Those with a template that holds every word of the query."""
    words = fold(query).split()
    return {
        number: cluster
        for number, cluster in review.clusters.items()
        if any(all(word in m.template.casefold() for word in words) for m in cluster.members)
        and (not mixed_only or mixtures(cluster))
    }


@dataclass(frozen=True)
class Summary:
    """How well the clusters hold together."""

    clusters: int
    mixed: int
    cohesion: float
    """The mean over events."""


def summarise(review: Review) -> Summary:
    """Count the clusters, and those that mix meanings."""
    clusters = review.clusters.values()
    events = sum(cluster.frequency for cluster in clusters)
    return Summary(
        len(clusters),
        sum(bool(mixtures(cluster)) for cluster in clusters),
        sum(cluster.cohesion * cluster.frequency for cluster in clusters) / max(events, 1),
    )


@dataclass(frozen=True)
class Regrouped:
    """A template that another N gives another representative."""

    template: str
    count: int
    before: str
    after: str
    """Its representative, before and after."""


def regrouped(before: Review, after: Review) -> list[Regrouped]:
    """The learned templates that get another representative, most frequent first."""
    found = [
        Regrouped(member.template, member.count, cluster.representative, representative)
        for cluster in before.clusters.values()
        for member in cluster.members
        if member.learned
        and (representative := after.clusters[after.homes[member.template]].representative)
        != cluster.representative
    ]
    return sorted(found, key=lambda each: -each.count)
