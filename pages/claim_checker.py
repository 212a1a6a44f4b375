"""Paste a digest, and see which of its claims the records bear out."""

import streamlit as st

from core.digests.claims.checker import Checker
from core.digests.claims.claim import Claim
from core.digests.claims.evidence import evidence
from core.digests.data.games import Game
from core.digests.text import readable
from core.io.rows import MAX_TEXT_LENGTH
from core.protocols.claim_sheet import ClaimSheet
from core.protocols.game_panels import headline
from pages.components.common import language, show_table, t
from pages.components.games import pick_game, stored_history
from pages.components.marked_text import Checked, show_marked, verdict_label

TEXT = "claims-text"


def show() -> None:
    st.title(t("Claim checker", "記述のチェック"))
    st.write(
        t(
            "Choose a game and paste an English digest. Each claim is checked against the box score and earlier results.",
            "試合を選び、英語のダイジェストを貼り付けてください。各記述をボックススコアと過去の結果に照らして確認します。",
        )
    )
    game = pick_game("claims")
    if game is None:
        return
    text = _ask_for_text(game)
    if not text.strip():
        return
    history = stored_history(game)
    claims = Checker(game, history).check(text)
    if not claims:
        st.info(t("No claim was found in this text.", "この文章からは確認できる記述が見つかりませんでした。"))
    show_marked([Checked(headline(game), text, claims)], ClaimSheet(game, history))
    st.caption(t("Words without a mark were not checked.", "印のない部分は確認していません。"))
    _list(claims)


def _ask_for_text(game: Game) -> str:
    text = st.text_area(t("Digest", "ダイジェスト"), key=TEXT, height=130, max_chars=MAX_TEXT_LENGTH)
    with st.container(horizontal=True):
        # Leaving the box sends its text, so the button only has to be somewhere to click.
        st.button(t("Check", "チェックする"), type="primary")
        st.button(
            t("Use this game's reference digest", "この試合のリファレンスを使う"),
            disabled=not game.summary,
            on_click=lambda: st.session_state.update({TEXT: readable(" ".join(game.summary))}),
        )
    return text


def _list(claims: list[Claim]) -> None:
    if not claims:
        return
    st.subheader(t("All claims, false ones first", "すべての記述（誤りが先）"), anchor=False)
    ordered = sorted(claims, key=lambda claim: ("false", "unknown", "true").index(claim.verdict))
    show_table(
        [t("Verdict", "判定"), t("Claim", "記述"), t("Evidence", "根拠")],
        [(verdict_label(claim.verdict), claim.text, evidence(claim, language())) for claim in ordered],
    )
