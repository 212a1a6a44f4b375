"""Train digest models, watch their losses, manage them, and send their digests on to the top-30 check."""

from dataclasses import dataclass
from functools import partial

import streamlit as st

from core import jobs
from core.digests.data.outputs import OutputStore
from core.digests.data.splits import Part, SplitName
from core.digests.data.store import GameStore
from core.digests.model.settings import GROUNDED, VARIANTS, Settings
from core.digests.training import keeping
from core.digests.training.folders import ModelFolder, model_folders
from core.digests.training.games import unseen_split
from core.errors import PressboxError
from core.io.table import Table
from core.language import Phrase
from pages.components import drafts, live, place
from pages.components.actions import Done, act
from pages.components.common import kept, plain, t, workspace
from pages.components.games import choose_split, offer_league
from pages.components.jobs import is_running, show_jobs, start_job
from pages.components.losses import show_losses
from pages.components.navigation import link_to_page, open_page
from pages.components.tables import show_table

TRAIN, WRITE = "digest-train", "digest-write"


@dataclass
class _Sending:
    """The job whose digests go on to the top-30 check."""

    job: jobs.Job | None = None


def show() -> None:
    """The form, and beside it the running job and the models that there are."""
    st.title(t("Models", "モデル"))
    live.follow(_listing)
    store = GameStore(workspace())
    form, models = st.columns([2, 3], gap="large")
    with form, st.container(border=True):
        if store.all_entries():
            _new_run(store)
        else:
            st.info(t("There are no games to train on yet.", "学習に使う試合がまだありません。"))
            offer_league("models")
            link_to_page("games")
    with models:
        show_jobs(TRAIN)
        _progress()
        _models()
        _put_aside()


def _listing() -> list[tuple[str, bool]]:
    return [(folder.name, folder.trained) for folder in model_folders(workspace())]


def _describe(variant: str) -> str:
    if variant == GROUNDED:
        return t(
            "For a desk: learns your digests' choice of facts and wording. Every sentence is checked.",
            "実務向け。ダイジェストから取り上げる事実と言い回しを学びます。文はすべて確認されます。",
        )
    return t(
        "For research: a neural writer whose text is not checked. Expect some false claims.",
        "研究向けのニューラルモデルです。出力は確認されないため、誤った記述を含みます。",
    )


def _new_run(store: GameStore) -> None:
    st.subheader(t("Train a model", "モデルを学習"), anchor=False)
    variant = drafts.pick(t("Variant", "種類"), "train-variant", sorted(VARIANTS, key=GROUNDED.__ne__))
    st.caption(_describe(variant))
    sizes = {
        "tiny": t("tiny: a minute, for trying it out", "tiny: お試し用（約 1 分）"),
        "small": t("small: for a laptop", "small: ノート PC 向け"),
        "paper": t("paper: for a GPU", "paper: GPU 向け"),
    }
    generated = all(entry.generated for entry in store.all_entries())
    size = drafts.pick(t("Size", "サイズ"), "train-size", sizes, "tiny" if generated else "small")
    split = choose_split()
    games = len(store.parts(split)[Part.TRAIN])
    st.caption(
        t(
            f"{games:,} training games. Its test games stay unseen.",
            f"学習用は {games:,} 試合です。テスト用の試合は使いません。",
        )
    )
    free = keeping.free_name(ModelFolder.named(workspace(), variant))
    name = drafts.draft(st.text_input, t("Name", "名前"), "train-name", placeholder=free).strip() or free
    with st.expander(t("Budget, weights and seed", "時間・重み・シード")):
        settings = _ask_for_settings(variant, size)
    replaces = Phrase(
        f"There is already a model “{name}”. It will be archived when the new one is finished.",
        f"モデル「{name}」はすでにあります。新しいモデルが完成した時点でアーカイブされます。",
    )
    taken = any(folder.name == name and folder.trained for folder in model_folders(workspace()))
    act(
        t("Start training", "学習を開始"),
        "train",
        partial(_start, name, settings, split),
        ask=replaces if taken else None,
        type="primary",
        disabled=is_running(TRAIN) or not games,
    )


