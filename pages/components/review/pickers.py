"""A table and a map that report a click at once. Streamlit's own wait 150 ms before they do."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import streamlit as st

from pages.components.scripts import mount

OnPick = Callable[[list[Any]], None]


class Line(NamedTuple):
    """A row of the table."""

    id: str | int
    cells: Sequence[str | float]
    chosen: bool = False
    muted: bool = False


class Point(NamedTuple):
    """A mark on the map."""

    id: int
    x: float
    y: float
    weight: int
    label: str
    flagged: bool
    chosen: bool
    muted: bool


def _mount(script: str, key: str, data: dict[str, Any], on_pick: OnPick | None) -> None:
    def picked() -> None:
        if on_pick and (ids := st.session_state[key]["picked"]) is not None:
            on_pick(ids)

    mount(__file__, ["pickers.css", f"{script}.js"], key, data, on_picked_change=picked)


def pick_table(
    key: str,
    columns: Sequence[str],
    lines: Sequence[Line],
    on_pick: OnPick | None = None,
    ticks: bool = False,
    height: int = 320,
) -> None:
    """`on_pick` gets the id of the line clicked or, with `ticks`, of all that are ticked."""
    rows = [line._asdict() for line in lines]
    data = {"columns": columns, "rows": rows, "clickable": bool(on_pick), "ticks": ticks, "height": height}
    _mount("table", key, data, on_pick)


def pick_map(key: str, points: Sequence[Point], legend: str, on_pick: OnPick) -> None:
    """`on_pick` gets the id of the mark clicked."""
    _mount("map", key, {"points": [point._asdict() for point in points], "legend": legend}, on_pick)
