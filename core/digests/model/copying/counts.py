"""Past the paper: a team's streak and recent form, as numbers to copy.

Reporters state too few of them for a small model to learn whose run goes with which verb. So each is
an entity of its own, like a player, whose records are all that must agree: the team's names, the
words for the outcome, and the figures. Its cue is a name that writes nothing, and opens the sentence.
"""

from collections.abc import Mapping, Sequence
from math import comb
from typing import NamedTuple

from ...data.games import Game
from ...data.history import TeamHistory
from ...data.sequence import LOSS, WIN
from ..records import PAST_TYPES, SELECTED_MAJORITY, SELECTED_RUN, Record, side_of
from ..symbols import Role
from .slots import coarse, figure, slot_of

OUTCOME_WORDS = {
    WIN: {"VERB": "won", "NOUN": "win", "NOUNS": "wins", "ADJECTIVE": "winning"},
    LOSS: {"VERB": "lost", "NOUN": "loss", "NOUNS": "losses", "ADJECTIVE": "losing"},
}
SHORTEST_STREAK = 2
FORM_WINDOWS = range(4, 16)
UNUSUAL_FORM = 0.32  # the chance of as lopsided a run from tossing a coin: three of four just counts


class Count(NamedTuple):
    """A streak, with its length, or form, with its count and its window."""

    past: TeamHistory
    outcome: str  # what is counted: WIN or LOSS
    cue: Record
    words: Mapping[str, Record]  # by type
    figures: tuple[Record, ...]

    @property
    def values(self) -> list[int]:
        """The figures as numbers."""
        return [int(record.text) for record in self.figures]

    @property
    def records(self) -> tuple[Record, ...]:
        """What it adds to the input."""
        return self.cue, *self.words.values(), *self.figures

    def bears_out(self, values: Sequence[int]) -> bool:
        """Whether a claim is true. One about form may take another window, and still teaches the wording."""
        if len(values) == len(self.figures) == 2:
            return self.past.outcomes[: values[1]].count(self.outcome) == values[0]
        return list(values) == self.values


def counts_of(game: Game, past: TeamHistory) -> list[Count]:
    """A team's streak or the streak that this game ended, and then its form, where they are known."""
    today, other = (WIN, LOSS) if past.team is game.winner else (LOSS, WIN)
    streak, before = abs(past.streak or 0), abs(past.streak_before or 0)
    counts = []
    if streak >= SHORTEST_STREAK:
        counts.append(_count(game, past, today, "STREAK", [streak]))
    if streak == 1 and before >= SHORTEST_STREAK:
        counts.append(_count(game, past, other, "ENDED-STREAK", [before]))
    if form := _best_form(past, today):
        counts.append(_count(game, past, today, "FORM", form))
    return counts


def notable(counts: Sequence[Count]) -> list[Count]:
    """The first of a team's counts that the paper's rules would select: a run of three, or four in five."""

    def selected(count: int, window: int | None = None) -> bool:
        return (
            count >= SELECTED_RUN if window is None else count * len(PAST_TYPES) >= SELECTED_MAJORITY * window
        )

    return [count for count in counts if selected(*count.values)][:1]


def _count(game: Game, past: TeamHistory, outcome: str, kind: str, values: Sequence[int]) -> Count:
    team = past.team
    entity, side = f"{slot_of(game, team)} {kind}", side_of(game, team)
    figures = (
        Record(team.name, entity, its_kind, coarse(value), side, True, *figure(value))
        for its_kind, value in zip((f"{kind}-{outcome}", f"{kind}-GAMES"), values, strict=False)
    )
    cue = Record(team.name, entity, f"{kind}-{outcome}-CUE", "name", side, True, Role.PLAYER)
    texts = {"TEAM-NAME": team.name, "TEAM-CITY": team.city, **OUTCOME_WORDS[outcome]}
    words = {its_kind: cue._replace(type=f"OWN-{its_kind}", text=text) for its_kind, text in texts.items()}
    return Count(past, outcome, cue, words, tuple(figures))


def _best_form(past: TeamHistory, outcome: str) -> tuple[int, int] | None:
    """The count and window, such as 7 of the last 8, that chance would least often give."""
    options = []
    for games in FORM_WINDOWS:
        count = past.outcomes[:games].count(outcome)
        if past.form(games) and count < games and past.outcomes[games - 1] == outcome:
            chance = sum(comb(games, more) for more in range(count, games + 1)) / 2**games
            options += [(chance, count, games)] * (chance <= UNUSUAL_FORM)
    return min(options)[1:] if options else None
