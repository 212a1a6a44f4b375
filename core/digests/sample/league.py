"""A seeded fictional league, so that every digest feature works offline. All of it is generated."""

from __future__ import annotations

import datetime
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

from ...workspace import Workspace
from ..data.games import Game, Player, Team
from ..data.history import History
from ..data.results import Result
from ..data.splits import Split, by_date
from ..data.store import GameStore, Source
from .league_text import write_digest

SOURCE = "fictional league (generated)"
OPENING_DAY = datetime.date(2025, 10, 21)
ROUNDS = 80
CLUBS = (
    *(("Ashport", "Anchors"), ("Brightwater", "Herons"), ("Coldridge", "Lynx"), ("Dunmoor", "Miners")),
    *(("Eastvale", "Comets"), ("Foxhollow", "Rangers"), ("Glenbrook", "Otters"), ("Highmere", "Falcons")),
    *(("Ironbay", "Mariners"), ("Lake Juniper", "Owls"), ("Kestrelton", "Pilots"), ("Port Larkin", "Bisons")),
)
FIRST_NAMES = (
    "Aldo Bram Caleb Dario Emeka Felix Goran Hugo Idris Jonah Kenji Lucian Mateo Niko Oren Pavel Quentin "
    "Rafael Soren Tobias Ulric Vance Wendell Xavi Yusuf Zeke"
)
SURNAME_STARTS = "Ald Brack Corv Dray Elm Farn Gald Hask Ingr Kell Lorn Marl Norr Pell Rask"
SURNAME_ENDS = "ane berg cott dale ford holt ley mont"
STARTING_POSITIONS = "FFCGG"
USUAL_MINUTES = (35, 32, 29, 34, 31, 24, 21, 17, 11, 6)
TEAM_MINUTES = 240


@dataclass(frozen=True)
class League:
    """A generated season: its games, and the same as a results table."""

    games: list[Game]
    results: list[Result]


@dataclass(frozen=True)
class _Athlete:
    first_name: str
    surname: str
    shooting: float  # shots a minute
    rebounding: float
    passing: float


@dataclass(frozen=True)
class _Club:
    city: str
    name: str
    accuracy: float
    roster: tuple[_Athlete, ...]  # starters first


def fictional_league(seed: int = 0, rounds: int = ROUNDS) -> League:
    """Twelve teams play once a round. Every claim in the digests is true."""
    rng = Random(seed)
    tally: Counter[tuple[str, bool]] = Counter()
    games = [_play(rng, date, home, vis, tally) for date, home, vis in _schedule(rng, _clubs(rng), rounds)]
    games.sort(key=lambda game: game.key)
    history = History(games)
    games = [replace(game, summary=tuple(write_digest(game, history, rng).split())) for game in games]
    results = [replace(Result.of(game), home_record=None, vis_record=None, listed=True) for game in games]
    return League(games, results)


def store_league(workspace: Workspace, league: League) -> int:
    """Store the league in place of any earlier one. Its original split is by date too."""
    store, split = GameStore(workspace), by_date(league.games)
    return store.replace_generated(
        [Source(SOURCE, games, part, generated=True) for part, games in split.by_part().items()]
    )


def ensure_league(workspace: Workspace) -> Split:
    """The stored league's games, generated now if there are none."""
    store = GameStore(workspace)
    if not any(entry.generated for entry in store.all_entries()):
        store_league(workspace, fictional_league())
    return by_date(store.load(entry for entry in store.all_entries() if entry.generated))


def _clubs(rng: Random) -> list[_Club]:
    surnames = [start + end for start in SURNAME_STARTS.split() for end in SURNAME_ENDS.split()]
    rng.shuffle(surnames)

    def athlete(place: int) -> _Athlete:
        position = STARTING_POSITIONS[place % len(STARTING_POSITIONS)]
        return _Athlete(
            rng.choice(FIRST_NAMES.split()),
            surnames.pop(),
            shooting=rng.uniform(0.26, 0.52 if place < len(STARTING_POSITIONS) else 0.4),
            rebounding={"F": 0.2, "C": 0.32, "G": 0.1}[position],
            passing={"F": 0.07, "C": 0.05, "G": 0.17}[position],
        )

    return [
        _Club(city, name, rng.uniform(0.48, 0.54), tuple(map(athlete, range(len(USUAL_MINUTES)))))
        for city, name in CLUBS
    ]


