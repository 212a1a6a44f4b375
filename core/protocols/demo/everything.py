"""Generated samples for every page."""

from collections.abc import Callable

from ...jobs import Progress, silent
from ...language import Phrase
from ...workspace import Workspace
from .digest_model import train_sample_model
from .digests import create_digest_samples
from .innings import create_inning_samples
from .study import create_sample_study

# Each step leaves what is already there alone, so that the demo can run twice.
STEPS: list[tuple[Phrase, Callable[[Workspace], object]]] = [
    (Phrase("Sample study", "サンプルの評価"), create_sample_study),
    (
        Phrase("Inning systems and the seven-system study", "イニング速報のシステムと7システムの評価"),
        create_inning_samples,
    ),
    (
        Phrase("Fictional league, labels and top-30 check", "架空リーグ、ラベル、上位30件の確認"),
        create_digest_samples,
    ),
    (Phrase("Digest model", "ダイジェストのモデル"), train_sample_model),
]


def load_demo(workspace: Workspace, progress: Progress = silent) -> None:
    """Make whichever samples are missing."""
    for index, (name, step) in enumerate(STEPS):
        progress(index / len(STEPS), name)
        step(workspace)
    progress(1, Phrase("Done", "完了"))
