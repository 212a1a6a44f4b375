"""A report's tables in either language, the same on the page, in the terminal and in a paper."""

from ...io.table import Table
from ...language import Language, Phrase
from ...stats.intervals import Interval
from .report import CriterionResult, PairResult, Report

MAX_COUNT_COLUMNS = 12
_SYSTEM_COLUMNS = [Phrase("Mean", "平均"), Phrase("95% interval", "95% 区間"), Phrase("Items", "項目数")]
_PAIR_COLUMNS = [
    Phrase("A", "A"),
    Phrase("B", "B"),
    Phrase("Verdict", "判定"),
    Phrase("A − B", "A − B"),
    Phrase("95% interval", "95% 区間"),
    Phrase("p", "p"),
    Phrase("p (Holm)", "p（Holm）"),
    Phrase("Test", "検定"),
    Phrase("p (equivalence)", "p（同等性）"),
    Phrase("Items", "項目数"),
    Phrase("Items needed", "必要項目数"),
]
_LEVELS = {"nominal": "名義", "ordinal": "順序", "interval": "間隔"}


def system_table(report: Report, criterion: str, language: Language) -> Table[str]:
    """The inning paper's Table 5: how often each score was given, and the mean. Best first."""
    result = report.criteria[criterion]
    systems = result.systems
    values = report.values.get(criterion) or list(next(iter(systems.values())).counts)
    scored = any(system.mean is not None for system in systems.values())
    if scored:
        values = values[::-1] if len(values) <= MAX_COUNT_COLUMNS else []
    rows = [
        [name, *(str(system.counts.get(value, 0)) for value in values)]
        + ([f"{system.mean:.3f}", _interval(system.interval), str(system.items)] if scored else [])
        for name, system in sorted(systems.items(), key=lambda entry: -(entry[1].mean or 0))
    ]
    figures = [column.say(language) for column in _SYSTEM_COLUMNS] if scored else []
    note = " ".join(line.say(language) for line in [*findings(result), *result.notes])
    return Table(criterion, [Phrase("System", "システム").say(language), *values, *figures], rows, note)


def pair_table(report: Report, criterion: str, language: Language) -> Table[str]:
    rows = [
        [
            pair.a,
            pair.b,
            _verdict(pair).say(language),
            f"{pair.diff:+.3f}",
            _interval(pair.interval),
            _p(pair.p),
            _p(pair.p_holm),
            (Phrase("exact", "正確") if pair.exact else Phrase("Monte Carlo", "モンテカルロ")).say(language),
            _p(pair.p_equivalent),
            str(pair.items),
            str(pair.items_needed or "–"),
        ]
        for pair in report.criteria[criterion].pairs
    ]
    title = Phrase(f"{criterion}: every pair of systems", f"{criterion}: システムの組ごとの検定")
    return Table(title, _PAIR_COLUMNS, rows, Phrase("", "")).say(language)


def findings(result: CriterionResult) -> list[Phrase]:
    """Which systems differ, and how far raters agree, in plain words."""
    beaten: dict[str, list[str]] = {}
    for pair in result.pairs:
        if pair.differs:
            better, worse = (pair.a, pair.b) if pair.diff > 0 else (pair.b, pair.a)
            beaten.setdefault(better, []).append(worse)
    lines = [
        Phrase(
            f"{better} scores higher than {', '.join(worse)}.",
            f"{better} は {'、'.join(worse)} より有意に高い。",
        )
        for better, worse in sorted(beaten.items(), key=lambda entry: -len(entry[1]))
    ]
    if result.pairs and not lines:
        lines.append(
            Phrase(
                "No pair differs significantly. That does not show that any two are equally good.",
                "有意差のある組はありません。ただし、同等だと示されたわけではありません。",
            )
        )
    if result.alpha is not None:
        lines.append(
            Phrase(
                f"Agreement: Krippendorff's alpha ({result.level}) is {result.alpha:.3f}.",
                f"一致度: Krippendorff の α（{_LEVELS[result.level]}尺度）は {result.alpha:.3f}。",
            )
        )
    return lines


def sections(report: Report, language: Language) -> list[Table[str]]:
    found = []
    for criterion, result in report.criteria.items():
        found.append(system_table(report, criterion, language))
        if result.pairs:
            found.append(pair_table(report, criterion, language))
    return found


def _verdict(pair: PairResult) -> Phrase:
    if pair.differs:
        better = "A" if pair.diff > 0 else "B"
        if pair.equivalent:
            return Phrase(f"{better} higher, within the margin", f"{better} が高い（許容差内）")
        return Phrase(f"{better} higher", f"{better} が高い")
    return Phrase("equivalent", "同等") if pair.equivalent else Phrase("undecided", "判断できない")


def _interval(interval: Interval | None) -> str:
    return "–" if interval is None else f"[{interval[0]:.3f}, {interval[1]:.3f}]"


def _p(p: float | None) -> str:
    return "–" if p is None else f"{p:.4f}" if p >= 1e-4 else f"{p:.1e}"
