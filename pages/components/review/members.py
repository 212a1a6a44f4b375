"""One cluster: its templates, what can be decided about them, and the innings that they come from."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from core.innings.claims import wordings
from core.innings.clusters import Cluster, Member, nearest
from core.innings.review.decisions import Decision, JudgeTemplates, Merge, Move, Pin, Reword, Split, Verdict
from core.innings.review.meanings import mixtures, split_by_meaning
from core.innings.review.reviewed import Review
from core.innings.review.rewording import reword
from pages.components.common import plain, show_table, t
from pages.components.review.events import open_inning
from pages.components.review.session import clicked_row, decide, show_refusal

OPEN = "open_template"
SOURCES_SHOWN = 200


def open_cluster(cluster: Cluster) -> None:
    """Clusters are renumbered when N changes, so the page remembers a template."""
    st.session_state[OPEN] = cluster.representative


def _templates(cluster: Cluster) -> list[str]:
    return sorted((m.template for m in cluster.members), key=lambda each: each != cluster.representative)


def show_cluster(review: Review, number: int) -> None:
    cluster = review.clusters[number]
    title = t(f"Cluster {number}", f"クラスタ {number}")
    st.subheader(f"{title}: {plain(cluster.representative)}", anchor=False)
    st.caption(t("Top terms: ", "主な語: ") + plain(" · ".join(cluster.top_terms)))
    if mixed := mixtures(cluster):
        with st.container(horizontal=True, vertical_alignment="center"):
            listed = plain("; ".join(t(*mixture) for mixture in mixed))
            st.warning(
                t(f"Mixed meanings: {listed}", f"意味が混在しています: {listed}"), icon=":material/warning:"
            )
            _button(t("Split by meaning", "意味ごとに分割"), "call_split", partial(split_by_meaning, cluster))
    table, actions = st.columns([3, 2])
    with table:
        ticked = _members(cluster)
        _sources(review, ticked or _templates(cluster))
    with actions:
        _on_templates(review, cluster, ticked)
        _between_clusters(review, number, ticked)


def _status(cluster: Cluster, member: Member) -> str:
    notes = {
        t("pinned", "固定") if cluster.pinned else t("representative", "代表"): member.template
        == cluster.representative,
        t("approved", "承認"): member.verdict == Verdict.APPROVED,
        t("rejected", "却下"): member.verdict == Verdict.REJECTED,
        t("rare: not learned", "低頻度: 学習しない"): not member.verdict and not member.learned,
        t("not for checked", "checked では不使用"): member.learned and not wordings(member.template),
    }
    return ", ".join(note for note, holds in notes.items() if holds)


def _members(cluster: Cluster) -> list[str]:
    """Returns the templates that are ticked."""
    five, templates = nearest(cluster.members), [member.template for member in cluster.members]
    columns = {
        t("Template", "テンプレート"): 310,
        t("Count", "回数"): 55,
        t("Distance", "距離"): 70,
        t("Status", "状態"): None,
    }
    rows = [
        (
            ("★ " if each in five else "") + each.template,
            each.count,
            round(each.distance, 3),
            _status(cluster, each),
        )
        for each in cluster.members
    ]
    # A tick is a row's number, so a table whose rows change is a new table. Ticks go over to it by name.
    remembered = st.session_state.get("ticked", [])
    rows_ticked = [row for row, template in enumerate(templates) if template in remembered]
    state = show_table(
        list(columns),
        rows,
        column_config={name: st.column_config.Column(width=width) for name, width in columns.items()},
        height=min(len(rows), 7) * 35 + 38,
        key=f"members_{hash(tuple(templates))}",
        on_select="rerun",
        selection_mode="multi-row",
        selection_default={"selection": {"rows": rows_ticked or [templates.index(cluster.representative)]}},
    )
    st.caption(
        t(
            "Nearest the centre first. ★ marks the five nearest that are learned.",
            "中心に近い順。★ は学習対象のうち中心に最も近い5件です。",
        )
    )
    ticked = st.session_state["ticked"] = [templates[row] for row in state["selection"]["rows"]]
    return ticked


def _button(label: str, icon: str, make: Callable[[], Decision], enabled: bool = True) -> None:
    st.button(label, icon=f":material/{icon}:", on_click=decide, args=(make,), disabled=not enabled)


def _on_templates(review: Review, cluster: Cluster, ticked: list[str]) -> None:
    st.caption(t(f"Ticked templates: {len(ticked)}", f"選択中のテンプレート: {len(ticked)} 件"))
    with st.container(horizontal=True):
        _button(
            t("Approve", "承認"), "check", partial(JudgeTemplates, ticked, Verdict.APPROVED), bool(ticked)
        )
        _button(t("Reject", "却下"), "block", partial(JudgeTemplates, ticked, Verdict.REJECTED), bool(ticked))
        _button(
            t("Pin as representative", "代表に固定"), "push_pin", lambda: Pin(ticked[0]), len(ticked) == 1
        )
        _button(
            t("Split off", "別クラスタに分割"),
            "call_split",
            partial(Split, [ticked]),
            0 < len(ticked) < len(cluster.members),
        )
    if len(ticked) == 1:
        _rewording(review, ticked[0])


def _rewording(review: Review, template: str) -> None:
    def save() -> None:
        decision = decide(lambda: reword(template, st.session_state[key], review.draft.analyser), "reword")
        if isinstance(decision, Reword):
            st.session_state[OPEN], st.session_state["ticked"] = decision.wording, [decision.wording]

    key = f"wording_{template}"
    with st.form(f"reword_{template}", border=False):
        with st.container(horizontal=True, vertical_alignment="bottom"):
            st.text_input(t("Wording", "文"), template, key=key)
            st.form_submit_button(t("Reword", "書き換え"), on_click=save)
        show_refusal("reword")
    if not wordings(template):
        st.info(
            t(
                "`checked` cannot verify this wording, so it won't use it. The paper's systems can.",
                "`checked` はこの文の正しさを確かめられないため使いません。論文のシステムは使えます。",
            )
        )


def _between_clusters(review: Review, number: int, ticked: list[str]) -> None:
    def move() -> Move:
        return Move(ticked, _templates(others[target]))

    def merge() -> Merge:
        return Merge([_templates(review.clusters[number]), _templates(others[target])])

    others = {other: cluster for other, cluster in review.clusters.items() if other != number}
    if not others:
        return
    representatives = [cluster.representative for cluster in others.values()]
    (likeness,) = review.draft.space.likeness([review.clusters[number].representative], representatives)
    target = st.selectbox(
        t("Another cluster (most alike first)", "別のクラスタ（似ている順）"),
        [other for _, other in sorted(zip(-likeness, others, strict=True))],
        format_func=lambda other: f"{other}: {others[other].representative}",
    )
    with st.container(horizontal=True):
        _button(t("Move ticked there", "選択分をそこへ移動"), "move_down", move, bool(ticked))
        _button(t("Merge with it", "そのクラスタと統合"), "merge", merge)


def _sources(review: Review, templates: list[str]) -> None:
    def open_clicked() -> None:
        if (row := clicked_row("source_table")) is not None:
            open_inning(review.analyses[sources[row][0]].inning.id)

    sources = review.sources(templates)
    st.caption(
        t(
            f"Source innings: {len(sources):,}. Click one to see its events.",
            f"元のイニング: {len(sources):,} 件。クリックするとイベントを表示します。",
        )
    )
    show_table(
        [t("Inning", "イニング"), t("Event", "イベント"), t("Report", "速報")],
        [
            (review.analyses[i].inning.id, event.text, review.analyses[i].text)
            for i, event in sources[:SOURCES_SHOWN]
        ],
        height=min(len(sources), 4) * 35 + 38,
        key="source_table",
        on_select=open_clicked,
        selection_mode="single-cell",
    )
