"""Write reports with a model in hand: the paper's learned systems, its rules, and `checked`."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import pairwise
from typing import NamedTuple, cast

import numpy as np

from ..crf import examples
from ..crf.features import Position, Run, positions, symbols
from ..crf.lattice import Lattice, Step, build, viterbi
from ..crf.model import NOTHING, Model
from ..plays.bulk import collector_paused
from ..plays.facts import BEST_GUESS, SURE, Aside, Certainty, Facts, Role, gather
from ..plays.inning import Inning
from ..plays.moves import RUNNERS_OWN
from ..plays.states import reconstruct_steps
from ..systems import TAGGERS, System
from .baselines import by_rules
from .checked import constraints as checks
from .checked.asides import aside_clause
from .checked.constraints import Close, Turn
from .checked.joining import Clause, connect
from .checked.phrases import Options, Phrasebook
from .realize import Scene, pattern
from .report import Alternative, Report, ToldEvent

BATCH = 25_000


class _Decoding:
    def __init__(self, model: Model, lattice: Lattice) -> None:
        self.lattice = lattice
        self.scores = self.lattice.scores(model.crf)
        self.paths = viterbi(self.lattice, self.scores, model.crf.transitions)
        self.labels: list[int] = self.lattice.label.tolist()

    def run(self, candidate: int) -> Run:
        return self.lattice.runs[int(self.lattice.run[candidate])]

    def rivals(
        self, candidate: int, most: int, tell: Callable[[int], tuple[str, str]]
    ) -> tuple[Alternative, ...]:
        """The best other events for the same run. `tell` gives a candidate's template and text."""
        if not most:
            return ()
        first, end = np.searchsorted(self.lattice.run, self.lattice.run[candidate] + np.arange(2))
        found, chosen = {}, tell(candidate)[1]
        for rival in sorted(range(first, end), key=lambda each: self.scores[each]):
            template, text = tell(rival)
            if text and text != chosen:
                found[text] = Alternative(template, text, float(self.scores[rival]))
        return tuple(sorted(found.values(), key=lambda rival: -rival.score)[:most])


@collector_paused()
def write_reports(
    model: Model | None,
    innings: Sequence[Inning],
    blanks: bool = False,
    alternatives: int = 0,
    joined: bool = True,
) -> list[Report]:
    """With no model, the rules write. `alternatives` is how many runners-up to keep for each event.

    Unless `joined`, `checked` makes a sentence of each event, as the paper's systems do.
    """
    write: Callable[[Sequence[Inning], bool, int], list[Report]]
    if model and model.system is System.CHECKED:
        write = partial(_checked, model, Phrasebook(model), joined)
    else:
        write = partial(_learned, model) if model else _rules
    batches = (innings[start : start + BATCH] for start in range(0, len(innings), BATCH))
    return [report for batch in batches for report in write(batch, blanks, alternatives)]


def _facts(innings: Sequence[Inning], sure: Certainty) -> list[Facts]:
    return [gather(*each, sure) for each in zip(innings, reconstruct_steps(innings), strict=True)]


class _Filler:
    """Fills the paper's templates with the likeliest facts, true or not."""

    def __init__(self, blanks: bool) -> None:
        self._pattern = cache(partial(pattern, blanks=blanks))

    def text(self, template: str, inning: Inning, facts: Facts, span: range) -> str:
        batters = len(inning.names)
        scene = Scene(
            tuple(facts.moments[span.start : span.stop]), facts.ending if span.stop > batters else None
        )
        return self._pattern(template, scene).format(*inning.names[min(span.start, batters - 1) :])


def _report(inning: Inning, facts: Facts, system: System, events: list[ToldEvent]) -> Report:
    if not events:
        text = "攻撃終了。" if facts.ending.over else "攻撃中。"
        events = [ToldEvent(range(len(inning.names), len(inning.names) + 1), text, text)]
    return Report(inning.id, system, tuple(events))


def _rules(innings: Sequence[Inning], blanks: bool, _alternatives: int) -> list[Report]:
    filler, reports = _Filler(blanks), []
    for inning, facts in zip(innings, _facts(innings, BEST_GUESS), strict=True):
        events = [ToldEvent(span, t, filler.text(t, inning, facts, span)) for span, t in by_rules(facts)]
        reports.append(_report(inning, facts, System.RULES, events))
    return reports


