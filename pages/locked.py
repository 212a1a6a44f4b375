"""What a visitor without the owner key sees, whichever page they asked for."""

import streamlit as st

from core.studies.access import KEY_PARAMETER, is_owner_key, owner_key
from pages.components.common import t, workspace
from pages.components.language import choose_language


def show() -> None:
    """Ask for the key, and then go on to the place that was asked for."""
    with st.container(width=560):
        st.title("Pressbox")
        choose_language()
        st.write(
            t(
                "**Here to judge?** Open the personal link that you were sent.\n\n"
                "**Running this workspace?** Enter the owner key. It is printed when the app starts, "
                "and by `pressbox key`. This browser will remember it until it opens a rater's link.",
                "**評価者の方へ** 届いた個人用リンクを開いてください。\n\n"
                "**管理者の方へ** オーナーキーを入力してください。キーはアプリの起動時と `pressbox key` で"
                "表示されます。キーは、評価者のリンクを開くまでこのブラウザに保存されます。",
            )
        )
        with st.form("key", border=False):
            offered = st.text_input(t("Owner key", "オーナーキー"), type="password")
            if not st.form_submit_button(t("Unlock", "開く"), type="primary"):
                return
        if is_owner_key(workspace(), offered):
            # Only a page load can receive the cookie.
            script = (
                "const address = new URL(location.href); "
                f"address.searchParams.set('{KEY_PARAMETER}', '{owner_key(workspace())}'); location.replace(address);"
            )
            st.html(f"<script>{{{script}}}</script>", unsafe_allow_javascript=True)
        else:
            st.error(t("That is not the owner key.", "オーナーキーが違います。"))
