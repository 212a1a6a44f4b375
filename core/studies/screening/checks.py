"""How raters did on checks and repeats. A check that most of the others fail too is at fault itself, and isn't counted."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from ..tasks import Task
from .agreement import Given
from .evidence import Evidence
from .probes import Probe
from .settings import CHECK, REPEAT

_BLIND_PASS_RATE = 0.5
_FAIR_PASS_RATE, _BEST_PASS_RATE = 0.6, 0.95
_PRIOR_PASS_RATE, _PRIOR_RATERS = 0.9, 4

Marks = dict[tuple[int, int], dict[str, bool]]
"""Right or wrong on each criterion, by rater and unit."""


@dataclass
class Score:
    """One rater's."""

    checks_passed: int = 0
    checks: int = 0
    repeats_matched: int = 0
    repeats: int = 0
    evidence: Evidence = field(default_factory=Evidence)


def mark(task: Task, probes: Mapping[int, Probe], answers: Sequence[Given], probed: Sequence[Given]) -> Marks:
    """Mark the answers to probes, some of which depend on the same rater's `answers` to real units."""
    originals = {probe.original for probe in probes.values()}
    earlier = {given[:3]: given.value for given in answers if given.unit_id in originals}
    marks: Marks = defaultdict(dict)
    for rater_id, unit_id, criterion, value, _ in probed:
        probe = probes[unit_id]
        right = probe.grade(
            task.criteria[criterion], value, earlier.get((rater_id, probe.original or 0, criterion))
        )
        if right is not None:
            marks[rater_id, unit_id][criterion] = right
    return marks


def passed(marks: Mapping[str, bool]) -> bool:
    """A unit is passed by being right on at least half of its criteria."""
    return 2 * sum(marks.values()) >= len(marks)


def scores(probes: Mapping[int, Probe], marks: Marks, trusted: Collection[int]) -> dict[int, Score]:
    """Each rater's, where the `trusted` raters show how hard each check is."""
    rates, found = _PassRates(probes, marks, trusted), defaultdict[int, Score](Score)
    for (rater_id, unit_id), given in marks.items():
        probe, score = probes[unit_id], found[rater_id]
        if probe.role == REPEAT:
            score.repeats += 1
            score.repeats_matched += passed(given)
        elif probe.role == CHECK:
            usual = {criterion: rates.without(rater_id, probe, criterion) for criterion in given}
            if fair := {name: right for name, right in given.items() if usual[name] > _FAIR_PASS_RATE}:
                score.checks += 1
                score.checks_passed += passed(fair)
                for name, right in fair.items():
                    score.evidence += _evidence(right, usual[name], 1 / len(fair))
    return found


def _evidence(right: bool, rate: float, weight: float) -> Evidence:
    for_pass, for_fail = math.log(rate / _BLIND_PASS_RATE), math.log((1 - rate) / (1 - _BLIND_PASS_RATE))
    return Evidence(
        weight * (for_pass if right else for_fail), weight * (rate * for_pass + (1 - rate) * for_fail)
    )


class _PassRates:
    """Each of the researcher's checks has a rate of its own, and the garbled ones share one."""

    def __init__(self, probes: Mapping[int, Probe], marks: Marks, trusted: Collection[int]) -> None:
        self._shares: dict[tuple[int, str], dict[int, float]] = defaultdict(dict)
        outcomes: dict[tuple[int, str, int], Counter[bool]] = defaultdict(Counter)
        for (rater_id, unit_id), given in marks.items():
            if probes[unit_id].role == CHECK and rater_id in trusted:
                for criterion, right in given.items():
                    outcomes[_kind(probes[unit_id]), criterion, rater_id][right] += 1
        # A rater who fails a run of garbled checks is one voice, not many.
        for (kind, criterion, rater_id), counts in outcomes.items():
            self._shares[kind, criterion][rater_id] = counts[True] / counts.total()
        self._sums = {key: sum(shares.values()) for key, shares in self._shares.items()}

    def without(self, rater_id: int, probe: Probe, criterion: str) -> float:
        key = (_kind(probe), criterion)
        shares = self._shares[key]
        total, count = self._sums.get(key, 0) - shares.get(rater_id, 0), len(shares) - (rater_id in shares)
        return min(_BEST_PASS_RATE, (total + _PRIOR_PASS_RATE * _PRIOR_RATERS) / (count + _PRIOR_RATERS))


def _kind(probe: Probe) -> int:
    return (probe.original or probe.unit_id) if probe.expected else 0
