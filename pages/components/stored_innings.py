"""Choose a game, or one half-inning, from the corpus."""

import streamlit as st

from core.innings.plays.inning import Inning
from core.innings.store import corpus_games as stored
from pages.components.common import t, workspace


def pick_game(label: str, key: str, named_only: bool = False) -> list[Inning]:
    games = {game: title for game, title in stored.games(workspace()).items() if game or not named_only}
    if not games:
        return []
    other = t("(no game given)", "（試合の指定なし）")
    game = st.selectbox(
        label,
        list(games),
        format_func=lambda game: f"{game} {games[game]}".strip() or other,
        key=key,
        width=480,
    )
    return stored.innings_of(workspace(), game)


def pick_inning(key: str) -> Inning:
    with st.container(horizontal=True):
        innings = {inning.id: inning for inning in pick_game(t("Game", "試合"), f"{key}-game")}
        chosen = st.selectbox(
            t("Half-inning", "イニング"),
            list(innings),
            format_func=lambda name: f"{name}  {' '.join(play.spelling for play in innings[name].plays)}",
            key=f"{key}-inning",
        )
    return innings[chosen]
