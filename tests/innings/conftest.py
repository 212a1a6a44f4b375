import json

import pytest

from benchmarks.innings_data import simulated
from core.innings import desk
from core.innings.review.material import prepare
from core.innings.store import corpus
from core.innings.systems import LEARNED
from core.innings.training.pipeline import fit_systems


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
