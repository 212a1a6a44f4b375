"""The name that is kept with each of a researcher's decisions."""

from dataclasses import dataclass, field

import streamlit as st

from core.decision_log import login_name
from pages.components import drafts
from pages.components.common import kept, t


@dataclass
class _Signature:
    name: str = field(default_factory=login_name)


def ask_signature() -> None:
    """The box for it. What is typed there holds on every page."""
    label = t("Deciding as", "判断する人")
    kept(_Signature).name = drafts.draft(
        st.text_input, label, "signature", login_name(), max_chars=60, width=240
    )


def signature() -> str:
    """The name as last given."""
    return kept(_Signature).name
