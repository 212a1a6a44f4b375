"""A report beside its batters: the cuts, and what became of each event."""

from bisect import bisect_left, bisect_right
from functools import partial
from typing import Any

import streamlit as st

from core.innings.crf.features import end_node
from core.innings.review import events
from core.innings.review.decisions import Realign, Recut
from core.innings.review.overview import Shown, find_innings
from core.innings.review.reviewed import Review
from core.innings.templates.align import Analysis, Doubt, Dropped, Event
from core.innings.templates.rulings import Verdict
from core.language import Phrase
from pages.components import drafts, place
from pages.components.common import plain, t
from pages.components.review.pickers import Line, pick_table
from pages.components.review.session import decide

UNPLACED = -1
COLOURS = ("blue", "green", "violet", "orange")
REASONS: dict[Dropped | Doubt, Phrase] = {
    Dropped.PITCHER: Phrase("it is about a pitcher or the defence", "投手や守備についての記述です"),
    Dropped.RUNNER: Phrase("it is about a runner", "走者についての記述です"),
    Dropped.OTHER_NAME: Phrase("it names someone who did not bat", "打者以外の名前を含みます"),
    Dropped.NO_BATTER: Phrase("it names no batter", "打者の名前がありません"),
    Dropped.TAKEN: Phrase("another event covers its batters", "同じ打者に別のイベントが対応しています"),
    Dropped.REJECTED: Phrase("it was rejected", "却下されました"),
    Doubt.RESULT_DIFFERS: Phrase(
        "the result named is not the batter's", "書かれた結果が打者成績と異なります"
    ),
    Doubt.REPEATED_NAME: Phrase("the batter came up twice", "同じ打者が2回打席に立っています"),
    Doubt.SKIPS_A_RUNNER: Phrase("it passes over a batter who reached base", "出塁した打者を飛ばしています"),
    Doubt.UNPLACED: Phrase("it could not be aligned", "対応付けられませんでした"),
}


def open_inning(inning_id: str) -> None:
    """Go to this inning's events."""
    place.put(tab="events", innings=Shown.ALL, report=None, inning=inning_id)


def show(review: Review) -> None:
    """One at a time of the innings that match."""
    names = {
        Shown.DOUBTFUL: t("Doubtful", "要確認"),
        Shown.DROPPED: t("With a dropped event", "除外あり"),
        Shown.ALL: t("All innings", "すべて"),
    }
    with st.container(horizontal=True, vertical_alignment="center"):
        hidden: dict[str, Any] = {"resets": ["inning"], "label_visibility": "collapsed"}
        shown = place.choose(
            "innings", t("Innings", "イニング"), names, widget=st.segmented_control, **hidden
        )
        label = t("Search reports and ids", "速報や id を検索")
        query = place.value(
            "report", label, "", st.text_input, placeholder=label, icon=":material/search:", **hidden
        )
        index = _pager(review, find_innings(review, shown, query))
    if index is None:
        st.info(t("No inning matches.", "該当するイニングはありません。"))
    else:
        _inning(review, review.analyses[index])


def _pager(review: Review, found: list[int]) -> int | None:
    """The inning stays open after a decision takes it off the list, so that the outcome can be seen."""

    def go(to: int | None) -> None:
        place.put(inning=None if to is None else review.analyses[to].inning.id)

    index = review.draft.indices.get(place.get("inning") or "", next(iter(found), None))
    go(index)
    if index is None:
        return None
    before, after = bisect_left(found, index), bisect_right(found, index)
    previous, following = found[before - 1] if before else None, found[after] if after < len(found) else None
    st.button(t("Previous", "前へ"), disabled=previous is None, on_click=go, args=(previous,))
    st.text(f"{after if after > before else '–'} / {len(found):,}")
    st.button(t("Next", "次へ"), disabled=following is None, on_click=go, args=(following,))
    return index


def _letter(number: int) -> str:
    return chr(ord("A") + number) if number < 26 else str(number + 1)


def _colour(number: int, event: Event) -> str:
    return "gray" if event.dropped else COLOURS[number % len(COLOURS)]


