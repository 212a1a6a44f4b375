import sqlite3
import time

import pytest
from sqlite_utils import Migrations

from core import jobs
from core.errors import PressboxError
from core.workspace import _migrate, replacing


def migrations(*tables):
    steps = Migrations("notes")
    for table in tables:
        steps(name=table)(lambda db, table=table: db.execute(f"CREATE TABLE {table} (text)"))
    return steps


def test_an_older_database_is_upgraded_and_a_newer_one_refused(workspace):
    db = workspace.database(migrations("first"))
    db.execute("INSERT INTO first VALUES ('kept')")
    _migrate(db, migrations("first", "second"))
    assert db["second"].exists()
    assert list(db["first"].rows) == [{"text": "kept"}]
    with pytest.raises(PressboxError, match="newer Pressbox"):
        _migrate(db, migrations("first"))


def test_a_failure_undoes_nested_transactions(workspace):
    steps = migrations("first")
    with pytest.raises(ZeroDivisionError), workspace.transaction(steps):
        with workspace.transaction(steps) as db:
            db["first"].insert({"text": "lost"})
        raise ZeroDivisionError
    assert workspace.database(steps)["first"].count == 0


def test_backup_opens_and_never_overwrites(workspace, cli, tmp_path):
    workspace.database(migrations("first"))["first"].insert({"text": "kept"})
    cli("backup", tmp_path / "copy.db")
    assert sqlite3.connect(tmp_path / "copy.db").execute("SELECT * FROM first").fetchall() == [("kept",)]
    assert "already exists" in cli("backup", tmp_path / "copy.db", fails=True).err


def test_an_interrupted_write_leaves_the_old_file(tmp_path):
    target = tmp_path / "model"
    target.write_text("old")
    with pytest.raises(KeyboardInterrupt), replacing(target) as partial:
        partial.write_text("half")
        raise KeyboardInterrupt
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def ended(job):
    deadline = time.monotonic() + 240
    while job.state == "running" and time.monotonic() < deadline:
        time.sleep(0.05)
    return job.state


def test_a_job_tells_how_it_ended(workspace, cli):
    good, bad = jobs.start(workspace, "a", ["key"]), jobs.start(workspace, "a", ["study", "links", "$(none)"])
    stopped = jobs.start(workspace, "b", ["demo"])
    stopped.cancel()
    assert [ended(job) for job in (good, bad, stopped)] == ["done", "failed", "cancelled"]
    assert good.log() == cli("key").out
    assert "no study named '$(none)'" in bad.log()
    assert jobs.list_jobs(workspace, "a") == [bad, good]
