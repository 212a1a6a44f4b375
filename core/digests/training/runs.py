"""One training run, from games to a model in the workspace."""

import hashlib
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from filelock import FileLock, Timeout

from ...errors import PressboxError
from ...jobs import Progress, silent
from ...language import Phrase
from ..data.games import Game
from ..data.history import History
from ..model.settings import Settings
from ..model.vocabulary import Lesson, Vocabularies, field_vocabularies
from .checkpoints import Checkpoint
from .folders import Card, ModelFolder
from .games import TrainingGames
from .loop import Corpus, Learner, Training
from .processes import Processes
from .trained import Model, style_of

READING_SHARE = 0.5  # of the time budget: slow reading must leave time to learn


def train(
    folder: ModelFolder,
    settings: Settings,
    games: TrainingGames,
    history: History,
    progress: Progress = silent,
    processes: Processes | None = None,
) -> int:
    """Train and publish a model, and return the step that it started from.

    That is 0, unless a run with the same settings and games was cut short.
    """
    started = time.monotonic()
    processes = processes or Processes()
    with _sole_use(folder, processes):
        model, corpus = _prepare(settings, games, history, progress, processes)
        signature = _signature(settings, corpus)
        learner = Learner(model.network, settings, processes)
        checkpoint = Checkpoint(folder.checkpoint_path, f"{signature} {processes.count}")
        training = Training(learner, corpus, checkpoint, folder.log, processes)
        first_step = training.at.steps
        reading = min(time.monotonic() - started, READING_SHARE * (settings.time_limit or 0))
        end = training.run(progress if processes.leading else silent, reading)
        if processes.leading:
            folder.publish(
                Card(settings, end.steps, end.seconds, end.best_loss, games.keys), model.to_bytes()
            )
    return first_step


def _prepare(
    settings: Settings, games: TrainingGames, history: History, progress: Progress, processes: Processes
) -> tuple[Model, Corpus]:
    style = style_of(settings, history)

    def lessons(part: Sequence[Game]) -> list[Lesson]:
        progress(0, Phrase("Reading the digests", "ダイジェストを読んでいます"))
        return [style.lesson(game) for game in part]

    training, validation = lessons(games.train), lessons(games.valid)
    vocabularies = Vocabularies(field_vocabularies(training), style.words(training))
    corpus = Corpus(*([vocabularies.example(lesson) for lesson in part] for part in (training, validation)))
    return Model.untrained(settings, vocabularies, processes.device), corpus


def _signature(settings: Settings, corpus: Corpus) -> str:
    digest = hashlib.sha256(repr(settings).encode())
    for example in (*corpus.train, *corpus.valid):
        for array in (example.records, example.labels, example.words):
            digest.update(array.tobytes())
    return digest.hexdigest()


@contextmanager
def _sole_use(folder: ModelFolder, processes: Processes) -> Iterator[None]:
    """Two runs in one folder would overwrite each other's checkpoints."""
    folder.path.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder.path / f".lock-{processes.rank}", timeout=0)
    try:
        lock.acquire()
    except Timeout as error:
        raise PressboxError(
            f"'{folder.name}' is being trained already. Wait, or choose another name.",
            f"「{folder.name}」はすでに学習中です。終わるのを待つか、別の名前を指定してください。",
        ) from error
    try:
        yield
    finally:
        lock.release()