def _schedule(rng: Random, clubs: list[_Club], rounds: int) -> Iterator[tuple[datetime.date, _Club, _Club]]:
    """A round robin by the circle method, a round every two days."""
    for number in range(rounds):
        for place in range(len(clubs) // 2):
            home, vis = rng.sample((clubs[place], clubs[-1 - place]), 2)
            yield OPENING_DAY + datetime.timedelta(days=2 * number + place % 2), home, vis
        clubs = [clubs[0], clubs[-1], *clubs[1:-1]]


def _play(
    rng: Random, date: datetime.date, home: _Club, vis: _Club, tally: Counter[tuple[str, bool]]
) -> Game:
    teams = _team(rng, home, home=True), _team(rng, vis, home=False)
    if teams[0].points == teams[1].points:
        return _play(rng, date, home, vis, tally)
    best = max(team.points for team in teams)

    def with_record(team: Team) -> Team:
        tally[team.name, team.points == best] += 1
        record = {"TEAM-WINS": tally[team.name, True], "TEAM-LOSSES": tally[team.name, False]}
        return replace(team, stats={**team.stats, **record})

    return Game(date, with_record(teams[0]), with_record(teams[1]), ())


def _team(rng: Random, club: _Club, home: bool) -> Team:
    minutes = [usual + rng.randint(-3, 3) for usual in USUAL_MINUTES]
    if rng.random() < 0.3:
        minutes[-1] = 0
    while gap := TEAM_MINUTES - sum(minutes):
        minutes[rng.randrange(len(minutes) - 2)] += 1 if gap > 0 else -1
    players = tuple(
        Player(
            name=f"{athlete.first_name} {athlete.surname}",
            first_name=athlete.first_name,
            second_name=athlete.surname,
            home=home,
            position=STARTING_POSITIONS[place : place + 1],
            starter=place < len(STARTING_POSITIONS),
            stats=_line(rng, athlete, minutes[place], club.accuracy) if minutes[place] else {},
        )
        for place, athlete in enumerate(club.roster)
    )
    return Team(club.name, club.city, home, _totals(rng, players), players)


def _line(rng: Random, athlete: _Athlete, minutes: int, accuracy: float) -> dict[str, int]:
    def successes(tries: int, chance: float) -> int:
        return len([1 for _ in range(tries) if rng.random() < chance])

    shots, free_throws = successes(minutes, athlete.shooting), successes(minutes, athlete.shooting / 4)
    threes = successes(shots, 0.33)
    threes_made, free_throws_made = successes(threes, 0.36), successes(free_throws, 0.77)
    made = threes_made + successes(shots - threes, accuracy)
    rebounds = successes(minutes, athlete.rebounding)
    offensive = successes(rebounds, 0.24)
    return {
        **{"MIN": minutes, "PTS": 2 * made + threes_made + free_throws_made},
        **{"FGM": made, "FGA": shots, "FG_PCT": _percent(made, shots)},
        **{"FG3M": threes_made, "FG3A": threes, "FG3_PCT": _percent(threes_made, threes)},
        **{"FTM": free_throws_made, "FTA": free_throws, "FT_PCT": _percent(free_throws_made, free_throws)},
        **{"OREB": offensive, "DREB": rebounds - offensive, "REB": rebounds},
        **{"AST": successes(minutes, athlete.passing), "TO": successes(6, minutes / 110)},
        **{"STL": successes(4, minutes / 130), "BLK": successes(4, minutes * athlete.rebounding / 35)},
        "PF": successes(5, minutes / 65),
    }


def _totals(rng: Random, players: tuple[Player, ...]) -> dict[str, int]:
    total: Counter[str] = Counter()
    for player in players:
        total.update(player.stats)
    quarters = Counter(rng.choices(range(1, 5), k=total["PTS"]))
    return {
        "TEAM-PTS": total["PTS"],
        **{f"TEAM-PTS_QTR{quarter}": quarters[quarter] for quarter in range(1, 5)},
        **{
            f"TEAM-{shot}_PCT": _percent(total[f"{shot}M"], total[f"{shot}A"]) for shot in ("FG", "FG3", "FT")
        },
        **{"TEAM-REB": total["REB"], "TEAM-AST": total["AST"], "TEAM-TOV": total["TO"]},
    }


def _percent(made: int, attempts: int) -> int:
    return int(100 * made / attempts + 0.5) if attempts else 0
