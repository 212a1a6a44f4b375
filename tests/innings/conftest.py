import json

import pytest

from benchmarks.innings_data import simulated
from core.innings import desk
from core.innings.crf.model import Model
from core.innings.plays.reading import parse_text
from core.innings.review.material import prepare
from core.innings.store import corpus
from core.innings.store.models import SHIPPED_MODEL
from core.innings.systems import LEARNED
from core.innings.training.pipeline import fit_systems
from core.innings.writers.writing import write_reports


@pytest.fixture(scope="session")
def sample():
    return corpus.sample()


@pytest.fixture(scope="session")
def material(sample):
    return prepare(sample)


@pytest.fixture(scope="session")
def models(material):
    return fit_systems(LEARNED, material)


@pytest.fixture(scope="session")
def played():
    """Innings that no model has seen, with their true states."""
    return simulated(3000, seed=1)


@pytest.fixture(scope="session")
def shipped():
    return Model.load(SHIPPED_MODEL)


@pytest.fixture(scope="session")
def checked(shipped):
    """`checked`'s report of typed results. The inning is over unless `in_progress` says otherwise."""

    def write(text, likely=False, **context):
        return write_reports(shipped, [parse_text(text, **{"in_progress": False, **context})], likely=likely)[
            0
        ].text

    return write


@pytest.fixture
def trained(workspace, models):
    for system, model in models.items():
        model.save(desk.model_path(workspace, system))
    return workspace


@pytest.fixture
def saved(tmp_path):
    def save(records, name="innings.jsonl"):
        path = tmp_path / name
        path.write_text("".join(json.dumps(each, ensure_ascii=False) + "\n" for each in records), "utf-8")
        return path

    return save
