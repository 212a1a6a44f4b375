"""Small games with chosen outcomes, for the tests of history and storage."""

import datetime as dt
from collections import Counter

from core.digests.data.games import Game, Player, Team
from core.digests.data.results import Result

OPENING = dt.date(2015, 10, 27)


def game(date, won, record=None, opponent="Bulls", opponent_record=(30, 31), points=20, summary=()):
    """The Celtics at home. With `points=None` their star sits out."""

    def team(name, home, score, its_record):
        stats = {"TEAM-PTS": score}
        if its_record:
            stats |= {"TEAM-WINS": its_record[0], "TEAM-LOSSES": its_record[1]}
        line = {} if points is None else {"PTS": points, "MIN": 30}
        star = Player(f"Ann {name}son", "Ann", f"{name}son", home, "G", True, line)
        return Team(name, f"{name}ville", home, stats, (star,))

    home = team("Celtics", True, 100, record)
    return Game(
        date, home, team(opponent, False, 90 if won else 110, record and opponent_record), tuple(summary)
    )


def season(outcomes, opening=OPENING):
    """A game every two days, oldest first, with true records."""
    tally, games = Counter(), []
    for number, outcome in enumerate(outcomes):
        tally[outcome] += 1
        date = opening + dt.timedelta(days=2 * number)
        games.append(game(date, outcome == "W", (tally["W"], tally["L"]), points=number))
    return games


def series(outcomes, opening, opponent):
    return [
        game(each.date, each.winner.home, each.home.record, opponent, each.home.record[::-1])
        for each in season(outcomes, opening)
    ]


def listed(games):
    """The games as a bare results table gives them."""
    return [
        Result(g.date, g.home.name, g.vis.name, g.winner.home, g.home.points, g.vis.points) for g in games
    ]
