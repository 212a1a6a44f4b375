"""Type or pick a half-inning and get its report, or upload a game."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from core import jobs
from core.innings import live
from core.innings.crf.model import Model
from core.innings.plays.inning import Inning
from core.innings.plays.reading import MAX_REPORT_LENGTH, parse_text
from core.innings.store import corpus_games as stored
from core.innings.store.corpus_games import Origin
from core.innings.systems import LEARNED, System
from core.innings.writers.report import Report, ToldEvent
from pages.components.common import errors_shown, link_to_page, plain, t, workspace
from pages.components.diamonds import show_diamonds
from pages.components.game_desk import show_game_desk
from pages.components.jobs import is_running, show_jobs
from pages.components.stored_innings import pick_inning
from pages.components.text_table import text_table

JOB = "innings"
EXAMPLE = "細川 左中3, 明石 中安①, 明石 盗塁, 森福 登板, 柳田 空三振, 内川 四球, 松田 遊ゴ併"


def show() -> None:
    st.title(t("Report desk", "速報デスク"))
    models: dict[System, Model] = {}
    with errors_shown():
        models = live.saved_models(workspace())
    sources = {
        "typed": t("Type results", "結果を入力"),
        "stored": t("Stored inning", "保存済みのイニング"),
        "game": t("Whole game", "試合全体"),
    }
    source = st.segmented_control(
        t("Input", "入力"),
        list(sources),
        default="typed",
        format_func=sources.__getitem__,
        required=True,
        key="desk-source",
        label_visibility="collapsed",
    )
    notice = st.empty()
    if System.CHECKED not in models:
        notice.info(
            t(
                "Until the systems are trained (see Training, below), reports use stock phrases. They are just as true.",
                "学習（ページ下部）が終わるまでは定型句で書きます。内容の正しさは変わりません。",
            )
        )
    with st.container(), errors_shown():
        if source == "game":
            show_game_desk(models.get(System.CHECKED, live.UNTRAINED))
        else:
            _inning_desk(models, _typed_inning() if source == "typed" else pick_inning("desk"))
    _training(models)


def _typed_inning() -> Inning:
    text = st.text_area(
        t("Batter results", "打者成績"),
        EXAMPLE,
        height="content",
        max_chars=4000,
        key="desk-text",
        persist_state="session",
    )
    st.caption(
        t(
            "A name and a result for each batter, parted by commas or lines; Ctrl+Enter writes the report. "
            "① marks an RBI. Between batters: 明石 盗塁, 明石 盗塁死, 暴投+1点, 森福 登板.",
            "打者ごとに名前と結果を、読点か改行で区切って入力し、Ctrl+Enter で作成します。①は打点です。"
            "打者の間には 明石 盗塁、明石 盗塁死、暴投+1点、森福 登板 などを書けます。",
        )
    )
    return parse_text(text, **_context())


def _context() -> dict[str, Any]:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        score = st.text_input(
            t("Score before (batting side first)", "開始時の得点（攻撃側が先）"),
            placeholder=t("e.g. 2-3", "例: 2-3"),
            key="desk-score",
            width=230,
        )
        number = st.number_input(t("Inning", "回"), 1, 99, None, key="desk-number", width=130)
        halves = {"top": t("Top", "表"), "bottom": t("Bottom", "裏")}
        half = st.segmented_control(
            t("Half", "表裏"), list(halves), format_func=halves.__getitem__, key="desk-half"
        )
        game_end = st.checkbox(t("The game ended here", "この回で試合終了"), key="desk-end")
    return {
        "score_before": score,
        "inning": number,
        "half": half,
        "game_end": game_end or None,
        "in_progress": not game_end,
    }


def _inning_desk(models: Mapping[System, Model], inning: Inning) -> None:
    reports = live.write_all(models, inning)
    st.container(key="report").code(reports[System.CHECKED].text, language=None, wrap_lines=True)
    show_diamonds(inning)
    st.caption(
        t(
            "Outs and bases after each batter. A dashed card is the likeliest case, and the report does not rely on it.",
            "各打者の後のアウトと走者です。破線は最も可能性の高い推定で、速報では断定しません。",
        )
    )
    events, systems, own = st.tabs(
        [
            t("Events", "イベント"),
            t("Systems side by side", "システムの比較"),
            t("Add to the corpus", "コーパスに追加"),
        ],
        key="desk-tab",
    )
    with events:
        _events(inning, reports)
    with systems:
        blanks = st.toggle(
            t("Leave blanks, as the paper does", "論文と同じく空欄（A点、B塁）を残す"), key="desk-blanks"
        )
        _side_by_side(live.write_all(models, inning, blanks=True) if blanks else reports)
    with own, errors_shown():
        _own_report(inning, reports)


def _events(inning: Inning, reports: Mapping[System, Report]) -> None:
    system = st.selectbox(
        t("System", "システム"),
        [system for system in System if system in reports],
        format_func=lambda system: reports[system].system,
        key="desk-system",
        width=240,
    )
    columns = [
        t("Span", "範囲"),
        t("Chosen event", "選ばれたイベント"),
        t("Template", "テンプレート"),
        t("Alternatives (score)", "他の候補（スコア）"),
    ]
    between = (f"{name} {move.spelling}" for _, name, move in inning.interludes if system is System.CHECKED)
    rows = [
        (
            _span(inning, event) or next(between, "–"),
            event.text,
            event.template or t("(stock phrase)", "（定型句）"),
            "\n".join(f"{other.text} ({other.score:.1f})" for other in event.alternatives) or "–",
        )
        for event in reports[system].events
    ]
    text_table(columns, rows)


def _span(inning: Inning, event: ToldEvent) -> str:
    positions = [f"{name} {play.spelling}" for name, play in zip(inning.names, inning.plays, strict=True)]
    return "\n".join([*positions, t("(end)", "（終了）")][event.span.start : event.span.stop])


def _side_by_side(reports: Mapping[System, Report]) -> None:
    rows = []
    for system in System:
        if system is System.HUMAN:
            own = reports.get(system)
            absent = t("(this inning has no report of its own)", "（このイニングには元の速報がありません）")
            name = t("corpus", "コーパス") + (f"\n({own.system})" if own else "")
            rows.append((name, own.text if own else absent))
        else:
            rows.append(
                (system, reports[system].text if system in reports else t("(not trained)", "（未学習）"))
            )
    text_table([t("System", "システム"), t("Report", "速報")], rows)
    st.caption(
        t(
            "Only `checked` verifies what it says and tells steals, wild pitches and pitching changes. "
            "The seven below it are the paper's.",
            "内容を検証し、盗塁・暴投・投手交代も書くのは `checked` だけです。その下の7つは論文のシステムです。",
        )
    )


def _own_report(inning: Inning, reports: Mapping[System, Report]) -> None:
    origins = {
        Origin.CORRECTED: t("Correct the report above", "上の速報を直す"),
        Origin.HUMAN: t("Write my own", "自分で書く"),
        Origin.MODEL: t("Paste a model's text", "モデルが書いた文を貼る"),
    }
    origin = st.radio(
        t("Origin", "出所"),
        list(origins),
        format_func=origins.__getitem__,
        horizontal=True,
        key="desk-origin",
    )
    # A draft belongs to its inning, and must outlast a model that finishes training while it is typed.
    key = f"desk-own-{origin}-{hash(inning)}"
    draft = st.session_state.setdefault(f"{key}-draft", reports[System.CHECKED].text)
    with st.form("desk-own", border=False):
        text = st.text_area(
            t("Your report", "速報の本文"),
            draft if origin is Origin.CORRECTED else "",
            key=key,
            max_chars=MAX_REPORT_LENGTH,
        )
        if st.form_submit_button(t("Save to the corpus", "コーパスに保存"), type="primary"):
            generated = [report.text for system, report in reports.items() if system is not System.HUMAN]
            stored.add_report(workspace(), inning, text, origin, [*generated, draft])
    if saved := stored.saved_at_desk(workspace(), inning):
        st.success(
            plain(
                t(
                    f"In the corpus as {saved.report_origin}: {saved.report} Saving again replaces it. "
                    "The systems learn from it at the next training.",
                    f"出所「{saved.report_origin}」でコーパスにあります: {saved.report} 再び保存すると置き換わります。"
                    "次回の学習から使われます。",
                )
            )
        )


def _training(models: Mapping[System, Model]) -> None:
    def start() -> None:
        if not is_running(JOB):
            jobs.start(workspace(), JOB, ["innings", "train"])

    if System.CHECKED not in models and not jobs.list_jobs(workspace(), JOB):
        start()
    st.divider()
    st.subheader(t("Training", "学習"), anchor=False)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(t("Train on the corpus", "コーパスで学習"), on_click=start, disabled=is_running(JOB))
        st.text(
            t(
                f"{len(models)} of {len(LEARNED)} systems are trained.",
                f"学習済み: {len(models)} / {len(LEARNED)}",
            )
        )
        link_to_page(
            "templates", t("Import a corpus, or review templates", "コーパスの取り込みとテンプレートの確認")
        )
    show_jobs(JOB)
