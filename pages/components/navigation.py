"""Going from one page to another. The place goes along."""

import streamlit as st


def open_page(name: str) -> None:
    """Go to the page in `pages/NAME.py`."""
    st.switch_page(st.session_state["pages"][name])


def link_to_page(name: str, label: str | None = None, **ids: str) -> None:
    """A link to the page in `pages/NAME.py`, and with `ids` to a place on it, as in `study="pilot"`."""
    st.page_link(st.session_state["pages"][name], label=label, query_params=ids or None)
