"""A new study from systems' outputs: planned, checked and stored the same way for every interface."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from ..studies.assignment.adaptive.live import set_goal
from ..studies.create import Plan, Setup, create_study
from ..studies.goals import Goal
from ..studies.study import Study
from ..workspace import Workspace
from .game_studies import Material


@dataclass(frozen=True)
class NewStudy:
    """Making one checks it, so a preview refuses what creating would."""

    plan: Plan
    material: Material
    goal: Goal | None = None
    recruiting: Sequence[Setup] = ()

    def __post_init__(self) -> None:
        self._setups()

    def create(self, workspace: Workspace, name: str) -> Study:
        """Store it, all or nothing."""
        return create_study(workspace, name, self.plan, setups=self._setups())

    def _setups(self) -> list[Setup]:
        if self.goal:
            self.goal.check(self.plan.systems)
        pursuing = [partial(set_goal, goal=self.goal)] if self.goal else []
        return [*self.material.setups(self.plan.task), *pursuing, *self.recruiting]
