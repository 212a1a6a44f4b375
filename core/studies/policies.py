"""A study's assignment policy: what goes into a rater's queue, and what their screen is told."""

from collections.abc import Sequence
from typing import Any

from .study import Study


class Policy:
    """A fixed design, whose queues are written whole when their raters are added."""

    def top_up(self, study: Study, rater_id: int) -> None:
        """Append units if the rater's queue is running low."""

    def standing(self, study: Study, rater_id: int) -> dict[str, Any]:
        """What the rater's screen is told besides its units."""
        return {}

    def locked(self, study: Study, rater_id: int) -> int:
        """Answers before this position can no longer be changed."""
        return 0

    def units_added(self, study: Study, unit_ids: Sequence[int]) -> bool:
        """Whether the policy itself will hand out these new units."""
        return False


def policy_of(study: Study) -> Policy:
    """The policy stored with the study."""
    return Policy()
