import json
import os
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import settings

from core.cli import main
from core.threads import calm_maths_threads
from core.workspace import PACKAGE_ROOT, WORKSPACE_VARIABLE, Workspace

# Tests run side by side, so each keeps to one thread.
os.environ.setdefault("OMP_NUM_THREADS", "1")
calm_maths_threads()
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    root = tmp_path / "workspace"
    root.mkdir()
    monkeypatch.setenv(WORKSPACE_VARIABLE, str(root))
    return Workspace.current()


@dataclass
class Outcome:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def json_lines(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def cli(workspace, capsys):
    """Run a command in this process. It must succeed, unless `fails=True` says that it must not."""

    def run(*arguments, fails=False):
        with pytest.raises(SystemExit) as ending:
            main([str(argument) for argument in arguments])
        outcome = Outcome(ending.value.code or 0, *capsys.readouterr())
        assert bool(outcome.code) == fails, outcome
        assert "Unexpected failure" not in outcome.err
        return outcome

    return run


@pytest.fixture(scope="session")
def shared_data() -> Path:
    folder = PACKAGE_ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the public data sets are not in ../shared/data")
    return folder
