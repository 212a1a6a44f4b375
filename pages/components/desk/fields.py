"""Fields that show what is stored, and store what is typed as soon as the user leaves them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from core.errors import PressboxError
from pages.components.common import kept, plain, t, uninterrupted


@dataclass
class _Fields:
    stored: dict[str, Any] = field(default_factory=dict)
    """What the workspace held when each field was last drawn."""
    refused: dict[str, tuple[Any, PressboxError]] = field(default_factory=dict)
    """What could not be stored stays in its field, to be put right."""


def stored_field(
    widget: Callable[..., Any],
    label: str,
    key: str,
    stored: Any,
    save: Callable[[Any], object],
    **settings: Any,
) -> None:
    """`save` gets the new value before the page is drawn again. Its `PressboxError` is for `show_refusals`."""
    fields = kept(_Fields)
    if key not in fields.stored or fields.stored[key] != stored:
        fields.stored[key] = st.session_state[key] = stored
        fields.refused.pop(key, None)
    elif key not in st.session_state:
        st.session_state[key] = fields.refused[key][0] if key in fields.refused else stored

    def changed() -> None:
        value = st.session_state[key]
        with uninterrupted():
            try:
                save(value)
                del fields.stored[key]  # It is shown again as it was stored.
            except PressboxError as error:
                fields.refused[key] = value, error

    widget(label, key=key, on_change=changed, **settings)


def unsaved(key: str, stored: Any) -> Any:
    """What was typed in another field and refused, or else `stored`. Two fields may be legal only together."""
    refused = kept(_Fields).refused
    return refused[key][0] if key in refused else stored


def show_refusals(*keys: str) -> None:
    """Say why these fields were not stored."""
    refused = kept(_Fields).refused
    for error in {str(refused[key][1]): refused[key][1] for key in keys if key in refused}.values():
        st.error(plain(t(f"Not saved. {error.english}", f"保存されていません。{error.japanese}")))
