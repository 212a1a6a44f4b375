"""A game from its half-innings: their order, the score before each, and the line score."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from ...errors import PressboxError
from ...language import Phrase
from ..plays.facts import SURE, Facts, gather
from ..plays.inning import Inning
from ..plays.states import reconstruct_steps
from ..plays.validation import possible_runs

REGULATION = 9
_SIDES = ("先攻", "後攻")


class Half(NamedTuple):
    inning: Inning
    """With all that the rest of the game shows: its place, the score before it, and its runs."""
    facts: Facts

    @property
    def side(self) -> int:
        """0 for the visitors, 1 for the home team."""
        return place_of(self.inning) % 2

    @property
    def label(self) -> Phrase:
        number = self.inning.number
        return Phrase(f"{self.inning.half.title()} {number}", f"{number}回{'表裏'[self.side]}")

    @property
    def least_runs(self) -> int:
        """All its runs, where they are sure, and otherwise those that the results show."""
        return self.facts.ending.runs or sum(step.least_runs for step in self.inning.steps)

    @property
    def score_after(self) -> tuple[int, int] | None:
        """Visitors first. None where it is not sure."""
        before, runs = self.inning.score_before, self.facts.ending.runs
        if before is None or runs is None:
            return None
        return (before[1], before[0] + runs) if self.side else (before[0] + runs, before[1])


@dataclass(frozen=True)
class Game:
    id: str
    teams: tuple[str, str]
    """Visitors first."""
    halves: tuple[Half, ...]
    final: tuple[int, int] | None = None
    """The final score, where the user gave it."""

    @property
    def score(self) -> tuple[int, int] | None:
        return self.final or self.halves[-1].score_after

    @property
    def finished(self) -> bool:
        return self.halves[-1].facts.ending.game_over

    @property
    def whole(self) -> bool:
        """No half-inning is missing before the last."""
        return place_of(self.halves[-1].inning) == len(self.halves) - 1


def by_game(innings: Sequence[Inning]) -> dict[str, list[Inning]]:
    """Innings with no `game` are one game."""
    grouped = defaultdict(list)
    for inning in innings:
        grouped[inning.game].append(inning)
    return dict(grouped)


def assemble(innings: Sequence[Inning]) -> list[Game]:
    ordered = {key: _with_runs(_in_order(each)) for key, each in by_game(innings).items()}
    halves: dict[str, list[Half]] = {key: [] for key in ordered}
    # A score depends on the half-inning before, so the games advance side by side.
    for turn in range(max(map(len, ordered.values()))):
        batch = [
            _with_score(each[turn], halves[key][-1] if turn else None)
            for key, each in ordered.items()
            if turn < len(each)
        ]
        for inning, states in zip(batch, reconstruct_steps(batch), strict=True):
            halves[inning.game].append(Half(inning, gather(inning, states, SURE)))
    return [Game(key, _teams(ordered[key]), (*each[:-1], _closed(each[-1]))) for key, each in halves.items()]


def assemble_to_score(innings: Sequence[Inning], final: tuple[int, int]) -> Game:
    """One finished game. Its final score, visitors first, settles the runs that batter results leave open."""
    if len(by_game(innings)) > 1:
        raise PressboxError(
            "A final score needs a file with one game.",
            "最終スコアは、1試合だけのファイルに指定してください。",
        )
    *earlier, last = _with_runs(_in_order(list(innings)))
    settled = [*earlier, replace(last, game_end=True, in_progress=False)]
    if place_of(last) == len(earlier):
        for side in (0, 1):
            settled[side::2] = _with_total(settled[side::2], final[side])
    (game,) = assemble(settled)
    least = [sum(half.least_runs for half in game.halves if half.side == side) for side in (0, 1)]
    if game.score not in (None, final) or least[0] > final[0] or least[1] > final[1]:
        shown, given = ("{}-{}".format(*score) for score in (game.score or least, final))
        raise PressboxError(
            f"The innings give {shown}, not {given}. Put the visitors' score first, or give each inning's `runs`.",
            f"イニングの合計は {shown} で、{given} と合いません。先攻を先に書くか、各イニングの runs を入れてください。",
        )
    return replace(game, final=final)


def _with_total(innings: list[Inning], total: int) -> list[Inning]:
    """One side's innings. Runs that no result shows are placed only where they can have but one place."""
    least = [possible_runs(each).start if each.runs is None else each.runs for each in innings]
    spare = total - sum(least)
    hosts = [
        each
        for each, runs in zip(innings, least, strict=True)
        if each.runs is None and most_runs(each) > runs
    ]
    if spare < 0 or (spare and len(hosts) != 1):
        return innings
    found = [
        replace(each, runs=runs + spare * (each in hosts)) for each, runs in zip(innings, least, strict=True)
    ]
    return found if all(each.runs in possible_runs(each) for each in found) else innings