def _inning(review: Review, analysis: Analysis) -> None:
    batters, report = st.columns([1, 2])
    with batters:
        st.caption(plain(f"{analysis.inning.id} · {analysis.inning.report_origin}"))
        _batters(analysis)
        _recut(analysis)
    with report:
        pieces = (
            f":{_colour(number, event)}-background[**{_letter(number)}** {plain(analysis.text[event.start : event.end])}]"
            for number, event in enumerate(analysis.events)
        )
        st.markdown(" ／ ".join(pieces))
        for number, event in enumerate(analysis.events):
            with st.container(border=True, gap="xsmall", key=f"event-{number}"):
                _event(review, analysis, number, event)


def _positions(analysis: Analysis) -> list[str]:
    names = [*analysis.inning.names, end_node(analysis.inning)]
    return [f"{number} {name}" for number, name in enumerate(names, 1)]


def _batters(analysis: Analysis) -> None:
    letters = {at: _letter(number) for number, event in enumerate(analysis.events) for at in event.span}
    results = [(play.spelling, str(play.rbi or "")) for play in analysis.inning.plays] + [("", "")]
    lines = [
        Line(at, (name, *results[at], letters.get(at, "")), muted=at not in letters)
        for at, name in enumerate(_positions(analysis))
    ]
    columns = [t("Batter", "打者"), t("Result", "結果"), t("RBI", "打点"), t("Event", "イベント")]
    pick_table("batter_table", columns, lines, height=600)


def _recut(analysis: Analysis) -> None:
    lines = events.as_lines(analysis)
    key = f"cuts-{analysis.inning.id}"
    edited = drafts.draft(
        st.text_area, t("Cuts: an event a line", "区切り: 1行に1イベント"), key, lines, height="content"
    )

    def recut() -> Recut:
        decision = events.recut(analysis, edited)
        drafts.clear(key)
        return decision

    decide(t("Re-cut", "区切り直す"), f"re{key}", recut, "content_cut")


def _event(review: Review, analysis: Analysis, number: int, event: Event) -> None:
    badges = [f":orange-badge[{t('Doubtful', '要確認')}: {t(*REASONS[doubt])}]" for doubt in event.doubts]
    if event.dropped:
        badges.insert(0, f":gray-badge[{t('Dropped', '除外')}: {t(*REASONS[event.dropped])}]")
    if event.accepted:
        badges.append(f":green-badge[{t('Accepted', '承認済み')}]")
    st.markdown(
        f":{_colour(number, event)}-background[**{_letter(number)}**] {plain(event.text)} {' '.join(badges)}"
    )
    template = review.wording(event)
    home = "" if event.dropped else t(" · cluster ", " · クラスタ ") + str(review.homes[template])
    st.caption(plain(template) + home)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        _alignment(analysis, event)
        for label, verdict, done in (
            (t("Accept", "承認"), Verdict.APPROVED, event.accepted),
            (t("Reject", "却下"), Verdict.REJECTED, event.dropped is Dropped.REJECTED),
        ):
            make = partial(events.judge, analysis, event, verdict)
            decide(label, f"{verdict}-{analysis.inning.id}-{event.start}", make, disabled=done)


def _alignment(analysis: Analysis, event: Event) -> None:
    key = f"span-{analysis.inning.id}-{event.start}-{event.end}-{event.span}"
    ends = (event.span[0], event.span[-1]) if event.span else (UNPLACED, UNPLACED)
    positions = ({} if event.span else {UNPLACED: "–"}) | dict(enumerate(_positions(analysis)))
    shown = tuple(
        drafts.pick(label, f"{key}-{side}", positions, ends[side], width=120)
        for side, label in enumerate((t("From", "開始"), t("To", "終了")))
    )

    def realign() -> Realign:
        chosen = [at for at in shown if at != UNPLACED]
        decision = events.realign(analysis, event, min(chosen), max(chosen))
        drafts.clear(key)
        return decision

    decide(t("Re-align", "対応付け直す"), key, realign, disabled=shown == ends)
