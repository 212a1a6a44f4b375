"""A small study to try in one click: model-written inning reports, with simulated ratings."""

from ...io.reading import InputFile
from ...studies.create import create_study, plan_study
from ...studies.outputs import read_outputs
from ...studies.raters import add_raters, rater_ids
from ...studies.schema import MIGRATIONS
from ...studies.simulate import simulate_ratings
from ...studies.study import Study, find_study
from ...studies.tasks import load_task
from ...workspace import PACKAGE_ROOT, Workspace

SAMPLE_STUDY = "sample"
SAMPLE_OUTPUTS = PACKAGE_ROOT / "data" / "sample_outputs.csv"


def create_sample_study(workspace: Workspace) -> Study:
    with workspace.transaction(MIGRATIONS):
        if study := find_study(workspace, SAMPLE_STUDY):
            return study
        plan = plan_study(
            load_task(workspace, "inning-quality"), read_outputs(InputFile.open(SAMPLE_OUTPUTS)), []
        )
        study = create_study(workspace, SAMPLE_STUDY, plan)
        simulate_ratings(study, {"careful": 3.8, "terse": 3.0, "careless": 2.0})
        return study


def invite_to_sample_study(workspace: Workspace) -> Study:
    """The sample study, with a link for whoever is trying it."""
    study = create_sample_study(workspace)
    if "you" not in rater_ids(study):
        add_raters(study, ["you"])
    return study
