"""Each rater's speed, straight-lining, checks and agreement with the rest, and the flags that they raise."""

import math
import statistics
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ...language import Phrase
from ..questions.base import Value
from ..study import Study
from ..timing import seconds_by_unit
from .agreement import Given, evidence_of_attention, gains
from .probes import Probe, probes_of
from .settings import CHECK, REPEAT, Screening, screening_of

ENOUGH_TIMED = 3
ENOUGH_FOR_SAMENESS = 12
SAMPLE_A_RATER = 300
"""Agreement and sameness are taken from about this many of a rater's answers, where there are more."""
_UNLIKE_THE_OTHERS = 0.2
_BLIND_PASS_RATE = 0.5
_USUAL_PASS_RATE, _USUAL_WEIGHT = 0.9, 4
_FAIR_PASS_RATE = 0.6


@dataclass
class Quality:
    """One rater's figures. `flags` has the reason for each limit that they pass."""

    median_seconds: float | None = None
    same_answer: float | None = None
    """The share of their answers that their commonest one makes up, as pressed."""
    agreement: float | None = None
    checks_passed: int = 0
    checks: int = 0
    repeats_matched: int = 0
    repeats: int = 0
    attention: float = 0.0
    """The log of how much likelier all that is from attentive work than from random clicking."""
    flags: dict[str, Phrase] = field(default_factory=dict)


def rater_quality(study: Study) -> dict[int, Quality]:
    """The figures of every rater, by id. They depend on the answers alone, not on who is excluded by rule."""
    limits = screening_of(study) or Screening()
    raters = study.db.execute(
        "SELECT id, excluded AND NOT coalesce(by_rule, 0) FROM raters LEFT JOIN exclusions ON rater_id = id "
        "WHERE study_id = ?",
        [study.id],
    ).fetchall()
    found = {rater_id: Quality() for rater_id, _ in raters}
    probes = probes_of(study)
    answers, probed = _answers(study, probes)

    def trusted() -> set[int]:
        return {rater_id for rater_id, by_owner in raters if not by_owner and not found[rater_id].flags}

    _add_speed(study, found, limits)
    _add_sameness(study, answers, found, limits, trusted())
    grades = _grades(study, probes, answers, probed)
    evidence = _add_checks(probes, grades, found, limits, trusted())
    repeats = {
        (given.rater_id, probes[given.unit_id].original or 0, given.criterion): given.value
        for given in probed
        if probes[given.unit_id].role == REPEAT
    }
    tallies = gains(study.task, answers, repeats, trusted())
    agreeing = evidence_of_attention(tallies, trusted())
    for rater_id, quality in found.items():
        quality.agreement = tallies[rater_id].agreement
        quality.attention = evidence[rater_id] + agreeing.get(rater_id, 0)
        if limits.random_odds and quality.attention < -math.log(max(1, limits.random_odds)):
            quality.flags["random"] = Phrase("answers look random", "でたらめな回答の疑い")
    return found


def probe_grades(study: Study) -> dict[tuple[int, int], bool]:
    """Whether each rater got each probe right, by rater and unit, on at least half of its criteria."""
    probes = probes_of(study)
    return {key: _passed(marks) for key, marks in _grades(study, probes, *_answers(study, probes)).items()}


def _answers(study: Study, probes: Mapping[int, Probe]) -> tuple[list[Given], list[Given]]:
    """The answers to real units, sampled in a large study, and all those to probes."""
    of_study = "FROM raters CROSS JOIN answers ON rater_id = raters.id WHERE study_id = :study"
    counts = study.db.execute(f"SELECT count(*) {of_study} GROUP BY raters.id", {"study": study.id})
    stride = math.ceil(statistics.median([count for (count,) in counts] or [1]) / SAMPLE_A_RATER)
    rows = study.db.execute(
        f"SELECT rater_id, unit_id, field, value, layout {of_study} AND (unit_id / 16 % :stride = 0 OR unit_id IN "
        "(SELECT unit_id FROM probes WHERE study_id = :study UNION SELECT original_id FROM probes WHERE study_id = :study))",
        {"study": study.id, "stride": stride},
    )
    criteria = study.task.criteria
    answers = [Given(*row) for row in rows if row[2] in criteria and row[3] != ""]
    return [a for a in answers if a.unit_id not in probes], [a for a in answers if a.unit_id in probes]


def _add_speed(study: Study, found: Mapping[int, Quality], limits: Screening) -> None:
    for rater_id, quality in found.items():
        if seconds := seconds_by_unit(study, rater_id).values():
            median = quality.median_seconds = statistics.median(seconds)
            if len(seconds) >= ENOUGH_TIMED and median < limits.min_seconds:
                quality.flags["speed"] = Phrase(
                    f"too fast ({median:.2g} s a unit)", f"速すぎる（1件 {median:.2g} 秒）"
                )


