"""Find clusters that mix meanings. The paper's systems say the representative for every member."""

import re
from functools import lru_cache
from typing import NamedTuple

from ...language import Phrase
from ..templates.clusters import Cluster
from ..templates.slots import PLAYER, RESULT_SLOTS, slots
from .decisions import Split

_FACTS = re.compile("三者凡退|無得点|試合終了|押し出し|先制|同点|逆転|勝ち越し|サヨナラ")
_SYNONYMS = {"得点ならず": "無得点", "得点できず": "無得点", "ゲームセット": "試合終了"}


class Meaning(NamedTuple):
    """What a template says, whatever its words."""

    results: str
    batters: str
    facts: str


_ASPECTS = (Phrase("results", "結果"), Phrase("batters", "打者数"), Phrase("facts", "事実"))


@lru_cache(maxsize=50_000)
def meaning(template: str) -> Meaning:
    """The template's results, number of batters and stated facts."""
    for other, usual in _SYNONYMS.items():
        template = template.replace(other, usual)
    results = sorted({slot.strip("<>") for slot in slots(template) if slot in RESULT_SLOTS})
    facts = sorted(set(_FACTS.findall(template)))
    return Meaning("+".join(results) or "–", str(template.count(PLAYER)), "+".join(facts) or "–")


def _learned_meanings(cluster: Cluster) -> set[Meaning]:
    return {meaning(member.template) for member in cluster.members if member.learned}


def mixtures(cluster: Cluster) -> list[Phrase]:
    """What the learned members disagree on, as in `results 四球 / 死球`."""
    return [
        Phrase(f"{aspect.en} {listed}", f"{aspect.ja} {listed}")
        for aspect, values in zip(_ASPECTS, zip(*_learned_meanings(cluster), strict=True), strict=False)
        if len(set(values)) > 1 and (listed := " / ".join(sorted(set(values))))
    ]


def split_by_meaning(cluster: Cluster) -> Split:
    """The representative's meaning stays, and each other one that is learned gets a cluster."""
    leaving = sorted(_learned_meanings(cluster) - {meaning(cluster.representative)})
    return Split([[m.template for m in cluster.members if meaning(m.template) == each] for each in leaving])
