"""What a browser has typed or uploaded and not yet saved. A reload starts a new session, which takes it over."""

from collections import OrderedDict
from typing import Any, Protocol, Self, TypeVar

import streamlit as st

from pages.components import live
from pages.components.common import kept
from pages.components.owner import visit_cookie

_REMEMBERED = 16


class Unsaved(Protocol):
    """Two tabs never share one, so that neither changes a form under the other."""

    def take_over(self, earlier: Self) -> None:
        """Start with a copy of what an earlier tab held."""


State = TypeVar("State", bound=Unsaved)
_last_used: OrderedDict[tuple[str, type], Any] = OrderedDict()


class _Tab:
    def __init__(self) -> None:
        self.browser: str | None = None
        self.started: set[type] = set()


def unsaved(kind: type[State]) -> State:
    """This tab's one object of a class, which starts as that of the browser's last used tab."""
    tab, state = kept(_Tab), kept(kind)
    if tab.browser is None:
        tab.browser = st.context.cookies.get(visit_cookie(), "")
    key = (tab.browser, kind)
    if kind not in tab.started and key in _last_used:
        state.take_over(_last_used[key])
    tab.started.add(kind)
    if tab.browser and not live.is_refresh():
        _last_used.pop(key, None)
        _last_used[key] = state
        if len(_last_used) > _REMEMBERED:
            _last_used.popitem(last=False)
    return state
