"""Files to take away."""

import re
from collections.abc import Callable

import streamlit as st


def download(label: str, file_name: str, make: Callable[[], bytes | str]) -> None:
    """The file is made only when asked for. `make` runs outside the page, so it can't call `t`."""
    safe_name = re.sub(r"[^\w.-]+", "_", file_name)
    st.download_button(
        label, make, safe_name, on_click="ignore", icon=":material/download:", key=f"get-{file_name}"
    )
