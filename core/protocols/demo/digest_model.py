"""The demo's model."""

from ...digests.data.history import History
from ...digests.data.splits import by_date
from ...digests.model.settings import GROUNDED, Settings
from ...digests.sample.league import fictional_league
from ...digests.training.folders import ModelFolder
from ...digests.training.games import choose_games
from ...workspace import Workspace

STEPS = 400


def train_sample_model(workspace: Workspace) -> None:
    """A tiny `grounded`, trained on the fictional league, unless there is a model by that name."""
    folder = ModelFolder.named(workspace, GROUNDED)
    if folder.trained or folder.checkpoint_path.exists():
        return
    from ...digests.training.runs import train  # torch takes seconds to import

    league = fictional_league().games
    split = by_date(league)
    settings = Settings(GROUNDED, "tiny", minutes=1, steps=STEPS)
    train(folder, settings, choose_games(split.train, split.valid), History(league))
