"""Which systems differ, in a study or in any ratings file."""

import streamlit as st

from core.studies.results.ratings import read_ratings
from core.studies.results.report import compare, study_report
from pages.components.common import TABLE_TYPES, link_to_page, t, uploaded
from pages.components.report import choose_margin, show_report
from pages.components.study import pick_study


def show() -> None:
    st.title(t("Results", "結果"))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        study = pick_study()
        margin = choose_margin()
        with st.popover(t("Use a ratings file", "評定ファイルを使う")):
            file = st.file_uploader("item, system, rater, score", TABLE_TYPES, key="ratings")
    if file:
        st.text(
            t(f"From the file {file.name}, not a study.", f"評価ではなく、ファイル {file.name} の結果です。")
        )
        show_report(compare(read_ratings(uploaded(file)), margin), file.name.partition(".")[0])
    elif study:
        show_report(study_report(study, margin), study.name)
    else:
        st.info(
            t("Create a study, or use a ratings file.", "評価を作成するか、評定ファイルを指定してください。")
        )
        link_to_page("new_study")
