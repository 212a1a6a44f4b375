"""Paste a digest, and see which of its claims the records bear out."""

import streamlit as st

from core.digests.claims.checker import Checker
from core.digests.claims.evidence import evidence
from core.digests.claims.review import Review
from core.digests.data.games import Game
from core.digests.text import readable
from core.io.rows import MAX_TEXT_LENGTH
from core.io.table import Table
from core.protocols.claim_sheet import WORST_FIRST, ClaimSheet, Mark
from core.protocols.game_panels import headline
from pages.components import drafts
from pages.components.common import language, t
from pages.components.games import pick_game, stored_history
from pages.components.marked_text import LABELS, NOT_UNDERSTOOD, Checked, show_marked
from pages.components.tables import show_table

TEXT = "claims-text"


def show() -> None:
    """The Claim checker page."""
    st.title(t("Claim checker", "記述のチェック"))
    st.write(
        t(
            "Choose a game and paste an English digest. Its claims are checked against the box score, earlier "
            "results and the schedule, and whatever was not checked is marked too.",
            "試合を選び、英語のダイジェストを貼り付けてください。各記述をボックススコア、過去の結果、日程に照らして確認し、"
            "確認できなかった部分にも印を付けます。",
        )
    )
    game = pick_game("claims")
    if game is None:
        return
    text = _ask_for_text(game)
    if not text.strip():
        return
    history = stored_history(game)
    review = Checker(game, history).review(text)
    if not review.claims:
        st.info(t("No claim was found in this text.", "この文章からは確認できる記述が見つかりませんでした。"))
    show_marked([Checked(headline(game), review)], ClaimSheet(game, history))
    _list(review)


def _ask_for_text(game: Game) -> str:
    text: str = drafts.draft(
        st.text_area, t("Digest", "ダイジェスト"), TEXT, height=130, max_chars=MAX_TEXT_LENGTH
    )
    with st.container(horizontal=True):
        # Leaving the box sends its text, so the button only has to be somewhere to click.
        st.button(t("Check", "チェックする"), key="claims-check", type="primary")
        st.button(
            t("Use this game's reference digest", "この試合のリファレンスを使う"),
            key="claims-reference",
            disabled=not game.summary,
            on_click=lambda: drafts.fill(TEXT, readable(" ".join(game.summary))),
        )
    return text


def _list(review: Review) -> None:
    found: list[tuple[Mark, str, str]] = [
        (claim.verdict, claim.text, evidence(claim, language())) for claim in review.claims
    ]
    found += [("unchecked", review.text[start:end], t(*NOT_UNDERSTOOD)) for start, end in review.unchecked]
    if found:
        found.sort(key=lambda row: WORST_FIRST.index(row[0]))
        title = t("Everything marked, false claims first", "印の一覧（誤りが先）")
        columns = [t("Verdict", "判定"), t("Words", "記述"), t("Evidence", "根拠")]
        show_table(Table(title, columns, [(t(*LABELS[mark]), *rest) for mark, *rest in found]), key="claims")
