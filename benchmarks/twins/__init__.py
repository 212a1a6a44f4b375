"""True and false twins: one phrasing about a real game, and the same with the teams or the players swapped.

The phrasings are model-written. Each section of a file names the situation that its lines are true of.
tuning.txt was used to build the checker. held_out.txt and unseen.txt were each scored before it was tuned on them.
{A} and {B} are teams ({Ac} by city, {An} by name alone), {P} and {Q} players, and small letters their figures.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from core.digests.claims.checker import Checker, Review
from core.digests.data.games import Game
from core.digests.data.history import History
from core.digests.metrics import percent
from core.digests.text import sentences

from .situations import SITUATIONS, Slots

FOLDER = Path(__file__).parent
_SLOT = re.compile(r"\{(\w+)}")


class Twins(NamedTuple):
    """Two sentences about a game, of which only the first is true."""

    phrasing: str
    game: Game
    true: str
    false: str


def phrasings(part: str) -> Iterator[tuple[str, str]]:
    """Each line of a file, after its situation."""
    situation = ""
    for line in (FOLDER / f"{part}.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            situation = line.strip("[]")
        elif line:
            yield situation, line


def _filled(phrasing: str, slots: Slots) -> str:
    text = _SLOT.sub(lambda slot: str(slots[slot[1]]), phrasing)
    return text[0].upper() + text[1:]


def _swapped(phrasing: str, slots: Slots) -> Slots:
    """The teams change places, unless the situation is about players and the phrasing names one."""
    has_players = re.search(r"\{[PQ]}", phrasing)
    players = has_players and (slots.get("swap") == "players" or not re.search(r"\{[AB][cn]?}", phrasing))
    pairs = [("P", "Q")] if players else [("A", "B"), ("Ac", "Bc"), ("An", "Bn")]
    return slots | {left: slots[right] for pair in pairs for left, right in (pair, pair[::-1])}


def twins(part: str, games: Sequence[Game], history: History, each: int, seed: int = 0) -> Iterator[Twins]:
    """Each phrasing for up to `each` games that have its situation."""
    rng = Random(seed)
    games = list(filter(_distinct_cities, games))
    for situation, phrasing in phrasings(part):
        found = ((game, SITUATIONS[situation](game, history, rng)) for game in rng.sample(games, len(games)))
        fitting = ((game, slots) for game, slots in found if slots)
        for (game, slots), _ in zip(fitting, range(each), strict=False):
            yield Twins(
                phrasing, game, _filled(phrasing, slots), _filled(phrasing, _swapped(phrasing, slots))
            )


def outcome(review: Review) -> str:
    """How a text looks to an editor: "false", "cleared" or "open"."""
    if any(claim.verdict == "false" for claim in review.claims):
        return "false"
    return "cleared" if all(sentence.cleared for sentence in review.sentences) else "open"


def tally(pairs: Sequence[Twins], history: History) -> dict[str, float]:
    """How the false sentences and their true twins look, in percent."""
    counts: Counter[tuple[str, str]] = Counter()
    for pair in pairs:
        checker = Checker(pair.game, history)
        counts.update((side, outcome(checker.review(getattr(pair, side)))) for side in ("true", "false"))
    return {"phrasings": len({pair.phrasing for pair in pairs}), "pairs": len(pairs)} | {
        f"{side}_{label}": round(percent(counts[side, result], len(pairs)), 1)
        for side in ("false", "true")
        for result, label in (("cleared", "cleared"), ("false", "marked_false"))
    }


def mined(games: Sequence[Game]) -> Iterator[Twins]:
    """Reporters' sentences that name a team and give a figure, and the same with the two teams swapped.

    The first is true as far as the reporter was right, and the second false unless it holds for both teams.
    """
    for game in games:
        home, vis = game.teams
        if not _distinct_cities(game):
            continue
        swaps = {home.name: vis.name, vis.name: home.name, home.city: vis.city, vis.city: home.city}
        names = re.compile(rf"\b(?:{'|'.join(map(re.escape, swaps))})\b")
        for sentence in sentences(" ".join(game.summary)):
            if names.search(sentence) and re.search(r"\b\d+\b", sentence):
                yield Twins(sentence, game, sentence, names.sub(lambda name: swaps[name[0]], sentence))  # noqa: B023


def _distinct_cities(game: Game) -> bool:
    return game.home.city != game.vis.city and "LA" not in (game.home.city, game.vis.city)
