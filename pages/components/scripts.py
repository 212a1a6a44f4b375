"""The one way to put a component's own JS and CSS on a page."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st

_DOM_HELPERS = Path(__file__).with_name("dom.js")


@cache
def _joined(paths: tuple[Path, ...], suffix: str) -> str:
    return "\n".join(path.read_text("utf-8") for path in paths if path.suffix == suffix)


def mount(beside: str, files: Sequence[str], key: str, data: Any = None, **settings: Any) -> Any:
    """Draw the component made of `files`, which lie `beside` a module's `__file__`.

    The scripts are joined in order after dom.js, and one has the default export. `settings`, such as
    `on_picked_change`, go to Streamlit.
    """
    paths = (_DOM_HELPERS, *(Path(beside).parent / name for name in files))
    name = "_".join([paths[-1].parent.name, *(path.stem for path in paths[1:])])
    component = st.components.v2.component(name, css=_joined(paths, ".css") or None, js=_joined(paths, ".js"))
    return component(data=data, key=key, **settings)
