"""The inning paper's study: set it up in one step, follow the raters, and read Table 5."""

import streamlit as st

from core import jobs
from core.innings.store.corpus import Corpus
from core.protocols.seven_systems import study as seven_systems
from core.studies.raters import split_names
from core.studies.results.report import study_report
from core.studies.study import Study, list_studies
from pages.components.common import errors_shown, plain, t, workspace
from pages.components.jobs import is_running, show_jobs
from pages.components.report import choose_margin, show_report
from pages.components.study import pick_study, select_study, show_raters

JOB = "innings-study"


def show() -> None:
    st.title(t("The paper's study", "論文の評価実験"))
    st.write(
        t(
            "Holds out test innings by game, trains on the rest, has seven systems write them under equal "
            "conditions, merges identical reports and invites the raters.",
            "試合単位で評価用イニングを取り分け、残りで学習し、7つのシステムに同じ条件で速報を書かせ、"
            "同一の速報を統合して評価者を招待します。",
        )
    )
    names = [study.name for study in list_studies(workspace(), seven_systems.PROTOCOL)]
    with st.expander(t("Set up a study", "評価を準備する"), expanded=not names):
        _setup()
    with st.container():
        show_jobs(JOB)
    if st.session_state.get("awaited_study") in names:
        select_study(st.session_state.pop("awaited_study"))
    if study := pick_study(seven_systems.PROTOCOL):
        _study(study)


def _setup() -> None:
    if Corpus(workspace()).is_sample():
        st.caption(
            t(
                "The corpus is the sample, whose reports are model-written. They stand in for the paper's HUMAN.",
                "コーパスはサンプルで、速報はモデルが書いたものです。論文の HUMAN の代わりに使います。",
            )
        )
    with st.form("seven-systems", border=False):
        with st.container(horizontal=True):
            name = st.text_input(t("Study name", "評価の名前"), seven_systems.free_name(workspace()))
            size = st.number_input(
                t("Test innings", "評価用イニング数"), 1, None, seven_systems.TEST_INNINGS, width=170
            )
            seed = st.number_input(t("Seed", "シード"), 0, 2**31, 0, width=140)
        raters = st.text_input(
            t("Raters (names, separated by commas)", "評価者（名前をカンマ区切りで）"),
            ", ".join(seven_systems.RATERS),
        )
        checked = st.checkbox(
            t("Add `checked` as an eighth system", "`checked` を8つ目のシステムとして加える")
        )
        filled = st.checkbox(
            t("Fill in runs and bases for every system", "すべてのシステムで得点と塁を埋める（空欄なし）")
        )
        if st.form_submit_button(
            t("Create the study", "評価を作成"), type="primary", disabled=is_running(JOB)
        ):
            with errors_shown():
                seven_systems.check_setup(workspace(), name, split_names(raters))
                options = [f"--raters={raters}", f"--test-innings={size}", f"--seed={seed}"]
                options += ["--checked"] * checked + ["--filled"] * filled
                jobs.start(workspace(), JOB, ["innings", "study", *options, "--", name])
                st.session_state["awaited_study"] = name.strip()
                st.rerun()


def _study(study: Study) -> None:
    details = study.details()
    test, train, outputs, units = (
        details[key] for key in ("test_innings", "train_innings", "outputs", "units")
    )
    style = t("filled in", "空欄なし") if details["filled"] else t("with blanks", "空欄あり")
    origins = ", ".join(details["origins"])
    summary = t(
        f"{test:,} test innings, {train:,} for training (seed {details['seed']}). {outputs:,} reports {style}, "
        f"merged into {units:,} to judge. The corpus's own reports appear as: {origins}.",
        f"評価用 {test:,} イニング、学習用 {train:,} イニング、シード {details['seed']}。{style}の速報 {outputs:,} 件を "
        f"{units:,} 件に統合しました。コーパスの速報の表示名: {origins}",
    )
    st.caption(plain(summary))
    raters, results = st.tabs([t("Raters", "評価者"), t("Results (Table 5)", "結果（表5）")], key="seven-tab")
    with raters:
        show_raters(study)
    with results:
        show_report(study_report(study, choose_margin()), study.name)
