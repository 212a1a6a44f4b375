"""A row of diamonds: the outs and bases that each batter leaves."""

from html import escape

import streamlit as st

from core.innings.live import Frame, frames
from core.innings.plays.inning import Inning, base_list
from core.innings.plays.states import CERTAIN
from core.innings.writers.realize import bases_name
from pages.components.common import t

_STYLE = """<style>
ol.diamonds { display: flex; flex-wrap: wrap; gap: 0.4rem; margin: 0; padding: 0 !important; list-style: none; }
.diamonds li { width: 6.6rem; margin: 0; padding: 0.4rem 0.2rem; border: 1px solid #8888; border-radius: 0.5rem;
  font-size: 0.85rem; line-height: 1.35; text-align: center; overflow-wrap: anywhere; }
.diamonds li.unsure { border-style: dashed; }
.diamonds b, .diamonds small { display: block; }
.diamonds .field { display: grid; grid-template: 1.15rem 1.15rem / 1.15rem 1.15rem; gap: 0.2rem;
  width: 2.5rem; margin: 0.8rem auto 0.1rem; transform: rotate(45deg); }
.diamonds .field i { border: 2px solid #888; border-radius: 2px; }
.diamonds .field i.on { background: #e08a00; border-color: currentColor; }
.diamonds .outs { letter-spacing: 0.1em; }
</style>"""
_GRID_ORDER = (2, 1, 3)  # Turned by 45 degrees, the grid's corners are second, first and third.


def show_diamonds(inning: Inning) -> None:
    st.html(f'{_STYLE}<ol class="diamonds">{"".join(map(_card, frames(inning)))}</ol>')


def _card(frame: Frame) -> str:
    after = frame.after
    bases = "".join(f'<i class="{"on" * (base in base_list(after.bases))}"></i>' for base in _GRID_ORDER)
    remarks = [_in_words(after.outs, after.bases)]
    if not after.certain:
        remarks.append(t(f"{after.confidence:.0%} likely", f"確からしさ {after.confidence:.0%}"))
    if after.runs:
        runs = f"{after.runs}{'' if after.runs_confidence >= CERTAIN else '?'}"
        remarks.append(t(f"Runs: {runs}", f"得点 {runs}"))
    return (
        f'<li class="{"" if after.certain else "unsure"}"><b>{escape(frame.name) or "–"}</b>{escape(frame.spelling)}'
        f'<div aria-hidden="true"><div class="field">{bases}</div>'
        f'<div class="outs">{"●" * after.outs}{"○" * (3 - after.outs)}</div></div>'
        f"{''.join(f'<small>{remark}</small>' for remark in remarks)}</li>"
    )


def _in_words(outs: int, bases: int) -> str:
    if outs == 3:
        return t("3 out", "3アウト")
    runners = ", ".join(("1st", "2nd", "3rd")[base - 1] for base in base_list(bases))
    return t(f"{outs} out; {runners or 'none on'}", f"{outs or '無'}死{bases_name(bases)}")
