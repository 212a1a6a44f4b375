"""Train digest models, watch their losses, and send their digests on to the top-30 check."""

from collections.abc import Sequence

import altair as alt
import pandas as pd
import streamlit as st

from core import jobs
from core.digests.data.splits import Part, SplitName
from core.digests.data.store import GameStore
from core.digests.model.settings import GROUNDED, SIZES, VARIANTS, Settings
from core.digests.training.folders import LossPoint, ModelFolder, model_folders
from core.errors import PressboxError
from pages.components.common import (
    errors_shown,
    language,
    link_to_page,
    open_page,
    plain,
    show_table,
    t,
    workspace,
)
from pages.components.games import choose_split, offer_league
from pages.components.jobs import is_running, show_jobs
from pages.digest import CHOSEN_MODEL
from pages.top_thirty import CHOSEN_SYSTEMS

TRAIN, WRITE = "digest-train", "digest-write"
SENDING = "digest_sending"  # the job whose digests go on to the top-30 check, and their model


def show() -> None:
    st.title(t("Models", "モデル"))
    store = GameStore(workspace())
    if not store.all_entries():
        st.info(t("There are no games to train on yet.", "学習に使う試合がまだありません。"))
        offer_league("models")
        link_to_page("games")
        return
    form, progress = st.columns([2, 3], gap="large")
    with form, st.container(border=True):
        _new_run(store)
    with progress:
        show_jobs(TRAIN)
        _offer_resume()
        _losses()
    _trained()


def _describe(variant: str) -> str:
    if variant == GROUNDED:
        return t(
            "Copies names and numbers from the records, and checks each sentence as it writes.",
            "名前と数値を記録から写し、文ごとに確認しながら書きます。",
        )
    return t(
        "A variant from the paper, unchecked: expect false claims.",
        "論文のモデルです。出力は確認されないため、誤った記述を含みます。",
    )


def _new_run(store: GameStore) -> None:
    st.subheader(t("Train a model", "モデルを学習"), anchor=False)
    variants = sorted(VARIANTS, key=lambda name: name != GROUNDED)
    variant = st.selectbox(t("Variant", "種類"), variants, key="train-variant")
    st.caption(_describe(variant))
    generated = all(entry.generated for entry in store.all_entries())
    sizes = {
        "tiny": t("tiny: a minute, for trying it out", "tiny: お試し用（約 1 分）"),
        "small": t("small: an hour on two cores", "small: 2 コアで約 1 時間"),
        "paper": t("paper: for a GPU", "paper: GPU 向け"),
    }
    size = st.selectbox(
        t("Size", "サイズ"),
        list(SIZES),
        int(not generated),
        sizes.__getitem__,
        key=f"train-size-{language()}",
    )
    split = choose_split("train")
    games = len(store.parts(split)[Part.TRAIN])
    st.caption(
        t(
            f"{games:,} training games. Its test games stay unseen.",
            f"学習用は {games:,} 試合です。テスト用の試合は使いません。",
        )
    )
    name = st.text_input(t("Name", "名前"), placeholder=_free_name(variant), key="train-name").strip()
    with st.expander(t("Budget, weights and seed", "時間・重み・シード")):
        settings = _ask_for_settings(variant, size)
    if st.button(t("Start training", "学習を開始"), type="primary", disabled=is_running(TRAIN) or not games):
        with errors_shown():
            _start(name or _free_name(variant), settings, split)


def _ask_for_settings(variant: str, size: str) -> Settings:
    kind, default = VARIANTS[variant], SIZES[size].minutes
    minutes = st.number_input(
        t("Minutes", "学習時間（分）"),
        0.1,
        None,
        None,
        1.0,
        "%g",
        f"train-minutes-{size}",
        placeholder=f"{default:g}" if default else t("No limit", "制限なし"),
    )
    w, w_p = None, 0.5
    if kind.weighted:
        label = t("w: generation against selection", "w: 内容選択に対する文章生成の重み")
        w = st.slider(label, 0.05, 1.0, kind.default_w, 0.05, key=f"train-w-{variant}")
    if kind.past_weighted:
        label = t("w_p: past against today's selection", "w_p: 当日に対する過去の内容選択の重み")
        w_p = st.slider(plain(label), 0.0, 1.0, w_p, 0.05, key="train-w-p")
    seed = st.number_input(t("Seed", "シード"), 0, 2**31 - 1, key="train-seed")
    return Settings(variant, size, w, w_p, seed, minutes)


def _free_name(variant: str) -> str:
    taken = {folder.name for folder in model_folders(workspace()) if folder.trained}
    names = (variant, *(f"{variant}-{number}" for number in range(2, len(taken) + 2)))
    return next(name for name in names if name not in taken)


def _start(name: str, settings: Settings, split: SplitName) -> None:
    if ModelFolder.named(workspace(), name).trained:
        raise PressboxError(
            f"There is already a model '{name}'. Give another name.",
            f"モデル「{name}」はすでにあります。別の名前にしてください。",
        )
    options = {
        **{"name": name, "model": settings.model, "size": settings.size, "split": split},
        **{"minutes": settings.minutes, "w": settings.w, "w-p": settings.w_p, "seed": settings.seed},
    }
    given = [f"--{option}={value}" for option, value in options.items() if value is not None]
    jobs.start(workspace(), TRAIN, ["digests", "train", *given])
    st.rerun()


