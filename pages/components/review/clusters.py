"""The clusters as a table and a map, above the one that is open."""

from typing import Any

import pandas as pd
import streamlit as st

from core.innings.clusters import Cluster
from core.innings.review.draft import Draft
from core.innings.review.layout import Layout
from core.innings.review.meanings import mixtures
from core.innings.review.overview import find_clusters
from core.innings.review.reviewed import Review
from pages.components.common import show_table, t
from pages.components.review.members import OPEN, open_cluster, show_cluster
from pages.components.review.session import clicked_row

HEIGHT = 290


@st.cache_resource(max_entries=1, show_spinner=False, hash_funcs={Draft: lambda draft: tuple(draft.counts)})
def _layout(draft: Draft) -> Layout:
    return Layout(draft.space)


def show(review: Review) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        query = st.text_input(
            t("Search templates", "テンプレートを検索"),
            placeholder=t("Search templates, as in 四球 出塁", "テンプレートを検索（例: 四球 出塁）"),
            icon=":material/search:",
            label_visibility="collapsed",
            key="cluster_query",
            persist_state="page",
        )
        mixed = len(find_clusters(review, mixed_only=True))
        label = t(f"Only mixed meanings ({mixed})", f"意味が混在するものだけ（{mixed}）")
        found = find_clusters(review, query, st.toggle(label, key="mixed_only", persist_state="page"))
    if not found:
        st.info(t("No cluster matches.", "該当するクラスタはありません。"))
        return
    number = review.homes.get(st.session_state.get(OPEN, ""), st.session_state.get("open_number"))
    number = st.session_state["open_number"] = number if number in found else next(iter(found))
    table, chart = st.columns([3, 2])
    with table:
        _table(found, number)
    with chart:
        _map(review, found, number)
    with st.container(border=True):
        show_cluster(review, number)


def _mixed(cluster: Cluster) -> str:
    return "; ".join(t(*mixture) for mixture in mixtures(cluster))


def _table(found: dict[int, Cluster], opened: int) -> None:
    def open_clicked() -> None:
        if (row := clicked_row("cluster_table")) is not None:
            open_cluster(list(found.values())[row])

    columns = {
        "#": 55,
        t("Representative", "代表"): 310,
        t("Size", "種類"): 50,
        t("Frequency", "頻度"): 75,
        t("Cohesion", "凝集度"): 70,
        t("Mixed meanings", "意味の混在"): None,
    }
    rows = [
        (
            number,
            ("▶ " if number == opened else "") + ("⚠ " if mixtures(cluster) else "") + cluster.representative,
            len(cluster.members),
            cluster.frequency,
            round(cluster.cohesion, 2),
            _mixed(cluster),
        )
        for number, cluster in found.items()
    ]
    show_table(
        list(columns),
        rows,
        column_config={name: st.column_config.Column(width=width) for name, width in columns.items()},
        height=HEIGHT,
        key="cluster_table",
        on_select=open_clicked,
        selection_mode="single-cell",
    )


def _map(review: Review, found: dict[int, Cluster], opened: int) -> None:
    def open_clicked() -> None:
        for point in st.session_state[key]["selection"].get("clicked", ()):
            open_cluster(review.clusters[point["number"]])

    # A fresh chart for each open cluster forgets the last click, so that any point can be clicked again.
    key, clusters = f"cluster_map_{opened}", review.clusters
    kinds = t("One meaning", "意味は一つ"), t("Mixed meanings", "意味が混在")
    points = pd.DataFrame(
        _layout(review.draft).points([each.representative for each in clusters.values()]), columns=["x", "y"]
    ).assign(
        number=list(clusters),
        representative=[each.representative for each in clusters.values()],
        frequency=[each.frequency for each in clusters.values()],
        kind=[kinds[bool(mixtures(each))] for each in clusters.values()],
        found=[number in found for number in clusters],
        open=[number == opened for number in clusters],
    )
    st.vega_lite_chart(points, _map_spec(kinds), height=HEIGHT, key=key, on_select=open_clicked)


def _map_spec(kinds: tuple[str, str]) -> dict[str, Any]:
    axis = {"type": "quantitative", "axis": None, "scale": {"zero": False, "nice": False, "padding": 14}}
    legend = {"orient": "bottom", "title": None, "offset": 4}
    return {
        "mark": {"type": "point", "filled": True, "cursor": "pointer", "stroke": "#e08a00"},
        "params": [{"name": "clicked", "select": {"type": "point", "fields": ["number"], "toggle": False}}],
        "encoding": {
            "x": {"field": "x", **axis},
            "y": {"field": "y", **axis},
            "size": {
                "field": "frequency",
                "type": "quantitative",
                "scale": {"type": "sqrt", "range": [30, 450]},
                "legend": None,
            },
            "color": {
                "field": "kind",
                "scale": {"domain": kinds, "range": ["#2f8f78", "#d1495b"]},
                "legend": legend,
            },
            "shape": {"field": "kind", "scale": {"domain": kinds, "range": ["circle", "triangle-up"]}},
            "fillOpacity": {"condition": {"test": "datum.found", "value": 0.65}, "value": 0.08},
            "strokeWidth": {"condition": {"test": "datum.open", "value": 4}, "value": 0},
            "order": {"field": "frequency", "type": "quantitative", "sort": "descending"},
            "tooltip": [
                {"field": "number", "title": t("Cluster", "クラスタ")},
                {"field": "representative", "title": t("Representative", "代表")},
                {"field": "frequency", "title": t("Frequency", "頻度")},
            ],
        },
    }
