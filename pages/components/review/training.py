"""Retrain as a job and see the reports that changed; bring a corpus in, and take templates out."""

from functools import partial
from pathlib import Path

import streamlit as st
from rapidfuzz.distance import Indel

from core import jobs
from core.innings.plays.inning import Inning
from core.innings.review.changes import Change, Changes
from core.innings.review.overview import TEMPLATE_COLUMNS, template_rows
from core.innings.review.reviewed import Review
from core.innings.store.corpus import Corpus, corpus_jsonl, read_corpus
from core.innings.store.models import current_training
from core.innings.systems import LEARNED, System
from core.io.exports import WRITERS, to_csv
from core.language import Phrase
from core.storage.atomic import write_atomically
from pages.components import drafts, place, uploads
from pages.components.actions import Done, act
from pages.components.common import plain, t, workspace
from pages.components.downloads import download
from pages.components.jobs import is_running, show_jobs, start_job

JOB = "innings"
PAGE_SIZE = 10


def _start(*arguments: str) -> None:
    start_job(JOB, ["innings", "train", "--compare", *arguments])


def show_retraining(_review: Review) -> None:
    """The button, its job, and what the last training changed."""
    st.write(
        t(
            "Decisions reach the reports when you retrain. The present models stay in use until every new one is ready.",
            "判断は再学習すると速報に反映されます。新しいモデルがすべて揃うまでは今のモデルを使います。",
        )
    )
    act(
        t("Retrain every system", "全システムを再学習"),
        "retrain",
        _start,
        type="primary",
        disabled=is_running(JOB),
    )
    show_jobs(JOB)
    training = current_training(workspace())
    paths = {system: path for system in LEARNED if (path := training.changes_path(system)).exists()}
    if paths:
        _changes({system: _load(path, path.stat().st_mtime) for system, path in paths.items()})


@st.cache_resource(max_entries=len(LEARNED), show_spinner=False)
def _load(path: Path, modified: float) -> Changes:
    return Changes.load(path)


def _changes(found: dict[System, Changes]) -> None:
    st.subheader(t("Reports that the last training changed", "前回の学習で変わった速報"), anchor=False)
    counts = {each: f"{each} ({len(changes.changed):,})" for each, changes in found.items()}
    system = place.choose(
        "system",
        t("System", "システム"),
        counts,
        widget=st.radio,
        horizontal=True,
        label_visibility="collapsed",
    )
    changed, innings = found[system].changed, found[system].innings
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.text(
            t(
                f"{len(changed):,} of {innings:,} reports changed.",
                f"{innings:,} 件中 {len(changed):,} 件の速報が変わりました。",
            ),
            width="stretch",
        )
        if not changed:
            return
        pages = -(-len(changed) // PAGE_SIZE)
        page = st.number_input(t(f"Page (of {pages:,})", f"ページ（全 {pages:,}）"), 1, pages, width=150)
        download(
            t("Download all", "すべてダウンロード"),
            f"changed-{system}.csv",
            partial(to_csv, Change._fields, changed),
        )
    for change in changed[(page - 1) * PAGE_SIZE : page * PAGE_SIZE]:
        st.markdown(
            f":gray[{plain(change.id)}]  \n− {_marked(change.before, change.after, 'red')}"
            f"  \n＋ {_marked(change.after, change.before, 'green')}"
        )


def _marked(text: str, other: str, colour: str) -> str:
    """The text, with what the other lacks on a coloured ground."""
    pieces = ((step.tag, plain(text[step.src_start : step.src_end])) for step in Indel.opcodes(text, other))
    return "".join(
        piece if tag == "equal" else f":{colour}-background[{piece}]" for tag, piece in pieces if piece
    )


def show_files(review: Review) -> None:
    """A corpus in; the templates or the corpus out."""
    inward, outward = (column.container(border=True) for column in st.columns([3, 2]))
    innings = [analysis.inning for analysis in review.analyses]
    with inward:
        _import(innings)
    with outward:
        st.subheader(t("Export", "書き出し"), anchor=False)
        st.write(
            t(
                "Every template, with its cluster and your decisions.",
                "全テンプレートを、クラスタと判断付きで書き出します。",
            )
        )
        with st.container(horizontal=True):
            for kind in WRITERS:
                download(kind.upper(), f"templates.{kind}", partial(_exported, review, kind))
        st.write(
            t(
                "The corpus, in the format that the import reads.",
                "コーパスを、取り込みと同じ形式で書き出します。",
            )
        )
        download(t("Corpus", "コーパス"), "corpus.jsonl", partial(corpus_jsonl, innings))


def _exported(review: Review, kind: str) -> bytes:
    return WRITERS[kind](TEMPLATE_COLUMNS, template_rows(review, rejected=True))


def _import(present: list[Inning]) -> None:
    st.subheader(t("Import your own corpus", "自分のコーパスを取り込む"), anchor=False)
    st.caption(
        t(
            "Innings with Japanese reports. In a table, a row a batter with `id`, `name`, `result`, `rbi` and `report`.",
            "日本語の速報付きのイニング。表なら1行1打者で、列は `id`・`name`・`result`・`rbi`・`report` です。",
        )
    )
    file = uploads.upload(t("Corpus file", "コーパスのファイル"), "corpus")
    origin = drafts.draft(
        st.text_input,
        t("Who wrote the reports", "速報を書いたのは"),
        "corpus-origin",
        placeholder=t("For rows with no report_origin", "report_origin のない行に付けます"),
    )
    ways = {
        True: t(
            f"Add to the present {len(present):,} innings (one with the same id is replaced)",
            f"今の {len(present):,} イニングに追加する（同じ id は置き換え）",
        ),
        False: t("Replace the whole corpus", "コーパス全体を置き換える"),
    }
    # Replacing is the default only while there is nothing of the user's to lose.
    is_sample = Corpus(workspace()).is_sample()
    add = drafts.pick(t("How", "方法"), "corpus-way", ways, not is_sample, st.radio)

    def take() -> None:
        if file:
            _train_on(read_corpus(file, origin.strip()), add)
            uploads.clear("corpus")

    def replace() -> Done:
        take()
        message = Phrase("The corpus is being replaced.", "コーパスを置き換えています。")
        return Done(message, undo=partial(_put_back, present))

    question = Phrase(
        f"Replace all {len(present):,} innings of the corpus with those in {file and file.name}?",
        f"コーパスの {len(present):,} イニングすべてを {file and file.name} の内容に置き換えますか？",
    )
    action, ask = (take, None) if add or is_sample else (replace, question)
    label = t("Import and retrain", "取り込んで再学習")
    act(label, "import-corpus", action, ask, type="primary", disabled=not file or is_running(JOB))
    show_jobs(JOB)


def _train_on(innings: list[Inning], add: bool) -> None:
    path = workspace().models / "uploaded-corpus.jsonl"
    write_atomically(path, corpus_jsonl(innings))
    _start(str(path), *["--add"] * add)


def _put_back(innings: list[Inning]) -> None:
    for job in jobs.list_jobs(workspace(), JOB):
        job.cancel()
    _train_on(innings, add=False)
