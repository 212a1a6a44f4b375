"""Where a newcomer starts."""

import streamlit as st

from core import jobs
from core.protocols.demo.study import invite_to_sample_study
from core.studies.study import list_studies
from pages.components.common import link_to_page, open_page, t, workspace
from pages.components.jobs import is_running, show_jobs
from pages.components.study import select_study


def show() -> None:
    st.title("Pressbox")
    st.write(
        t(
            "Write sports reports from play data, and judge them blind.",
            "プレイデータから記事を書き、システム名を伏せて評価します。",
        )
    )
    _samples()
    judge, innings, digests = (column.container(border=True, height="stretch") for column in st.columns(3))
    with judge:
        st.subheader(t("Judge any systems", "出力を評価する"), anchor=False)
        link_to_page("new_study", t("1. Upload outputs", "1. 出力をアップロード"))
        link_to_page("studies", t("2. Send raters their links", "2. 評価者にリンクを送る"))
        link_to_page("results", t("3. See which systems differ", "3. システムの差を見る"))
    with innings:
        st.subheader(t("Inning reports", "イニング速報"), anchor=False)
        link_to_page("report_desk", t("Write a report", "速報を書く"))
        link_to_page("templates", t("Review the templates", "テンプレートを確認する"))
        link_to_page("inning_study", t("Run the paper's study", "論文の評価実験を行う"))
    with digests:
        st.subheader(t("NBA digests", "NBA ダイジェスト"), anchor=False)
        link_to_page("games", t("1. Load games", "1. 試合を読み込む"))
        link_to_page("digest_models", t("2. Train a model", "2. モデルを学習する"))
        link_to_page("digest", t("3. Read and check a digest", "3. ダイジェストを確かめる"))
    st.caption(t("Data and models are kept in this folder:", "データとモデルの保存先:"))
    st.code(str(workspace().root), language=None)


def _samples() -> None:
    with st.container(border=True):
        if list_studies(workspace()):
            st.write(
                t(
                    "Your studies are under **Studies**. There are samples too:",
                    "作成済みの評価は **評価の管理** にあります。サンプルもあります。",
                )
            )
        else:
            st.write(
                t(
                    "**New here?** Start with the sample study.",
                    "**はじめての方は** サンプルの評価からお試しください。",
                )
            )
        with st.container(horizontal=True):
            if st.button(t("Try the sample study", "サンプルの評価を試す"), type="primary"):
                select_study(invite_to_sample_study(workspace()).name)
                open_page("studies")
            if st.button(
                t("Load samples for every page", "全ページのサンプルを用意"), disabled=is_running("demo")
            ):
                jobs.start(workspace(), "demo", ["demo"])
                st.rerun()
        st.caption(
            t(
                "Sample text is model-written or generated, and sample ratings are simulated.",
                "サンプルの文はモデルが書いたものか自動生成したもので、評定は模擬データです。",
            )
        )
        show_jobs("demo")
