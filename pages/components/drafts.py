"""What is typed and not yet saved. It stays while the user visits other pages or reloads."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any
from zlib import crc32

import streamlit as st

from pages.components.place import Option, one_of
from pages.components.unsaved import unsaved


@dataclass
class _Drafts:
    values: dict[str, Any] = field(default_factory=dict)
    # A field that we fill or clear becomes a new widget, or the browser would send its old text back.
    editions: dict[str, int] = field(default_factory=dict)

    def take_over(self, earlier: "_Drafts") -> None:
        self.values, self.editions = dict(earlier.values), dict(earlier.editions)


def draft(widget: Callable[..., Any], label: str, key: str, value: Any = "", **settings: Any) -> Any:
    """A text, number or tick box, as in `draft(st.text_area, label, "new-raters")`. It starts as `value`."""
    drafts = unsaved(_Drafts)
    edition = drafts.editions.setdefault(key, 0)
    state = f"{key}-{edition}-{crc32(repr(value).encode()):x}" if edition or value else key

    def keep() -> None:
        drafts.values[key] = st.session_state[state]

    start = drafts.values.get(key, value)
    typed = widget(label, value=start, key=state, on_change=keep, **settings)
    if typed != start:  # After a restart, the browser still has it.
        drafts.values[key] = typed
    return typed


def pick(
    label: str,
    key: str,
    options: Mapping[Option, str] | Iterable[Option],
    default: Option | None = None,
    widget: Callable[..., Any] = st.selectbox,
    **settings: Any,
) -> Option:
    """A form's choice: like `place.choose`, but not in the address."""
    values = unsaved(_Drafts).values
    labels = options if isinstance(options, Mapping) else {option: str(option) for option in options}
    wishes: tuple[Any, ...] = (values.get(key), default, *labels)
    current: Option = next(wish for wish in wishes if wish in labels)
    one_of(key, label, labels, current, lambda picked: values.update({key: picked}), widget, **settings)
    return current


def fill(key: str, value: Any) -> None:
    """Put `value` in a field. If it is already drawn, it shows on the next run."""
    drafts = unsaved(_Drafts)
    drafts.values[key] = value
    drafts.editions[key] = drafts.editions.get(key, 0) + 1


def clear(prefix: str) -> None:
    """Return every field whose key starts so to its first value, as when a form has been saved."""
    drafts = unsaved(_Drafts)
    for key in {*drafts.values, *drafts.editions}:
        if key.startswith(prefix):
            drafts.values.pop(key, None)
            drafts.editions[key] = drafts.editions.get(key, 0) + 1
