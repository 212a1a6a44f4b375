"""A file of digests: one a line, in the order of their games."""

import re
from collections import defaultdict
from collections.abc import Sequence

from ...io.files import InputFile
from ...io.rows import MAX_TEXT_LENGTH
from ...language import Phrase
from .games import Game

FEWEST_SCORERS = 3  # whose points must be right, to place a digest that lacks the final score
SCORERS_RIGHT = 0.8
_SCORE = re.compile(r"(?=\b(\d{2,3})\s*(?:[-–]|to)\s*(\d{2,3})\b)")
_SCORER = re.compile(r"\b([A-Z][\w'’-]+)(?: [a-z(),-]+){0,6} (\d+) points")


def read_texts(file: InputFile, games: Sequence[Game]) -> list[str]:
    """Each line as given. An empty line is an empty digest, unless the count only fits without them."""
    count = len(games)
    lines = re.split(r"\r\n?|\n", file.text())
    if not lines[-1]:
        lines.pop()
    while len(lines) > count and not lines[-1].strip():
        lines.pop()
    filled = [line for line in lines if line.strip()]
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_TEXT_LENGTH:
            raise file.error(
                f"line {number} is longer than the limit of {MAX_TEXT_LENGTH:,} characters.",
                f"{number} 行目が上限の {MAX_TEXT_LENGTH:,} 文字を超えています。",
            )
    if count not in (len(lines), len(filled)):
        raise file.error(
            f"it has {len(lines):,} lines for {count:,} games. Give one digest a line, in the games' order.",
            f"{count:,} 試合に対して {len(lines):,} 行あります。試合と同じ順に、1 行に 1 件のダイジェストを書いてください。",
        )
    texts = lines if len(lines) == count else filled
    if fault := disorder(texts, games):
        raise file.error(*fault)
    return texts


def disorder(texts: Sequence[str], games: Sequence[Game]) -> Phrase | None:
    """Why the digests can't be in their games' order; None if they may be.

    A bad system's digest can fit another game by chance. So it takes one that does, where that
    game's own digest fits another game too, as happens in any shuffle or shift.
    """
    index = _Index(games)
    elsewhere = {
        place: found
        for place, text in enumerate(texts)
        if place not in (found := index.games_of(text)) and found
    }
    for place, found in elsewhere.items():
        if other := [each for each in sorted(found) if each in elsewhere]:
            return Phrase(
                f"digest {place + 1} is about game {other[0] + 1} ({games[other[0]].key}), not game {place + 1}, "
                f"and {len(elsewhere) - 1:,} more are out of place. Give the digests in the games' order.",
                f"{place + 1} 番目のダイジェストは {other[0] + 1} 番目の試合（{games[other[0]].key}）のもので、"
                f"ほかに {len(elsewhere) - 1:,} 件がずれています。試合と同じ順に並べてください。",
            )
    return None


class _Index:
    """Finds the games that a text is plainly about."""

    def __init__(self, games: Sequence[Game]) -> None:
        self._games = games
        self._by_score: defaultdict[frozenset[int], list[int]] = defaultdict(list)
        self._by_scorer: defaultdict[tuple[str, int], set[int]] = defaultdict(set)
        for place, game in enumerate(games):
            self._by_score[frozenset(team.points for team in game.teams)].append(place)
            for player in game.players:
                for word in player.name.split()[-2:]:
                    self._by_scorer[word, player.stats.get("PTS", -1)].add(place)

    def games_of(self, text: str) -> set[int]:
        """Those whose teams and final score it gives, or whose scorers' points."""
        text = text.replace("_", " ")
        scored = {
            place
            for pair in _SCORE.findall(text)
            for place in self._by_score.get(frozenset(map(int, pair)), ())
        }
        found = {
            place
            for place in scored
            if all(
                team.name in text or (team.city and team.city in text) for team in self._games[place].teams
            )
        }
        scorers = [
            self._by_scorer.get((name, int(points)), set())
            for name, points in {*_SCORER.findall(text)}
            if len(points) < 4
        ]
        least = max(FEWEST_SCORERS, SCORERS_RIGHT * len(scorers))
        return found | {
            place for place in set[int]().union(*scorers) if sum(place in each for each in scorers) >= least
        }
