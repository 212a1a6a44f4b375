"""Decisions on one report's events: making them, and replaying them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

from ...errors import PressboxError
from ..plays.inning import Inning
from ..templates.align import Analysis, Event, Placing
from ..templates.names import find_names, forms
from ..templates.rulings import Verdict
from ..templates.slots import OTHER_NAME, PLAYER
from ..templates.split import tidy
from .decisions import JudgeEvent, OnInning, Realign, Recut, fingerprint
from .draft import Draft


@dataclass(frozen=True)
class Replayed:
    """A report as its decisions leave it."""

    analysis: Analysis
    dormant: set[int]
    """The decisions on events that the report is no longer cut into."""


def replay(draft: Draft, inning: Inning, decisions: Mapping[int, OnInning]) -> Replayed:
    """Apply one report's decisions in order."""
    cuts = None
    spans: dict[tuple[int, int], range] = {}
    verdicts: dict[tuple[int, int], Verdict] = {}
    for decision in decisions.values():
        if isinstance(decision, Recut):
            cuts = tuple(decision.cuts)
            continue
        piece = decision.start, decision.end
        verdicts[piece] = decision.verdict if isinstance(decision, JudgeEvent) else Verdict.APPROVED
        if isinstance(decision, Realign):
            spans.pop(piece, None)  # The latest alignment comes last, and has the first pick of batters.
            spans[piece] = range(decision.first, decision.last + 1)
    spans |= {piece: range(0) for piece, verdict in verdicts.items() if verdict == Verdict.REJECTED}
    analysis = draft.reanalyse(inning, cuts, tuple(Placing(*piece, span) for piece, span in spans.items()))
    events = {(event.start, event.end): event for event in analysis.events}
    for piece, event in events.items():
        if verdicts.get(piece) == Verdict.APPROVED:
            events[piece] = replace(event, doubts=(), accepted=True)
    dormant = {
        number
        for number, decision in decisions.items()
        if not isinstance(decision, Recut) and (decision.start, decision.end) not in events
    }
    return Replayed(replace(analysis, events=tuple(events.values())), dormant)


def judge(analysis: Analysis, event: Event, verdict: Verdict) -> JudgeEvent:
    """The decision to accept or reject the event."""
    return JudgeEvent(*_subject(analysis, event), verdict)


def realign(analysis: Analysis, event: Event, first: int, last: int) -> Realign:
    """Positions count from 0, and the one after the last batter is the END node."""
    batters = len(analysis.inning.names)
    if not 0 <= first <= last <= batters:
        raise PressboxError(
            "The first batter must not come after the last.", "開始の打者は終了の打者より前にしてください。"
        )
    if OTHER_NAME in event.template:
        raise PressboxError(
            "This event names someone who did not bat, so no report could fill it in. Cut that part off first.",
            "このイベントには打者以外の名前があり、速報で埋められません。先にその部分を区切ってください。",
        )
    if (named := event.template.count(PLAYER)) > min(last + 1, batters) - first:
        raise PressboxError(
            f"The span needs a batter for each name in the event, and there are {named}.",
            f"イベントには名前が {named} 個あります。その人数以上の打者を選んでください。",
        )
    return Realign(*_subject(analysis, event), first, last)


def _subject(analysis: Analysis, event: Event) -> tuple[str, str, int, int, str]:
    return fingerprint(analysis.inning), analysis.inning.id, event.start, event.end, event.text


def as_lines(analysis: Analysis) -> str:
    """The report with an event a line, as `recut` reads it."""
    starts = [0, *(event.start for event in analysis.events[1:]), len(analysis.text)]
    return "\n".join(analysis.text[start:end] for start, end in pairwise(starts))


def recut(analysis: Analysis, lines: str) -> Recut:
    """The decision to cut the report where the lines break."""
    pieces = ["".join(tidy(line).split()) for line in lines.splitlines() if line.strip()]
    letters = [offset for offset, letter in enumerate(analysis.text) if not letter.isspace()]
    if "".join(pieces) != "".join(analysis.text.split()):
        raise PressboxError(
            "Only the line breaks may change. The words must stay as the report has them.",
            "変更できるのは改行だけです。文字は元の速報のままにしてください。",
        )
    cuts = [letters[count] for count in accumulate(map(len, pieces[:-1]))]
    for mention in find_names(analysis.text, forms(analysis.inning.names)):
        if any(mention.start < cut < mention.end for cut in cuts):
            raise PressboxError(
                f"A cut falls inside the name {mention.name}.",
                f"名前「{mention.name}」の途中では区切れません。",
            )
    return Recut(fingerprint(analysis.inning), analysis.inning.id, cuts)
