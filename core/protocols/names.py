"""Names for what protocols make."""

from itertools import count

from ..studies.store.study import find_study
from ..workspace import Workspace


def free_name(workspace: Workspace, wanted: str) -> str:
    """`wanted`, or else `wanted-2` and so on: the first that no study has."""
    names = (wanted if number == 1 else f"{wanted}-{number}" for number in count(1))
    return next(name for name in names if not find_study(workspace, name))
