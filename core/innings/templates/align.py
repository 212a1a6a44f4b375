"""Read a corpus: cut each report into events, and tie each event to its batters by their names (§2.1).

A position is a batter's index in the inning; the one after the last batter is the END node.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple

from ..plays.inning import Inning
from ..plays.notation import BASE_HITS, MULTIPLE_OUTS, PLAIN_OUTS, WALKS, Kind
from . import split
from .morphology import NAME, words
from .names import Mention, find_names, forms
from .slots import OTHER_NAME, PLAYER, SLOT, SLOT_TEXT, generalise

_PITCHER = re.compile("登板|降板|マウンド|投手|先発|交代|継投|人目|番手|守備[がに]")
_PITCHER_NAME = re.compile(r"(?:人目|番手|先発|投手)[・の]?([一-鿿々ァ-ヺー]+)|([一-鿿々ァ-ヺー]+)が[登降]板")
_RUNNER = re.compile("盗塁|[二三本重]盗|暴投|捕逸|ワイルドピッチ|パスボール|ボーク|牽制|けん制|代走|走塁死")
_CLOSING = re.compile(
    "三者凡退|無得点|得点(?:なら|でき|には)|攻撃終了|試合終了|ゲームセット|チェンジ|残塁|この回|後続"
)
# A fragment may begin with a particle, so a noun leads in. Without the comma, 田中 would be read as its suffix.
_LEAD_IN = NAME + "、"
SLOT_KINDS = {
    "<安打>": BASE_HITS,
    "<適時打>": BASE_HITS,
    "<本塁打>": {Kind.HOME_RUN},
    "<四球>": WALKS,
    "<死球>": {Kind.HIT_BY_PITCH},
    "<犠打>": {Kind.BUNT, Kind.BUNT_ERROR, Kind.BUNT_FIELDERS_CHOICE},
    "<犠飛>": {Kind.SACRIFICE_FLY, Kind.SACRIFICE_FLY_ERROR},
    "<併殺打>": MULTIPLE_OUTS,
    "<凡打>": PLAIN_OUTS,
    "<失策>": {Kind.ERROR, Kind.BUNT_ERROR, Kind.SACRIFICE_FLY_ERROR},
}


class Dropped(StrEnum):
    """Why an event is not learned from."""

    PITCHER = "pitcher"
    RUNNER = "runner"
    OTHER_NAME = "other_name"
    NO_BATTER = "no_batter"
    TAKEN = "taken"
    """An earlier event already covers its batters, or the END node."""
    REJECTED = "rejected"


class Doubt(StrEnum):
    """Why an event is worth a look."""

    RESULT_DIFFERS = "result_differs"
    REPEATED_NAME = "repeated_name"
    SKIPS_A_RUNNER = "skips_a_runner"
    UNPLACED = "unplaced"


@dataclass(frozen=True, slots=True)
class Event:
    """A piece of a report that tells one thing."""

    start: int
    end: int
    """Offsets of the cuts on either side, in `Analysis.text`."""
    text: str
    template: str
    values: tuple[str, ...]
    span: range = range(0)
    """The positions it covers. Empty where it is dropped."""
    dropped: Dropped | None = None
    doubts: tuple[Doubt, ...] = ()
    accepted: bool = False


class Placing(NamedTuple):
    """A researcher's span for the event between two cuts. An empty one rejects the event."""

    start: int
    end: int
    span: range


@dataclass(frozen=True, slots=True)
class Analysis:
    """A report, cut into events."""

    inning: Inning
    text: str
    events: tuple[Event, ...]

    @property
    def kept(self) -> list[Event]:
        """The events that are learned from, in the batters' order."""
        return sorted((event for event in self.events if not event.dropped), key=lambda e: e.span.start)


