"""One sentence that a digest may hold, and how much it matters."""

from dataclasses import dataclass
from enum import IntEnum

from .grammar import Clause


class Worth(IntEnum):
    """What a sentence is worth when words are short. Those worth least are cut first."""

    LEAD = 100
    BIG_NIGHT = 95
    FEAT = 90
    STORY = 85  # what supports the lead. From here up, a sentence is cut only to meet `words`
    TOP_SCORER = 75
    NEXT_GAMES = 68
    FLOW = 64
    EDGE = 60
    FORM = 56
    DETAIL = 40
    BACKGROUND = 30  # given only to fill a desk's usual length


@dataclass(frozen=True, eq=False)
class Step:
    """A sentence to write."""

    clause: Clause
    worth: float
    opens_paragraph: bool = False
