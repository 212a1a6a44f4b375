"""A report on the page: findings first, then tables, charts and downloads."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from core.io.table import Table, as_latex, as_markdown
from core.language import Phrase
from core.studies.results import tables as report_tables
from core.studies.results.report import DEFAULT_MARGIN, SIMULATED, CriterionResult, Report
from pages.components.common import download, language, plain, show_table, t


def choose_margin() -> float:
    return st.number_input(
        t("Smallest difference that matters (points)", "意味のある最小の差（点）"),
        min_value=0.01,
        value=DEFAULT_MARGIN,
        step=0.05,
        key="margin",
        width=320,
        help=t(
            "The margin of the equivalence test, and the difference that “items needed” is sized for. "
            "Choose it before you look at the results.",
            "同等性検定の許容差であり、必要項目数の計算に使う差です。結果を見る前に決めてください。",
        ),
    )


def show_report(report: Report, name: str) -> None:
    """`name` is for the downloaded files."""
    if report.simulated:
        st.warning(t(*SIMULATED))
    for note in report.notes:
        st.info(plain(t(*note)))
    for criterion, result in report.criteria.items():
        if len(report.criteria) > 1:
            st.subheader(plain(criterion), anchor=False)
        _criterion(report, criterion, result)
    st.caption(plain(t(*report.method)))
    offer_sections(name, report_tables.sections(report, language()), [*report.notes, report.method])


def offer_sections(name: str, sections: Sequence[Table[str]], notes: Sequence[Phrase]) -> None:
    remarks = [t(*note) for note in notes]
    with st.container(horizontal=True):
        download("Markdown", f"{name}.md", lambda: as_markdown(sections, remarks))
        download("LaTeX", f"{name}.tex", lambda: as_latex(sections, remarks))


def _criterion(report: Report, criterion: str, result: CriterionResult) -> None:
    if lines := report_tables.findings(result):
        st.container(border=True).text("\n".join(t(*line) for line in lines))
    for note in result.notes:
        st.info(plain(t(*note)))
    if not result.systems:
        return
    scores = report_tables.system_table(report, criterion, language())
    show_table(scores.columns, scores.rows)
    order = [row[0] for row in scores.rows]
    scored = any(system.mean is not None for system in result.systems.values())
    charts = [_means_chart, _shares_chart] if scored else [_shares_chart]
    for column, chart in zip(st.columns(2), charts, strict=False):
        column.vega_lite_chart(chart(result, order), width="stretch")
    if result.pairs:
        st.markdown(t("**Every pair of systems**", "**システムの組ごとの検定**"))
        pairs = report_tables.pair_table(report, criterion, language())
        show_table(pairs.columns, pairs.rows)


def _chart(title: str, values: list[dict[str, Any]], order: list[str]) -> dict[str, Any]:
    systems = {
        "field": "system",
        "type": "nominal",
        "sort": order,
        "title": None,
        "axis": {"labelLimit": 220},
    }
    return {
        "title": title,
        "height": 120 + 30 * len(order),
        "data": {"values": values},
        "encoding": {"y": systems},
    }


def _means_chart(result: CriterionResult, order: list[str]) -> dict[str, Any]:
    values = [
        dict(
            zip(
                ("system", "mean", "low", "high"), (name, system.mean, *(system.interval or ())), strict=False
            )
        )
        for name, system in result.systems.items()
    ]
    axis = {"type": "quantitative", "scale": {"zero": False}, "title": None}
    return _chart(t("Mean, with 95% interval", "平均と 95% 区間"), values, order) | {
        "layer": [
            {
                "mark": {"type": "rule", "size": 2},
                "encoding": {"x": {"field": "low", **axis}, "x2": {"field": "high"}},
            },
            {
                "mark": {"type": "circle", "size": 110, "opacity": 1},
                "encoding": {"x": {"field": "mean", **axis}},
            },
        ]
    }


def _shares_chart(result: CriterionResult, order: list[str]) -> dict[str, Any]:
    values = [
        {"system": name, "answer": answer, "rank": rank, "count": count}
        for name, system in result.systems.items()
        for rank, (answer, count) in enumerate(system.counts.items())
    ]
    chart = _chart(t("Share of each answer", "回答の内訳"), values, order)
    kind = "nominal" if result.level == "nominal" else "ordinal"
    chart["encoding"] |= {
        "x": {"field": "count", "type": "quantitative", "stack": "normalize", "title": None},
        "color": {"field": "answer", "type": kind, "sort": {"field": "rank"}, "title": None},
        "order": {"field": "rank"},
    }
    return chart | {"mark": {"type": "bar", "tooltip": True}}
