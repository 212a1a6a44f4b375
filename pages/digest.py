"""One game: a model's digest, the reference, and the box score shaded by what the model selects."""

from pathlib import Path
from typing import TYPE_CHECKING

import streamlit as st

from core.digests.claims.checker import Checker
from core.digests.model.settings import GROUNDED
from core.digests.text import readable
from core.digests.training.folders import ModelFolder, model_folders
from core.protocols.claim_sheet import ClaimSheet
from core.protocols.game_panels import headline
from pages.components.common import download, link_to_page, t, workspace
from pages.components.games import pick_game, stored_history
from pages.components.marked_text import Checked, show_marked

if TYPE_CHECKING:
    from core.digests.training.trained import Model

CHOSEN_MODEL = "digest_model"  # The Models page sets it.


def show() -> None:
    st.title(t("Digest", "ダイジェスト"))
    game = pick_game("digest")
    if game is None:
        return
    folder = _pick_model()
    history = stored_history(game)
    checker, sheet = Checker(game, history), ClaimSheet(game, history)
    texts, shades, written = [], None, ""
    if folder:
        card = folder.card()
        if game.key in card.seen_games:
            st.warning(
                t("This model saw this game in training.", "このモデルは学習時にこの試合を見ています。")
            )
        with st.spinner(t("Writing…", "生成しています…")):
            model = _load(folder.path, card.weights)
            (written,) = model.write([game], history)
            shades = sheet.shading(model.selection(game, history))
        title = t(f"Model-written ({folder.name})", f"モデルによる生成（{folder.name}）")
        texts.append(Checked(title, written, checker.check(written)))
    if reference := readable(" ".join(game.summary)):
        texts.append(Checked(t("Reference", "リファレンス"), reference, checker.check(reference)))
    st.text(headline(game))
    show_marked(texts, sheet, shades)
    if folder:
        st.caption(
            t(
                "The deeper the blue, the likelier the model is to select that record. Point at a cell for the probability.",
                "青が濃いほど、内容選択層がその記録を選ぶ確率が高いことを示します。セルを指すと値が出ます。",
            )
        )
        download(
            t("Download the digest", "ダイジェストをダウンロード"), f"{game.key}.txt", lambda: written + "\n"
        )


def _pick_model() -> ModelFolder | None:
    trained = {folder.name: folder for folder in model_folders(workspace()) if folder.trained}
    if not trained:
        st.info(
            t(
                "No model is trained yet. A tiny one takes about a minute.",
                "学習済みのモデルがまだありません。tiny なら約 1 分で学習できます。",
            )
        )
        link_to_page("digest_models")
        return None
    names = list(trained)
    wanted = st.session_state.get(CHOSEN_MODEL, GROUNDED)
    start = names.index(wanted) if wanted in names else 0
    return trained[st.selectbox(t("Model", "モデル"), names, start, key="digest-model", width=240)]


@st.cache_resource(max_entries=3, show_spinner=False)
def _load(path: Path, weights: str) -> "Model":
    """The weights' file name changes when a model is trained again, and so renews the cache."""
    from core.digests.training.trained import Model

    return Model.load(ModelFolder(path))
