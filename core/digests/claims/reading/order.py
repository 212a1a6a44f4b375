"""Reads one sentence: each kind of statement in turn."""

from collections.abc import Sequence
from typing import NamedTuple

from ...data.games import Player
from ..statements import Assertion
from ..syntax.reference import Context
from ..words import Word
from .comebacks import read_comebacks
from .contests import read_contests
from .counts import read_counts
from .feats import read_doubles, read_player_runs, read_scorers
from .fixtures import read_fixtures
from .ranks import read_ranks
from .reader import Reader
from .roles import for_either, read_descriptions, read_membership, read_roles, settle_namesakes
from .runs import read_team_runs
from .scores import read_bare_scores, read_records, read_series
from .settings import read_settings
from .shooting import read_percentages, read_perfect, read_splits

# A term belongs to the first reader that can use it, so the most particular come first.
READERS = (
    *(settle_namesakes, read_descriptions, read_team_runs, read_player_runs, read_fixtures),
    *(read_doubles, read_scorers, read_splits, read_perfect, read_series, read_records),
    *(read_contests, read_bare_scores, read_comebacks, read_percentages, read_counts),
    *(read_ranks, read_roles, read_settings, read_membership),
)


class Understanding(NamedTuple):
    """What a sentence says, as far as it was understood."""

    assertions: list[Assertion]
    unread: list[tuple[int, int]]  # half-open ranges of words
    context: Context  # for the sentence after it


def understand(words: Sequence[Word], players: Sequence[Player], context: Context) -> Understanding:
    """Read a sentence whose names have been marked."""
    reader = Reader(words, players, context)
    for read in READERS:
        read(reader)
    assertions = [each._replace(statement=for_either(each.statement)) for each in reader.assertions]
    return Understanding(assertions, list(reader.unread()), reader.context)
