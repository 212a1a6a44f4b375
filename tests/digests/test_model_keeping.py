import json
import shutil
import subprocess
import sys

import pytest
import torch

from core.digests.model.network import Network
from core.digests.model.settings import Settings
from core.digests.training import keeping
from core.digests.training.folders import Card, ModelFolder
from core.digests.training.trained import Model
from core.errors import PressboxError
from core.workspace import PACKAGE_ROOT
from tests.digests.test_digest_training import GAMES, games_file, trained, weights


def stored(workspace, name, content):
    folder = ModelFolder.named(workspace, name)
    keeping.publish(folder, Card(Settings("gong"), 1, 1, 1.0, []), content)
    return folder


def listed(cli, *options):
    return [row["name"] for row in cli("digests", "models", "--json", *options).json_lines]


def test_training_under_a_taken_name_archives_the_model_that_had_it(cli, workspace, tmp_path):
    command = (
        "digests",
        "train",
        games_file(tmp_path / "games.jsonl", GAMES),
        "--size",
        "tiny",
        "--steps",
        1,
    )
    cli(*command)
    first = weights(ModelFolder.named(workspace, "grounded"))
    assert "archived" not in cli(*command).err  # It is the same model.
    assert "archived as 'grounded.old1'" in cli(*command, "--seed", 1).err
    assert (listed(cli), listed(cli, "--archived")) == (["grounded"], ["grounded.old1"])
    assert weights(ModelFolder.named(workspace, "grounded.old1")) == first


def test_renaming_archiving_and_deleting_are_undone_and_overwrite_nothing(cli, workspace):
    stored(workspace, "a", b"first")
    stored(workspace, "b", b"second")
    assert "already a model 'b'" in cli("digests", "models", "rename", "a", "b", fails=True).err
    assert "cannot name" in cli("digests", "models", "rename", "a", "../c", fails=True).err
    cli("digests", "models", "archive", "b")
    assert listed(cli) == ["a"]
    cli("digests", "models", "archive", "b", "--undo")
    cli("digests", "models", "delete", "a")
    cli("digests", "models", "rename", "b", "a")
    assert "already a model 'a'" in cli("digests", "models", "delete", "a", "--undo", fails=True).err
    cli("digests", "models", "rename", "a", "c")
    cli("digests", "models", "delete", "a", "--undo")
    assert [weights(ModelFolder.named(workspace, name)) for name in listed(cli)] == [b"first", b"second"]
    assert "no model 'b'" in cli("digests", "models", "delete", "b", fails=True).err


def test_a_deleted_model_is_kept_for_thirty_days(workspace, monkeypatch):
    start = keeping.time.time_ns()
    for name, day in (("a", 0), ("b", 2), ("c", 31)):
        monkeypatch.setattr(keeping.time, "time_ns", lambda day=day: start + day * 86_400 * 10**9)
        keeping.delete_model(workspace, stored(workspace, name, b"").name)
    assert list(keeping.deleted_models(workspace)) == ["b", "c"]


def test_a_model_in_training_stays_where_it_is(workspace):
    with stored(workspace, "a", b"").sole_use(), pytest.raises(PressboxError, match="being trained"):
        keeping.delete_model(workspace, "a")


def test_running_out_of_memory_is_not_damage(workspace, monkeypatch):
    folder = trained(workspace, "gong", Settings("gong", "tiny", steps=1))

    def full(*_):
        raise torch.OutOfMemoryError("CUDA out of memory. Tried to allocate 2.00 MiB.")

    for method in ("to", "load_state_dict"):
        with monkeypatch.context() as patch, pytest.raises(PressboxError, match="ran out of memory"):
            patch.setattr(Network, method, full)
            Model.load(folder)
    with pytest.raises(PressboxError, match="no device 'cuda:99'"):
        Model.load(folder, "cuda:99")


def test_a_card_from_before_copying_means_the_papers_decoder(workspace):
    folder = trained(workspace, "gong", Settings("gong", "tiny", steps=1, copy=False))
    card = json.loads(folder.card_path.read_text())
    del card["settings"]["copy"]
    folder.card_path.write_text(json.dumps(card))
    assert Model.load(folder).network.copier is None


def test_shards_with_their_own_folders_are_merged(cli, workspace, tmp_path):
    league, shard = games_file(tmp_path / "games.jsonl", GAMES), tmp_path / "shard"
    grid = (
        "digests",
        "experiment",
        "--model",
        "gong",
        "--seeds",
        2,
        "--size",
        "tiny",
        "--steps",
        1,
        "--json",
    )
    assert "no finished run" in cli("digests", "merge", shard, fails=True).err
    cli("digests", "import", league)
    theirs = cli(*grid, "--shard", "1/2").json["runs"]
    shutil.move(workspace.models, shard / workspace.models.relative_to(workspace.root))
    ours = cli(*grid, "--shard", "0/2").json["runs"]
    assert "Merged 1 " in cli("digests", "merge", shard).err
    assert "Merged 0 " in cli("digests", "merge", shard).err
    assert cli(*grid, "--report").json["runs"] == ours | theirs
    assert len(ours | theirs) == 2
    (figures,) = shard.rglob("figures.json")
    figures.write_text(json.dumps(json.loads(figures.read_text()) | {"data": "other games"}))
    assert "other games" in cli("digests", "merge", shard, fails=True).err


def test_models_are_listed_and_reported_without_torch(workspace):
    stored(workspace, "a", b"")
    script = """
import sys
sys.modules["torch"] = None
from core.cli import main
for command in (["models"], ["models", "rename", "a", "b"], ["experiment", "--report"], ["train", "--help"]):
    try:
        main(["--workspace", sys.argv[1], "digests", *command])
    except SystemExit as ending:
        assert not ending.code, command
"""
    done = subprocess.run(
        [sys.executable, "-c", script, workspace.root], cwd=PACKAGE_ROOT, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert ModelFolder.named(workspace, "b").trained
