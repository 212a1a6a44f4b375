"""Choosing a stored game, and showing its box score and history."""

import pandas as pd
import streamlit as st

from core.digests.data.games import Game
from core.digests.data.history import History, build_history
from core.digests.data.splits import Part, SplitName
from core.digests.data.store import GameStore
from core.digests.sample.league import ensure_league
from core.protocols.game_panels import game_panels, headline
from core.studies.outputs import Panel
from pages.components.common import plain, t, workspace

GAME_TYPES = ["json", "jsonl", "gz", "bz2"]


def split_label(split: SplitName) -> str:
    if split == SplitName.RE:
        return t("ROTOWIRE-re (by date)", "ROTOWIRE-re（日付順）")
    return t("Original split", "元の分割")


def part_label(part: Part) -> str:
    names = {
        Part.TRAIN: t("Training", "学習"),
        Part.VALID: t("Validation", "検証"),
        Part.TEST: t("Test", "テスト"),
    }
    return names[part]


def choose_split(key: str, help: str | None = None) -> SplitName:
    """The choice carries over from page to page, so that the two splits don't get mixed."""
    options = [SplitName.RE, SplitName.ORIGINAL]
    start = options.index(st.session_state.get("current_split", SplitName.RE))
    split = st.selectbox(t("Split", "分割"), options, start, split_label, f"{key}-split", help, width=240)
    st.session_state["current_split"] = split
    return split


def offer_league(key: str) -> None:
    if st.button(
        t("Use the fictional league (generated)", "架空リーグ（自動生成）を使う"), key=f"{key}-league"
    ):
        ensure_league(workspace())
        st.rerun()


def pick_game(key: str) -> Game | None:
    store = GameStore(workspace())
    if not store.all_entries():
        st.info(
            t(
                "There are no games yet. Add some under Games.",
                "試合がまだありません。「試合」のページで追加できます。",
            )
        )
        offer_league(key)
        return None
    with st.container(horizontal=True):
        parts = store.parts(choose_split(key))
        groups = {part_label(part): parts[part] for part in reversed(Part) if parts[part]}
        groups[t("All games", "すべての試合")] = store.all_entries()
        group = st.selectbox(t("Part", "区分"), list(groups), key=f"{key}-part", width=160)
        entries = {entry.key: entry for entry in reversed(groups[group])}
        label = t("Game (type to search)", "試合（入力して検索）")
        entry = entries[st.selectbox(label, sorted(entries, reverse=True), key=f"{key}-game")]
    if entry.generated:
        st.caption(t("A generated game from the fictional league.", "架空リーグの自動生成された試合です。"))
    return store.load([entry])[0]


def stored_history(game: Game) -> History:
    return build_history([game], workspace=workspace())


def show_panel(panel: Panel) -> None:
    st.markdown(f"**{plain(t(*panel.title))}**")
    # Headings repeat, so the columns go by their place.
    headings = {str(place): t(*column) for place, column in enumerate(panel.columns)}
    table = pd.DataFrame(list(panel.rows), columns=list(headings))
    marked = table.style.set_properties(pd.IndexSlice[list(panel.strong_rows), :], **{"font-weight": "bold"})
    st.dataframe(marked, column_config=headings, hide_index=True, row_height=28, height="content")


def show_game(game: Game, history: History) -> None:
    st.text(headline(game))
    for panel in game_panels(game, history):
        show_panel(panel)
