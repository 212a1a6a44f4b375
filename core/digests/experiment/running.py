"""Training and testing the runs of a grid that have not finished yet."""

from collections.abc import Sequence

from ...errors import PressboxError
from ...jobs import Progress, silent
from ...language import Phrase
from ...workspace import Workspace, write_atomically
from ..data.history import build_history
from ..data.store import GameStore
from ..training.folders import ModelFolder
from ..training.games import choose_games
from ..training.runs import train
from ..training.trained import Model
from .evaluation import evaluate
from .grid import Figures, Run

TRAINING_SHARE = 0.9  # of a run's progress


def run_experiment(workspace: Workspace, runs: Sequence[Run], progress: Progress = silent) -> None:
    figures = Figures(workspace)
    waiting = [run for run in runs if figures.of(run) is None]
    for number, run in enumerate(waiting):

        def report(done: float, message: Phrase, number: int = number, name: str = run.name) -> None:
            progress((number + done) / len(waiting), Phrase(f"{name}: {message.en}", f"{name}: {message.ja}"))

        figures.save(run, _train_and_test(workspace, run, report))


def _train_and_test(workspace: Workspace, run: Run, progress: Progress) -> dict[str, float]:
    split = GameStore(workspace).split(run.split)
    if not split.test:
        raise PressboxError(
            f"The {run.split} split has no test games. Add some with `digests import`.",
            f"分割 {run.split} にテスト用の試合がありません。先に試合を取り込んでください。",
        )
    games = choose_games(split.train, split.valid, exclude=split.test)
    history = build_history([*split.train, *split.valid, *split.test], workspace=workspace)
    folder = ModelFolder.named(workspace, run.name)
    if not folder.trained or (folder.card().settings, folder.card().seen_games) != (run.settings, games.keys):
        train(folder, run.settings, games, history, lambda done, text: progress(TRAINING_SHARE * done, text))
    model = Model.load(folder)
    progress(
        TRAINING_SHARE,
        Phrase("Writing the test games' digests", "テスト用の試合のダイジェストを書いています"),
    )
    digests = model.write(split.test, history)
    write_atomically(folder.path / "digests.txt", "".join(f"{digest}\n" for digest in digests).encode())
    return evaluate(model, split.test, digests, history)
