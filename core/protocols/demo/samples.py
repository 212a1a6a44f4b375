"""Telling our sample studies from a user's own, whatever either is called."""

from ...studies.store.study import Study, list_studies
from ...workspace import Workspace


def is_sample(study: Study) -> bool:
    """Only the samples have simulated raters."""
    query = "SELECT 1 FROM raters WHERE study_id = ? AND simulated LIMIT 1"
    return bool(study.db.execute(query, [study.id]).fetchall())


def find_sample(workspace: Workspace, protocol: str) -> Study | None:
    """A protocol's sample study, if it has been made."""
    return next(filter(is_sample, list_studies(workspace, protocol, archived=True)), None)
