"""A workspace as the first release stored it opens whole. `expected/` is what that release printed from it."""

import csv
import io
import json
import sqlite3
import tarfile
from contextlib import closing

import pytest

from core.studies.judging import queue
from core.studies.store.study import now
from core.workspace import PACKAGE_ROOT

STUDIES = ["pilot", "sample", "sample-labels", "sample-top-30", "seven-systems-sample"]


@pytest.fixture
def expected(workspace):
    with tarfile.open(PACKAGE_ROOT / "tests/fixtures/released-1.tar.xz") as archive:
        archive.extractall(workspace.root, filter="data")
    return lambda name: (workspace.root / "expected" / name).read_text("utf-8-sig")


def assert_holds(printed, released):
    """Today's table may have more columns than the released one."""
    rows, released_rows = (list(csv.DictReader(io.StringIO(text))) for text in (printed, released))
    assert [{name: row[name] for name in released_rows[0]} for row in rows] == released_rows


def test_every_judgement_and_revision_is_exported_as_before(cli, expected):
    assert sorted(study["name"] for study in cli("study", "list", "--json").json) == STUDIES
    for name in STUDIES:
        assert_holds(cli("study", "export", name).out, expected(f"{name}.csv"))
        assert cli("study", "report", name, "--json").json["criteria"]
    assert_holds(cli("study", "export", "pilot", "--history").out, expected("pilot-history.csv"))


def test_links_still_lead_to_their_queues(workspace, cli, expected):
    links = json.loads(expected("pilot-links.json"))
    assert cli("study", "links", "pilot", "--json").json == links
    seat = queue.find_seat(workspace, links["cy"].partition("=")[2])
    event = {
        "position": queue.opening(seat)["units"][0]["position"],
        "field": "fluency",
        "value": 2,
        "at": now(),
    }
    assert queue.exchange(seat, [event])["saved"] == [True]


def test_settlements_decisions_games_and_tasks_are_kept(cli, expected):
    assert_holds(cli("digests", "labels", "export", "sample-labels").out, expected("labels.csv"))
    disputes = cli("digests", "labels", "disputes", "sample-labels", "--json").json
    assert [(d["unit"], d["settled"]) for d in disputes if d["settled"]] == [
        ("2026-02-27 Mariners at Falcons / 5", "none")
    ]
    assert cli("digests", "top30", "report", "sample-top-30").out
    for printed, name in [
        (cli("innings", "decisions", "--json"), "decisions.jsonl"),
        (cli("digests", "export", "re", "test"), "games.jsonl"),
    ]:
        released = list(map(json.loads, expected(name).splitlines()))
        assert [{key: row[key] for key in released[0]} for row in printed.json_lines] == released
    outputs = PACKAGE_ROOT / "data/sample_outputs.csv"
    cli("study", "create", "again", "--task", "two-criteria", "--outputs", outputs, "--raters", "ann")


def test_the_models_still_write_without_being_trained_again(workspace, cli, expected):
    def models():
        return {path: path.read_bytes() for path in workspace.models.rglob("*.safetensors")}

    before, typed = models(), ["innings", "write", "--text", "細川 左中3, 明石 中安①"]
    assert (
        cli(*typed, "--system", "semi").out
        == "先頭・細川が三塁打で出塁する。明石のセンターへのタイムリーで1点を挙げる。\n"
    )
    assert "明石" in cli(*typed).out
    games = workspace.root / "one.jsonl"
    games.write_text(expected("games.jsonl").splitlines()[0])
    digest = cli("digests", "write", games, "--model", "grounded").out
    assert all(fact in digest for fact in ("Falcons", "Herons", "110-104"))
    assert models() == before


def test_no_table_loses_a_row_in_the_upgrade(workspace, cli, expected, tmp_path):
    def counts():
        with closing(sqlite3.connect(workspace.database_path)) as db:
            tables = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
            assert db.execute("PRAGMA foreign_key_check").fetchall() == []
            return {name: db.execute(f"SELECT count(*) FROM {name}").fetchone()[0] for (name,) in tables}

    before = counts()
    cli("backup", tmp_path / "backup.db")
    cli("restore", tmp_path / "backup.db", "--replace")  # It runs every migration.
    after = counts()
    assert after["_sqlite_migrations"] > before.pop("_sqlite_migrations")
    assert {name: after[name] for name in before if name in after}.items() <= before.items()
    assert before.keys() - after.keys() <= {"settlements"}  # Its one row is now in the decision log.
