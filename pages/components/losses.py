"""A digest model's training and validation losses, as charts."""

from collections.abc import Sequence

import altair as alt
import pandas as pd
import streamlit as st

from core.digests.training.folders import LossPoint, ModelFolder
from pages.components.common import t


def show_losses(folder: ModelFolder) -> None:
    """A chart for selection, and one for generation where the model has a decoder."""
    points = folder.log.points()
    if not points:
        st.caption(t("No losses are logged for this model.", "このモデルの損失は記録されていません。"))
        return
    titles = {"selection": t("Selection loss", "内容選択の損失")}
    if any(point.generation is not None for point in points):
        titles["generation"] = t("Generation loss", "文章生成の損失")
    for column, (loss, title) in zip(st.columns(len(titles)), titles.items(), strict=True):
        column.altair_chart(_chart(points, loss, title))


def _chart(points: Sequence[LossPoint], loss: str, title: str) -> alt.Chart:
    parts = {"train": t("Training", "学習"), "valid": t("Validation", "検証")}
    rows = [(point.step, getattr(point, loss), parts[point.part]) for point in points]
    table = pd.DataFrame(rows, columns=["step", "loss", "part"]).dropna()
    chart: alt.Chart = (
        alt.Chart(table, title=title, height=300)
        .mark_line(point=alt.OverlayMarkDef(size=12))
        .encode(
            alt.X("step:Q", title=t("Step", "ステップ"), scale=alt.Scale(zero=True)),
            alt.Y("loss:Q", title=None, scale=alt.Scale(zero=True)),
            alt.Color(
                "part:N",
                title=None,
                scale=alt.Scale(domain=list(parts.values())),
                legend=alt.Legend(orient="bottom"),
            ),
            tooltip=["step", alt.Tooltip("loss:Q", format=".4f")],
        )
    )
    return chart
