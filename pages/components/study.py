"""The parts of a study that several pages show: its picker, links and raters."""

from urllib.parse import urlsplit

import streamlit as st

from core.studies import raters
from core.studies.study import Study, list_studies, set_closed
from pages.components.common import errors_shown, plain, show_table, t, workspace


def select_study(name: str) -> None:
    """Make this the study that `pick_study` starts on."""
    st.session_state["current_study"] = name


def pick_study(protocol: str | None = None) -> Study | None:
    """A choice among the studies, or one protocol's, that carries over from page to page."""
    studies = {study.name: study for study in list_studies(workspace(), protocol)}
    if not studies:
        return None
    key = f"study-{protocol}"
    if st.session_state.get("current_study") in studies:
        st.session_state[key] = st.session_state["current_study"]
    name = st.selectbox(
        t("Study", "評価"),
        list(studies),
        key=key,
        on_change=lambda: select_study(st.session_state[key]),
        width=480,
    )
    return studies[name]


def ask_for_raters(key: str) -> tuple[list[str], int | None, int]:
    """A new study's raters, how many of them see each item, and the seed."""
    names = st.text_input(
        t("Raters (names, separated by commas)", "評価者（名前をカンマ区切りで）"), key=f"{key}-raters"
    )
    with st.container(horizontal=True):
        label = t("Raters per item", "1項目あたりの評価者数")
        per_item = st.number_input(label, 1, value=None, placeholder=t("all", "全員"), key=f"{key}-per-item")
        seed = st.number_input(t("Seed", "シード"), 0, key=f"{key}-seed")
    return raters.split_names(names), per_item, seed


def show_raters(study: Study) -> None:
    """Progress, links, and the changes that can be made mid-study."""
    progress = raters.progress(study)
    if progress:
        _progress_table(progress)
    _links(study)
    add, change = st.columns(2)
    with add.form(f"add-{study.id}", clear_on_submit=True):
        names = st.text_input(
            t("Add raters (names, separated by commas)", "評価者を追加（名前をカンマ区切りで）")
        )
        if st.form_submit_button(t("Add", "追加")):
            with errors_shown():
                raters.add_raters(study, raters.split_names(names))
                st.rerun()
    if progress:
        with change.container(border=True):
            _change_rater(study, {rater.name: rater for rater in progress})
    closed = study.closed_at is not None
    if closed:
        st.info(
            t(
                "This study is closed, and takes no more answers.",
                "この評価は終了しており、回答を受け付けません。",
            )
        )
    label = t("Reopen the study", "評価を再開") if closed else t("Close the study", "評価を終了")
    st.button(label, on_click=set_closed, args=(study, not closed), key=f"close-{study.id}")


def _progress_table(progress: list[raters.RaterProgress]) -> None:
    share, seconds = t("Progress", "進捗"), t("Median seconds a unit", "1件あたりの秒数（中央値）")
    columns = [
        t("Rater", "評価者"),
        share,
        t("Done", "完了"),
        t("Skipped", "スキップ"),
        seconds,
        t("Status", "状態"),
    ]
    rows = [
        (
            rater.name,
            rater.done / max(1, rater.total),
            f"{rater.done} / {rater.total}",
            rater.skipped,
            f"{rater.median_seconds:.1f}" if rater.median_seconds else "–",
            t("excluded", "除外") if rater.excluded else t("simulated", "模擬") if rater.simulated else "",
        )
        for rater in progress
    ]
    show_table(columns, rows, column_config={share: st.column_config.ProgressColumn(format="percent")})


def _links(study: Study) -> None:
    if not raters.links(study, ""):
        st.info(t("Add a rater to get a personal link.", "評価者を追加すると、個人用リンクが発行されます。"))
        return
    here = urlsplit(st.context.url or "http://127.0.0.1:8501")
    with st.expander(t("Personal links", "個人用リンク"), expanded=True):
        url = st.text_input(
            t("Address at which raters reach this app", "評価者がこのアプリを開くアドレス"),
            f"{here.scheme}://{here.netloc}",
            help=t(
                "127.0.0.1 works only on this machine. For remote raters, see docs/remote.md.",
                "127.0.0.1 はこのマシンからしか開けません。遠隔の評価者については docs/remote.md を参照してください。",
            ),
            width=480,
        )
        st.caption(
            t("Send each rater only their own link.", "各評価者には本人のリンクだけを送ってください。")
        )
        for name, link in raters.links(study, url).items():
            with st.container(horizontal=True, vertical_alignment="center"):
                st.text(name, width=140)
                st.code(link, language=None)
                st.link_button(t("Open", "開く"), link)


def _change_rater(study: Study, progress: dict[str, raters.RaterProgress]) -> None:
    rater = progress[
        st.selectbox(t("Change a rater", "評価者を変更"), list(progress), key=f"rater-{study.id}")
    ]
    with st.container(horizontal=True):
        st.button(
            t("Include again", "除外を取り消す")
            if rater.excluded
            else t("Exclude from results", "結果から除外"),
            on_click=raters.set_excluded,
            args=(study, rater.name, not rater.excluded),
            key=f"exclude-{study.id}",
        )
        if st.button(
            t("Replace link", "リンクを再発行"), disabled=rater.simulated, key=f"replace-{study.id}"
        ):
            raters.replace_link(study, rater.name)
            st.toast(plain(t(f"{rater.name} has a new link.", f"{rater.name} のリンクを再発行しました。")))
            st.rerun()
