"""A row of diamonds: the outs and bases that each batter leaves. One click confirms or corrects one."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from core.innings.live import Diamond, diamonds
from core.innings.plays.inning import Inning, Situation, base_list
from core.innings.plays.typed import as_typed
from pages.components.actions import report
from pages.components.common import t
from pages.components.scripts import mount


def show_diamonds(inning: Inning, key: str, retype: Callable[[str], None] | None = None) -> None:
    """`retype` gets the results as text, with the clicked situation in them. Without it, nothing can be clicked."""
    text = as_typed(inning)

    def picked() -> None:
        pick = st.session_state[key].get("picked")
        if retype and pick and pick["text"] == text:  # A click on an earlier drawing means other batters.
            at, situation = pick["at"], pick["situation"]
            changed = (
                inning.with_situation(Situation(*situation)) if situation else inning.without_situation(at)
            )
            report(lambda: retype(as_typed(changed)))

    words = {
        "confirm": t("Confirm", "確定"),
        "confirmed": t("Confirmed", "確定済み"),
        "undo": t("Undo", "取り消す"),
        "other": t("Other…", "その他…"),
    }
    cards = list(map(_card, diamonds(inning)))
    data = {"text": text, "cards": cards, "words": words, "open": bool(retype)}
    mount(__file__, ["diamonds.js", "diamonds.css"], key, data, on_picked_change=picked)
    if retype and any(card["others"] for card in cards):
        st.caption(
            t(
                "A dashed diamond is only the likeliest case, so the report leaves it out. Confirm it, or click "
                "what really happened, and the report will use it.",
                "破線のダイヤモンドは推定なので、速報には書きません。「確定」か実際の状況をクリックすると、速報に使われます。",
            )
        )


def _card(diamond: Diamond) -> dict[str, Any]:
    def choice(situation: Situation) -> dict[str, Any]:
        return {"situation": list(situation), "label": _in_words(situation)}

    likely = f"{min(diamond.confidence, 0.99):.0%}"
    return {
        **choice(diamond.likeliest),
        "name": diamond.name or "–",
        "spelling": diamond.spelling,
        "bases": base_list(diamond.likeliest.bases),
        "doubt": t(f"{likely} likely", f"確からしさ {likely}") if diamond.others else "",
        "others": list(map(choice, diamond.others)),
        "confirmed": diamond.confirmed,
    }


def _in_words(situation: Situation) -> str:
    runners = ", ".join(("1st", "2nd", "3rd")[base - 1] for base in base_list(situation.bases))
    return t(
        "3 out" if situation.outs == 3 else f"{situation.outs} out; {runners or 'none on'}",
        situation.spelling,
    )
