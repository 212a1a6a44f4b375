"""Work that goes on in a process of its own: its progress, its log and a way to cancel it."""

import time
from collections.abc import Sequence

import streamlit as st

from core import jobs
from core.language import Phrase
from pages.components import live
from pages.components.actions import act
from pages.components.common import plain, t, workspace

STATES: dict[jobs.State, Phrase] = {
    "running": Phrase("Running", "実行中"),
    "done": Phrase("Finished", "完了"),
    "failed": Phrase("Failed", "失敗"),
    "cancelled": Phrase("Cancelled", "中止"),
}


def is_running(kind: str) -> bool:
    """Whether a job of this kind is under way."""
    return bool(_running(kind))


def start_job(kind: str, arguments: Sequence[str]) -> None:
    """Run `pressbox ARGUMENTS`, unless another tab has just started a job of this kind."""
    if not is_running(kind):
        jobs.start(workspace(), kind, arguments)


def started_at(job: jobs.Job) -> str:
    """By the server's clock."""
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(job.started))


def show_jobs(kind: str) -> None:
    """Follows running jobs live, and reruns the page when one ends. Otherwise says how the last one ended."""
    # A timer of its own could fire after the page has changed, and draw into a place that is gone.
    live.follow(lambda: [(job.id, job.progress()) for job in _running(kind)])
    running = _running(kind)
    for job in running:
        with st.container(border=True):
            _progress(job)
            st.caption(t("This goes on if you close the tab.", "タブを閉じても処理は続きます。"))
            _offer_cancel(job)
    if not running and (found := jobs.list_jobs(workspace(), kind)):
        _ending(found[0])


def _running(kind: str) -> list[jobs.Job]:
    return [job for job in jobs.list_jobs(workspace(), kind) if job.state == "running"]


def _progress(job: jobs.Job) -> None:
    fraction, message = job.progress()
    st.progress(min(max(fraction, 0.0), 1.0), plain(t(*message)) or t("Starting…", "開始しています…"))
    _log(job)


def _offer_cancel(job: jobs.Job) -> None:
    command = " ".join(job.arguments[:2])
    question = Phrase(
        f"Stop the job “{command}” that started at {started_at(job)}?",
        f"{started_at(job)} に開始した処理「{command}」を中止しますか？",
    )
    act(t("Stop", "中止"), f"cancel-{job.id}", job.cancel, question)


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
        st.code(job.log() or "…", language=None, height=200, wrap_lines=True)
