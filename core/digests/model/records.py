"""The paper's input, a set of records, and its labels for content selection."""

from functools import cache
from itertools import product, takewhile
from typing import NamedTuple

from ..data.games import Game, Player, Team
from ..data.history import History
from ..data.sequence import LOSS, UNKNOWN, WIN
from .mentions import Mentions
from .symbols import UNLABELLED, Role

NAME_TYPES = frozenset(["PLAYER_NAME", "FIRST_NAME", "SECOND_NAME", "TEAM-NAME", "TEAM-CITY"])
PAST_TYPES = tuple(f"PAST-{ago}" for ago in range(1, 6))
SELECTED_RUN, SELECTED_MAJORITY = 3, 4


class Record(NamedTuple):
    """One cell of the input."""

    name: str  # the player's or team's, as in the game
    entity: str  # what the model calls them
    type: str
    value: str
    side: str
    past: bool = False
    role: Role = Role.NOTHING
    text: str = ""  # what a copy of it writes

    @property
    def fields(self) -> tuple[str, str, str, str]:
        """All that the encoder sees of it."""
        return self.entity, self.type, self.value, self.side


def side_of(game: Game, team: Team) -> str:
    """A record's fourth field: where the team played, and how it did."""
    return f"{'home' if team.home else 'away'} {'won' if team is game.winner else 'lost'}"


def todays_records(game: Game) -> list[Record]:
    """Every cell of the box score that is not N/A, and the weekday."""
    records = [Record("", "game", "WEEKDAY", game.weekday, "both")]
    for team in game.teams:
        side = side_of(game, team)
        owners: list[Team | Player] = [team, *team.players]
        for owner in owners:
            cells = {**_descriptions(owner), **owner.stats}
            records += [
                Record(owner.name, owner.name, kind, str(value), side)
                for kind, value in cells.items()
                if value != ""
            ]
    return records


def _descriptions(owner: Player | Team) -> dict[str, str]:
    if isinstance(owner, Team):
        return {"TEAM-NAME": owner.name, "TEAM-CITY": owner.city}
    return {
        "PLAYER_NAME": owner.name,
        "FIRST_NAME": owner.first_name,
        "SECOND_NAME": owner.second_name,
        "START_POSITION": owner.position,
    }


def todays_label(record: Record, mentions: Mentions) -> int:
    """A name is selected if it is mentioned, and a number if it shares a sentence with its entity."""
    if record.type in NAME_TYPES:
        return int(record.name in mentions.names)
    value = record.text or record.value
    return int(value.isdecimal() and (record.name, int(value)) in mentions.numbers)


def past_records(game: Game, history: History) -> list[tuple[Record, int]]:
    """Each team's last five results with their labels. Unknown results are left out."""
    labelled = []
    for team in game.teams:
        results = history.of(game, team).last_five
        labelled += [
            (Record(team.name, team.name, kind, result, side_of(game, team), past=True), label)
            for kind, result, label in zip(PAST_TYPES, results, past_labels(results), strict=True)
            if result != UNKNOWN
        ]
    return labelled


@cache
def past_labels(results: str) -> tuple[int, ...]:
    """Labels for five results, newest first. One that turns on an unknown result is masked."""
    options = [WIN + LOSS if result == UNKNOWN else result for result in results]
    possible = [_selected(filled) for filled in product(*options)]
    return tuple(
        int(labels[0]) if len(set(labels)) == 1 and result != UNKNOWN else UNLABELLED
        for result, *labels in zip(results, *possible, strict=True)
    )


def _selected(results: tuple[str, ...]) -> list[bool]:
    """The paper's two rules: a current run of three or more, and four or more of the five."""
    run = len(list(takewhile(results[0].__eq__, results)))
    return [
        (run >= SELECTED_RUN and position < run) or results.count(result) >= SELECTED_MAJORITY
        for position, result in enumerate(results)
    ]
