"""What is unusual about a game, ranked by how seldom the league sees it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise

from .facts import GameFacts, Subject


class Kind(StrEnum):
    """What an angle is about. A player's kinds are named for the figure that makes them."""

    OVERTIME = "OVERTIME"
    COMEBACK = "COMEBACK"
    ROUT = "ROUT"
    CLOSE = "CLOSE"
    QUARTER = "QUARTER"
    BENCH = "BENCH"
    SHOOTING = "SHOOTING"
    DEFENCE = "DEFENCE"
    THREES = "THREES"
    STREAK = "STREAK"  # the winners' grew
    SKID = "SKID"  # the losers' grew
    SNAPPED = "SNAPPED"  # the winners ended their own losing streak
    ENDED = "ENDED"  # they ended the losers' winning streak
    POINTS = "PTS"
    REBOUNDS = "REB"
    ASSISTS = "AST"
    BLOCKS = "BLK"
    STEALS = "STL"
    LONG_RANGE = "FG3M"
    TRIPLE_DOUBLE = "TRIPLE_DOUBLE"


# The share of NBA games that have one of at least this size, in 2,189 games of 2014 to 2018.
# The first size is the least that counts. For CLOSE and DEFENCE a smaller figure is rarer, so they are negated.
SHARES: dict[Kind, dict[int, float]] = {
    Kind.OVERTIME: {1: 0.06, 2: 0.008, 3: 0.0014},
    Kind.COMEBACK: {10: 0.09, 15: 0.024, 20: 0.003},
    Kind.ROUT: {20: 0.15, 30: 0.037, 40: 0.0055},
    Kind.CLOSE: {-3: 0.13, -1: 0.036},
    Kind.QUARTER: {16: 0.17, 20: 0.044, 25: 0.007},
    Kind.BENCH: {20: 0.13, 30: 0.041, 40: 0.01},
    Kind.SHOOTING: {55: 0.11, 60: 0.016},
    Kind.DEFENCE: {-36: 0.073, -33: 0.019, -30: 0.003},
    Kind.THREES: {17: 0.062, 20: 0.011},
    Kind.STREAK: {4: 0.18, 7: 0.056, 10: 0.022, 15: 0.004},
    Kind.SKID: {5: 0.1, 7: 0.047, 10: 0.015, 15: 0.004},
    Kind.SNAPPED: {3: 0.12, 4: 0.064, 7: 0.016, 10: 0.004},
    Kind.ENDED: {4: 0.073, 5: 0.038, 10: 0.007},
    Kind.POINTS: {30: 0.4, 35: 0.18, 40: 0.071, 50: 0.01},
    Kind.REBOUNDS: {18: 0.086, 20: 0.044, 25: 0.003},
    Kind.ASSISTS: {14: 0.057, 20: 0.002},
    Kind.BLOCKS: {5: 0.078, 7: 0.008},
    Kind.STEALS: {5: 0.1, 6: 0.025},
    Kind.LONG_RANGE: {7: 0.065, 9: 0.005},
    Kind.TRIPLE_DOUBLE: {1: 0.076},
}
PLAYER_KINDS = (
    *(Kind.POINTS, Kind.TRIPLE_DOUBLE, Kind.REBOUNDS, Kind.ASSISTS),
    *(Kind.BLOCKS, Kind.STEALS, Kind.LONG_RANGE),
)
# Readers care less for these than their rarity says, and less for a loser's feat: each counts as this much commoner.
DISCOUNTS = {
    **{Kind.REBOUNDS: 3, Kind.ASSISTS: 2, Kind.BLOCKS: 3, Kind.STEALS: 10, Kind.LONG_RANGE: 2},
    **{Kind.BENCH: 2, Kind.THREES: 2, Kind.DEFENCE: 2, Kind.SHOOTING: 2, Kind.SKID: 2},
}
LOSERS_DISCOUNTS = {Kind.POINTS: 3, Kind.TRIPLE_DOUBLE: 3}
LOSERS_OTHER_FEATS = 10


@dataclass(frozen=True)
class Angle:
    """One unusual thing."""

    kind: Kind
    size: int
    player: Subject | None = None
    quarter: int = 0  # the one that decided it, or after which the deficit stood

    @property
    def share(self) -> float:
        """Of games with as much or more: geometric between the measured sizes, and on past the last."""
        points = list(SHARES[self.kind].items())
        for (low, above), (high, below) in pairwise(points):
            if self.size <= high or high == points[-1][0]:
                return above * math.pow(below / above, (self.size - low) / (high - low))
        return points[0][1]

    @property
    def commonness(self) -> float:
        """What angles are ranked by, the lowest first."""
        lost = self.player is not None and "LOST" in self.player.facts
        return (
            self.share
            * DISCOUNTS.get(self.kind, 1)
            * (LOSERS_DISCOUNTS.get(self.kind, LOSERS_OTHER_FEATS) if lost else 1)
        )


def ranked_angles(facts: GameFacts) -> list[Angle]:
    """The game's angles, the most unusual first."""
    players = [Angle(kind, player.count(kind), player) for player in facts.players for kind in PLAYER_KINDS]
    found = [each for each in (*_of_the_game(facts), *players) if each.size >= min(SHARES[each.kind])]
    return sorted(found, key=lambda angle: angle.commonness)


def worst_break(facts: GameFacts) -> int:
    """The quarter after which the winners stood worst; the later of two alike."""
    return min((3, 2, 1), key=facts.lead_after)


def best_quarter(facts: GameFacts) -> tuple[int, int]:
    """The quarter that the winners won by most, and by how much."""
    margins = {number: won - lost for number, (won, lost) in enumerate(facts.quarters, 1)}
    return max(margins.items(), key=lambda pair: pair[1], default=(0, 0))


def _of_the_game(facts: GameFacts) -> Iterator[Angle]:
    game, margin, winners, losers = facts.game, facts.margin, facts.winners.team, facts.losers.team
    if game.overtime:
        yield Angle(Kind.OVERTIME, game.overtimes or 1)
    else:
        yield Angle(Kind.CLOSE, -margin)
    yield Angle(Kind.ROUT, margin)
    yield Angle(Kind.COMEBACK, -facts.lead_after(worst_break(facts)), quarter=worst_break(facts))
    # A quarter or a bench decided the game only if it was worth the whole margin.
    quarter, by = best_quarter(facts)
    if by >= margin:
        yield Angle(Kind.QUARTER, by, quarter=quarter)
    if (bench := facts.both("BENCH")) and bench[0] - bench[1] >= margin:
        yield Angle(Kind.BENCH, bench[0] - bench[1])
    if shooting := facts.both("TEAM-FG_PCT"):
        yield Angle(Kind.SHOOTING, shooting[0])
        yield Angle(Kind.DEFENCE, -shooting[1])
    if (threes := facts.both("FG3M")) and threes[0] > threes[1]:
        yield Angle(Kind.THREES, threes[0])
    if not game.playoff:  # there, the series is what a streak would tell
        yield Angle(Kind.STREAK, winners.count("STREAK_W"))
        yield Angle(Kind.SNAPPED, winners.count("SNAPPED_BY_W"))
        yield Angle(Kind.SKID, losers.count("STREAK_L"))
        yield Angle(Kind.ENDED, losers.count("SNAPPED_BY_L"))
