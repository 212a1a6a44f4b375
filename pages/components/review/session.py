"""What the views share: the review itself, and the way a click becomes a decision."""

import gc
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TypeVar

import streamlit as st

from core.errors import PressboxError
from core.innings.plays.bulk import collector_paused
from core.innings.review.decisions import Decision
from core.innings.review.draft import Draft
from core.innings.review.log import DecisionLog
from core.innings.review.reviewed import Review
from core.innings.store.corpus import Corpus
from core.workspace import Workspace
from pages.components.common import language, plain, show_error, t, workspace

VIEW = "review_view"
NAME = "review_name"
_NOTICE = "review_notice"
_REFUSAL = "review_refusal"

Option = TypeVar("Option")


@st.cache_resource(max_entries=1, show_spinner=False)
def _draft(root: Path, revision: int) -> Draft:
    with collector_paused():
        draft = Draft(Corpus(Workspace(root)).innings())
    # Otherwise each full collection would rescan the corpus, and stall a click or a rater.
    gc.collect()
    gc.freeze()
    return draft


def load_review() -> Review:
    draft = _draft(workspace().root, Corpus(workspace()).revision)
    return Review(draft, DecisionLog(workspace()).in_force())


def switch(
    label: str, names: Mapping[Option, str], state: str, on_change: Callable[[], None] = lambda: None
) -> Option:
    """One of `names`, kept in the session under `state`, where a callback may set it."""

    def keep() -> None:
        st.session_state[state] = st.session_state[key]
        on_change()

    # The browser answers with an option's text, so each language needs a widget of its own.
    key = f"{state}_{language()}"
    chosen: Option = st.session_state.setdefault(state, next(iter(names)))
    st.session_state[key] = chosen
    st.segmented_control(
        label,
        list(names),
        format_func=names.__getitem__,
        key=key,
        required=True,
        on_change=keep,
        label_visibility="collapsed",
    )
    return chosen


def decide(make: Callable[[], Decision], form: str = "") -> None:
    """A widget's callback. A refusal is shown where `show_refusal(form)` stands, or else as a notice."""
    try:
        decision = make()
        DecisionLog(workspace()).record(decision, st.session_state[NAME])
    except PressboxError as error:
        if form:
            st.session_state[_REFUSAL + form] = error
        else:
            st.session_state[_NOTICE] = t(error.english, error.japanese)
    else:
        st.session_state[_NOTICE] = t(*decision.describe())


def undo(number: int) -> None:
    try:
        DecisionLog(workspace()).undo(number, st.session_state[NAME])
        st.session_state[_NOTICE] = t(f"Undid decision {number}.", f"{number} 番の判断を取り消しました。")
    except PressboxError as error:
        st.session_state[_NOTICE] = t(error.english, error.japanese)


def show_refusal(form: str) -> None:
    if error := st.session_state.pop(_REFUSAL + form, None):
        show_error(error)


def show_notice() -> None:
    if notice := st.session_state.pop(_NOTICE, None):
        st.toast(plain(notice))
