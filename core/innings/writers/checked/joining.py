"""Join `checked`'s clauses into sentences, as a sports desk does: …で出塁すると、…で1点を先制。"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ...plays.facts import Role
from .inflection import clipped, continuative, is_verb, plain_form

MOST_SENTENCES = 4
_REACHES = "で出塁する"


class Clause(NamedTuple):
    """One event, worded but not yet joined to its neighbours."""

    text: str
    """A format string, so that no rule can touch a name."""
    role: Role | None
    """None for the closing and the sum."""
    assertions: frozenset[str]
    verbatim: bool = False
    """A reviewer chose the words, so they are changed no more than grammar needs."""


class _Link(NamedTuple):
    ending: str
    """The first clause, inflected and punctuated."""
    opening: str
    """The second, as it reads after the first."""


def connect(clauses: Sequence[Clause], adjacent: Sequence[bool], most: int = MOST_SENTENCES) -> list[str]:
    """Each clause as it stands in a report of at most `most` sentences.

    `adjacent[i]`: no batter comes between clauses i and i + 1.
    """
    parts, bare, text, verbs, lead_in = [], [], clauses[0].text, 0, ""
    for clause, following, touching in zip(clauses, clauses[1:], adjacent, strict=False):
        bare.append(text)
        ending, text = _link(clause._replace(text=text), following, touching, verbs > 0)
        if ending.endswith("。") and (clause.role is Role.SCORE or "sum" in clause.assertions):
            lead_in = _after_runs(following, touching, lead_in)
            text = lead_in + text
        parts.append(ending)
        verbs = 0 if ending.endswith("。") else verbs + (clause.role is not Role.SETUP or not bare[-1].startswith(ending[:-1]))
    parts.append(_full_stop(clauses[-1]._replace(text=text)))
    struck = [index for index, part in enumerate(parts) if part.endswith("を放つ。") and not clauses[index].verbatim]
    for index in struck[1:]:
        parts[index] = parts[index].removesuffix("を放つ。") + "。"
    while len(stops := [index for index, part in enumerate(parts) if part.endswith("。")]) > most:
        # The two neighbouring sentences that are shortest together become one.
        bounds = list(zip([-1, *stops], stops, stops[1:], strict=False))
        _, stop, _ = min(bounds, key=lambda each: sum(map(len, parts[each[0] + 1 : each[2] + 1])))
        parts[stop] = continuative(bare[stop]) + "、"
    return parts


@lru_cache(maxsize=100_000)
def _link(clause: Clause, following: Clause, adjacent: bool, long: bool) -> _Link:
    text, said = clause.text, following.assertions
    if "listed" in clause.assertions:
        return _Link(text + _after_item(clause, following), following.text)
    if Role.RELIEF in (clause.role, following.role):
        return _Link(_full_stop(clause), following.text)
    if clause.role is Role.SETUP:
        return _after_setup(clause, following, adjacent, long)
    if clause.role is Role.OUT:
        if following.role is Role.OUT and text.endswith("に倒れる") and following.text.endswith("に倒れる"):
            return _Link(text.removesuffix("に倒れる") + "、", following.text)
        if "closing" in said or (following.role is Role.OUT and not long):
            comma = "" if "closing" in said and following.text in ("無得点", "攻撃終了", "試合終了") else "、"
            return _Link(continuative(text) + comma, following.text)
    if clause.role is Role.SCORE and "sum" in said and (text.endswith("放つ") or "total" not in said):
        return _Link(continuative(text) + "、", following.text)  # …タイムリーを放ち、この回逆転に成功。
    if {"closing", "falls_short"} <= said and is_verb(text):
        return _Link(plain_form(text) + "も、", following.text)
    return _Link(_full_stop(clause), following.text)


def _after_item(item: Clause, following: Clause) -> str:
    said = following.assertions
    if "sum" in said:
        return "など" if "batted_around" in said else "などで" if "some_runs" in said else "などで、"
    if following.role is not item.role or "own" not in said or (item.role is Role.SCORE and "listed" not in said):
        return "に続き、"
    return "や" if item.role is Role.SCORE and "several_players" in said else "、"


def _after_setup(clause: Clause, following: Clause, adjacent: bool, long: bool) -> _Link:
    text, opening = plain_form(clause.text), following.text
    if following.role is Role.SCORE:
        return _Link(text + "と、", opening)
    if following.role is Role.OUT or following.assertions & {"closing"}:
        unfinished = following.text in ("試合終了", "ゲームセット") and not following.assertions & {"rest_out"}
        return _Link(_full_stop(clause) if unfinished else text + "も、", opening)
    if following.role is None:
        return _Link(continuative(text) + "、", opening)
    if text.endswith(_REACHES) and "で出塁" in opening and not following.verbatim:
        batter, particle, how = opening.partition("が")
        opening = batter + ("も" if how and text.endswith("が" + how) else particle) + how
        # Without its verb, "Aがサードのエラー、" would blame A.
        if opening.endswith(_REACHES) and ((adjacent and not long) or "error" in clause.assertions):
            return _Link(continuative(text) + "、", opening.removesuffix("出塁する") + "続く")
        return _Link(text.removesuffix(_REACHES) + "、", opening)  # Aが安打、2死からBが四球で出塁する
    return _Link(_full_stop(clause) if long else continuative(text) + "、", opening)


def _after_runs(following: Clause, adjacent: bool, last_used: str) -> str:
    if following.role is Role.SCORE and last_used != "さらに":
        return "さらに"
    if following.role is Role.SETUP and last_used != "なおも":
        return "なおも"
    return "続く" if adjacent and following.role and following.text.startswith("{") else ""


def _full_stop(clause: Clause) -> str:
    return (clause.text if clause.verbatim else clipped(clause.text)) + "。"
