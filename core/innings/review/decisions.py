"""What a researcher can decide.

A decision names what it is about by content, never by a row or a cluster's number. That is how it
outlives a new import, a new number of clusters and a new model.
"""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass

from ...language import Phrase
from ..plays.inning import Inning
from ..templates.rulings import Rulings, Verdict
from ..templates.split import tidy


def fingerprint(inning: Inning) -> str:
    """The same for the same batters, results and report, whatever the id and the results' spelling."""
    parts = [*inning.names, *(play.result.kind for play in inning.plays), tidy(inning.report)]
    return hashlib.blake2b("\0".join(parts).encode(), digest_size=12).hexdigest()


def _some(templates: list[str]) -> str:
    return " ".join(templates[:2]) + (f" (+{len(templates) - 2})" if len(templates) > 2 else "")


@dataclass(frozen=True)
class Recut:
    """Cut a report into other events."""

    inning: str
    """Its fingerprint."""
    inning_id: str
    cuts: list[int]

    def describe(self) -> Phrase:
        """The decision in words, for the log."""
        return Phrase(f"Re-cut the report of {self.inning_id}", f"{self.inning_id} の速報を区切り直し")


@dataclass(frozen=True)
class EventDecision:
    """What names one event of one report."""

    inning: str
    inning_id: str
    start: int
    end: int
    text: str


@dataclass(frozen=True)
class JudgeEvent(EventDecision):
    """Accept or reject an event."""

    verdict: Verdict

    def describe(self) -> Phrase:
        """The decision in words, for the log."""
        english, japanese = ("Rejected", "却下") if self.verdict == Verdict.REJECTED else ("Accepted", "承認")
        return Phrase(
            f"{english} an event of {self.inning_id}: {self.text}",
            f"{self.inning_id} のイベントを{japanese}: {self.text}",
        )


@dataclass(frozen=True)
class Realign(EventDecision):
    """Tie an event to other batters."""

    first: int
    last: int

    def describe(self) -> Phrase:
        """The decision in words, for the log."""
        span = f"{self.first + 1}–{self.last + 1}" if self.first < self.last else self.first + 1
        return Phrase(
            f"Aligned an event of {self.inning_id} to {span}: {self.text}",
            f"{self.inning_id} のイベントを {span} に対応付け: {self.text}",
        )


@dataclass(frozen=True)
class JudgeTemplates:
    """Approve or reject templates."""

    templates: list[str]
    verdict: Verdict

    def describe(self) -> Phrase:
        """The decision in words, for the log."""
        english, japanese = ("Rejected", "却下") if self.verdict == Verdict.REJECTED else ("Approved", "承認")
        return Phrase(f"{english} {_some(self.templates)}", f"{japanese}: {_some(self.templates)}")


@dataclass(frozen=True)
class Reword:
    """Say something else in a template's place."""

    template: str
    wording: str

    def describe(self) -> Phrase:
        """The decision in words, for the log."""
        return Phrase(
            f"Reworded {self.template} as {self.wording}", f"書き換え: {self.template} → {self.wording}"
        )


@dataclass(frozen=True)
class Pin:
    """Make a template its cluster's representative."""

    template: str

    def describe(self) -> Phrase:
        """The decision in words, for the log."""
        return Phrase(f"Pinned {self.template}", f"代表に固定: {self.template}")


@dataclass(frozen=True)
class Move:
    """Put templates in another cluster."""

    templates: list[str]
    beside: list[str]
    """The other cluster's templates, its representative first. The first still in the corpus is joined."""

    def describe(self) -> Phrase:
        """The decision in words, for the log."""
        return Phrase(
            f"Moved {_some(self.templates)} to the cluster of {self.beside[0]}",
            f"移動: {_some(self.templates)} → {self.beside[0]} のクラスタ",
        )


@dataclass(frozen=True)
class Merge:
    """Make one cluster of several."""

    groups: list[list[str]]
    """Each cluster's templates, its representative first."""

    def describe(self) -> Phrase:
        """The decision in words, for the log."""
        heads = _some([group[0] for group in self.groups])
        return Phrase(f"Merged the clusters of {heads}", f"クラスタを統合: {heads}")


@dataclass(frozen=True)
class Split:
    """Take templates out of their cluster."""

    groups: list[list[str]]
    """Each becomes a cluster of its own."""

    def describe(self) -> Phrase:
        """The decision in words, for the log."""
        leaving = _some([template for group in self.groups for template in group])
        return Phrase(f"Split off {leaving}", f"別のクラスタに分割: {leaving}")


@dataclass(frozen=True)
class Recluster:
    """Set the number of clusters."""

    clusters: int | None
    """None leaves it to the size of the corpus."""

    def describe(self) -> Phrase:
        """The decision in words, for the log."""
        return Phrase(f"Set N to {self.clusters or 'automatic'}", f"N を {self.clusters or '自動'} に変更")


OnInning = Recut | JudgeEvent | Realign
OnTemplates = JudgeTemplates | Reword | Pin | Move | Merge | Split
Decision = OnInning | OnTemplates | Recluster


def rulings_of(decisions: Iterable[Decision]) -> Rulings:
    """What the decisions, oldest first, leave rejected, reworded and pinned."""
    verdicts: dict[str, Verdict] = {}
    reworded: dict[str, str] = {}
    pinned: list[str] = []
    for decision in decisions:
        match decision:
            case JudgeTemplates(templates, verdict):
                verdicts |= dict.fromkeys(templates, verdict)
            case Pin(template):
                verdicts[template] = Verdict.APPROVED
                pinned.append(template)
            case Reword(template, wording):
                reworded = {old: wording if new == template else new for old, new in reworded.items()}
                reworded = {
                    old: new for old, new in (reworded | {template: wording}).items() if old != wording
                }
                if template in verdicts:
                    verdicts.setdefault(wording, verdicts.pop(template))
    rejected = [template for template, verdict in verdicts.items() if verdict == Verdict.REJECTED]
    return Rulings(rejected, reworded, pinned)
