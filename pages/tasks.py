"""Look at the tasks, and make new ones with a form or from a TOML file."""

from typing import Any

import streamlit as st

from core.studies.preview import preview_task
from core.studies.questions.choice import MAX_OPTIONS
from core.studies.raters import split_names
from core.studies.tasks import (
    DEFAULT_CRITERION,
    Task,
    load_task,
    read_task,
    save_task,
    task_files,
    task_from_fields,
)
from pages.components.common import download, errors_shown, plain, t, uploaded, workspace
from pages.components.judging import judging_screen


def show() -> None:
    st.title(t("Tasks", "タスク"))
    st.write(
        t(
            "A task is what raters are asked, and the answers they may give.",
            "タスクは、評価者への質問と選択肢の組です。",
        )
    )
    existing, form, from_file = st.tabs(
        [t("Existing", "既存のタスク"), t("Make one", "新しく作る"), t("From a file", "ファイルから")]
    )
    with form, errors_shown():
        fields = _form()
        if any(fields["title"].values()):
            _offer(task_from_fields(fields), "form")
    with from_file, errors_shown():
        if file := st.file_uploader(t("A task in TOML", "TOML 形式のタスク"), ["toml"], key="task-file"):
            _offer(read_task(uploaded(file)), "file")
    with existing:
        name = st.selectbox(t("Task", "タスク"), list(task_files(workspace())), key="existing", width=480)
        task = load_task(workspace(), name)
        _preview(task, "existing")
        download("TOML", f"{name}.toml", lambda: task.toml)


def _in_both(label: str, key: str, long: bool = False) -> dict[str, str]:
    ask = st.text_area if long else st.text_input
    texts = {}
    for column, (code, name) in zip(st.columns(2), {"en": "English", "ja": "日本語"}.items(), strict=True):
        with column:
            texts[code] = ask(f"{label} ({name})", key=f"{key}-{code}")
    return texts


def _form() -> dict[str, Any]:
    st.caption(
        t("Text given in one language is used for both.", "片方の言語だけ入力すると、両方に使われます。")
    )
    fields: dict[str, Any] = {"title": _in_both(t("Title", "題名"), "title")}
    if any((guidelines := _in_both(t("Guidelines", "ガイドライン"), "guidelines", long=True)).values()):
        fields["guidelines"] = guidelines
    count = st.number_input(t("Number of criteria", "観点の数"), 1, 10, key="criteria", width=200)
    return fields | {"criteria": [_criterion(index) for index in range(count)]}


def _criterion(index: int) -> dict[str, Any]:
    with st.container(border=True):
        with st.container(horizontal=True):
            default = DEFAULT_CRITERION + (str(index + 1) if index else "")
            fields: dict[str, Any] = {
                "name": st.text_input(t("Criterion", "観点"), default, key=f"name-{index}")
            }
            labels = split_names(
                st.text_input(
                    t(
                        "Labels, separated by commas, instead of a scale",
                        "尺度の代わりに使うラベル（カンマ区切り）",
                    ),
                    key=f"labels-{index}",
                )
            )
            low = st.number_input(
                t("Lowest", "最小"), value=1, key=f"low-{index}", disabled=bool(labels), width=140
            )
            high = st.number_input(
                t("Highest", "最大"), value=5, key=f"high-{index}", disabled=bool(labels), width=140
            )
        fields |= {"labels": labels} if labels else {"scale": [low, high]}
        fields["question"] = _in_both(t("Question", "質問"), f"question-{index}")
        values = list(dict.fromkeys(labels))[:MAX_OPTIONS] or map(str, range(low, high + 1)[:MAX_OPTIONS])
        rubric = {
            v: _in_both(plain(t(f"Meaning of {v}", f"{v} の意味")), f"rubric-{index}-{v}") for v in values
        }
    return fields | {"rubric": {value: texts for value, texts in rubric.items() if any(texts.values())}}


def _offer(task: Task, key: str) -> None:
    _preview(task, key)
    name = st.text_input(t("Save as", "保存名"), placeholder="fluency", key=f"save-as-{key}", width=480)
    if st.button(t("Save the task", "タスクを保存"), type="primary", key=f"save-{key}"):
        save_task(workspace(), name.strip(), task)
        st.success(
            t("Saved. You can now choose it for a new study.", "保存しました。評価の作成時に選べます。")
        )


def _preview(task: Task, key: str) -> None:
    sample = t("A system's output appears here.", "ここにシステムの出力が表示されます。")
    with st.container(border=True):
        judging_screen(preview_task(task, sample), key=f"preview-{key}")
