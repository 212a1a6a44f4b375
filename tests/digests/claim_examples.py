"""One made-up game with a known past, for the tests of the checker."""

import datetime as dt
from collections import Counter

from core.digests.data.games import Game, Player, Team
from core.digests.data.history import History

FIELDS = "MIN PTS FGM FGA FG3M FG3A FTM FTA REB AST STL BLK TO"
HAWKS = {
    "Ada Brook": "36 30 11 20 4 7 4 5 6 11 2 0 3",
    "J.J. Marsh": "33 22 8 15 2 6 4 4 12 2 1 1 1",
    "Tim Oakes Jr.": "30 14 6 9 0 1 2 2 4 3 0 2 2",
    "Lou Penn": "28 8 4 10 0 2 0 0 7 1 0 0 0",
    "Karl-Otto Vane": "25 6 3 5 0 0 0 2 9 0 1 3 1",
    "Max Reed": "22 24 9 12 3 4 3 3 2 4 0 0 2",
    "Ned Idle": "",
}
MAGIC = {
    "Cy Stone": "38 33 12 25 3 9 6 8 10 10 1 0 5",
    "Eli Frost": "35 20 8 14 2 5 2 2 5 3 2 1 2",
    "Gus Penn": "31 16 7 12 0 0 2 4 11 1 0 2 1",
    "Ivo Lark": "27 9 4 9 1 3 0 0 3 2 0 0 3",
    "José Núñez": "24 7 3 8 1 4 0 0 2 5 1 0 2",
    "Kit Wren": "20 10 4 7 0 1 2 2 4 0 0 1 1",
}
TOTALS = "PTS PTS_QTR1 PTS_QTR2 PTS_QTR3 PTS_QTR4 FG_PCT FG3_PCT FT_PCT REB AST TOV"
# Oldest first; the last is the game itself, on a Wednesday.
HAWKS_RESULTS, MAGIC_RESULTS = "LLWWLWLWWWW", "WLWLLWLWWWL"
BROOKS_POINTS = [12, 12, 12, 12, 12, 12, 25, 11, 21, 26, 30]
TODAY = dt.date(2016, 11, 23)


def _team(name, city, home, lines, totals, outcomes):
    players = tuple(
        Player(
            player,
            *player.split()[:2],
            home,
            "",
            row < 5,
            dict(zip(FIELDS.split(), map(int, line.split()), strict=False)),
        )
        for row, (player, line) in enumerate(lines.items())
    )
    stats = {f"TEAM-{field}": value for field, value in zip(TOTALS.split(), totals, strict=False)}
    tally = Counter(outcomes)
    return Team(name, city, home, stats | {"TEAM-WINS": tally["W"], "TEAM-LOSSES": tally["L"]}, players)


def _earlier(name, city, results, lines):
    for number, outcome in enumerate(results[:-1]):
        team = _team(name, city, number % 2 == 0, lines(number), [100], results[: number + 1])
        other = _team(
            f"Rivals{name}{number}", "Elsewhere", not team.home, {}, [90 if outcome == "W" else 110], "WL"
        )
        date = TODAY - dt.timedelta(days=2 * (len(results) - 1 - number))
        yield Game(date, *((team, other) if team.home else (other, team)), ())


GAME = Game(
    TODAY,
    _team("Hawks", "Atlanta", True, HAWKS, [104, 30, 20, 31, 23, 58, 45, 81, 40, 21, 9], HAWKS_RESULTS),
    _team("Magic", "Orlando", False, MAGIC, [95, 22, 33, 18, 22, 51, 32, 75, 35, 21, 14], MAGIC_RESULTS),
    (),
)
EARLIER = [
    *_earlier(
        "Hawks",
        "Atlanta",
        HAWKS_RESULTS,
        lambda number: {"Ada Brook": f"30 {BROOKS_POINTS[number]} 5 9 0 0 0 0 4 10 0 0 0"},
    ),
    *_earlier("Magic", "Orlando", MAGIC_RESULTS, lambda _: {}),
]
HISTORY = History([*EARLIER, GAME])
