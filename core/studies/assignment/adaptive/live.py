"""Hand a rater whole items, each with just the outputs whose comparison is still open."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from itertools import combinations
from typing import Literal

from ....errors import PressboxError
from ...fieldwork_schema import FIELDWORK
from ...goals import Goal
from ...study import Study
from ...units import unit_systems
from ..allocator import Allocator, Collection, allocator_of, set_allocator
from ..leases import given_units, held_units
from .observations import criterion_of
from .progress import Progress, judgements_done, progress_of, systems_of

Ending = Literal["certain", "budget", "items"]
Pair = frozenset[str]


@dataclass(frozen=True)
class Adaptive(Goal, Allocator):
    """A goal, as the allocator that pursues it."""

    ahead = 12

    def choose(self, study: Study, rater_id: int, count: int) -> list[list[int]]:
        """Items that nobody has had come first, since a new item tells more than a second opinion."""
        room, blocks, taken = self.unassigned(study), [], 0
        if not room:
            return []
        for block in _Offer(study, progress_of(study, self)).blocks(rater_id):
            if taken >= min(count, room):
                break
            blocks.append(block[: room - taken])
            taken += len(block)
        return blocks

    def unassigned(self, study: Study) -> int:
        """The budget that is neither spent nor promised."""
        return max(0, self.budget - judgements_done(study) - sum(held_units(study).values()))

    def collection(self, study: Study) -> Collection:
        """Judgements made, out of the budget."""
        progress = progress_of(study, self)
        return Collection(progress.done, self.budget, ending_of(study, progress) is None)


def set_goal(study: Study, goal: Goal) -> None:
    """Make a study adaptive. Once judging has begun only the budget may change, or the test would not hold."""
    with study.workspace.transaction(FIELDWORK) as db:
        goal.check(systems_of(study))
        chosen = replace(Adaptive(**asdict(goal)), criterion=criterion_of(study.task, goal))
        earlier = allocator_of(study)
        queued = "SELECT 1 FROM raters JOIN assignments ON rater_id = id WHERE study_id = ?"
        is_new_budget = isinstance(earlier, Adaptive) and replace(earlier, budget=goal.budget) == chosen
        if not is_new_budget and db.execute(queued, [study.id]).fetchone():
            raise PressboxError(
                "A goal is set when a study is created. After that, only its budget can change.",
                "目標は評価の作成時に設定します。あとから変えられるのは予算だけです。",
            )
        set_allocator(study, chosen)


def set_budget(study: Study, budget: int) -> None:
    """Give an adaptive study more or less to spend. The tests stay valid whenever this is done."""
    if not isinstance(earlier := allocator_of(study), Adaptive):
        raise PressboxError(
            f"{study.name} has no goal, and so no budget.", f"{study.name} には目標も予算もありません。"
        )
    set_goal(study, replace(earlier, budget=budget))


def ending_of(study: Study, progress: Progress) -> Ending | None:
    """Why the study has stopped, if it has."""
    if progress.assessment.certain:
        return "certain"
    if progress.done >= progress.goal.budget:
        return "budget"
    raters = study.db.execute(
        "SELECT id FROM raters WHERE study_id = ?1 AND NOT excluded "
        "AND NOT EXISTS (SELECT 1 FROM crowds WHERE study_id = ?1)",
        [study.id],
    ).fetchall()
    if not raters or held_units(study):
        return None
    offer = _Offer(study, progress)
    waiting = "SELECT 1 FROM assignments WHERE rater_id = ? AND state = 'open'"
    has_work = (study.db.execute(waiting, row).fetchone() or any(offer.blocks(row[0])) for row in raters)
    return None if any(has_work) else "items"


class _Offer:
    """The study's items, least judged first, and the units of each that bear on the open comparisons."""

    def __init__(self, study: Study, progress: Progress) -> None:
        self._study, self._systems = study, unit_systems(study)

        def named(pairs: list[tuple[int, int]]) -> set[Pair]:
            return {frozenset(progress.systems[place] for place in pair) for pair in pairs}

        standing = progress.assessment
        unsettled = [pair for pair in standing.needed if not standing.beats[pair]]
        # A rater who has had the likeliest challengers on every item goes on with the others.
        self._wishes = [named(standing.wanted), *([named(unsettled)] if progress.goal.aim == "best" else [])]
        self._units: defaultdict[int, list[int]] = defaultdict(list)
        for unit_id, item_id in study.db.execute(
            "SELECT units.id, item_id FROM items JOIN units ON item_id = items.id WHERE study_id = ? AND role = 'real'",
            [study.id],
        ):
            self._units[item_id].append(unit_id)
        self._load = Counter(held_units(study))
        self._load.update(
            unit_id
            for (unit_id,) in study.db.execute(
                "SELECT unit_id FROM raters CROSS JOIN assignments ON rater_id = id "
                "WHERE study_id = ? AND NOT excluded AND state = 'done'",
                [study.id],
            )
        )

    def blocks(self, rater_id: int) -> Iterator[list[int]]:
        """An item's units at a time, leaving out those that the rater has had."""
        given, chance = given_units(self._study, rater_id), random.Random()
        # The order owes nothing to any score, which is what keeps the test valid.
        items = sorted(
            self._units.values(), key=lambda units: (max(self._load[unit] for unit in units), chance.random())
        )
        for wishes in self._wishes:
            for units in items:
                if block := [unit for unit in self._bearing_on(wishes, units) if unit not in given]:
                    given.update(block)
                    yield block

    def _bearing_on(self, wishes: set[Pair], units: list[int]) -> list[int]:
        if self._study.task.outputs == 1:
            present = {system for unit in units for system in self._systems[unit]}
            wanted = {system for pair in wishes if pair <= present for system in pair}
            return [unit for unit in units if wanted.intersection(self._systems[unit])]
        covers = {unit: wishes & set(map(frozenset, combinations(self._systems[unit], 2))) for unit in units}
        chosen, left = [], set(wishes)
        while covers[unit := max(units, key=lambda unit: len(covers[unit] & left))] & left:
            chosen.append(unit)
            left -= covers[unit]
        return chosen
