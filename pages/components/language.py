"""The switch between the two languages."""

import streamlit as st

from pages.components.common import LANGUAGE_COOKIE, language


def choose_language() -> None:
    """The browser remembers the choice."""
    st.session_state["language"] = language()
    names = {"en": "English", "ja": "日本語"}
    st.segmented_control(
        "Language / 言語", list(names), format_func=names.__getitem__, key="language", required=True
    )
    script = f"document.cookie = '{LANGUAGE_COOKIE}={language()}; path=/; max-age=31536000; samesite=lax'"
    st.html(f"<script>{script}</script>", unsafe_allow_javascript=True)
