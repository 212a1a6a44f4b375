"""Bring games in, and see any game's box score and history."""

from collections import Counter
from collections.abc import Callable
from functools import partial

import streamlit as st

from core import jobs
from core.digests.data.importing import import_games
from core.digests.data.rotowire import games_jsonl
from core.digests.data.splits import Part, SplitName
from core.digests.data.store import GameStore
from core.digests.text import readable
from pages.components.common import (
    TABLE_TYPES,
    download,
    errors_shown,
    show_table,
    t,
    uploaded,
    workspace,
)
from pages.components.games import (
    GAME_TYPES,
    offer_league,
    part_label,
    pick_game,
    show_game,
    split_label,
    stored_history,
)
from pages.components.jobs import is_running, show_jobs

FETCH = "fetch"


def show() -> None:
    st.title(t("Games", "試合"))
    store = GameStore(workspace())
    if not store.all_entries():
        _add()
        return
    browse, stored, add = st.tabs(
        [
            t("Games and history", "試合と過去の結果"),
            t("Splits and files", "分割とファイル"),
            t("Add games", "試合を追加"),
        ]
    )
    with add:
        _add()
    with stored:
        _splits(store)
        _files(store)
    with browse:
        _browse()


def _browse() -> None:
    if game := pick_game("games"):
        if game.summary:
            st.container(border=True).text(readable(" ".join(game.summary)))
        show_game(game, stored_history(game))
        st.caption(
            t(
                "? marks a result that is not known. Add a results table to fill the gaps. "
                "A result without a date follows from the win-loss records.",
                "? は不明な結果です。結果表を追加すると埋まります。日付のない結果は、勝敗数から確定したものです。",
            )
        )


def _add() -> None:
    imports = st.session_state.setdefault("imports", 0)  # New keys empty the uploaders after an import.
    own, ready = st.columns([3, 2])
    with own.container(border=True):
        files = st.file_uploader(
            t(
                "Games: RotoWire's archive, JSON or JSON Lines",
                "試合: RotoWire のアーカイブ、JSON、JSON Lines",
            ),
            GAME_TYPES,
            accept_multiple_files=True,
            key=f"games-{imports}",
            help=t(
                "A file with train, valid or test in its name goes to that part of the original split.",
                "名前に train・valid・test を含むファイルは、元の分割のその区分に入ります。",
            ),
        )
        results = st.file_uploader(
            t("Results (optional)", "結果表（任意）"), TABLE_TYPES, key=f"results-{imports}"
        )
        st.caption(
            t(
                "RotoWire has only part of each season, so a results table makes the history whole. Columns: "
                "`date, home_name, vis_name, home_pts, vis_pts`. nba_api's game logs and Basketball-Reference's "
                "schedules work as they are.",
                "RotoWire にはシーズンの一部の試合しかないため、結果表で過去の結果を補います。列は "
                "`date, home_name, vis_name, home_pts, vis_pts` です。nba_api の試合ログと Basketball-Reference "
                "の日程表はそのまま使えます。",
            )
        )
        if st.button(t("Import", "取り込む"), type="primary", disabled=not (files or results)):
            with errors_shown(), st.spinner():
                rows = import_games(
                    workspace(), [uploaded(file) for file in files], uploaded(results) if results else None
                )
                st.toast(t(f"Imported. New games: {rows:,}.", f"取り込みました。新しい試合: {rows:,} 件"))
                st.session_state["imports"] += 1
                st.rerun()
    with ready.container(border=True):
        st.write(t("To try every digest page offline:", "ダイジェストの各ページをオフラインで試す:"))
        offer_league("add")
        st.caption(
            t(
                "Once you import games, the splits use those alone.",
                "試合を取り込むと、分割にはそちらだけを使います。",
            )
        )
    with ready.container(border=True):
        st.write(t("The official archive, from GitHub:", "公式アーカイブを GitHub から入手する:"))
        if st.button(t("Download RotoWire", "RotoWire をダウンロード"), disabled=is_running(FETCH)):
            jobs.start(workspace(), FETCH, ["digests", "fetch"])
            st.rerun()
        st.caption(
            t(
                "Offline? Get `rotowire.tar.bz2` from harvardnlp/boxscore-data on another machine, and import it here.",
                "オフラインの場合は、別の端末で harvardnlp/boxscore-data の "
                "`rotowire.tar.bz2` を入手して取り込んでください。",
            )
        )
        show_jobs(FETCH)


def _splits(store: GameStore) -> None:
    parts = {split: store.parts(split) for split in SplitName}
    rows = [(split_label(split), *map(len, parts[split].values())) for split in SplitName]
    show_table([t("Split", "分割"), *map(part_label, Part)], rows)
    st.caption(
        t(
            "Keep to one split: most of the original test games are in ROTOWIRE-re's training part.",
            "分割は混ぜないでください。元の分割のテスト試合の多くは、ROTOWIRE-re では学習用です。",
        )
    )
    with st.container(horizontal=True):
        for split in SplitName:
            if parts[split][Part.TEST]:
                label = f"{split_label(split)}: {part_label(Part.TEST)}"
                download(label, f"{split}_test.jsonl", partial(_test_games, store, split))


def _test_games(store: GameStore, split: SplitName) -> bytes:
    return games_jsonl(store.games(split, Part.TEST))


def _files(store: GameStore) -> None:
    for source, count in Counter(entry.source for entry in store.all_entries()).items():
        _removable(
            t(f"{source}: {count:,} rows", f"{source}: {count:,} 行"), source, partial(store.remove, source)
        )
    if count := store.count_results():
        _removable(
            t(f"Results from tables: {count:,}", f"結果表の試合: {count:,} 件"), "", store.remove_results
        )


def _removable(text: str, key: str, remove: Callable[[], None]) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.text(text, width=480)
        with st.popover(t("Remove", "削除")):
            st.caption(t("Studies and models made from it are kept.", "作成済みの評価やモデルは残ります。"))
            st.button(t("Remove it", "削除する"), key=f"remove-{key}", on_click=remove)
