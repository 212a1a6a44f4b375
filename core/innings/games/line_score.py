"""A game's runs by inning, with a mark on every figure that is not sure."""

from ...language import Language, Phrase
from ..plays.notation import HITS
from .game import REGULATION, Game, Half, most_runs, place_of

_TITLES = Phrase("Team", "チーム"), Phrase("R", "計"), Phrase("H", "安")


def line_score(game: Game, language: Language) -> tuple[list[str], list[list[str]]]:
    """Columns, and a row for each team. `1?` is one run or more, and `–` a half-inning that is missing."""
    last = game.halves[-1]
    numbers = range(1, max(last.inning.number or 1, 1 if game.finished else REGULATION) + 1)
    cells = {place_of(half.inning): _cell(game, half) for half in game.halves}
    if game.finished and not last.side:
        cells[place_of(last.inning) + 1] = "X"
    rows = []
    for side, team in enumerate(game.teams):
        ours = [half for half in game.halves if half.side == side]
        places = [2 * number - 2 + side for number in numbers]
        hits = sum(play.result.kind in HITS for half in ours for play in half.inning.plays)
        rows.append(
            [
                team,
                *(cells.get(place, "–" * (place < place_of(last.inning))) for place in places),
                _total(game, side),
                f"{hits}{'' if game.whole else '?'}",
            ]
        )
    first, *totals = (title.say(language) for title in _TITLES)
    return [first, *map(str, numbers), *totals], rows


def _cell(game: Game, half: Half) -> str:
    ending, shown = half.facts.ending, sum(each.least_runs for each in game.halves if each.side == half.side)
    # Where the final score holds a run that no inning shows, any inning with a runner to spare may have it.
    may_hide_one = half.inning.runs is None and most_runs(half.inning) > half.least_runs
    unsure = ending.runs is None or (
        may_hide_one and game.final is not None and game.final[half.side] > shown
    )
    return f"{half.least_runs}{'?' * unsure}{'x' * ending.walk_off}"


def _total(game: Game, side: int) -> str:
    if game.score:
        return str(game.score[side])
    runs, sure, following = 0, True, 0
    for half in game.halves:
        sure &= place_of(half.inning) == following
        following = place_of(half.inning) + 1
        if half.inning.score_before:
            runs, sure = half.inning.score_before[half.side != side], True
        if half.side == side:
            runs, sure = runs + half.least_runs, sure and half.facts.ending.runs is not None
    return f"{runs}{'' if sure else '?'}"
