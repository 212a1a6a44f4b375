"""Which games a model learns from, which tell it when to stop, and which can test it."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...errors import PressboxError
from ...workspace import Workspace
from ..data.games import Game, distinct
from ..data.splits import Part, Split, SplitName, without
from ..data.store import GameStore
from .folders import ModelFolder

VALIDATION_SHARE = 0.05
LONGEST_REFERENCE = 2_000  # words; attention grows with the square of the length


@dataclass(frozen=True)
class TrainingGames:
    """All that a model sees."""

    train: list[Game]
    valid: list[Game]

    @property
    def keys(self) -> list[str]:
        """Each game once."""
        return sorted({game.key for game in (*self.train, *self.valid)})


def choose_games(
    games: Sequence[Game], valid: Sequence[Game] = (), exclude: Sequence[Game] = ()
) -> TrainingGames:
    """No game is on both sides, or among those excluded. Without `valid`, the latest games validate."""
    games, valid = (without([game for game in part if game.summary], exclude) for part in (games, valid))
    if not valid:
        by_date = distinct(games)
        valid = by_date[-max(1, round(VALIDATION_SHARE * len(by_date))) :]
    return _checked(without(games, valid), valid)


def games_of_split(split: Split, valid: Sequence[Game] = (), exclude: Sequence[Game] = ()) -> TrainingGames:
    """A split's training and validation parts, without any row about one of its test games."""
    return choose_games(split.train, valid or split.valid, [*exclude, *split.test])


def papers_rows(split: Split) -> TrainingGames:
    """Every row as RotoWire gives it, although some describe a game that another part has too."""
    train, valid = ([game for game in part if game.summary] for part in (split.train, split.valid))
    return _checked(train, valid) if valid else choose_games(train)


def unseen_split(workspace: Workspace, folder: ModelFolder, preferred: SplitName = SplitName.RE) -> SplitName:
    """A stored split with test games, none of which the model has seen."""
    store, seen = GameStore(workspace), set(folder.card().seen_games)
    for split in (preferred, *SplitName):
        tests = store.parts(split)[Part.TEST]
        if tests and seen.isdisjoint(entry.key for entry in tests):
            return split
    raise PressboxError(
        f"No stored split has test games that '{folder.name}' has not seen, so a check would flatter it.",
        f"「{folder.name}」が学習時に見ていないテスト試合だけの分割がないため、公平に評価できません。",
    )


def _checked(train: list[Game], valid: list[Game]) -> TrainingGames:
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
