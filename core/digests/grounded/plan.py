"""What a digest covers, and in which order."""

from collections.abc import Callable
from typing import NamedTuple

from .facts import Sheet, Side, Subject
from .grammar import TEAM, Sentence, headline
from .phrasebook import Topic

ALWAYS_COVERED = 3  # each team's top scorers
MOST_COVERED = 7  # players a team


class Step(NamedTuple):
    topic: Topic
    subject: Subject

    def opening(self, teammate: Subject | None = None) -> Sentence:
        required = headline(self.subject) if self.topic in (Topic.STAR, Topic.PLAYER) else frozenset()
        named = {TEAM} if self.topic is Topic.STAR else set()
        return Sentence(self.topic, self.subject, required | named, teammate)


def plan(sheet: Sheet, selected: Callable[[Subject], bool]) -> list[Step]:
    """The result, how it was won, then each team's players and its form.

    Past sentences are rationed to one for a team and one for a player, about as reporters do.
    """
    winners = sheet.winners.team
    steps = [Step(Topic.RESULT, winners)]
    if "WON_A_QUARTER" in winners.facts:
        steps.append(Step(Topic.QUARTER, winners))
    if "TEAM-FG_PCT" in winners.facts:
        steps.append(Step(Topic.SHOOTING, winners))
    if winners.facts.keys() & {"OUTREBOUNDED", "MORE_ASSISTS", "FEWER_TURNOVERS"}:
        steps.append(Step(Topic.TOTALS, winners))

    covered = {side.team: _covered(side, selected) for side in sheet.sides}
    in_form = _most_notable([player for players in covered.values() for player in players])
    on_a_run = _most_notable(list(covered))
    for team, players in covered.items():
        for player in players:
            steps.append(Step(Topic.STAR if player is players[0] else Topic.PLAYER, player))
            if player is in_form:
                steps.append(Step(Topic.PLAYER_FORM, player))
        if team is on_a_run:
            steps.append(Step(Topic.STREAK, team))
    return steps


def _covered(side: Side, selected: Callable[[Subject], bool]) -> list[Subject]:
    scorers = [player for player in side.players if "PTS" in player.facts]
    return [*scorers[:ALWAYS_COVERED], *filter(selected, scorers[ALWAYS_COVERED:])][:MOST_COVERED]


def _most_notable(subjects: list[Subject]) -> Subject | None:
    """The highest average, or the longest streak or spell of form."""

    def weight(subject: Subject) -> float:
        return max(value for fact, value in subject.past.items() if fact not in ("FORM_GAMES", "RUN_POINTS"))

    return max((subject for subject in subjects if subject.past), key=weight, default=None)
