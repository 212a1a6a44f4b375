"""The demo's model."""

from ...workspace import Workspace
from ..history import History
from ..league import fictional_league
from ..splits import by_date
from .settings import GROUNDED, Settings
from .shelf import ModelFolder
from .training_games import choose_games

STEPS = 400


def train_sample_model(workspace: Workspace) -> None:
    """A tiny `grounded`, trained on the fictional league, unless there is a model by that name."""
    folder = ModelFolder.named(workspace, GROUNDED)
    if folder.trained or folder.checkpoint_path.exists():
        return
    from .runs import train  # torch takes seconds to import

    league = fictional_league().games
    split = by_date(league)
    settings = Settings(GROUNDED, "tiny", minutes=1, steps=STEPS)
    train(folder, settings, choose_games(split.train, split.valid), History(league))
