"""Each team's results and each player's box scores up to a game. Never guessed, never ahead."""

from __future__ import annotations

import datetime
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile

from ...io.reading import InputFile
from ...workspace import Workspace
from .games import Game, Player, Team, WinLoss, season_of
from .results import Result, read_results
from .sequence import LOSS, UNKNOWN, WIN, Slot, TeamResult, season_so_far
from .store import GameStore
from .teams import TeamNames

BoxScoreFinder = Callable[[datetime.date, str], Game | None]
TeamSeason = tuple[int, str]


@dataclass(frozen=True)
class TeamHistory:
    """A team's season as it stood after one game. Everything is newest first."""

    team: Team
    slots: tuple[Slot, ...]  # slots[0] is the game itself
    complete: bool  # whether the slots reach back to the season's first game
    _find_side: Callable[[datetime.date], Team | None]

    @cached_property
    def outcomes(self) -> str:
        """W, L or ? for each game, this one first."""
        return "".join(slot.outcome for slot in self.slots)

    @property
    def last_five(self) -> str:
        """The five results before this game; ? where unknown or not played."""
        return self.outcomes[1:6].ljust(5, UNKNOWN)

    @property
    def streak(self) -> int | None:
        """With this game: 3 for three straight wins, -3 for losses; None where unknown."""
        return self._run(self.outcomes)

    @property
    def streak_before(self) -> int | None:
        """The streak that the team brought into the game: 0 for its first of the season."""
        return self._run(self.outcomes[1:])

    def form(self, games: int, *, before: bool = False) -> WinLoss | None:
        """Wins and losses in the last `games`, counting this one unless `before`.

        None where one of them is unknown, or the team has not played that many.
        """
        window = self.outcomes[int(before) :][:games]
        if len(window) < games or UNKNOWN in window:
            return None
        return WinLoss(window.count(WIN), window.count(LOSS))

    def player_games(self, name: str) -> list[Player]:
        """The player's lines for this team, in this game (if he played) and those before it.

        Games that he sat out are passed over. The list ends at the first game whose box score
        is unknown, so if it has n lines, they are his last n.
        """
        return [
            player
            for side in self._known_sides
            for player in side.players
            if player.name == name and player.played
        ]

    @cached_property
    def _known_sides(self) -> list[Team]:
        sides = [self.team]
        for slot in self.slots[1:]:
            side = slot.result and self._find_side(slot.result.date)
            if not side:
                break
            sides.append(side)
        return sides

    def _run(self, outcomes: str) -> int | None:
        if not outcomes:
            return 0 if self.complete else None
        length = len(list(takewhile(outcomes[0].__eq__, outcomes)))
        ended = outcomes[length] != UNKNOWN if length < len(outcomes) else self.complete
        if outcomes[0] == UNKNOWN or not ended:
            return None
        return length if outcomes[0] == WIN else -length


class History:
    """Every known result, by team and season. Later sources correct earlier ones."""

    def __init__(
        self,
        games: Sequence[Game] = (),
        results: Sequence[Result] = (),
        find_stored: BoxScoreFinder | None = None,
    ) -> None:
        self._names = TeamNames(team for game in games for team in game.teams)
        self._find_stored = find_stored
        self._sides: dict[tuple[datetime.date, str], Team | None] = {
            (game.date, team.name): team for game in games for team in game.teams
        }
        seasons: dict[TeamSeason, dict[datetime.date, TeamResult]] = defaultdict(dict)
        for result in (*results, *map(Result.of, games)):
            for name, home in ((result.home, True), (result.vis, False)):
                by_date = seasons[self._season(name, result.date)]
                by_date[result.date] = _merged(by_date.get(result.date), result.side(home, self._names))
        self._seasons = _without_partial_listings(
            {key: [by_date[date] for date in sorted(by_date)] for key, by_date in seasons.items()}
        )

    def of(self, game: Game, team: Team) -> TeamHistory:
        """The history of `game.home` or `game.vis`, from the games before that day."""
        season = self._seasons.get(self._season(team.name, game.date), [])
        place = bisect_left(season, game.date, key=lambda result: result.date)
        known = season[place] if place < len(season) and season[place].date == game.date else None
        today = _merged(known, Result.of(game).side(team.home, self._names))
        slots, complete = season_so_far([*season[:place], today])
        # Only a record, or a results table that reaches this game, rules out missing games.
        if not today.record:
            slots, complete = slots if today.listed else slots[:1], False
        return TeamHistory(team, tuple(slots), complete, lambda date: self._side(date, team.name))

    def _season(self, name: str, date: datetime.date) -> TeamSeason:
        return season_of(date), self._names.key(name, date)

    def _side(self, date: datetime.date, name: str) -> Team | None:
        if (date, name) not in self._sides:
            game = self._find_stored(date, name) if self._find_stored else None
            self._sides[date, name] = next(team for team in game.teams if team.name == name) if game else None
        return self._sides[date, name]


def _without_partial_listings(
    seasons: dict[TeamSeason, list[TeamResult]],
) -> dict[TeamSeason, list[TeamResult]]:
    """One team's game log names its opponents too, but says nothing of their other games."""
    listed = {key: sum(result.listed for result in results) for key, results in seasons.items()}
    most: Counter[int] = Counter()
    for (season, _), count in listed.items():
        most[season] = max(most[season], count)
    return {
        key: results if 2 * listed[key] >= most[key[0]] else [replace(each, listed=False) for each in results]
        for key, results in seasons.items()
    }


def _merged(known: TeamResult | None, new: TeamResult) -> TeamResult:
    """`new`, with what only an earlier source says about the same game."""
    if known is None or known.won != new.won:
        return new
    if new.record:
        return replace(new, listed=new.listed or known.listed)
    return replace(
        new,
        score=new.score or known.score,
        record=known.record,
        playoff=known.playoff if known.record else new.playoff,
        listed=new.listed or known.listed,
    )


def build_history(
    games: Sequence[Game],
    results: InputFile | None = None,
    earlier: Sequence[Game] = (),
    workspace: Workspace | None = None,
) -> History:
    """The history from `games`, a results file, earlier box scores and the workspace's store."""
    known = [*earlier, *games]
    listed = read_results(results, games) if results else []
    if workspace is None or not workspace.database_path.exists():
        return History(known, listed)
    store = GameStore(workspace)
    stored = store.results({season_of(game.date) for game in games})
    return History(known, [*stored, *listed], store.find)
