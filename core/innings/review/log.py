"""The template review's decisions, as the workspace keeps them."""

from typing import get_args

from ...decision_log import Log
from ...workspace import Workspace
from ..store.schema import MIGRATIONS
from .decisions import Decision

Decisions = dict[int, Decision]
"""Those in force, by number, oldest first."""


class DecisionLog(Log[Decision]):
    """What researchers have decided about events, templates and clusters."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, MIGRATIONS, "inning_decisions", get_args(Decision))
