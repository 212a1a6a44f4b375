"""A written report, with the events that it was made from."""

from typing import NamedTuple


class Alternative(NamedTuple):
    template: str
    text: str
    score: float
    """The CRF's score for this event on the span, transitions aside. Higher is better."""


class ToldEvent(NamedTuple):
    span: range
    """The batters' indices. The one after the last batter is the END node. Empty for a steal or the like."""
    template: str
    """Empty where `checked` fell back on a stock phrase."""
    text: str
    alternatives: tuple[Alternative, ...] = ()


class Report(NamedTuple):
    id: str
    system: str
    """The system's name; for `human`, the origin of the corpus's report."""
    events: tuple[ToldEvent, ...]

    @property
    def text(self) -> str:
        return "".join([event.text for event in self.events])
