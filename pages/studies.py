"""Follow and manage a running study."""

from functools import partial

import streamlit as st

from core.io.exports import WRITERS
from core.studies.study import Study
from core.studies.transfer import comments, export_history, export_ratings, import_ratings
from pages.components.common import (
    TABLE_TYPES,
    download,
    errors_shown,
    link_to_page,
    show_table,
    t,
    uploaded,
    workspace,
)
from pages.components.study import pick_study, show_raters


def show() -> None:
    st.title(t("Studies", "評価の管理"))
    study = pick_study()
    if study is None:
        st.info(t("There are no studies yet.", "評価はまだありません。"))
        link_to_page("new_study")
        return
    st.text(t(*study.task.title))
    raters, notes, files = st.tabs(
        [t("Raters", "評価者"), t("Comments", "コメント"), t("Export and import", "書き出し・取り込み")]
    )
    with files:
        _export(study)
        _import(study)
    with raters:
        show_raters(study)
        link_to_page("results")
    with notes:
        if found := comments(study):
            show_table(
                [t("Item", "項目"), t("Text", "文"), t("Rater", "評価者"), t("Comment", "コメント")], found
            )
        else:
            st.write(t("Nobody has left a comment.", "コメントはまだありません。"))


def _export(study: Study) -> None:
    st.write(
        t(
            "Ratings have a row for each system. The history adds every revision and skip, and excluded raters.",
            "評定はシステムごとに1行です。履歴には、すべての修正とスキップ、除外した評価者の回答も含まれます。",
        )
    )
    with st.container(horizontal=True):
        for ending in WRITERS:
            label = t(f"Ratings ({ending})", f"評定（{ending}）")
            download(label, f"{study.name}.{ending}", partial(export_ratings, study, ending))
        download(
            t("History (csv)", "履歴（csv）"), f"{study.name}-history.csv", partial(export_history, study)
        )


def _import(study: Study) -> None:
    label = t(
        "Ratings made elsewhere: item, system, rater, score", "外部で付けた評定: item, system, rater, score"
    )
    file = st.file_uploader(label, TABLE_TYPES, key=f"import-{study.id}")
    if file and st.button(t("Import", "取り込む")):
        with errors_shown():
            counts = import_ratings(workspace(), study.name, uploaded(file))
            st.success(
                t(
                    f"Added {counts.added}, revised {counts.revised}, already here {counts.unchanged}, "
                    f"since changed by the rater {counts.outdated}.",
                    f"追加 {counts.added} 件、修正 {counts.revised} 件、登録済み {counts.unchanged} 件、"
                    f"評価者が後で変更済み {counts.outdated} 件。",
                )
            )
