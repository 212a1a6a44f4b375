"""Everything that a grounded digest may say about a game, worked out from its records.

A fact is a number to be copied (PTS), or a flag that licenses some wording (TEAM_HIGH). A fact
that is absent cannot be said: that goes for an unknown history as much as for "zero steals".
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ..data.games import Game, Player, Team
from ..data.history import History, TeamHistory
from .form import player_form, team_form

OPPONENTS = "~"  # ~TEAM-PTS is the other team's points
FLAG = 1
DOUBLE_FIGURES = 10
STARTERS = 5
LEAST_WORTH_SAYING = {"PTS": 1, "REB": 1, "AST": 1, "STL": 1, "BLK": 1, "TO": 4, "MIN": 1}
SHOTS = (("FGM", "FGA"), ("FG3M", "FG3A"), ("FTM", "FTA"))
CATEGORIES = ("PTS", "REB", "AST", "STL", "BLK")  # those that make a double-double
QUARTERS = ("TEAM-PTS_QTR1", "TEAM-PTS_QTR2", "TEAM-PTS_QTR3", "TEAM-PTS_QTR4")

Facts = dict[str, float]


@dataclass(eq=False)
class Subject:
    """A team or a player, with the facts about them."""

    owner: Team | Player
    slot: str  # the model's name for them: W and L for the teams, W1 for the winners' top scorer
    team: Team
    opponent: Team
    today: Facts
    past: Facts
    facts: Facts = field(init=False)

    def __post_init__(self) -> None:
        self.facts = self.today | self.past


@dataclass(frozen=True)
class Side:
    team: Subject
    players: list[Subject]  # those who played, by points


@dataclass(frozen=True)
class Sheet:
    game: Game
    winners: Side
    losers: Side

    @property
    def sides(self) -> tuple[Side, Side]:
        return self.winners, self.losers

    @property
    def subjects(self) -> list[Subject]:
        return [subject for side in self.sides for subject in (side.team, *side.players)]


def fact_sheet(game: Game, history: History) -> Sheet:
    winners, losers = history.of(game, game.winner), history.of(game, game.loser)
    return Sheet(game, _side(game, winners, "W"), _side(game, losers, "L"))


def _side(game: Game, history: TeamHistory, slot: str) -> Side:
    team, opponent = history.team, game.opponent(history.team)
    ranked = sorted((player for player in team.players if player.played), key=_points, reverse=True)
    players = [
        Subject(
            player,
            f"{slot}{rank}",
            team,
            opponent,
            _player_line(player) | _player_standing(player, game),
            player_form(history.player_games(player.name)),
        )
        for rank, player in enumerate(ranked, 1)
    ]
    return Side(Subject(team, slot, team, opponent, _team_facts(team, opponent), team_form(history)), players)


def _points(player: Player) -> int:
    return player.stats.get("PTS", 0)


def _flags(**conditions: bool) -> Facts:
    return {name: FLAG for name, holds in conditions.items() if holds}


def _player_line(player: Player) -> Facts:
    stats = player.stats
    facts: Facts = {
        stat: stats[stat] for stat, least in LEAST_WORTH_SAYING.items() if stats.get(stat, 0) >= least
    }
    for made, attempted in SHOTS:
        if made in stats and stats.get(attempted):
            facts |= {made: stats[made], attempted: stats[attempted]}
    doubles = [stat for stat in CATEGORIES if stats.get(stat, 0) >= DOUBLE_FIGURES]
    attempts = facts.get("FGA", 0)
    accuracy = facts["FGM"] / attempts if attempts else 0
    return facts | _flags(
        DOUBLE_DOUBLE=len(doubles) == 2 and "PTS" in doubles,
        TRIPLE_DOUBLE=len(doubles) == 3 and "PTS" in doubles,
        BIG_GAME=_points(player) >= 25 and accuracy >= 0.45,
        GOOD_GAME=_points(player) >= 20 and accuracy >= 0.45,
        EFFICIENT=attempts >= 8 and accuracy >= 0.6,
        COLD=attempts >= 10 and accuracy <= 1 / 3,
    )


def _player_standing(player: Player, game: Game) -> Facts:
    """A tie is no lead."""
    team = game.team_of(player)
    line_up_known = sum(bool(other.starter) for other in team.players) == STARTERS
    bench = [other for other in team.players if line_up_known and not other.starter]
    ahead = sum(_points(other) > _points(player) for other in team.players)

    def best(stat: str, among: Sequence[Player]) -> bool:
        own = player.stats.get(stat, 0)
        return own > 0 and all(other is player or other.stats.get(stat, 0) < own for other in among)

    return _flags(
        TEAM_HIGH=best("PTS", team.players),
        GAME_HIGH=best("PTS", game.players),
        MOST_REBOUNDS=best("REB", team.players),
        MOST_ASSISTS=best("AST", team.players),
        BENCH=player in bench,
        BENCH_HIGH=player in bench and best("PTS", bench),
        SUPPORTING=ahead > 0,
        SECOND=sum(_points(other) >= _points(player) for other in team.players) == 2 and ahead == 1,
        WON=team is game.winner,
        LOST=team is game.loser,
    )


def _team_facts(team: Team, opponent: Team) -> Facts:
    def lead(stat: str) -> int:
        known = stat in team.stats and stat in opponent.stats
        return team.stats[stat] - opponent.stats[stat] if known else 0

    facts: Facts = {**team.stats, **{OPPONENTS + stat: value for stat, value in opponent.stats.items()}}
    best_quarter = max(QUARTERS, key=lead)
    if lead(best_quarter) >= 5 and all(map(_quarters_add_up, (team, opponent))):
        facts |= {f"BEST_QUARTER_{best_quarter[-1]}": FLAG, "WON_A_QUARTER": FLAG}
    return facts | _flags(
        WON=lead("TEAM-PTS") > 0,
        CLOSE=0 < lead("TEAM-PTS") <= 4,
        ROUT=lead("TEAM-PTS") >= 20,
        HELD=lead("TEAM-FG_PCT") >= 4 and opponent.stats["TEAM-FG_PCT"] <= 43,
        HELD_FROM_DEEP=opponent.stats.get("TEAM-FG3_PCT", 100) <= 32,
        OUTREBOUNDED=lead("TEAM-REB") >= 5,
        MORE_ASSISTS=lead("TEAM-AST") >= 5,
        FEWER_TURNOVERS=lead("TEAM-TOV") <= -5,
    )


def _quarters_add_up(team: Team) -> bool:
    """Overtime may add to them; quarters that exceed the score are a fault in the source."""
    return sum(team.stats.get(quarter, 0) for quarter in QUARTERS) <= team.points
