"""A criterion's tables, the same on the page, in the terminal and in a paper."""

from dataclasses import replace

from ...io.table import Table
from ...language import Phrase
from . import wording
from .findings import CriterionResult, PairResult, Test
from .sentences import findings, headline
from .verdicts import within_margin
from .wording import filled, same

_VERDICTS = {
    "equivalent": Phrase("equivalent", "同等"),
    "undecided": Phrase("undecided", "判断できない"),
    "withheld": Phrase("withheld", "保留"),
}


def criterion_tables(name: str, result: CriterionResult) -> list[Table[Phrase]]:
    """The systems with the findings under them, every pair, and the mixed model."""
    opening = None if any(pair.differs for pair in result.pairs) else headline(result)
    note = wording.joined([opening, *findings(result), *result.notes])
    found = [replace(result.table or Table(same(""), [wording.SYSTEM], []), title=same(name), note=note)]
    if result.pairs:
        found.append(titled(name, pair_table(result)))
    if result.adjusted and result.adjusted.table:
        found.append(titled(name, result.adjusted.table))
    return found


def titled(name: str, table: Table[Phrase]) -> Table[Phrase]:
    """The table with its criterion's name before its title."""
    return replace(table, title=filled(same("{0}: {1}"), name, table.title))


def pair_table(result: CriterionResult) -> Table[Phrase]:
    """Each pair, with the one test that its verdict rests on."""
    labelled = result.kind == "labels"
    columns = [
        same("A"),
        same("B"),
        *([Phrase("Label", "ラベル")] if labelled else []),
        Phrase("Verdict", "判定"),
        same("A − B"),
        wording.INTERVAL,
        same("p"),
        Phrase("p (Holm)", "p（Holm）"),
        Phrase("Test", "検定"),
        Phrase("p (equivalence)", "p（同等性）"),
        wording.ITEMS,
        Phrase("Items needed", "必要項目数"),
    ]
    rows = [
        [
            pair.a,
            pair.b,
            *([pair.label] if labelled else []),
            _verdict(pair, result),
            *_figures(pair),
            str(pair.items),
            wording.NOTHING if pair.confounded else str(pair.items_needed or wording.NOTHING),
        ]
        for pair in result.pairs
    ]
    return Table(Phrase("every pair of systems", "システムの組ごとの検定"), columns, rows)


def _verdict(pair: PairResult, result: CriterionResult) -> Phrase:
    if not pair.differs:
        return _VERDICTS[pair.verdict]
    higher = filled(result.wording.higher, pair.verdict.upper())
    small = within_margin(pair.test) and (not pair.raters_differ or within_margin(pair.rater_adjusted))
    return filled(Phrase("{0}, within the margin", "{0}（許容差内）"), higher) if small else higher


def _figures(pair: PairResult) -> list[Phrase | str]:
    """Where a verdict is withheld, the test that withheld it."""
    test: Test | None = pair.rater_adjusted if pair.verdict == "withheld" else pair.test
    if test is None:
        return [wording.NOTHING] * 6
    if test is pair.rater_adjusted:
        name = Phrase("rater-adjusted", "評価者補正")
    elif test is pair.anytime:
        name = Phrase("anytime", "随時有効")
    else:
        name = Phrase("exact", "正確") if pair.exact else Phrase("Monte Carlo", "モンテカルロ")
    figures = [wording.number(test.diff, "+"), wording.interval(test.interval)]
    return [
        *figures,
        wording.p_value(test.p),
        wording.p_value(test.p_holm),
        name,
        wording.p_value(test.p_equivalent),
    ]