def _ask_for_settings(variant: str, size: str) -> Settings:
    kind, limit = VARIANTS[variant], Settings(variant, size).shape.minutes
    minutes = drafts.draft(
        st.number_input,
        t("Minutes", "学習時間（分）"),
        "train-minutes",
        None,
        min_value=0.1,
        step=1.0,
        format="%g",
        placeholder=t(f"At most {limit:g}", f"最長 {limit:g}") if limit else t("No limit", "制限なし"),
    )
    w, w_p, copy = None, 0.5, True
    weight = partial(drafts.draft, st.slider, max_value=1.0, step=0.05)
    if kind.weighted and kind.decodes:
        label = t("w: generation against selection", "w: 内容選択に対する文章生成の重み")
        w = weight(label, f"train-w-{variant}", kind.default_w, min_value=0.05)
    if kind.past_weighted:
        label = t("w_p: past against today's selection", "w_p: 当日に対する過去の内容選択の重み")
        w_p = weight(plain(label), "train-past-weight", w_p, min_value=0.0)
    if kind.decodes and not kind.counted:
        label = t(
            "Copy names and numbers (off: the paper's decoder)",
            "名前と数値をコピーする（オフ: 論文のデコーダ）",
        )
        copy = drafts.draft(st.checkbox, label, "train-copy", True)
    seed = drafts.draft(
        st.number_input, t("Seed", "シード"), "train-seed", 0, min_value=0, max_value=2**31 - 1
    )
    return Settings(variant, size, w, w_p, seed, minutes, copy=copy)


def _start(name: str, settings: Settings, split: SplitName) -> None:
    options = {
        **{"name": ModelFolder.named(workspace(), name).name, "model": settings.model, "size": settings.size},
        **{
            "split": split,
            "minutes": settings.minutes,
            "w": settings.w,
            "w-p": settings.w_p,
            "seed": settings.seed,
        },
    }
    given = [f"--{option}={value}" for option, value in options.items() if value is not None]
    start_job(TRAIN, ["digests", "train", *given, "--copy" if settings.copy else "--no-copy"])
    drafts.clear("train-name")
    place.put(model=name)


def _progress() -> None:
    """The latest run's losses, live while it goes on, and a way to resume it."""
    for job in jobs.list_jobs(workspace(), TRAIN)[:1]:
        name = next(each.partition("=")[2] for each in job.arguments if each.startswith("--name="))
        folder = ModelFolder.named(workspace(), name)
        if job.state == "running":
            show_losses(folder)
        elif job.state != "done":
            label = t(f"Resume {plain(name)}", f"{plain(name)} の学習を再開")
            act(label, f"resume-{job.id}", partial(start_job, TRAIN, job.arguments))


def _row(folder: ModelFolder) -> list[object]:
    try:
        summary = folder.summary()
    except PressboxError:
        return [folder.name, t("damaged", "破損") if folder.trained else t("unfinished", "未完了"), *[""] * 5]
    plain_decoder = VARIANTS[summary["model"]].decodes and not summary["copy"]
    variant = summary["model"] + t(", no copying", "（コピーなし）") * plain_decoder
    counts = (f"{summary[each]:,}" for each in ("games", "steps"))
    return [
        folder.name,
        variant,
        summary["size"],
        *counts,
        f"{summary['seconds'] / 60:.1f}",
        summary["valid_loss"],
    ]


def _models() -> None:
    folders = {folder.name: folder for folder in model_folders(workspace())}
    if not folders:
        return
    st.subheader(t("Your models", "モデルの一覧"), anchor=False)
    columns = [
        *(t("Name", "名前"), t("Variant", "種類"), t("Size", "サイズ"), t("Games", "試合数")),
        *(t("Steps", "ステップ"), t("Minutes", "時間（分）"), t("Validation loss", "検証損失")),
    ]
    show_table(Table("", columns, [_row(folder) for folder in folders.values()]), "models")
    folder = folders[place.choose("model", t("Model", "モデル"), list(folders))]
    if folder.trained:
        with st.container(horizontal=True, vertical_alignment="center"):
            link_to_page("digest", t("Read its digests", "ダイジェストを読む"), model=folder.name)
            _offer_sending(folder)
    show_jobs(WRITE)
    _go_on_when_written()
    place.tabs(
        {
            "losses": (t("Losses", "損失"), partial(show_losses, folder)),
            "manage": (
                t("Rename, archive or delete", "名前の変更・アーカイブ・削除"),
                partial(_manage, folder.name),
            ),
        }
    )


