"""The demo's model."""

from importlib.util import find_spec

from ...digests.data.history import History
from ...digests.data.splits import by_date
from ...digests.model.settings import GROUNDED, Settings
from ...digests.sample.league import fictional_league
from ...digests.training.folders import ModelFolder
from ...digests.training.games import games_of_split
from ...workspace import Workspace

STEPS = 400


def train_sample_model(workspace: Workspace) -> None:
    """A tiny `grounded`, trained on the fictional league, unless there is one already, or no torch."""
    folder = ModelFolder.named(workspace, GROUNDED)
    if folder.trained or folder.checkpoint_path.exists() or not find_spec("torch"):
        return
    from ...digests.training.runs import train  # torch takes seconds to import

    league = fictional_league().games
    split = by_date(league)
    settings = Settings(GROUNDED, "tiny", minutes=1, steps=STEPS)
    train(folder, settings, games_of_split(split), History(league))
