"""From ratings to results: each system's scores, agreement, and a test for every pair of systems."""

from dataclasses import asdict, dataclass, field, replace
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from ...errors import PressboxError
from ...io.rows import as_text
from ...language import Phrase
from ...stats.agreement import Level, krippendorff_alpha
from ...stats.intervals import Interval, equivalence_p, mean_interval, ratio_interval, spread
from ...stats.permutation import RESAMPLES, holm, paired_permutation_test
from ...stats.power import LEVEL, POWER, items_needed
from ..raters import state_counts
from ..study import Study
from .ratings import study_ratings

DEFAULT_MARGIN = 0.2
MAX_SYSTEMS = 100


@dataclass(frozen=True)
class SystemResult:
    counts: dict[str, int]
    items: int
    mean: float | None = None
    item_mean: float | None = None
    interval: Interval | None = None


@dataclass(frozen=True)
class PairResult:
    a: str
    b: str
    items: int
    diff: float
    interval: Interval | None
    p: float
    p_holm: float
    exact: bool
    p_equivalent: float | None
    items_needed: int | None

    @property
    def differs(self) -> bool:
        return self.p_holm < LEVEL

    @property
    def equivalent(self) -> bool:
        return self.p_equivalent is not None and self.p_equivalent < LEVEL


@dataclass(frozen=True)
class CriterionResult:
    level: Level
    alpha: float | None
    systems: dict[str, SystemResult]
    pairs: list[PairResult]
    notes: list[Phrase]


@dataclass(frozen=True)
class Report:
    criteria: dict[str, CriterionResult]
    margin: float
    notes: list[Phrase] = field(default_factory=list)
    values: dict[str, list[str]] = field(default_factory=dict)
    """Each criterion's possible values, used or not, where a task says what they are."""
    simulated: bool = False

    @property
    def method(self) -> Phrase:
        english = (
            "Means over ratings, with 95% t intervals clustered by item. p: two-sided permutation test paired "
            f"on per-item mean differences, exact unless marked Monte Carlo ({RESAMPLES:,} resamples, seed 0); "
            f"Holm's correction over each criterion's pairs. Equivalence: two one-sided t tests, margin "
            f"±{self.margin:g}, uncorrected. Items needed: to find a difference of {self.margin:g} with "
            f"{POWER:.0%} power at {LEVEL}. Krippendorff's alpha counts a merged output once."
        )
        japanese = (
            "平均は全評定の平均で、95% 区間は項目をクラスタとする t 区間。p は項目ごとの平均差にもとづく両側の"
            f"並べ替え検定（モンテカルロと記したもの以外は正確検定。{RESAMPLES:,} 回、シード 0）で、観点ごとに Holm 法で"
            f"補正。同等性は許容差 ±{self.margin:g} の TOST（補正なし）。必要項目数は、差 {self.margin:g} を有意水準 "
            f"{LEVEL}・検出力 {POWER:.0%} で検出するための数。Krippendorff の α は統合した出力を1回だけ数える。"
        )
        if self.simulated:
            return Phrase(f"{SIMULATED.en} {english}", SIMULATED.ja + japanese)
        return Phrase(english, japanese)

    def to_json(self) -> dict[str, Any]:
        criteria = {
            name: asdict(result) | {"notes": [note.en for note in result.notes]}
            for name, result in self.criteria.items()
        }
        notes = [note.en for note in self.notes]
        return {"criteria": criteria, "margin": self.margin, "notes": notes, "method": self.method.en}


SIMULATED = Phrase(
    "These figures include simulated ratings, made up to show the page. They say nothing about the systems.",
    "この結果には、画面の説明用に作った模擬評定が含まれます。システムの実際の良し悪しは表しません。",
)


def compare(
    ratings: pd.DataFrame, margin: float = DEFAULT_MARGIN, levels: dict[str, Level] | None = None
) -> Report:
    """`levels` names criteria and how alpha treats each. The default is ordinal, or nominal for labels."""
    if not 1e-4 <= margin < 1e6:
        raise PressboxError(
            "The margin must be a number above zero.", "許容差には 0 より大きい数を指定してください。"
        )
    if ratings["system"].nunique() > MAX_SYSTEMS:
        raise PressboxError(
            f"There are more than {MAX_SYSTEMS} systems. Check the system column.",
            f"システムが {MAX_SYSTEMS} 個を超えています。system 列を確認してください。",
        )
    levels = levels or {}
    names = dict.fromkeys([*levels, *ratings["criterion"].unique()])
    return Report(
        {name: _criterion(ratings[ratings["criterion"] == name], levels.get(name), margin) for name in names},
        margin,
    )


