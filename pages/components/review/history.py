"""Every decision, with who made it and when. Any of them can be undone."""

import streamlit as st

from core.innings.review.log import DecisionLog, Entry
from core.innings.review.reviewed import Review
from pages.components.common import show_table, t, workspace
from pages.components.review.session import undo


def show(review: Review) -> None:
    entries = DecisionLog(workspace()).entries()[::-1]
    if not entries:
        st.info(
            t(
                "Nothing is decided yet. Start with the clusters of mixed meanings, or the doubtful events.",
                "まだ判断はありません。意味が混在するクラスタや、要確認のイベントから始めてください。",
            )
        )
        return
    state = show_table(
        ["#", t("Decision", "判断"), t("Who", "判断した人"), t("When", "日時"), t("Status", "状態")],
        [
            (each.number, t(*each.decision.describe()), each.who, each.when, _status(review, each))
            for each in entries
        ],
        key=f"decisions_{len(entries)}",
        on_select="rerun",
        selection_mode="single-row",
    )
    number = next((entries[row].number for row in state["selection"]["rows"]), 0)
    st.button(
        t("Undo the ticked decision", "選択した判断を取り消す"),
        icon=":material/undo:",
        disabled=number not in review.decisions,
        on_click=undo,
        args=(number,),
    )


def _status(review: Review, entry: Entry) -> str:
    if entry.undone_by:
        return t(
            f"Undone by {entry.undone_by}, {entry.undone_when}",
            f"{entry.undone_by} が取り消し（{entry.undone_when}）",
        )
    if entry.number in review.dormant:
        return t("Kept: nothing in this corpus matches it now", "保留: 今のコーパスに対象がありません")
    return t("In force", "有効")
