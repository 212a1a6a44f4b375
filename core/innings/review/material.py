"""Training material with a workspace's decisions applied."""

from collections.abc import Sequence

from ...workspace import Workspace
from ..plays.inning import Inning
from ..training.pipeline import Material, prepare
from .log import DecisionLog


def reviewed_material(
    workspace: Workspace, innings: Sequence[Inning], clusters: int | None = None
) -> Material:
    """`clusters` overrides the N that was decided. Nothing is stored."""
    return prepare(innings, clusters, DecisionLog(workspace).in_force())
