"""What a question measures. Each question type names one of these, and the results choose their analysis by it."""

from dataclasses import dataclass

from ..stats.agreement import Level


@dataclass(frozen=True)
class Scale:
    """Numbers. The ends are None where only a file's own values show them."""

    low: float | None = None
    high: float | None = None
    level: Level = "ordinal"
    values: tuple[float, ...] = ()
    """Every step, used or not, on a scale that has few."""


@dataclass(frozen=True)
class Labels:
    """Categories with no order."""

    values: tuple[str, ...] = ()


@dataclass(frozen=True)
class Comparison:
    """An order, whole or partial, of outputs that were shown together."""


@dataclass(frozen=True)
class Spans:
    """Marked stretches of a text."""

    labels: tuple[str, ...] = ()


@dataclass(frozen=True)
class FreeText:
    """Words, which are listed and never scored."""


Measure = Scale | Labels | Comparison | Spans | FreeText