def study_report(study: Study, margin: float = DEFAULT_MARGIN) -> Report:
    criteria = study.task.criteria
    report = compare(
        study_ratings(study), margin, {name: criterion.level for name, criterion in criteria.items()}
    )
    raters = study.db.execute(
        "SELECT id, name, excluded, simulated FROM raters WHERE study_id = ?", [study.id]
    ).fetchall()
    states = [state_counts(study, rater_id) for rater_id, _, excluded, _ in raters if not excluded]
    done, total = sum(state.get("done", 0) for state in states), sum(sum(state.values()) for state in states)
    notes = []
    if 0 < done < total:
        notes.append(
            Phrase(
                f"Partial results: {done:,} of {total:,} assigned units are judged.",
                f"途中結果です。割り当て {total:,} 件のうち {done:,} 件が判定済みです。",
            )
        )
    if left_out := ", ".join(name for _, name, excluded, _ in raters if excluded):
        notes.append(Phrase(f"Excluded raters: {left_out}.", f"除外した評価者: {left_out}"))
    return replace(
        report,
        notes=notes,
        values={name: [str(value) for value in criterion.rubric] for name, criterion in criteria.items()},
        simulated=any(simulated and not excluded for _, _, excluded, simulated in raters),
    )


def _criterion(ratings: pd.DataFrame, level: Level | None, margin: float) -> CriterionResult:
    if ratings.empty:
        nothing = Phrase(
            "No ratings yet, so nothing can be computed.", "まだ評定がないため、何も計算できません。"
        )
        return CriterionResult(level or "ordinal", None, {}, [], [nothing])
    value_of, values = pd.factorize(ratings["score"], sort=True)
    system_of, names = pd.factorize(ratings["system"], sort=True)
    item_of, unit_of, rater_of = (pd.factorize(ratings[column])[0] for column in ("item", "unit", "rater"))
    labelled = isinstance(values[0], str)
    level = "nominal" if labelled else level or "ordinal"
    scores = value_of.astype(np.float64) if labelled else np.asarray(values, dtype=np.float64)[value_of]

    _, once = np.unique(unit_of * (rater_of.max() + 1) + rater_of, return_index=True)
    alpha = krippendorff_alpha(unit_of[once], scores[once], level)

    systems, item_means = {}, {}
    for index, name in enumerate(names):
        own = system_of == index
        counts = dict(
            zip(map(as_text, values), np.bincount(value_of[own], minlength=len(values)).tolist(), strict=True)
        )
        sizes, totals = (
            np.bincount(item_of[own], weights, item_of.max() + 1) for weights in (None, scores[own])
        )
        rated = sizes > 0
        systems[name] = SystemResult(counts, items=int(rated.sum()))
        if not labelled:
            item_means[name] = np.where(rated, totals / np.maximum(sizes, 1), np.nan)
            systems[name] = replace(
                systems[name],
                mean=float(totals.sum() / sizes.sum()),
                item_mean=float(np.nanmean(item_means[name])),
                interval=ratio_interval(totals[rated], sizes[rated]),
            )
    pairs = _pairs(item_means, margin)
    return CriterionResult(level, alpha, systems, pairs, _gaps(alpha, systems, pairs, labelled))


def _pairs(item_means: dict[str, Any], margin: float) -> list[PairResult]:
    pairs = []
    for a, b in combinations(item_means, 2):
        differences = item_means[a] - item_means[b]
        # Sorted, so that the order of a file's rows can't move the last digit of a sum.
        differences = np.sort(differences[~np.isnan(differences)])
        if not len(differences):
            continue
        test, deviation = paired_permutation_test(differences), spread(differences)
        pairs.append(
            PairResult(
                a,
                b,
                items=len(differences),
                diff=float(differences.mean()),
                interval=mean_interval(differences),
                p=test.p,
                p_holm=test.p,
                exact=test.exact,
                p_equivalent=equivalence_p(differences, margin),
                items_needed=items_needed(margin, deviation) if deviation else None,
            )
        )
    return [replace(pair, p_holm=p) for pair, p in zip(pairs, holm([pair.p for pair in pairs]), strict=True)]


def _gaps(
    alpha: float | None, systems: dict[str, SystemResult], pairs: list[PairResult], labelled: bool
) -> list[Phrase]:
    """What can't be computed yet, and why."""
    untested = 0 if labelled else len(systems) * (len(systems) - 1) // 2 - len(pairs)
    reasons = {
        Phrase(
            "Agreement needs two raters on one output, and more than one value among their answers.",
            "一致度の計算には、同じ出力を判定した2人以上の評価者と、2種類以上の回答が必要です。",
        ): alpha is None,
        Phrase(
            "Labels have no mean, so systems are not tested against each other.",
            "ラベルには平均がないため、システム間の検定は行いません。",
        ): labelled and len(systems) > 1,
        Phrase(
            "Only one system has ratings, so there is nothing to compare it with.",
            "評定のあるシステムが1つだけなので、比較はできません。",
        ): not labelled and len(systems) == 1,
        Phrase(
            f"Pairs of systems that share no rated item yet, and so can't be tested: {untested}.",
            f"共通の評定済み項目がまだないため、検定できないシステムの組が {untested} 組あります。",
        ): untested > 0,
        Phrase(
            "Equivalence and items needed can't be computed for a pair until its differences vary between items.",
            "差が項目によってばらつくまで、その組の同等性と必要項目数は計算できません。",
        ): any(pair.p_equivalent is None for pair in pairs),
        Phrase(
            "Systems were rated on different items. Each test uses only the items that its two systems share.",
            "システムによって評定済みの項目が違います。各検定には、2つのシステムに共通の項目だけを使います。",
        ): any(pair.items < max(systems[pair.a].items, systems[pair.b].items) for pair in pairs),
    }
    return [reason for reason, applies in reasons.items() if applies]
