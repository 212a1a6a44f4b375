"""What the sentence-label and top-30 pages share: samples, results, and the chart of p(v)."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from core.digests.past.score import PastScore
from core.io.table import Table
from core.language import Phrase
from core.protocols.demo.digests import create_digest_samples
from pages.components.actions import act
from pages.components.common import t, workspace
from pages.components.report import offer_sections
from pages.components.tables import show_table

WORDS = 12


def offer_samples() -> None:
    """For a page with no study yet."""
    act(
        t("Try it on the fictional league", "架空リーグで試す"),
        "digest-samples",
        partial(create_digest_samples, workspace()),
    )
    st.caption(
        t("Its games are generated, and its answers simulated.", "試合は自動生成、回答は模擬データです。")
    )


def show_sections(name: str, sections: Sequence[Table[str]], notes: Sequence[Phrase]) -> None:
    """A report's notes, tables and downloads. `name` is for the files."""
    st.container(border=True).text("\n".join(t(*note) for note in notes))
    for section in sections:
        show_table(section)
    offer_sections(name, sections, notes)


def show_strongest_words(past_score: PastScore) -> None:
    """The words with the highest and lowest p(v), as a chart."""
    values = [{"word": word, "p": weight} for word, weight in past_score.strongest(WORDS)]
    st.subheader(t("The strongest words", "p(v) の絶対値が大きい単語"), anchor=False)
    st.caption(
        t(
            "p(v) is a word's count per past sentence, less its count per other sentence.",
            "p(v) は、過去情報を含む文1文あたりの出現回数から、含まない文1文あたりの出現回数を引いた値です。",
        )
    )
    encoding = {
        "y": {
            "field": "word",
            "type": "nominal",
            "sort": None,
            "title": None,
            "axis": {"labelOverlap": False},
        },
        "x": {"field": "p", "type": "quantitative", "title": "p(v)"},
        "color": {"condition": {"test": "datum.p > 0", "value": "#d9730d"}, "value": "#6b8cae"},
    }
    chart = {"data": {"values": values}, "mark": {"type": "bar", "tooltip": True}, "encoding": encoding}
    st.vega_lite_chart(chart | {"height": 60 + 20 * len(values)}, width="stretch")
