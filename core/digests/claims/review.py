"""What the checker returns: each sentence's claims, what it left unchecked, and whether it is cleared."""

from dataclasses import dataclass
from typing import Any

from .claim import Claim, Span
from .evidence import evidence
from .syntax.reference import Context

_KEYS = ("text", "start", "end", "kind", "past", "verdict", "entity", "record", "value", "actual", "category")


@dataclass(frozen=True)
class Reading:
    """What one sentence claims."""

    span: Span
    claims: list[Claim]
    unchecked: list[Span]  # the stretches that state something, and were not understood
    context: Context  # for the sentence after it

    @property
    def cleared(self) -> bool:
        """Whether all that it states was checked, and is true."""
        return (
            bool(self.claims) and not self.unchecked and all(claim.verdict == "true" for claim in self.claims)
        )


@dataclass(frozen=True)
class Review:
    """A digest, checked."""

    text: str
    sentences: list[Reading]

    @property
    def claims(self) -> list[Claim]:
        """Every claim, in order."""
        return [claim for sentence in self.sentences for claim in sentence.claims]

    @property
    def unchecked(self) -> list[Span]:
        """Every stretch that was not understood, in order."""
        return [span for sentence in self.sentences for span in sentence.unchecked]

    def to_dict(self) -> dict[str, Any]:
        """What `digests check --json` prints for it."""
        return {
            "claims": [
                {key: getattr(claim, key) for key in _KEYS} | {"evidence": evidence(claim, "en")}
                for claim in self.claims
            ],
            "unchecked": [span._asdict() for span in self.unchecked],
            "sentences": [each.span._asdict() | {"cleared": each.cleared} for each in self.sentences],
        }