def _option(job: jobs.Job, name: str) -> str:
    return next(each.partition("=")[2] for each in job.arguments if each.startswith(f"--{name}="))


def _offer_resume() -> None:
    for job in jobs.list_jobs(workspace(), TRAIN)[:1]:
        name = plain(_option(job, "name"))
        if job.state in ("cancelled", "failed") and st.button(t(f"Resume {name}", f"{name} の学習を再開")):
            jobs.start(workspace(), TRAIN, job.arguments)
            st.rerun()


def _losses() -> None:
    """The run in progress, live; otherwise any model's."""
    latest = jobs.list_jobs(workspace(), TRAIN)[:1]
    if latest and latest[0].state == "running":
        st.fragment(_plot, run_every=2)(ModelFolder.named(workspace(), _option(latest[0], "name")))
    elif folders := {folder.name: folder for folder in model_folders(workspace())}:
        names = list(folders)
        start = next(
            (names.index(_option(job, "name")) for job in latest if _option(job, "name") in names), 0
        )
        _plot(folders[st.selectbox(t("Losses of", "損失を表示するモデル"), names, start)])


def _plot(folder: ModelFolder) -> None:
    points = folder.log.points()
    if not points:
        st.caption(t("No losses have been logged yet.", "損失はまだ記録されていません。"))
        return
    for column, loss, title in zip(
        st.columns(2),
        ("selection", "generation"),
        (t("Selection loss", "内容選択の損失"), t("Generation loss", "文章生成の損失")),
        strict=True,
    ):
        column.altair_chart(_chart(points, loss, title))


def _chart(points: Sequence[LossPoint], loss: str, title: str) -> alt.Chart:
    parts = {"train": t("Training", "学習"), "valid": t("Validation", "検証")}
    rows = [(point.step, getattr(point, loss), parts[point.part]) for point in points]
    table = pd.DataFrame(rows, columns=["step", "loss", "part"]).dropna()
    chart: alt.Chart = (
        alt.Chart(table, title=title, height=300)
        .mark_line(point=alt.OverlayMarkDef(size=12))
        .encode(
            alt.X("step:Q", title=t("Step", "ステップ"), scale=alt.Scale(zero=True)),
            alt.Y("loss:Q", title=None, scale=alt.Scale(zero=True)),
            alt.Color(
                "part:N",
                title=None,
                scale=alt.Scale(domain=list(parts.values())),
                legend=alt.Legend(orient="bottom"),
            ),
            tooltip=["step", alt.Tooltip("loss:Q", format=".4f")],
        )
    )
    return chart


def _trained() -> None:
    cards = {folder.name: folder.card() for folder in model_folders(workspace()) if folder.trained}
    if not cards:
        return
    st.subheader(t("Trained models", "学習済みモデル"), anchor=False)
    columns = [
        *(t("Name", "名前"), t("Variant", "種類"), t("Size", "サイズ"), t("Games", "試合数")),
        *(t("Steps", "ステップ"), t("Minutes", "時間（分）"), t("Validation loss", "検証損失")),
    ]
    rows = [
        (
            name,
            card.settings.model,
            card.settings.size,
            len(card.seen_games),
            card.steps,
            round(card.seconds / 60, 1),
            card.valid_loss,
        )
        for name, card in cards.items()
    ]
    show_table(columns, rows)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.selectbox(t("Model", "モデル"), list(cards), key="models-chosen", width=240)
        if st.button(t("Read its digests", "ダイジェストを読む")):
            st.session_state[CHOSEN_MODEL] = name
            open_page("digest")
        if st.button(t("Send to the top-30 check", "上位30件の確認へ送る"), disabled=is_running(WRITE)):
            with errors_shown():
                _send(name, cards[name].seen_games)
    show_jobs(WRITE)
    _go_on_when_written()


def _send(name: str, seen_games: Sequence[str]) -> None:
    """Write the test games of a split that the model has not seen, trying the one on show first."""
    store, seen = GameStore(workspace()), set(seen_games)
    for split in (st.session_state["current_split"], *SplitName):
        tests = store.parts(split)[Part.TEST]
        if tests and seen.isdisjoint(entry.key for entry in tests):
            job = jobs.start(
                workspace(), WRITE, ["digests", "write", f"--model={name}", f"--split={split}", "--save"]
            )
            st.session_state[SENDING] = job, name
            st.rerun()
    raise PressboxError(
        f"'{name}' saw test games of every stored split, so a check of them would flatter it.",
        f"「{name}」はどの分割のテスト試合も学習時に見ているため、公平に評価できません。",
    )


def _go_on_when_written() -> None:
    job, name = st.session_state.get(SENDING, (None, ""))
    if job and job.state != "running":
        del st.session_state[SENDING]
        if job.state == "done":
            st.session_state[CHOSEN_SYSTEMS] = [name]
            open_page("top_thirty")