class Analyser:
    """Knows a corpus's teams and players, so that none of their names is left in a template."""

    def __init__(self, corpus: Iterable[Inning]) -> None:
        names: set[str] = set()
        for inning in corpus:
            names.update(inning.names, (inning.team, inning.opponent))
            names.update(titled or pitching for titled, pitching in _PITCHER_NAME.findall(inning.report))
        self._known = forms(name for name in names if name and not SLOT_TEXT.fullmatch(name))
        self._others: dict[str, list[Mention]] = {}

    def analyse(
        self, inning: Inning, cuts: Sequence[int] | None = None, placings: Sequence[Placing] = ()
    ) -> Analysis:
        """`cuts`, offsets in `Analysis.text`, replaces the automatic ones. The last placing has first pick."""
        text, batters = split.tidy(inning.report), forms(inning.names)
        if cuts is None:
            cuts = split.find_cuts(text, find_names(text, batters))
        pieces = list(pairwise([0, *cuts, len(text)]))
        free = list(range(len(inning.plays) + 1))
        decided: dict[tuple[int, int], tuple[range, Dropped | None]] = {}
        for start, end, span in reversed([each for each in placings if each[:2] in pieces]):
            dropped = Dropped.REJECTED if not span else None if set(span) <= set(free) else Dropped.TAKEN
            decided[start, end] = range(0) if dropped else span, dropped
            free = [position for position in free if dropped or position not in span]
        events = []
        for start, end in pieces:
            sentence = split.standalone(text[start:end], find_names(text[start:end], batters))
            if sentence == "。":
                continue
            mentions = find_names(sentence, batters)
            named = [(mention, PLAYER) for mention in mentions] + self._other_names(sentence, mentions)
            event = Event(start, end, sentence, *generalise(sentence, named), *decided.get((start, end), ()))
            if (start, end) not in decided:
                event = _placed(event, [m.name for m in mentions], inning, free, end == len(text))
            events.append(event)
            free = [position for position in free if position not in event.span]
        return Analysis(inning, text, tuple(events))

    def _other_names(self, sentence: str, batters: list[Mention]) -> list[tuple[Mention, str]]:
        starts, ends = [0, *(m.end for m in batters)], [*(m.start for m in batters), len(sentence)]
        return [
            (Mention(start + found.start, start + found.end, found.name), OTHER_NAME)
            for start, end in zip(starts, ends, strict=True)
            for found in self.names_in(sentence[start:end])
        ]

    def names_in(self, text: str) -> list[Mention]:
        """The corpus's players and teams, and whatever else the dictionary takes for a name."""
        if text not in self._others:
            # Baseball terms are blanked out first: to the dictionary, ライト and サード may be names.
            rest = SLOT_TEXT.sub(lambda found: "。" * len(found[0]), text)
            known, lead = find_names(rest, self._known), len(_LEAD_IN)
            self._others[text] = known + [
                Mention(word.start - lead, word.end - lead, word.text)
                for word in words(_LEAD_IN + rest)[2:]
                if (word.subpart == "固有名詞" or (word.unknown and word.text.isalpha()))
                and all(word.end - lead <= m.start or m.end <= word.start - lead for m in known)
            ]
        return self._others[text]


def analyse_corpus(corpus: Sequence[Inning]) -> list[Analysis]:
    """Each report with the automatic cuts."""
    analyser = Analyser(corpus)
    return [analyser.analyse(inning) for inning in corpus]


def _placed(event: Event, names: list[str], inning: Inning, free: list[int], is_last: bool) -> Event:
    """The event with the positions it covers among those still free, or the reason for dropping it."""
    kinds = {kind for slot in SLOT.findall(event.template) for kind in SLOT_KINDS.get(slot, ())}
    if _PITCHER.search(event.template):
        return replace(event, dropped=Dropped.PITCHER)
    if _RUNNER.search(event.template):
        return replace(event, dropped=Dropped.RUNNER)
    if OTHER_NAME in event.template:
        return replace(event, dropped=Dropped.OTHER_NAME, doubts=(Doubt.UNPLACED,))
    end_node, closes = len(inning.plays), bool(_CLOSING.search(event.template))
    if names:
        batters = _batters(names, kinds, inning, free)
        if batters is None:
            # A name whose turn is already told belongs to a runner, unless the event gives a result.
            return replace(event, dropped=Dropped.TAKEN if kinds else Dropped.RUNNER)
        rest_out = all(play.result.kind in PLAIN_OUTS for play in inning.plays[batters[-1] + 1 :])
        ends_inning = closes and rest_out and "この回" not in event.template
        span = range(batters[0], end_node + 1 if ends_inning else batters[-1] + 1)
        doubts = _doubts(batters, kinds, inning)
    elif not kinds and (closes or (is_last and not SLOT.search(event.template) and not event.start)):
        span, doubts = range(end_node, end_node + 1), ()
    else:
        return replace(event, dropped=Dropped.NO_BATTER, doubts=(Doubt.UNPLACED,))
    if not set(span) <= set(free):
        return replace(event, dropped=Dropped.TAKEN)
    return replace(event, span=span, doubts=doubts)


def _batters(names: list[str], kinds: set[Kind], inning: Inning, free: list[int]) -> list[int] | None:
    """For each name, a free turn of that batter: one with the result named, and the next in the story."""
    told = max(set(range(len(inning.plays))) - set(free), default=-1)
    chosen: list[int] = []
    for name in names:
        turns = [turn for turn in free if inning.names[turn : turn + 1] == (name,) and turn not in chosen]
        if not turns:
            return None
        ranked = [(inning.plays[turn].result.kind not in kinds, turn < told, turn) for turn in turns]
        told = min(ranked)[-1]
        chosen.append(told)
    return sorted(chosen)


def _doubts(batters: list[int], kinds: set[Kind], inning: Inning) -> tuple[Doubt, ...]:
    skipped = set(range(batters[0], batters[-1])) - set(batters)
    found = {
        Doubt.RESULT_DIFFERS: kinds and any(inning.plays[turn].result.kind not in kinds for turn in batters),
        Doubt.REPEATED_NAME: any(inning.names.count(inning.names[turn]) > 1 for turn in batters),
        Doubt.SKIPS_A_RUNNER: any(inning.plays[turn].result.kind not in PLAIN_OUTS for turn in skipped),
    }
    return tuple(doubt for doubt, holds in found.items() if holds)
