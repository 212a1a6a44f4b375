"""Join `checked`'s events into sentences, as a sports desk does: …で出塁すると、…で1点を先制。"""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ...plays.facts import Role

_CONTINUATIVE = {
    "する": "し",
    "なる": "なり",
    "作る": "作り",
    "放つ": "放ち",
    "選ぶ": "選び",
    "続く": "続き",
    "なぐ": "なぎ",
    "進む": "進み",
}
_REST_OUT = re.compile("^後続[がはも]?(?:倒れ|続かず|凡退し)、?")


class Clause(NamedTuple):
    text: str
    """A format string, so that no rule can touch a name."""
    role: Role | None
    """None for the closing."""
    claims: frozenset[str]


class Link(NamedTuple):
    """How two neighbouring clauses meet."""

    ending: str
    """The first clause, inflected and punctuated."""
    opening: str
    """The second, with any word that leads into it."""


def connect(clauses: Sequence[Clause], adjacent: Sequence[bool], rest_out: bool, over: bool) -> list[str]:
    """Each clause as it stands in the report. `adjacent[i]`: no batter comes between clauses i and i + 1."""
    parts, text, verbs, lead_in = [], clauses[0].text, 0, ""
    for clause, following, touching in zip(clauses, clauses[1:], adjacent, strict=False):
        ending, text = _link(text, clause, following, touching, verbs > 0, rest_out, over)
        if clause.role is Role.SCORE:
            lead_in = _after_runs(following, touching, lead_in)
            text = lead_in + text
        parts.append(ending)
        verbs = 0 if ending.endswith("。") else verbs + ("listed" not in clause.claims)
    return [*parts, _full_stop(text)]


@lru_cache(maxsize=100_000)
def _link(
    text: str, clause: Clause, following: Clause, adjacent: bool, long: bool, rest_out: bool, over: bool
) -> Link:
    if "listed" in clause.claims:
        joins = adjacent and following.role is Role.SETUP and "own" in following.claims
        return Link(text + ("、" if joins else "。"), following.text)
    if Role.RELIEF in (clause.role, following.role):
        return Link(_full_stop(text), following.text)
    if clause.role is Role.SETUP:
        return _after_setup(text, following, adjacent, long, rest_out, over)
    if clause.role is Role.SCORE:
        return Link(text + "。", following.text)
    closing = _REST_OUT.sub("", following.text)
    if following.role is Role.OUT and not long:
        return Link(_continuative(text) + "、", following.text)
    if following.role is None and "total" not in following.claims:
        return Link(_continuative(text) + ("" if adjacent else "、"), closing)
    return Link(text + "。", closing)


def _after_setup(
    text: str, following: Clause, adjacent: bool, long: bool, rest_out: bool, over: bool
) -> Link:
    if following.role is Role.SCORE:
        return Link(text + "と、", following.text)
    if following.role is Role.SETUP:
        opening = following.text
        if adjacent and text.endswith("出塁する") and opening.endswith("で出塁する"):
            batter, _, how = opening.partition("が")
            opening = batter + ("も" if text.endswith("が" + how) else "が") + how.replace("出塁する", "続く")
        return Link(_full_stop(text) if long else _continuative(text) + "、", opening)
    if following.role is Role.OUT:
        return Link(text + "も、", following.text)
    if "total" in following.claims:
        return Link(
            text + "も、後続が倒れる。" if rest_out else _full_stop(text), _REST_OUT.sub("", following.text)
        )
    if not over:
        return Link(_full_stop(text), following.text)
    return Link(
        text + "も、", "後続倒れ" * (rest_out and "rest_out" not in following.claims) + following.text
    )


def _after_runs(following: Clause, adjacent: bool, last_used: str) -> str:
    if following.role is Role.SCORE and last_used != "さらに":
        return "さらに"
    if following.role is Role.SETUP and following.claims & {"situation", "listed"} and last_used != "なおも":
        return "なおも"
    return "続く" if adjacent and following.role and following.text.startswith("{") else ""


def _continuative(text: str) -> str:
    return text[:-2] + _CONTINUATIVE.get(text[-2:], text[-2])


def _full_stop(text: str) -> str:
    return (text.removesuffix("する") if text.endswith("出塁する") else text) + "。"
