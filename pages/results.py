"""Which systems differ, in a study or in any file of judgements."""

import streamlit as st

from pages.components import uploads
from pages.components.common import t
from pages.components.navigation import link_to_page
from pages.components.report import show_file_results, show_study_results
from pages.components.study import pick_study

_FILE = "results-file"


def show() -> None:
    """An uploaded file takes the study's place until it is taken out."""
    st.title(t("Results", "結果"))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        picker = st.container(width=480)
        with st.popover(t("Use a ratings file", "評定ファイルを使う")):
            file = uploads.upload(
                t("Ratings, pairs, rankings or spans", "評定・対比較・順位・スパンのファイル"), _FILE
            )
    if file:
        picker.text(
            t(f"From the file {file.name}, not a study.", f"評価ではなく、ファイル {file.name} の結果です。")
        )
        picker.button(t("Back to the studies", "評価の結果に戻る"), on_click=uploads.clear, args=(_FILE,))
        show_file_results(file)
        return
    with picker:
        study = pick_study()
    if study:
        show_study_results(study)
    else:
        st.info(
            t("Create a study, or use a ratings file.", "評価を作成するか、評定ファイルを指定してください。")
        )
        link_to_page("new_study")
