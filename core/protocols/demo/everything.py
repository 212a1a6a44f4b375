"""Generated samples for every page."""

from collections.abc import Callable

from ...jobs import Progress, silent
from ...workspace import Workspace
from .digest_model import train_sample_model
from .digests import create_digest_samples
from .innings import create_inning_samples
from .study import create_sample_study

# Each step leaves what is already there alone, so that the demo can run twice.
STEPS: list[tuple[str, Callable[[Workspace], object]]] = [
    ("Sample study", create_sample_study),
    ("Inning systems and the seven-system study", create_inning_samples),
    ("Fictional league, labels and top-30 check", create_digest_samples),
    ("Digest model", train_sample_model),
]


def load_demo(workspace: Workspace, progress: Progress = silent) -> None:
    for index, (name, step) in enumerate(STEPS):
        progress(index / len(STEPS), name)
        step(workspace)
    progress(1, "Done")
