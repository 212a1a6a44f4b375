"""Label sentences as past or no past, settle disagreements, and read Table 1."""

from collections.abc import Sequence

import streamlit as st

from core.digests.data.store import GameStore
from core.digests.past.score import PastScore
from core.protocols.digest_protocol import Protocol
from core.protocols.sentence_labels import study as sentence_labels
from core.protocols.sentence_labels.label_files import export_labels, import_labels
from core.studies.adjudication import Decision, decisions, standing
from core.studies.create import check_new_name
from core.studies.study import Study
from pages.components.common import (
    TABLE_TYPES,
    download,
    errors_shown,
    language,
    link_to_page,
    t,
    uploaded,
    workspace,
)
from pages.components.games import choose_split
from pages.components.sentence_studies import (
    offer_samples,
    show_disputes,
    show_sections,
    show_strongest_words,
    show_tabs,
)
from pages.components.study import ask_for_raters, pick_study, select_study, show_raters


def show() -> None:
    st.title(t("Sentence labels", "文のラベル"))
    st.write(
        t(
            "Mark which sentences of the training digests need past information. The top-30 check uses these labels.",
            "学習用ダイジェストの各文に、過去情報が必要かどうかのラベルを付けます。上位30件の確認で使います。",
        )
    )
    study = pick_study(Protocol.LABELS)
    if study is None:
        offer_samples()
        _new()
        return
    found = decisions(study)
    tabs = {
        t("Table 1", "表1"): lambda: _results(study, found),
        t("Raters", "評価者"): lambda: show_raters(study),
        t("Settle disagreements", "不一致の裁定"): lambda: show_disputes(study, found),
        t("Suggestions", "候補の表示"): lambda: _suggestions(study),
        t("Import and export", "取り込み・書き出し"): lambda: _files(study),
        t("New labelling", "新しく作成"): _new,
    }
    show_tabs(study, tabs, first=0 if any(each.votes for each in found) else 1)


def _files(study: Study) -> None:
    download(
        t("Final labels (csv)", "最終ラベル（csv）"), f"{study.name}-labels.csv", lambda: export_labels(study)
    )
    _import(study.name)


def _results(study: Study, found: Sequence[Decision]) -> None:
    table = sentence_labels.table_one(sentence_labels.kind_counts(study, found), language())
    show_sections(study.name, [table], standing(study, found).notes())
    labelled = sentence_labels.labelled_sentences(found)
    if len({each.past for each in labelled}) == 2:
        show_strongest_words(PastScore.fit(labelled))
        link_to_page("top_thirty", t("Next: the top-30 check", "次へ: 上位30件の確認"))


def _suggestions(study: Study) -> None:
    st.write(
        t(
            "A classifier trained on the labels so far can mark a likely answer on the raters' screens. A suggestion "
            "is never counted as a label. It can sway raters, so leave it off while you measure their agreement.",
            "これまでのラベルで学習した分類器が、評価者の画面に候補を示します。候補がラベルとして数えられることは"
            "ありません。判断に影響しうるので、一致度を測る間は使わないでください。",
        )
    )
    with st.container(horizontal=True):
        train = st.button(t("Train and suggest", "学習して候補を表示"))
        clear = st.button(t("Remove suggestions", "候補を消す"))
    if clear:
        sentence_labels.clear_suggestions(study)
        st.success(t("Raters now see no suggestions.", "候補を消しました。"))
    if train:
        with errors_shown(), st.spinner():
            made = sentence_labels.suggest(study)
            st.success(
                t(
                    f"Made {made.sentences:,} suggestions from {made.labels:,} labels. Cross-validated AUC: "
                    f"{made.classifier_auc:.3f}, against {made.past_score_auc:.3f} for p(v).",
                    f"{made.labels:,} 件のラベルから {made.sentences:,} 件の候補を作りました。交差検証の AUC は "
                    f"{made.classifier_auc:.3f}（p(v) では {made.past_score_auc:.3f}）です。",
                )
            )


def _new() -> None:
    draw, existing = (column.container(border=True) for column in st.columns(2))
    with draw:
        st.subheader(t("Draw digests to label", "ダイジェストを抽出する"), anchor=False)
        if GameStore(workspace()).all_entries():
            _draw()
        else:
            link_to_page("games", t("First add games", "先に試合を追加してください"))
    with existing:
        st.subheader(t("Or start from existing labels", "既存のラベルから始める"), anchor=False)
        _import(None)


def _draw() -> None:
    name = st.text_input(t("Study name", "評価の名前"), key="labels-name", placeholder="labels")
    with st.container(horizontal=True):
        split = choose_split(
            "labels",
            t(
                "Choose the split whose test games you will evaluate on.",
                "評価に使うテスト試合の分割を選んでください。",
            ),
        )
        count = st.number_input(t("Digests", "ダイジェスト数"), 1, value=sentence_labels.DIGESTS)
    kinds = st.checkbox(
        t(
            "Tell apart a player's, a team's and the sport's past",
            "選手・チーム・スポーツ史の過去情報を区別する",
        )
    )
    raters, per_item, seed = ask_for_raters("labels")
    if st.button(t("Create the labelling", "ラベル付けを作成"), type="primary"):
        with errors_shown():
            games = sentence_labels.draw_digests(workspace(), split, count, seed)
            study = sentence_labels.create_labelling(
                workspace(), name or "labels", games, raters, four_kinds=kinds, per_item=per_item, seed=seed
            )
            select_study(study.name)
            st.rerun()


def _import(study_name: str | None) -> None:
    """Into that study, or into a new one named after the file."""
    file = st.file_uploader(t("Labels", "ラベルのファイル"), TABLE_TYPES, key=f"labels-file-{study_name}")
    st.caption(
        t(
            "Columns: `sentence`, `label` (past or none; or player, team, history), and optionally `annotator` "
            "and `digest`.",
            "列は `sentence`、`label`（past か none、または player・team・history）と、任意で `annotator`・`digest` です。",
        )
    )
    if file and st.button(t("Import", "取り込む"), key=f"labels-import-{study_name}"):
        with errors_shown():
            name = study_name or check_new_name(workspace(), file.name.partition(".")[0])
            counts = import_labels(workspace(), name, uploaded(file))
            select_study(name)
            st.toast(
                t(
                    f"Added {counts.added:,}, revised {counts.revised:,}.",
                    f"追加 {counts.added:,} 件、修正 {counts.revised:,} 件。",
                )
            )
            st.rerun()
