"""The history that is worth a sentence, where every game behind it is known."""

from collections.abc import Callable, Sequence
from statistics import fmean

from ..data.games import Player
from ..data.history import TeamHistory

NOTABLE_STREAK = 3
FORM_WINDOWS = range(5, 11)
NOTABLE_FORM = 0.8  # the share of a window that went the same way as this game
AVERAGED_GAMES = 5  # five, so that one decimal is exact
NOTABLE_AVERAGES = {"PTS": 23, "REB": 8, "AST": 6}
RUN_POINTS = 20
NOTABLE_RUN = 4


def team_form(history: TeamHistory) -> dict[str, float]:
    """Streaks and form include the game itself, as reporters' do."""
    outcome = history.outcomes[0]
    facts: dict[str, float] = {}
    streak, before = history.streak or 0, history.streak_before or 0
    if abs(streak) >= NOTABLE_STREAK:
        facts[f"STREAK_{outcome}"] = abs(streak)
    if abs(before) >= NOTABLE_STREAK and streak * before < 0:
        facts[f"SNAPPED_BY_{outcome}"] = abs(before)
    for games in FORM_WINDOWS:
        window = history.outcomes[:games]
        alike = window.count(outcome)
        # A window is only worth naming if its oldest game counts too.
        if history.form(games) and window[-1] == outcome and NOTABLE_FORM * games <= alike < games:
            facts |= {f"FORM_{outcome}": alike, "FORM_GAMES": games}
    return facts


def player_form(lines: Sequence[Player]) -> dict[str, float]:
    """From his lines without a gap, this game's first."""
    facts: dict[str, float] = {}
    if lines[0].stats.get("PTS", 0) < RUN_POINTS:
        return facts
    if run := _run(lines, lambda points: points >= RUN_POINTS):
        facts |= {"RUN_GAMES": run, "RUN_POINTS": RUN_POINTS}
    recent = lines[:AVERAGED_GAMES]
    averages = {
        stat: round(fmean(line.stats[stat] for line in recent), 1)
        for stat in NOTABLE_AVERAGES
        if sum(stat in line.stats for line in recent) == AVERAGED_GAMES
    }
    notable = {f"AVG_{stat}": mean for stat, mean in averages.items() if mean >= NOTABLE_AVERAGES[stat]}
    if "AVG_PTS" in notable:
        facts |= notable | {"AVG_GAMES": AVERAGED_GAMES}
    return facts


def _run(lines: Sequence[Player], continues: Callable[[int], bool]) -> int | None:
    """Its length, if it is notable and the game that came before it is known."""
    for length, line in enumerate(lines):
        if "PTS" not in line.stats:
            return None
        if not continues(line.stats["PTS"]):
            return length if length >= NOTABLE_RUN else None
    return None
