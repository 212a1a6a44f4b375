"""Something to show on the inning pages: trained systems, and the paper's study with simulated ratings."""

from ...innings import desk
from ...innings.store.corpus import Corpus, sample
from ...innings.systems import LEARNED
from ...studies.results.ratings import study_ratings
from ...studies.simulate import simulate_ratings
from ...studies.study import find_study
from ...workspace import Workspace
from ..seven_systems.study import Design, run_study

SAMPLE_STUDY = "seven-systems-sample"
TYPICAL_SCORE = 3.3


def create_inning_samples(workspace: Workspace) -> None:
    from ...innings.training import retraining  # It loads scikit-learn.

    untrained = [system for system in LEARNED if not desk.model_path(workspace, system).exists()]
    if untrained and Corpus(workspace).is_sample():
        retraining.train(workspace, retraining.Order(untrained))
    study = find_study(workspace, SAMPLE_STUDY) or run_study(
        workspace, SAMPLE_STUDY, Design(test_innings=40), raters=[], corpus=sample()
    )
    if study_ratings(study).empty:
        # The same for every system, so that made-up ratings suggest no ranking.
        simulate_ratings(study, dict.fromkeys(study.details()["systems"], TYPICAL_SCORE), raters=5)
