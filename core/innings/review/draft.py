"""What the pipeline makes of a corpus unaided. This is the slow part, and no decision changes it."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

from ...errors import PressboxError
from ..plays.bulk import collector_paused
from ..plays.inning import Inning
from ..templates.align import Analyser
from ..templates.clusters import TemplateSpace, count_templates
from .decisions import fingerprint


class Draft:
    """A corpus's events, templates and automatic clusters."""

    @collector_paused()
    def __init__(self, innings: Sequence[Inning]) -> None:
        self.analyser = Analyser(innings)
        self.analyses = [self.analyser.analyse(inning) for inning in innings]
        self.indices = {inning.id: index for index, inning in enumerate(innings)}
        self.counts = count_templates(self.analyses)
        if not self.counts:
            raise PressboxError(
                "No event in these reports could be tied to a batter. Reports must be in Japanese, "
                "and write names as the results do.",
                "打者に対応付けられるイベントがありません。速報は日本語で、打者成績と同じ名前で書いてください。",
            )
        self.space = TemplateSpace(self.counts)
        # A decision touches an inning or a cluster or two. These keep the rest from being worked out again.
        self.groups = lru_cache(maxsize=32)(self.space.groups)
        self.describe = lru_cache(maxsize=5000)(self.space.describe)
        self.reanalyse = lru_cache(maxsize=None)(self.analyser.analyse)

    @cached_property
    def places(self) -> dict[str, list[int]]:
        """The indices of the innings with each fingerprint."""
        places: dict[str, list[int]] = {}
        for index, analysis in enumerate(self.analyses):
            places.setdefault(fingerprint(analysis.inning), []).append(index)
        return places