def _offer_sending(folder: ModelFolder) -> None:
    name, stored = folder.name, folder.name in OutputStore(workspace()).systems()
    preferred = SplitName(place.get("split") or SplitName.RE)

    def send() -> None:
        split = unseen_split(workspace(), folder, preferred)
        arguments = [
            "digests",
            "write",
            f"--model={name}",
            f"--split={split}",
            "--save",
            *["--replace"] * stored,
        ]
        kept(_Sending).job = jobs.start(workspace(), WRITE, arguments)

    replaces = Phrase(
        f"Digests by “{name}” are stored already. Write them again?",
        f"「{name}」のダイジェストはすでに保存されています。生成し直しますか？",
    )
    label = t("Send to the top-30 check", "上位30件の確認へ送る")
    act(label, f"send-{name}", send, ask=replaces if stored else None, disabled=is_running(WRITE))


def _go_on_when_written() -> None:
    sending = kept(_Sending)
    if sending.job and sending.job.state != "running":
        job, sending.job = sending.job, None
        if job.state == "done":
            place.put_on("top_thirty", tab="new")
            open_page("top_thirty")


def _manage(name: str) -> None:
    def rename() -> Done:
        _rename(name, new_name)
        message = Phrase(f"“{name}” is now “{new_name}”.", f"「{name}」を「{new_name}」に変更しました。")
        return Done(message, partial(_rename, new_name, name))

    def archive() -> Done:
        keeping.archive_model(workspace(), name)
        message = Phrase(f"Archived “{name}”.", f"「{name}」をアーカイブしました。")
        return Done(message, partial(_bring_back, name, deleted=False))

    def delete() -> Done:
        keeping.delete_model(workspace(), name)
        return Done(
            Phrase(f"Deleted “{name}”.", f"「{name}」を削除しました。"),
            partial(_bring_back, name, deleted=True),
        )

    question = Phrase(
        f"Delete the model “{name}”? You can bring it back for {keeping.DAYS_KEPT} days.",
        f"モデル「{name}」を削除しますか？ {keeping.DAYS_KEPT} 日間は元に戻せます。",
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        new_name = drafts.draft(
            st.text_input, t("New name", "新しい名前"), f"rename-{name}", width=320
        ).strip()
        act(t("Rename", "名前を変更"), f"rename-model-{name}", rename)
    with st.container(horizontal=True):
        act(t("Archive", "アーカイブ"), f"archive-model-{name}", archive)
        act(t("Delete", "削除"), f"delete-model-{name}", delete, ask=question)


def _rename(name: str, new_name: str) -> None:
    keeping.rename_model(workspace(), name, new_name)
    drafts.clear("rename-")
    place.put(model=new_name)


def _bring_back(name: str, deleted: bool) -> Phrase:
    if deleted:
        keeping.undelete_model(workspace(), name)
    keeping.archive_model(workspace(), name, archived=False)
    place.put(model=name)
    return Phrase(f"“{name}” is back.", f"「{name}」を戻しました。")


def _put_aside() -> None:
    aside = [(folder.name, False) for folder in model_folders(workspace(), archived=True)]
    aside += [(name, True) for name in keeping.deleted_models(workspace())]
    if not aside:
        return
    with st.expander(t("Archived and deleted models", "アーカイブ済み・削除済みのモデル")):
        for name, deleted in aside:
            with st.container(horizontal=True, vertical_alignment="center"):
                state = t("deleted", "削除済み") if deleted else t("archived", "アーカイブ済み")
                st.text(f"{name} ({state})")
                act(t("Bring back", "戻す"), f"back-{deleted}-{name}", partial(_bring_back, name, deleted))
