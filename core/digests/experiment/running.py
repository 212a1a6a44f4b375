"""Training and testing the runs of a grid that have not finished yet."""

from collections.abc import Sequence
from functools import cache, partial

from ...errors import PressboxError
from ...jobs import Progress, silent
from ...language import Phrase
from ...storage.atomic import write_atomically
from ...workspace import Workspace
from ..data.history import build_history
from ..data.splits import Split, SplitName
from ..data.store import GameStore
from ..training.devices import choose_device
from ..training.folders import ModelFolder
from ..training.games import games_of_split, papers_rows
from ..training.processes import Processes
from ..training.runs import train
from ..training.trained import Model
from .evaluation import Examination
from .grid import Run
from .outcomes import Outcome, Outcomes

TRAINING_SHARE = 0.8  # of a run's progress


def run_experiment(
    workspace: Workspace, runs: Sequence[Run], progress: Progress = silent, device: str | None = None
) -> None:
    """Finish every run. A model that is already trained is only tested."""
    outcomes, prepared = Outcomes(workspace), cache(partial(_prepare, workspace))
    waiting = [run for run in runs if outcomes.of(run) is None]
    for number, run in enumerate(waiting):

        def report(done: float, message: Phrase, number: int = number, name: str = run.name) -> None:
            progress((number + done) / len(waiting), Phrase(f"{name}: {message.en}", f"{name}: {message.ja}"))

        outcomes.save(run, _train_and_test(workspace, run, *prepared(run.split), report, device))


def _prepare(workspace: Workspace, name: SplitName) -> tuple[Split, Examination]:
    split = GameStore(workspace).split(name)
    if not split.test:
        raise PressboxError(
            f"The {name} split has no test games. Add some with `digests import`.",
            f"分割 {name} にテスト用の試合がありません。先に試合を取り込んでください。",
        )
    history = build_history([*split.train, *split.valid, *split.test], workspace=workspace)
    return split, Examination(split.test, history, [game for game in split.train if game.summary])


def _train_and_test(
    workspace: Workspace, run: Run, split: Split, tests: Examination, progress: Progress, device: str | None
) -> Outcome:
    games = papers_rows(split) if run.papers_rows else games_of_split(split)
    folder = ModelFolder.named(workspace, run.name)
    if not folder.trained or (folder.card().settings, folder.card().seen_games) != (run.settings, games.keys):
        processes = Processes(choose_device(device))
        train(
            folder,
            run.settings,
            games,
            tests.history,
            lambda done, text: progress(TRAINING_SHARE * done, text),
            processes,
        )
    model = Model.load(folder, device)
    digests = model.write(
        split.test,
        tests.history,
        lambda done, text: progress(TRAINING_SHARE + (1 - TRAINING_SHARE) * done, text),
    )
    write_atomically(folder.path / "digests.txt", "".join(f"{digest}\n" for digest in digests).encode())
    found = tests.evaluate(model, digests)
    return Outcome(found.figures, found.by_game, tests.reference)
