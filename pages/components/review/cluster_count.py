"""Try another number of clusters, and see what it would do before applying it."""

import streamlit as st

from core.innings.review.decisions import Recluster
from core.innings.review.overview import regrouped, summarise
from core.innings.review.reviewed import Review
from pages.components import drafts
from pages.components.common import t
from pages.components.review.pickers import Line, pick_table
from pages.components.review.session import decide


def show(review: Review) -> None:
    """The box for N, and what it would change."""
    space = review.draft.space
    now, automatic = space.size(review.wanted), space.size(None)
    st.write(
        t(
            "Fewer clusters give each label more examples; more keep meanings apart. Your decisions stay.",
            "N が小さいとラベルごとの事例が増え、大きいと意味が混ざりにくくなります。移動・統合・分割・固定は保たれます。",
        )
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        wanted = drafts.draft(
            st.number_input,
            "N",
            f"cluster-count-{now}",
            now,
            min_value=1,
            max_value=space.most_clusters,
            step=5,
            width=180,
        )

        def recluster() -> Recluster:
            drafts.clear("cluster-count")
            return Recluster(None if wanted == automatic else wanted)

        decide(
            t(f"Apply N = {wanted}", f"N = {wanted} を適用"),
            "recluster",
            recluster,
            type="primary",
            disabled=wanted == now,
        )
    st.caption(
        t(
            f"Now {now}. Automatic is {automatic}, and this corpus allows up to {space.most_clusters}.",
            f"現在は {now}。自動では {automatic}、このコーパスでの上限は {space.most_clusters} です。",
        )
    )
    _effect(review, review if wanted == now else Review(review.draft, review.decisions, wanted))


def _effect(review: Review, trial: Review) -> None:
    before, after, moved = summarise(review), summarise(trial), regrouped(review, trial)
    clusters, mixed, cohesion, templates = st.columns(4)
    clusters.metric(
        t("Clusters", "クラスタ"), after.clusters, after.clusters - before.clusters or None, "off"
    )
    mixed.metric(
        t("With mixed meanings", "意味が混在"), after.mixed, after.mixed - before.mixed or None, "inverse"
    )
    cohesion.metric(
        t("Mean cohesion", "平均凝集度"),
        f"{after.cohesion:.3f}",
        round(after.cohesion - before.cohesion, 3) or None,
    )
    templates.metric(t("Templates with a new representative", "代表が変わるテンプレート"), len(moved))
    if moved:
        pick_table(
            "regrouped_table",
            [
                t("Template", "テンプレート"),
                t("Count", "回数"),
                t("Representative now", "現在の代表"),
                t("Would be", "適用後の代表"),
            ],
            [Line(each.template, (each.template, each.count, each.before, each.after)) for each in moved],
            height=420,
        )
