"""A made-up box score with a row a player, for users to try and to copy."""

from ...io.exports import to_csv, to_xlsx

COLUMNS = (
    *("date", "team", "home", "player", "starter", "min", "pts", "fgm", "fga", "fg3m", "fg3a", "ftm", "fta"),
    *("reb", "ast", "stl", "blk", "tov", "q1", "q2", "q3", "q4", "wins", "losses"),
)
_DATE = "2026-01-09"
# Each team's quarters and record, then its players: five starters, and the bench.
_TEAMS = {
    ("Dunmoor Miners", "no", (31, 29, 22, 20, 24, 14)): (
        ("Idris Calloway", 37, 29, 11, 22, 4, 9, 3, 4, 6, 7, 1, 0, 3),
        ("Pavel Renn", 34, 18, 7, 13, 0, 1, 4, 6, 12, 2, 0, 2, 2),
        ("Soren Whitlock", 33, 14, 5, 12, 3, 7, 1, 2, 4, 3, 2, 0, 4),
        ("Mateo Okafor", 31, 11, 4, 10, 1, 4, 2, 2, 5, 4, 1, 1, 3),
        ("Bram Teller", 28, 8, 4, 7, 0, 0, 0, 1, 7, 1, 0, 1, 2),
        ("Caleb Norrey", 29, 13, 5, 11, 2, 6, 1, 1, 3, 2, 1, 0, 2),
        ("Yusuf Hartigan", 26, 5, 2, 6, 1, 3, 0, 0, 2, 3, 0, 0, 1),
        ("Felix Amory", 22, 4, 2, 5, 0, 1, 0, 0, 3, 0, 0, 0, 1),
    ),
    ("Foxhollow Rangers", "yes", (24, 22, 30, 32, 21, 17)): (
        ("Jonah Vasquez", 39, 41, 14, 24, 5, 10, 8, 9, 7, 5, 2, 0, 3),
        ("Tobias Lindqvist", 35, 17, 7, 12, 0, 0, 3, 5, 14, 2, 0, 3, 1),
        ("Wendell Abara", 36, 13, 5, 11, 2, 5, 1, 2, 4, 11, 3, 0, 2),
        ("Niko Strand", 30, 10, 4, 9, 2, 5, 0, 0, 5, 2, 1, 0, 1),
        ("Xavi Pembroke", 27, 6, 3, 6, 0, 1, 0, 0, 6, 1, 1, 1, 2),
        ("Vance Delacroix", 28, 14, 5, 9, 3, 5, 1, 2, 3, 3, 1, 0, 1),
        ("Emil Sandoval", 25, 5, 2, 5, 1, 3, 0, 0, 2, 1, 0, 0, 1),
        ("Rafe Kimura", 20, 2, 1, 4, 0, 1, 0, 0, 4, 1, 0, 1, 0),
    ),
}


def sample_box_score(xlsx: bool = False) -> bytes:
    """As CSV or as a workbook. What belongs to a team is given once, on its first row."""
    rows = [
        (
            _DATE,
            team,
            home,
            name,
            "yes" if place < 5 else "no",
            *line,
            *(own if place == 0 else [""] * len(own)),
        )
        for (team, home, own), players in _TEAMS.items()
        for place, (name, *line) in enumerate(players)
    ]
    return (to_xlsx if xlsx else to_csv)(COLUMNS, rows)
