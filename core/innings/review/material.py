"""Training material with a workspace's decisions applied."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...workspace import Workspace
from ..plays.inning import Inning
from ..templates.align import Analysis
from ..templates.clusters import Cluster
from ..templates.rulings import NO_RULINGS, Rulings
from .decisions import rulings_of
from .draft import Draft
from .log import DecisionLog, Decisions
from .reviewed import Review


@dataclass(frozen=True)
class Material:
    """What every system learns from. An event whose template is in no cluster counts as rare."""

    analyses: Sequence[Analysis]
    clusters: Sequence[Cluster]
    rulings: Rulings = NO_RULINGS

    @classmethod
    def of(cls, review: Review) -> "Material":
        """The corpus as its review leaves it."""
        rulings = rulings_of(review.decisions.values())
        return cls(review.reworded_analyses(), list(review.clusters.values()), rulings)


def prepare(
    innings: Sequence[Inning], clusters: int | None = None, decisions: Decisions | None = None
) -> Material:
    """Cut, generalise and cluster a corpus, with these decisions applied."""
    return Material.of(Review(Draft(innings), decisions or {}, clusters))


def reviewed_material(
    workspace: Workspace, innings: Sequence[Inning], clusters: int | None = None
) -> Material:
    """`clusters` overrides the N that was decided. Nothing is stored."""
    return prepare(innings, clusters, DecisionLog(workspace).in_force())
