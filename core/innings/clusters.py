"""Group templates that say much the same (§2.2): tf-idf of content words and slots, cosine k-means++."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from sklearn.cluster import KMeans
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.preprocessing import normalize

from .align import Analysis
from .model import DEFAULT_CLUSTERS, RARE
from .morphology import NAME, words
from .templates import SLOT, slots

NEAREST = 5
TOP_TERMS = 6
_CONTENT = frozenset({"名詞", "動詞", "形容詞", "形状詞", "副詞", "接頭辞"})


@dataclass(frozen=True)
class Member:
    template: str
    count: int
    distance: float
    """One minus the cosine to the cluster's centre."""


@dataclass(frozen=True)
class Cluster:
    members: tuple[Member, ...]
    """Nearest the centre first."""
    representative: str
    top_terms: tuple[str, ...]

    @property
    def frequency(self) -> int:
        return sum(member.count for member in self.members)

    @property
    def cohesion(self) -> float:
        """The mean cosine of the cluster's events to its centre."""
        return 1 - sum(member.distance * member.count for member in self.members) / self.frequency


def count_templates(analyses: Iterable[Analysis]) -> dict[str, int]:
    """Most frequent first."""
    counts = Counter(event.template for analysis in analyses for event in analysis.kept)
    return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))


def terms(template: str) -> list[str]:
    content = [word.base for word in words(SLOT.sub(NAME, template)) if word.part in _CONTENT]
    return slots(template) + [word for word in content if word != NAME] or [template]


def nearest(members: Iterable[Member]) -> list[Member]:
    """The five nearest the centre, of the members that are frequent enough to be learned."""
    ordered = list(members)
    return ([member for member in ordered if member.count > RARE] or ordered)[:NEAREST]


class TemplateSpace:
    """A corpus's templates as unit vectors. Row i of `vectors` is `templates[i]`."""

    def __init__(self, counts: Mapping[str, int]) -> None:
        self.counts = counts
        self.templates = list(counts)
        vectoriser = TfidfVectorizer(analyzer=terms)
        self.vectors: csr_matrix = vectoriser.fit_transform(self.templates)
        self.terms: list[str] = vectoriser.get_feature_names_out().tolist()
        self._rows = {template: row for row, template in enumerate(self.templates)}

    def cluster(self, wanted: int | None = None, seed: int = 0) -> list[Cluster]:
        """Most frequent first. Frequent templates place the centres; each rare one joins the nearest."""
        placing = self._frequent(self.templates)
        distinct = len({tuple(sorted(terms(template))) for template in placing})
        size = min(wanted, distinct) if wanted else min(DEFAULT_CLUSTERS, math.ceil(distinct * 2 / 3))
        means = KMeans(size, init="k-means++", n_init=10, random_state=seed).fit(self._vectors(placing))
        labels = dict(zip(placing, means.labels_, strict=True))
        closest = (self.vectors @ normalize(means.cluster_centers_).T).argmax(axis=1)
        groups: dict[int, list[str]] = {}
        for template, label in zip(self.templates, closest, strict=True):
            groups.setdefault(labels.get(template, label), []).append(template)
        return sorted(map(self.describe, groups.values()), key=lambda cluster: -cluster.frequency)

    def describe(self, templates: list[str]) -> Cluster:
        """The cluster that these templates make, however they were brought together."""
        centre = self.centre(templates)
        distances = (1 - self._vectors(templates) @ centre).clip(0).round(9).tolist()
        members = sorted(
            (Member(t, self.counts[t], distance) for t, distance in zip(templates, distances, strict=True)),
            key=lambda member: member.distance,
        )
        representative = max(nearest(members), key=lambda member: member.count).template
        top = [self.terms[index] for index in np.argsort(-centre)[:TOP_TERMS] if centre[index]]
        return Cluster(tuple(members), representative, tuple(top))

    def centre(self, templates: list[str]) -> NDArray[np.float64]:
        total = np.asarray(self._vectors(self._frequent(templates)).sum(axis=0)).ravel()
        return np.asarray(total / np.linalg.norm(total))

    def _frequent(self, templates: list[str]) -> list[str]:
        return [template for template in templates if self.counts[template] > RARE] or templates

    def _vectors(self, templates: list[str]) -> csr_matrix:
        return self.vectors[[self._rows[template] for template in templates]]
