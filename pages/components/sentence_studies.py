"""What the sentence-label and top-30 pages share: results, settling, and the chart of p(v)."""

from collections.abc import Callable, Mapping, Sequence

import streamlit as st

from core.digests.past.score import PastScore
from core.io.table import Table
from core.language import Phrase
from core.protocols.demo.digests import create_digest_samples
from core.studies.adjudication import Decision, criterion_of, panels_of, settle
from core.studies.study import Study
from pages.components.common import language, plain, show_table, t, workspace
from pages.components.games import show_panel
from pages.components.report import offer_sections

DISPUTES_A_PAGE = 10
WORDS = 12


def offer_samples() -> None:
    if st.button(t("Try it on the fictional league", "架空リーグで試す")):
        with st.spinner():
            create_digest_samples(workspace())
        st.rerun()
    st.caption(
        t("Its games are generated, and its answers simulated.", "試合は自動生成、回答は模擬データです。")
    )


def show_tabs(study: Study, tabs: Mapping[str, Callable[[], None]], first: int) -> None:
    """Draw the open tab alone. Each study opens on tab `first`."""
    labels, key = list(tabs), f"tabs-{study.id}-{language()}"
    st.session_state.setdefault(key, labels[first])
    containers = st.tabs(labels, key=key, on_change="rerun")
    for container, draw in zip(containers, tabs.values(), strict=True):
        if container.open:
            with container:
                draw()


def show_sections(name: str, sections: Sequence[Table[str]], notes: Sequence[Phrase]) -> None:
    st.container(border=True).text("\n".join(t(*note) for note in notes))
    for section in sections:
        st.subheader(section.title, anchor=False)
        show_table(section.columns, section.rows)
        st.caption(plain(section.note or ""))
    offer_sections(name, sections, notes)


def show_strongest_words(past_score: PastScore) -> None:
    values = [{"word": word, "p": weight} for word, weight in past_score.strongest(WORDS)]
    st.subheader(t("The strongest words", "p(v) の絶対値が大きい単語"), anchor=False)
    st.caption(
        t(
            "p(v) is a word's count per past sentence, less its count per other sentence.",
            "p(v) は、過去情報を含む文1文あたりの出現回数から、含まない文1文あたりの出現回数を引いた値です。",
        )
    )
    encoding = {
        "y": {
            "field": "word",
            "type": "nominal",
            "sort": None,
            "title": None,
            "axis": {"labelOverlap": False},
        },
        "x": {"field": "p", "type": "quantitative", "title": "p(v)"},
        "color": {"condition": {"test": "datum.p > 0", "value": "#d9730d"}, "value": "#6b8cae"},
    }
    chart = {"data": {"values": values}, "mark": {"type": "bar", "tooltip": True}, "encoding": encoding}
    st.vega_lite_chart(chart | {"height": 60 + 20 * len(values)}, width="stretch")


def show_disputes(study: Study, found: Sequence[Decision]) -> None:
    disputed = [each for each in found if each.disputed]
    if not disputed:
        st.write(
            t("The raters disagree on no sentence so far.", "今のところ、判定が分かれた文はありません。")
        )
        return
    still_open = sum(not each.settled for each in disputed)
    st.write(
        t(
            f"Left to settle: {still_open} of {len(disputed)}. Your answer becomes the sentence's own; "
            "the raters' answers and their agreement stay as they are.",
            f"未裁定は {len(disputed)} 件中 {still_open} 件です。選んだ答えがその文の最終的な答えになります。"
            "評価者の回答と一致度は変わりません。",
        )
    )
    # Settled sentences keep their place, so that a quick second click can't land on another one.
    page = _choose_page(study, disputed)
    for each in disputed[(page - 1) * DISPUTES_A_PAGE : page * DISPUTES_A_PAGE]:
        with st.container(border=True):
            _dispute(study, each)


def _choose_page(study: Study, disputed: Sequence[Decision]) -> int:
    """It starts where the first unsettled sentence is."""
    pages, key = -(-len(disputed) // DISPUTES_A_PAGE), f"page-{study.id}"
    if pages == 1:
        return 1
    first_open = next((place for place, each in enumerate(disputed) if not each.settled), 0)
    st.session_state[key] = min(pages, st.session_state.get(key, first_open // DISPUTES_A_PAGE + 1))
    return st.number_input(t(f"Page (of {pages})", f"ページ（全 {pages}）"), 1, pages, key=key, width=160)


def _dispute(study: Study, decision: Decision) -> None:
    names = {str(value): _short(t(*meaning)) for value, meaning in criterion_of(study).rubric.items()}
    key = f"settle-{decision.unit_id}"
    st.text(decision.text)
    st.caption(plain(" · ".join(f"{rater}: {names[value]}" for rater, value in decision.votes.items())))
    st.session_state[key] = decision.settled
    st.segmented_control(
        t("Final answer", "最終的な答え"),
        list(names),
        format_func=names.__getitem__,
        key=key,
        on_change=lambda: settle(study, decision.unit, st.session_state[key]),
        label_visibility="collapsed",
    )
    context = st.expander(
        t("The whole digest", "ダイジェスト全体"), key=f"context-{decision.unit_id}", on_change="rerun"
    )
    if context.open:
        with context:
            st.text(f"{decision.before} {decision.text} {decision.after}".strip())
            for panel in panels_of(study, decision.item):
                show_panel(panel)


def _short(meaning: str) -> str:
    return meaning.replace("：", ":").partition(":")[0]
