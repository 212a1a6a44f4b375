"""Set up the top-30 check, follow it, and read Tables 5 and 6."""

import streamlit as st

from core.digests.data.outputs import REFERENCE, OutputStore
from core.digests.data.rotowire import read_games
from core.digests.data.splits import Part
from core.digests.data.store import GameStore
from core.digests.data.text_files import read_texts
from core.digests.past.score import PastScore
from core.protocols.digest_protocol import Protocol
from core.protocols.top_thirty import study as top_thirty
from core.protocols.top_thirty.results import check_results
from core.protocols.top_thirty.study import CheckSettings, Frozen, create_check
from core.protocols.top_thirty.tables import provenance, sections
from core.studies.adjudication import decisions
from core.studies.study import Study, list_studies
from pages.components.common import (
    errors_shown,
    language,
    link_to_page,
    show_table,
    t,
    uploaded,
    workspace,
)
from pages.components.games import GAME_TYPES, choose_split
from pages.components.sentence_studies import (
    offer_samples,
    show_disputes,
    show_sections,
    show_strongest_words,
    show_tabs,
)
from pages.components.study import ask_for_raters, pick_study, select_study, show_raters

CHOSEN_SYSTEMS = "top_systems"  # Other pages set it to start a check of their model's outputs.


def show() -> None:
    st.title(t("Top-30 check", "上位30件の確認"))
    st.write(
        t(
            "Evaluators judge, blind, whether each system's digests with the highest p(v) get the past right.",
            "各システムの p(v) の総和が高いダイジェストについて、過去への言及が正しいかを、システム名を伏せて判定します。",
        )
    )
    study = pick_study(Protocol.TOP_THIRTY)
    if study is None:
        offer_samples()
        _new()
        return
    found = decisions(study)
    tabs = {
        t("Results", "結果"): lambda: _results(study),
        t("Raters", "評価者"): lambda: show_raters(study),
        t("Settle disagreements", "不一致の裁定"): lambda: show_disputes(study, found),
        t("Chosen digests", "選ばれたダイジェスト"): lambda: _choice(Frozen.of(study)),
        t("New check", "新しく作成"): _new,
    }
    started = any(each.votes for each in found)
    show_tabs(study, tabs, first=-1 if st.session_state.get(CHOSEN_SYSTEMS) else 0 if started else 1)


def _results(study: Study) -> None:
    results = check_results(study)
    notes = [*results.standing.notes(), provenance(Frozen.of(study))]
    show_sections(study.name, sections(results, language()), notes)


def _choice(frozen: Frozen) -> None:
    st.text(t(*provenance(frozen)))
    st.caption(
        t(
            "This choice is frozen: later labels and outputs don't change it.",
            "この選択は固定されており、後でラベルや出力を変えても変わりません。",
        )
    )
    picks, words = st.columns(2)
    with picks:
        rows = [
            (pick.system, pick.game, round(pick.score, 2))
            for pick in frozen.picks
            if pick.system != REFERENCE
        ]
        show_table(
            [t("System", "システム"), t("Game", "試合"), t("Sum of p(v)", "p(v) の総和")], rows, height=600
        )
    with words:
        show_strongest_words(PastScore.fit(frozen.labels))


def _new() -> None:
    outputs, check = (column.container(border=True) for column in st.columns(2))
    with outputs:
        st.subheader(t("1. Add systems' outputs", "1. システムの出力を追加"), anchor=False)
        _add_outputs()
    with check:
        st.subheader(t("2. Create the check", "2. 確認を作成"), anchor=False)
        if labellings := {study.name: study for study in list_studies(workspace(), Protocol.LABELS)}:
            _create(labellings)
        else:
            link_to_page("sentence_labels", t("First label some sentences", "先に文のラベルを付けてください"))


def _add_outputs() -> None:
    store = OutputStore(workspace())
    texts = st.file_uploader(
        t("A file for each system: a digest a line", "システムごとのファイル（1行1ダイジェスト）"),
        ["txt", "gz"],
        accept_multiple_files=True,
        help=t("The file's name becomes the system's.", "ファイル名がシステム名になります。"),
    )
    st.caption(
        t(
            "The lines follow this split's test games, or a file of games:",
            "行の順序は、分割のテスト試合か、試合のファイルに合わせます。",
        )
    )
    split = choose_split("outputs")
    file = st.file_uploader(t("Games (optional)", "試合のファイル（任意）"), GAME_TYPES)
    if st.button(t("Add outputs", "出力を追加"), disabled=not texts):
        with errors_shown(), st.spinner():
            games = read_games(uploaded(file)) if file else GameStore(workspace()).games(split, Part.TEST)
            read = {
                each.name.removesuffix(".gz").removesuffix(".txt"): read_texts(uploaded(each), len(games))
                for each in texts
            }
            for system, lines in read.items():
                store.save(system, games, lines)
            st.session_state[CHOSEN_SYSTEMS] = list(
                dict.fromkeys([*st.session_state.get(CHOSEN_SYSTEMS, []), *read])
            )
    for system, count in store.systems().items():
        with st.container(horizontal=True, vertical_alignment="center"):
            st.text(t(f"{system}: {count:,} digests", f"{system}: {count:,} 件"), width="stretch")
            with st.popover(t("Remove", "削除")):
                st.button(
                    t("Remove it", "削除する"), key=f"remove-{system}", on_click=store.remove, args=(system,)
                )
    st.caption(
        t(
            "A trained model's outputs can be sent here from its own page.",
            "学習したモデルの出力は、モデルのページからここへ送れます。",
        )
    )


def _create(labellings: dict[str, Study]) -> None:
    stored = list(OutputStore(workspace()).systems())
    wanted = [system for system in st.session_state.get(CHOSEN_SYSTEMS, stored) if system in stored]
    name = st.text_input(t("Study name", "評価の名前"), key="top-name", placeholder="top-30")
    systems = st.multiselect(t("Systems", "システム"), stored, wanted)
    with st.container(horizontal=True):
        labels = st.selectbox(t("Labels for p(v)", "p(v) に使うラベル"), list(labellings))
        top = st.number_input(t("Digests for each system", "システムあたりの件数"), 1, value=top_thirty.TOP)
    references = st.checkbox(
        t("Include the reference digests for the same games", "同じ試合のリファレンスも含める")
    )
    raters, per_item, seed = ask_for_raters("top")
    games = GameStore(workspace())
    if not games.count_results() and {entry.generated for entry in games.all_entries()} != {True}:
        link_to_page(
            "games",
            t(
                "Add a results table first, so that evaluators see no gaps",
                "先に結果表を追加すると、過去の結果に欠けがなくなります",
            ),
        )
    if st.button(t("Create the check", "確認を作成"), type="primary"):
        with errors_shown(), st.spinner():
            settings = CheckSettings(systems, raters, top, references, per_item, seed)
            select_study(create_check(name or "top-30", labellings[labels], settings).name)
            st.session_state.pop(CHOSEN_SYSTEMS, None)
            st.rerun()
