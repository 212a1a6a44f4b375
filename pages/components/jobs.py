"""The latest job of one kind: its progress, log and a way to cancel it."""

import streamlit as st

from core import jobs
from pages.components.common import plain, t, workspace


def is_running(kind: str) -> bool:
    return any(job.state == "running" for job in jobs.list_jobs(workspace(), kind))


def show_jobs(kind: str) -> None:
    """Follows running jobs live, and reruns the page when one ends. Otherwise says how the last one ended."""
    found = jobs.list_jobs(workspace(), kind)
    running = [job for job in found if job.state == "running"]
    for job in running:
        _follow(job)
    if found and not running:
        _ending(found[0])


@st.fragment(run_every=1)
def _follow(job: jobs.Job) -> None:
    if job.state != "running":
        st.rerun()
    fraction, message = job.progress()
    with st.container(border=True):
        st.progress(min(max(fraction, 0.0), 1.0), plain(t(*message)) or t("Starting…", "開始しています…"))
        st.caption(t("This goes on if you close the tab.", "タブを閉じても処理は続きます。"))
        st.button(t("Cancel", "中止"), key=f"cancel-{job.id}", on_click=job.cancel)
        _log(job)


def _ending(job: jobs.Job) -> None:
    state = job.state
    if state == "done":
        st.success(t("The last job finished.", "前回の処理は完了しました。"))
    elif state == "cancelled":
        st.info(t("The last job was cancelled.", "前回の処理は中止されました。"))
    else:
        st.error(
            t(
                "The last job did not finish. See its log.",
                "前回の処理は完了しませんでした。ログを確認してください。",
            )
        )
    _log(job, expanded=state == "failed")


def _log(job: jobs.Job, expanded: bool = False) -> None:
    with st.expander(t("Log", "ログ"), expanded=expanded):
        st.code(job.log() or "…", language=None, height=200)