def _learned(model: Model, innings: Sequence[Inning], blanks: bool, alternatives: int) -> list[Report]:
    all_facts, filler, tagged = _facts(innings, BEST_GUESS), _Filler(blanks), model.system in TAGGERS
    inputs = [
        positions(inning)[: None if facts.ending.over or facts.ending.game_over else -1]
        for inning, facts in zip(innings, all_facts, strict=True)
    ]
    decoding = _Decoding(
        model, build(inputs, model.crf.candidates, partial(examples.choices, model.crf.candidates))
    )

    def tell(inning: Inning, facts: Facts, span: range, candidate: int) -> tuple[str, str]:
        label = decoding.labels[candidate]
        template = next(iter(model.events[examples.event_of_tag(label) if tagged else label]), "")
        return template, filler.text(template, inning, facts, span)

    reports = []
    for inning, facts, path in zip(innings, all_facts, decoding.paths, strict=True):
        if tagged:
            spans = examples.from_tags([decoding.labels[step.candidate] for step in path])
            path = [Step(span.start, span.end, path[span.start].candidate) for span in spans]
        events = []
        for start, end, candidate in path:
            if decoding.labels[candidate] != NOTHING:
                told = partial(tell, inning, facts, range(start, end))
                rivals = decoding.rivals(candidate, alternatives, told)
                events.append(ToldEvent(range(start, end), *told(candidate), rivals))
        reports.append(_report(inning, facts, model.system, events))
    return reports


class _Part(NamedTuple):
    span: range
    names: Sequence[str]
    template: str
    clause: Clause
    rivals: tuple[Alternative, ...] = ()


def _with_asides(parts: list[_Part], asides: Sequence[Aside], blanks: bool) -> list[_Part]:
    """Events between results take their place among the batters', with an empty span."""
    parts = list(parts)
    for aside in asides:
        place = sum(part.span.stop <= aside.at for part in parts)
        # 明石が安打で出塁し、盗塁で…
        same_subject = aside.move.kind in RUNNERS_OWN and any(
            part.names[:1] == (aside.name,)
            and part.clause.role is Role.SETUP
            and "{0}が" in part.clause.text
            and "{1}" not in part.clause.text
            for part in parts[place - 1 : place]
        )
        clause = aside_clause(aside, bool(aside.name) and not same_subject, blanks)
        parts.insert(place, _Part(range(aside.at, aside.at), (aside.name,), "", clause))
    return parts


def _checked(
    model: Model,
    phrasebook: Phrasebook,
    joined: bool,
    innings: Sequence[Inning],
    blanks: bool,
    alternatives: int,
) -> list[Report]:
    all_facts = _facts(innings, SURE)
    all_turns = [checks.turns(facts) for facts in all_facts]
    inputs = (
        [
            Position(seen.symbol, seen.features, turn)
            for seen, turn in zip(positions(inning), turns, strict=True)
        ]
        for inning, turns in zip(innings, all_turns, strict=True)
    )
    demands = cache(checks.demands)

    def turns_of(run: Run) -> tuple[Turn | Close, ...]:
        return tuple([cast("Turn | Close", position.facts) for position in run])

    def options(run: Run) -> Options:
        return phrasebook.options(symbols(run), demands(turns_of(run)))

    decoding = _Decoding(model, build(inputs, phrasebook.candidates, lambda run: options(run).scores))

    @cache
    def clause(candidate: int) -> tuple[str, Clause] | None:
        run = decoding.run(candidate)
        _, wording, template = options(run).phrases[decoding.labels[candidate]]
        if wording is None:
            return None
        scene = checks.scene_of(turns_of(run))
        role = scene.moments[0].role if scene.moments else None
        return template, Clause(pattern(wording.text, scene, blanks), role, wording.claims)

    def tell(names: Sequence[str], candidate: int) -> tuple[str, str]:
        found = clause(candidate)
        return (found[0], found[1].text.format(*names) + "。") if found else ("", "")

    reports = []
    for inning, facts, turns, path in zip(innings, all_facts, all_turns, decoding.paths, strict=True):
        parts = []
        for start, end, candidate in path:
            if found := clause(candidate):
                names = inning.names[start:]
                rivals = decoding.rivals(candidate, alternatives, partial(tell, names))
                parts.append(_Part(range(start, end), names, *found, rivals))
        parts = _with_asides(parts, facts.asides, blanks)
        texts = _joined(parts, cast("Close", turns[-1])) if joined else [p.clause.text + "。" for p in parts]
        events = [
            ToldEvent(part.span, part.template, text.format(*part.names), part.rivals)
            for part, text in zip(parts, texts, strict=True)
        ]
        reports.append(Report(inning.id, model.system, tuple(events)))
    return reports


def _joined(parts: Sequence[_Part], close: Close) -> list[str]:
    adjacent = [bool(b.span) and a.span.stop == b.span.start for a, b in pairwise(parts)]
    return connect([part.clause for part in parts], adjacent, close.rest_out, close.ending.over)
