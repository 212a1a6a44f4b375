"""A written report, with the events that it was made from."""

from typing import NamedTuple


class Alternative(NamedTuple):
    """Another way to tell an event."""

    template: str
    text: str
    score: float
    """The CRF's score for this event on the span, transitions aside. Higher is better."""


class ToldEvent(NamedTuple):
    """One clause or sentence of a report."""

    span: range
    """The batters' indices. The one after the last batter is the END node. Empty for a steal or the like."""
    template: str
    """Empty where `checked` fell back on a stock phrase."""
    text: str
    alternatives: tuple[Alternative, ...] = ()


class Report(NamedTuple):
    """What one system wrote of one half-inning."""

    id: str
    system: str
    """The system's name; for `human`, the origin of the corpus's report."""
    events: tuple[ToldEvent, ...]

    @property
    def text(self) -> str:
        """The report as it is printed."""
        return "".join([event.text for event in self.events])

    def to_dict(self) -> dict[str, str]:
        """The line that `innings write --json` prints."""
        return {"id": self.id, "report": self.text, "system": self.system}
