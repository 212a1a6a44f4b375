"""Choosing a stored game, and showing its box score and history."""

from collections.abc import Sequence

import pandas as pd
import streamlit as st

from core.digests.games import Game
from core.digests.history import History, build_history
from core.digests.league import ensure_league
from core.digests.splits import Part, SplitName
from core.digests.store import GameStore
from core.protocols import game_panels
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
        filled = [part for part in reversed(Part) if parts[part]]
        if not filled:
            st.info(t("This split has no games.", "この分割には試合がありません。"))
            return None
        part = st.selectbox(t("Part", "区分"), filled, format_func=part_label, key=f"{key}-part", width=160)
        entries = {entry.key: entry for entry in reversed(parts[part])}
        label = t("Game (type to search)", "試合（入力して検索）")
        entry = entries[st.selectbox(label, sorted(entries, reverse=True), key=f"{key}-game")]
    if entry.generated:
        st.caption(t("A generated game from the fictional league.", "架空リーグの自動生成された試合です。"))
    return store.load([entry])[0]


def stored_history(game: Game) -> History:
    return build_history([game], workspace=workspace())


def show_panel(panel: Panel) -> None:
    st.markdown(f"**{plain(t(*panel.title))}**")
    table = pd.DataFrame(list(panel.rows), columns=[t(*column) for column in panel.columns])
    marked = table.style.set_properties(pd.IndexSlice[list(panel.strong_rows), :], **{"font-weight": "bold"})
    st.dataframe(marked, hide_index=True, row_height=28)


def show_game(game: Game, history: History) -> None:
    st.text(game_panels.headline(game))
    show_panel(game_panels.totals_panel(game))
    pasts = [history.of(game, team) for team in (game.vis, game.home)]
    _side_by_side([game_panels.results_panel(past) for past in pasts])
    _side_by_side([game_panels.box_score_panel(past.team) for past in pasts])
    _side_by_side([game_panels.player_form_panel(past) for past in pasts])


def _side_by_side(panels: Sequence[Panel | None]) -> None:
    for column, panel in zip(st.columns(len(panels)), panels, strict=True):
        if panel:
            with column:
                show_panel(panel)
