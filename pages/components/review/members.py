"""One cluster: its templates, what can be decided about them, and the innings that they come from."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

import streamlit as st

from core.innings.review.decisions import Decision, JudgeTemplates, Merge, Move, Pin, Reword, Split
from core.innings.review.meanings import mixtures, split_by_meaning
from core.innings.review.reviewed import Review
from core.innings.review.rewording import reword
from core.innings.templates.clusters import Cluster, Member, nearest
from core.innings.templates.rulings import Verdict
from core.innings.writers.checked.grammar import wordings
from pages.components import drafts, place
from pages.components.common import kept, plain, t
from pages.components.review.events import open_inning
from pages.components.review.pickers import Line, pick_table
from pages.components.review.session import decide

SOURCES_SHOWN = 50


@dataclass
class Ticked:
    """The templates that the buttons act on."""

    templates: list[str] = field(default_factory=list)


def _templates(cluster: Cluster) -> list[str]:
    return sorted((m.template for m in cluster.members), key=lambda each: each != cluster.representative)


def show_cluster(review: Review, number: int) -> None:
    """One cluster in full."""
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
            _button(
                t("Split by meaning", "意味ごとに分割"),
                "call_split",
                partial(split_by_meaning, cluster),
                _templates(cluster),
            )
    ticked = [each for each in _templates(cluster) if each in kept(Ticked).templates]
    _members(cluster, ticked)
    _on_templates(cluster, ticked)
    wording, others = st.columns(2, gap="medium")
    with wording:
        _rewording(review, (ticked or [cluster.representative])[0])
    with others:
        _between_clusters(review, number, ticked)
    _sources(review, ticked or _templates(cluster))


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


def _members(cluster: Cluster, ticked: list[str]) -> None:
    five = nearest(cluster.members)
    columns = [
        t("Template", "テンプレート"),
        t("Count", "回数"),
        t("Distance", "距離"),
        t("Nearest five", "中心の5件"),
        t("Status", "状態"),
    ]
    lines = [
        Line(
            each.template,
            (
                each.template,
                each.count,
                round(each.distance, 3),
                "★" * (each in five),
                _status(cluster, each),
            ),
            chosen=each.template in ticked,
            muted=not each.learned,
        )
        for each in cluster.members
    ]
    pick_table(
        "member_table", columns, lines, lambda ids: setattr(kept(Ticked), "templates", ids), ticks=True
    )


def _button(
    label: str, icon: str, make: Callable[[], Decision], subject: list[str], enabled: bool = True
) -> None:
    """`subject` is the templates that it acts on, so that a late click can't reach others."""
    decide(label, f"{label}-{hash(tuple(subject)):x}", make, icon, disabled=not (subject and enabled))


def _on_templates(cluster: Cluster, ticked: list[str]) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        _button(t("Approve", "承認"), "check", partial(JudgeTemplates, ticked, Verdict.APPROVED), ticked)
        _button(t("Reject", "却下"), "block", partial(JudgeTemplates, ticked, Verdict.REJECTED), ticked)
        _button(
            t("Pin as representative", "代表に固定"),
            "push_pin",
            lambda: Pin(ticked[0]),
            ticked,
            len(ticked) == 1,
        )
        some_stay = len(ticked) < len(cluster.members)
        _button(t("Split off", "別クラスタに分割"), "call_split", partial(Split, [ticked]), ticked, some_stay)
        if not ticked:
            st.caption(t("Tick templates to decide on them.", "テンプレートを選ぶと操作できます。"))


def _rewording(review: Review, template: str) -> None:
    def make() -> Reword:
        decision = reword(template, wording, review.draft.analyser)
        place.put(cluster=decision.wording)
        kept(Ticked).templates = [decision.wording]
        drafts.clear("wording-")
        return decision

    wording = drafts.draft(st.text_input, t("Wording", "文"), f"wording-{template}", template)
    _button(t("Reword", "書き換え"), "edit", make, [template])
    if not wordings(template):
        st.info(
            t(
                "`checked` cannot verify this wording, so it won't use it. The paper's systems can.",
                "`checked` はこの文の正しさを確かめられないため使いません。論文のシステムは使えます。",
            )
        )


def _between_clusters(review: Review, number: int, ticked: list[str]) -> None:
    others = {other: cluster for other, cluster in review.clusters.items() if other != number}
    if not others:
        return
    representatives = [cluster.representative for cluster in others.values()]
    (likeness,) = review.draft.space.likeness([review.clusters[number].representative], representatives)
    alike = {
        other: f"{other}: {others[other].representative}"
        for _, other in sorted(zip(-likeness, others, strict=True))
    }
    label = t("Another cluster (most alike first)", "別のクラスタ（似ている順）")
    own = _templates(review.clusters[number])
    target = _templates(others[drafts.pick(label, f"beside-{hash((*own, *representatives)):x}", alike)])
    with st.container(horizontal=True):
        _button(
            t("Move ticked there", "選択分をそこへ移動"), "move_down", partial(Move, ticked, target), ticked
        )
        _button(t("Merge with it", "そのクラスタと統合"), "merge", partial(Merge, [own, target]), own)


def _sources(review: Review, templates: list[str]) -> None:
    sources = review.sources(templates)
    shown = sources[:SOURCES_SHOWN]
    st.caption(
        t(
            f"Source innings: {len(shown)} of {len(sources):,}. Click one to see its events.",
            f"元のイニング: {len(sources):,} 件中 {len(shown)} 件。クリックするとイベントを表示します。",
        )
    )
    lines = [Line(each.inning.id, (each.inning.id, each.text)) for each in shown]
    columns = [t("Inning", "イニング"), t("Report", "速報")]
    pick_table("source_table", columns, lines, lambda ids: open_inning(ids[0]), height=240)
