"""What a digest covers, and in which order."""

from collections.abc import Callable
from dataclasses import dataclass, field

from .facts import CATEGORIES, DOUBLE_FIGURES, Sheet, Side, Subject
from .grammar import TEAM, Sentence
from .phrasebook import Topic

ALWAYS_COVERED = 3  # each team's top scorers
MOST_COVERED = 6  # players a team
SHOOTING_FROM = 15  # points
ON_SELECTION = {"REB": 3, "AST": 3, "STL": 2, "BLK": 2, "MIN": 1}  # the least that is worth insisting on

Selected = Callable[[Subject, str], bool]
"""Whether the selection layer picks a subject's record of some type."""


@dataclass(frozen=True)
class Step:
    """One sentence to write."""

    topic: Topic
    subject: Subject
    required: frozenset[str] = field(default=frozenset(), compare=False)

    def opening(self, teammate: "Step | None" = None) -> Sentence:
        return Sentence(self.topic, self.subject, self.required, teammate.opening() if teammate else None)


def plan(sheet: Sheet, selected: Selected) -> list[Step]:
    """The result, how it was won, then each team's players and its form.

    Past sentences are rationed to one for a team and one for a player, about as reporters do.
    """
    steps = _game_steps(sheet.winners.team)
    covered = {side.team: _covered(side, selected) for side in sheet.sides}
    in_form = _most_notable([player for players in covered.values() for player in players])
    on_a_run = _most_notable(list(covered))
    for team, players in covered.items():
        for player in players:
            step = Step(Topic.PLAYER, player, _required(player, selected))
            steps.append(_as_star(step) if player is players[0] else step)
            if player is in_form:
                steps.append(Step(Topic.PLAYER_FORM, player))
        if team is on_a_run:
            steps.append(Step(Topic.STREAK, team))
    return steps


def without(failed: Step, following: list[Step]) -> list[Step]:
    """The rest of the plan once a sentence is left out: if it was to name a team, the next one must."""
    if failed.topic is not Topic.STAR:
        return following
    steps = [step for step in following if step.subject is not failed.subject]
    return [_as_star(steps[0]), *steps[1:]] if steps and steps[0].topic is Topic.PLAYER else steps


def _as_star(step: Step) -> Step:
    return Step(Topic.STAR, step.subject, step.required | {TEAM})


def _game_steps(winners: Subject) -> list[Step]:
    steps = [Step(Topic.RESULT, winners)]
    if "WON_A_QUARTER" in winners.facts:
        steps.append(Step(Topic.QUARTER, winners))
    if winners.facts.keys() >= {"TEAM-FG_PCT", "~TEAM-FG_PCT"}:
        steps.append(Step(Topic.SHOOTING, winners, frozenset(["~TEAM-FG_PCT"])))
    if winners.facts.keys() & {"OUTREBOUNDED", "MORE_ASSISTS", "FEWER_TURNOVERS"}:
        steps.append(Step(Topic.TOTALS, winners))
    return steps


def _covered(side: Side, selected: Selected) -> list[Subject]:
    scorers = [player for player in side.players if "PTS" in player.facts]
    others = [player for player in scorers[ALWAYS_COVERED:] if selected(player, "PLAYER_NAME")]
    return [*scorers[:ALWAYS_COVERED], *others][:MOST_COVERED]


def _required(player: Subject, selected: Selected) -> frozenset[str]:
    """Points, anything else in double figures, the shooting behind such points, and what is selected."""
    doubles = {stat for stat in CATEGORIES if player.facts.get(stat, 0) >= DOUBLE_FIGURES}
    shooting = {"FGM"} if player.facts["PTS"] >= SHOOTING_FROM else set()
    chosen = {
        stat
        for stat, least in ON_SELECTION.items()
        if player.facts.get(stat, 0) >= least and selected(player, stat)
    }
    return frozenset(({"PTS", "TRIPLE_DOUBLE"} | doubles | shooting | chosen) & player.facts.keys())


def _most_notable(subjects: list[Subject]) -> Subject | None:
    """The highest average, or the longest streak or spell of form."""

    def weight(subject: Subject) -> float:
        return max(value for fact, value in subject.past.items() if fact not in ("FORM_GAMES", "RUN_POINTS"))

    return max((subject for subject in subjects if subject.past), key=weight, default=None)
