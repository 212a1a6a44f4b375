"""A whole game at the report desk: recap, line score and every half-inning's report."""

from functools import partial

import streamlit as st

from core.innings.crf.model import Model
from core.innings.games import game as games
from core.innings.games.line_score import line_score
from core.innings.games.sheet import UNSURE, GameSheet, report_columns, write_sheets
from core.innings.plays.inning import Inning
from core.innings.plays.reading import parse_final_score, read_innings
from core.innings.store import corpus_games as stored
from core.io.reading import InputFile
from pages.components.common import TABLE_TYPES, download, language, plain, show_table, t
from pages.components.stored_innings import pick_game
from pages.components.text_table import text_table


def show_game_desk(model: Model) -> None:
    file = st.file_uploader(
        t("A game's half-innings", "試合のファイル（イニングごとの打者成績）"),
        TABLE_TYPES,
        key="game-file",
        help=t(
            "JSON Lines, or a table with a row a batter: id, name, result, and optionally rbi, events, "
            "inning, half, team and runs.",
            "JSON Lines、または1打者1行の表。列は id, name, result と、任意で rbi, events, inning, half, team, runs。",
        ),
    )
    if file:
        by_game = _games_in(file.name, file.getvalue())
        chosen = next(iter(by_game))
        if len(by_game) > 1:
            chosen = st.selectbox(t("Game in the file", "ファイル内の試合"), list(by_game), width=480)
        innings = by_game[chosen]
    else:
        label = t("Or a stored game", "または保存済みの試合")
        innings = [each for each in pick_game(label, "desk-game", True) if not stored.is_from_desk(each)]
    if not innings:
        return
    (game,) = games.assemble(innings)
    if game.score is None and (final := _final_score(game)):
        game = games.assemble_to_score(innings, parse_final_score(final))
    _sheet(write_sheets(model, [game])[0])


def _final_score(game: games.Game) -> str:
    return st.text_input(
        t("Final score (visitors first)", "最終スコア（先攻が先）"),
        placeholder=t("e.g. 3-5", "例: 3-5"),
        key=f"final-{hash(tuple(half.inning for half in game.halves))}",
        width=280,
    ).strip()


@st.cache_resource(max_entries=2, show_spinner=False)
def _games_in(name: str, data: bytes) -> dict[str, list[Inning]]:
    return games.by_game(read_innings(InputFile(name, data)))


def _sheet(sheet: GameSheet) -> None:
    chosen = language()
    st.subheader(plain(sheet.title), anchor=False)
    if sheet.recap:
        st.container(key="recap").code(sheet.recap, language=None, wrap_lines=True)
    show_table(*line_score(sheet.game, chosen))
    if not sheet.is_sure:
        st.info(t(*UNSURE))
    name = f"game-{sheet.game.id}".rstrip("-")
    with st.container(horizontal=True):
        download("Markdown", f"{name}.md", partial(sheet.as_markdown, chosen))
        download("CSV", f"{name}.csv", partial(sheet.as_table, "csv"))
        download("Excel", f"{name}.xlsx", partial(sheet.as_table, "xlsx"))
    text_table(report_columns(chosen), sheet.rows(chosen))
