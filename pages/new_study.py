"""Create a study from an outputs file, seeing first what raters will see."""

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from core.studies.create import Plan, create_study, plan_study
from core.studies.outputs import Output, read_outputs
from core.studies.preview import preview
from core.studies.tasks import load_task, task_files
from core.workspace import PACKAGE_ROOT
from pages.components.common import (
    TABLE_TYPES,
    download,
    errors_shown,
    open_page,
    plain,
    t,
    uploaded,
    workspace,
)
from pages.components.judging import judging_screen
from pages.components.study import ask_for_raters, select_study


@st.cache_resource(
    max_entries=2, ttl=3600, show_spinner=False, hash_funcs={UploadedFile: lambda file: file.file_id}
)
def _outputs(file: UploadedFile) -> list[Output]:
    return read_outputs(uploaded(file))


def show() -> None:
    st.title(t("New study", "評価を作成"))
    left, right = st.columns(2)
    with left:
        file = st.file_uploader(t("Systems' outputs", "システムの出力"), TABLE_TYPES, key="outputs")
        st.caption(
            t(
                "A row for each output, with the columns `item`, `system`, `text` and, if you like, `source`.",
                "1行に1出力。列は `item`・`system`・`text` と、任意で `source` です。",
            )
        )
        example = PACKAGE_ROOT / "data" / "sample_outputs.csv"
        download(t("Example file", "ファイルの例"), example.name, example.read_bytes)
    with right:
        name = st.text_input(t("Study name", "評価の名前"), key="name")
        tasks = list(task_files(workspace()))
        task = st.selectbox(
            t("Task", "タスク"),
            tasks,
            tasks.index("inning-quality"),
            key="task",
            help=t("Make your own under Tasks.", "「タスク」のページで自作できます。"),
        )
        raters, per_item, seed = ask_for_raters("new")
    if file is None:
        return
    plan = plan_study(load_task(workspace(), task), _outputs(file), raters, per_item, seed)
    _summary(plan)
    if st.button(t("Create the study", "評価を作成する"), type="primary"):
        with errors_shown():
            select_study(create_study(workspace(), name or file.name.partition(".")[0], plan).name)
            open_page("studies")
    st.subheader(t("What raters will see", "評価者の画面"), anchor=False)
    with st.container(border=True):
        judging_screen(preview(plan), key="preview")


def _summary(plan: Plan) -> None:
    figures = {
        t("Items", "項目"): len(plan.items),
        t("Systems", "システム"): len(plan.systems),
        t("Outputs", "出力"): plan.output_count,
        t("Units, once identical ones merge", "同一の出力を統合後"): plan.unit_count,
        t("Units for each rater", "評価者1人あたり"): round(plan.assignment_count / max(1, len(plan.raters))),
    }
    for column, (label, figure) in zip(st.columns(len(figures)), figures.items(), strict=True):
        column.metric(label, f"{figure:,}")
    if incomplete := plan.incomplete_items():
        count, first = len(incomplete), ", ".join(incomplete[:5])
        st.warning(
            plain(
                t(
                    f"Items that lack some system's output: {count} (such as {first}).",
                    f"一部のシステムの出力がない項目が {count} 件あります（例: {first}）。",
                )
            )
        )
