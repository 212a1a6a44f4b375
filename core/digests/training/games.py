"""Which games a model learns from, and which tell it when to stop."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...errors import PressboxError
from ..data.games import Game, distinct
from ..data.splits import without

VALIDATION_SHARE = 0.05
LONGEST_REFERENCE = 2_000  # words; attention grows with the square of the length


@dataclass(frozen=True)
class TrainingGames:
    train: list[Game]
    valid: list[Game]

    @property
    def keys(self) -> list[str]:
        return sorted({game.key for game in (*self.train, *self.valid)})


def choose_games(
    games: Sequence[Game], valid: Sequence[Game] = (), exclude: Sequence[Game] = ()
) -> TrainingGames:
    """No game is on both sides, or among those excluded. Without `valid`, the latest games validate."""
    games, valid = (without([game for game in part if game.summary], exclude) for part in (games, valid))
    if not valid:
        by_date = distinct(games)
        valid = by_date[-max(1, round(VALIDATION_SHARE * len(by_date))) :]
    train = without(games, valid)
    if not train:
        raise PressboxError(
            "Training needs at least two games that have a summary and are not excluded.",
            "学習には、ダイジェスト（summary）があり除外されていない試合が 2 つ以上必要です。",
        )
    for game in (*train, *valid):
        if len(game.summary) > LONGEST_REFERENCE:
            raise PressboxError(
                f"The summary of {game.key} is longer than {LONGEST_REFERENCE:,} words.",
                f"{game.key} のダイジェストが {LONGEST_REFERENCE:,} 語を超えています。",
            )
    return TrainingGames(train, valid)