def most_runs(inning: Inning) -> int:
    """Everyone who was not put out, and the runners with whom an extra inning may begin."""
    return (
        len(inning.plays) - sum(step.outs for step in inning.steps) + 2 * ((inning.number or 0) > REGULATION)
    )


def place_of(inning: Inning) -> int:
    """0 for the top of the first, 1 for its bottom, and so on."""
    return 2 * ((inning.number or 1) - 1) + (inning.half == "bottom")


def _in_order(innings: list[Inning]) -> list[Inning]:
    """An inning with no number or half follows the one before it in the file."""
    placed: dict[int, Inning] = {}
    following = 0
    for inning in innings:
        number = inning.number or following // 2 + 1
        half = inning.half or ("bottom" if following == 2 * number - 1 else "top")
        inning = replace(inning, number=number, half=half)
        if other := placed.get(place_of(inning)):
            raise PressboxError(
                f"Innings {other.id} and {inning.id} are both the {half} of inning {number}. "
                "Check inning and half, and give each game its own `game`.",
                f"イニング {other.id} と {inning.id} がどちらも {number} 回の同じ側です。"
                "inning と half を確認し、試合ごとに別の game を付けてください。",
            )
        placed[place_of(inning)], following = inning, place_of(inning) + 1
    return [placed[place] for place in sorted(placed)]


def _with_runs(innings: list[Inning]) -> list[Inning]:
    """The scores before and after an inning give its runs. Only the last inning can end the game."""
    found = []
    for inning, following in pairwise(innings):
        if inning.game_end:
            raise PressboxError(
                f"Inning {inning.id} has game_end, but {following.id} follows it.",
                f"イニング {inning.id} は game_end ですが、{following.id} が続いています。",
            )
        inning = replace(inning, game_end=False, in_progress=False)
        if inning.score_before and following.score_before and place_of(following) == place_of(inning) + 1:
            (ours, theirs), (theirs_after, ours_after) = inning.score_before, following.score_before
            runs = ours_after - ours
            if theirs != theirs_after or inning.runs not in (None, runs) or runs not in possible_runs(inning):
                raise _disagreement(following, inning)
            inning = replace(inning, runs=runs)
        found.append(inning)
    return [*found, innings[-1]]


def _disagreement(inning: Inning, earlier: Inning) -> PressboxError:
    return PressboxError(
        f"Inning {inning.id}: score_before does not follow from inning {earlier.id}. "
        "It gives the batting side first.",
        f"イニング {inning.id} の score_before がイニング {earlier.id} と合いません。攻撃側を先に書いてください。",
    )


def _with_score(inning: Inning, previous: Half | None) -> Inning:
    if inning.score_before:
        return inning
    if previous is None:
        return inning if place_of(inning) else replace(inning, score_before=(0, 0))
    score = previous.score_after
    if score is None or place_of(inning) != place_of(previous.inning) + 1:
        return inning
    return replace(inning, score_before=(score[1], score[0]) if inning.half == "bottom" else score)


def _closed(last: Half) -> Half:
    """Where the file does not say, the rules tell whether the last half-inning ended the game."""
    inning, score = last.inning, last.score_after
    if inning.game_end is not None or score is None or (inning.number or 0) < REGULATION:
        return last
    if not last.facts.ending.over or not (score[0] != score[1] if last.side else score[0] < score[1]):
        return last
    inning = replace(inning, game_end=True)
    return Half(inning, gather(inning, reconstruct_steps([inning])[0], SURE))


def _teams(innings: list[Inning]) -> tuple[str, str]:
    def name(side: int) -> str:
        given = (each.team if place_of(each) % 2 == side else each.opponent for each in innings)
        return next(filter(None, given), _SIDES[side])

    return name(0), name(1)
