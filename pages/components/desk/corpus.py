"""The corpus at the desk: choose a game or a half-inning from it, and add or remove the desk's own reports."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from core.innings.plays.cells import MAX_REPORT_LENGTH
from core.innings.plays.inning import Inning
from core.innings.store import corpus_games
from core.innings.store.corpus import Corpus
from core.innings.store.corpus_games import Origin
from core.language import Phrase
from pages.components import drafts, place
from pages.components.actions import Done, act
from pages.components.common import plain, t, workspace


def pick_game(named_only: bool = False) -> list[Inning]:
    """The innings of the corpus's game that the user chooses."""
    other = t("(no game given)", "（試合の指定なし）")
    games = corpus_games.games(workspace())
    labels = {
        game: f"{game} {title}".strip() or other for game, title in games.items() if game or not named_only
    }
    if not labels:
        return []
    game = place.choose("corpus-game", t("Game in the corpus", "コーパスの試合"), labels, width=400)
    return corpus_games.innings_of(workspace(), game)


def pick_inning() -> Inning:
    """The corpus's half-inning that the user chooses."""
    with st.container(horizontal=True):
        innings = {inning.id: inning for inning in pick_game()}
        labels = {
            key: f"{key}  {' '.join(play.spelling for play in each.plays)}" for key, each in innings.items()
        }
        return innings[place.choose("corpus-inning", t("Half-inning", "イニング"), labels)]


def own_report(inning: Inning, written: str, generated: Sequence[str]) -> None:
    """A form for the inning's report. It opens on the saved one, and a draft outlasts a change of score."""
    key, saved = f"own-{corpus_games.desk_id(inning)}", corpus_games.saved_at_desk(workspace(), inning)
    origins = {
        Origin.CORRECTED: t("I corrected the written report", "作成された速報を直した"),
        Origin.HUMAN: t("I wrote it", "自分で書いた"),
        Origin.MODEL: t("A model wrote it", "モデルが書いた"),
    }
    start = saved.report if saved else written
    text = drafts.draft(
        st.text_area, t("Your report", "速報の本文"), f"{key}-text", start, max_chars=MAX_REPORT_LENGTH
    )
    was = next((origin for origin in origins if saved and origin == saved.report_origin), None)
    origin = drafts.pick(t("Origin", "出所"), f"{key}-origin", origins, was, st.radio, horizontal=True)

    def save() -> Phrase:
        stored_as = corpus_games.add_report(workspace(), inning, text, origin, generated)
        drafts.clear(key)
        return Phrase(f"Saved as {stored_as}.", f"出所「{stored_as}」で保存しました。")

    with st.container(horizontal=True):
        act(t("Save to the corpus", "コーパスに保存"), f"save-{key}", save, type="primary")
        if saved:
            _offer_removal(saved)
    if saved:
        english = f"In the corpus as {saved.report_origin}. Saving again replaces it. The next training learns from it."
        japanese = f"出所「{saved.report_origin}」で保存済みです。再び保存すると置き換わります。次回の学習から使われます。"
        st.success(plain(t(english, japanese)))


def list_own_reports() -> None:
    """The reports that were added at the desk, each with a way to take it out."""
    reports = {each.id: each for each in reversed(corpus_games.desk_reports(workspace()))}
    if reports:
        label = t(f"Reports added at the desk ({len(reports)})", f"デスクで追加した速報（{len(reports)}）")
        chosen = reports[
            place.choose("own-report", label, {key: each.report[:60] for key, each in reports.items()})
        ]
        st.text(chosen.report)
        _offer_removal(chosen)


def _offer_removal(saved: Inning) -> None:
    def remove() -> Done:
        corpus = Corpus(workspace())
        corpus.remove(saved.id)
        return Done(
            Phrase("Removed the report from the corpus.", "速報をコーパスから削除しました。"),
            partial(corpus.extend, [saved]),
        )

    question = Phrase(
        f"Remove “{saved.report}” from the corpus?", f"「{saved.report}」をコーパスから削除しますか？"
    )
    act(t("Remove from the corpus", "コーパスから削除"), f"remove-{saved.id}", remove, question)
