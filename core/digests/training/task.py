"""Training a digest model, as the command, the page and Python all ask for it."""

from collections.abc import Sequence

from ...io.files import InputFile
from ...jobs import Progress, silent
from ...workspace import Workspace
from ..data.games import Game
from ..data.history import build_history
from ..data.splits import SplitName
from ..data.store import GameStore
from ..model.settings import Settings
from .folders import ModelFolder
from .games import choose_games, games_of_split


def train_model(
    workspace: Workspace,
    settings: Settings,
    games: Sequence[Game] | None = None,
    *,
    name: str | None = None,
    valid: Sequence[Game] = (),
    exclude: Sequence[Game] = (),
    split: SplitName = SplitName.RE,
    results: InputFile | None = None,
    earlier: Sequence[Game] = (),
    device: str | None = None,
    progress: Progress = silent,
) -> ModelFolder | None:
    """Train on `games`, or on a stored split without its test games, and store the model.

    A model that already has the name is archived once the new one is whole. Under `torchrun`, all
    processes but the first return None.
    """
    folder = ModelFolder.named(workspace, name or settings.model)
    if games is None:
        chosen = games_of_split(GameStore(workspace).split(split), valid, exclude)
    else:
        chosen = choose_games(games, valid, exclude)
    history = build_history([*chosen.train, *chosen.valid], results, earlier, workspace)

    from .processes import joined_processes  # torch takes seconds to import
    from .runs import train

    with joined_processes(device) as processes:
        train(folder, settings, chosen, history, progress, processes)
    return folder if processes.leading else None