def _add_sameness(
    study: Study, answers: Sequence[Given], found: Mapping[int, Quality], limits: Screening, trusted: set[int]
) -> None:
    pressed: dict[int, dict[str, Counter[Value]]] = defaultdict(lambda: defaultdict(Counter))
    for (rater_id, criterion, value, layout), count in Counter((a[0], *a[2:]) for a in answers).items():
        shown = str(study.task.criteria[criterion].shown(value, layout)) if layout else value
        pressed[rater_id][criterion][shown] += count

    def usual_share(rater_id: int, criterion: str, value: Value) -> float:
        others = [
            each[criterion] for other, each in pressed.items() if other != rater_id and other in trusted
        ]
        return statistics.median(
            [given[value] / given.total() for given in others if given.total() >= 5] or [0]
        )

    for rater_id, by_criterion in pressed.items():
        commonest = {
            criterion: (*given.most_common(1)[0], given.total())
            for criterion, given in by_criterion.items()
            if given.total() >= ENOUGH_FOR_SAMENESS
        }
        # To vary on any one criterion is to be reading.
        same = found[rater_id].same_answer = min(
            (n / total for _, n, total in commonest.values()), default=None
        )
        if same is not None and same > limits.max_same:
            usual = min(
                usual_share(rater_id, criterion, value) for criterion, (value, _, _) in commonest.items()
            )
            if same - usual >= _UNLIKE_THE_OTHERS:
                found[rater_id].flags["same"] = Phrase(
                    f"straight-lining ({same:.0%} one answer)", f"同じ回答の連続（{same:.0%}）"
                )


def _grades(
    study: Study, probes: Mapping[int, Probe], answers: Sequence[Given], probed: Sequence[Given]
) -> dict[tuple[int, int], dict[str, bool]]:
    originals = {probe.original for probe in probes.values()}
    earlier = {given[:3]: given.value for given in answers if given.unit_id in originals}
    grades: dict[tuple[int, int], dict[str, bool]] = defaultdict(dict)
    for rater_id, unit_id, criterion, value, _ in probed:
        probe = probes[unit_id]
        right = probe.grade(
            study.task.criteria[criterion], value, earlier.get((rater_id, probe.original or 0, criterion))
        )
        if right is not None:
            grades[rater_id, unit_id][criterion] = right
    return grades


def _passed(marks: Mapping[str, bool]) -> bool:
    return 2 * sum(marks.values()) >= len(marks)


def _add_checks(
    probes: Mapping[int, Probe],
    grades: Mapping[tuple[int, int], Mapping[str, bool]],
    found: Mapping[int, Quality],
    limits: Screening,
    trusted: set[int],
) -> dict[int, float]:
    """Count checks and repeats, and give the log odds of attention that each rater's checks add up to.

    A check that most of the others fail too is at fault itself, and isn't counted.
    """

    def kind(probe: Probe) -> int:
        """Each of the researcher's checks is a kind, and all the garbled ones are another."""
        return (probe.original or probe.unit_id) if probe.expected else 0

    # How each kind went on each criterion, for each rater and for everyone (None).
    outcomes: dict[tuple[int | None, int, str], Counter[bool]] = defaultdict(Counter)
    for (rater_id, unit_id), marks in grades.items():
        for criterion, right in (
            marks.items() if probes[unit_id].role == CHECK and rater_id in trusted else ()
        ):
            for whose in (rater_id, None):
                outcomes[whose, kind(probes[unit_id]), criterion][right] += 1

    def pass_rate(rater_id: int, probe: Probe, criterion: str) -> float:
        others = outcomes[None, kind(probe), criterion] - outcomes[rater_id, kind(probe), criterion]
        # One rater who fails a run of garbled checks is one voice, not many.
        weight = min(others.total(), len(trusted) - 1)
        share = others[True] / max(1, others.total())
        return min(0.95, (share * weight + _USUAL_PASS_RATE * _USUAL_WEIGHT) / (weight + _USUAL_WEIGHT))

    evidence = dict.fromkeys(found, 0.0)
    for (rater_id, unit_id), marks in grades.items():
        probe, quality = probes[unit_id], found[rater_id]
        if probe.role == REPEAT:
            quality.repeats += 1
            quality.repeats_matched += _passed(marks)
        elif probe.role == CHECK:
            rates = {criterion: pass_rate(rater_id, probe, criterion) for criterion in marks}
            if fair := {name: right for name, right in marks.items() if rates[name] > _FAIR_PASS_RATE}:
                quality.checks += 1
                quality.checks_passed += _passed(fair)
                evidence[rater_id] += statistics.fmean(
                    math.log(
                        rates[name] / _BLIND_PASS_RATE
                        if right
                        else (1 - rates[name]) / (1 - _BLIND_PASS_RATE)
                    )
                    for name, right in fair.items()
                )
    for quality in found.values():
        failed = quality.checks - quality.checks_passed
        if failed >= 2 and failed > limits.max_failed * quality.checks:
            quality.flags["checks"] = Phrase(
                f"failed {failed} of {quality.checks} checks",
                f"注意チェック {quality.checks} 件中 {failed} 件が不正解",
            )
    return evidence
