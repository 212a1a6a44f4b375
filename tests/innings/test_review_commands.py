import csv
import subprocess
import sys

import pytest

from core.errors import PressboxError
from core.innings import desk
from core.innings.review.changes import Changes
from core.innings.review.decisions import JudgeTemplates, Reword
from core.innings.review.log import DecisionLog
from core.innings.store.corpus import Corpus
from core.innings.store.models import current_training
from core.innings.systems import System
from core.innings.templates.rulings import Verdict
from core.innings.training import retraining
from core.workspace import PACKAGE_ROOT
from tests.innings.paper import inning

RESULTS = "森 中安, 林 三振, 岡 三振, 原 三振"
OLD, NEW = "<選手>が<安打>で出塁。", "<選手>が<安打>で塁に出る。"


@pytest.fixture
def log(workspace):
    Corpus(workspace).replace(
        [inning(RESULTS, id=str(n), report="森が安打で出塁。無得点。") for n in range(4)]
    )
    return DecisionLog(workspace)


def written(cli, system):
    return cli("innings", "write", "--text", RESULTS, "--system", system).out


def test_decisions_reach_the_first_training_and_every_later_one(cli, log, workspace):
    number = log.record(Reword(OLD, NEW), "Aoi")
    assert "森が安打で塁に出る。" in written(cli, "semi")
    cli("innings", "decisions", "--undo", number)
    assert "塁に出る" in written(cli, "semi")
    assert (
        cli("innings", "train", "--system", "semi", "--compare", "--json").json["systems"]["semi"]["changed"]
        == 4
    )
    assert "森が安打で出塁。" in written(cli, "semi")
    changes = Changes.load(current_training(workspace).changes_path(System.SEMI))
    assert changes.changed[0] == ("0", "森が安打で塁に出る。無得点。", "森が安打で出塁。無得点。")


def test_a_first_training_is_compared_with_the_undecided_corpus(log, workspace):
    log.record(Reword(OLD, NEW), "Aoi")
    trained = retraining.train(workspace, retraining.Order([System.SEMI], compare=True))
    assert len(trained.changes[System.SEMI].changed) == 4


def test_other_models_stay_only_while_corpus_and_decisions_do(cli, log, workspace):
    cli("innings", "train", "--system", "semi")
    cli("innings", "train", "--system", "bio")
    assert desk.model_path(workspace, System.SEMI).exists()
    log.record(Reword(OLD, NEW), "Aoi")
    cli("innings", "train", "--system", "bio")
    assert "塁に出る" in written(cli, "semi")


def test_a_first_use_model_does_not_outlive_an_undone_decision(cli, log):
    number = log.record(Reword(OLD, NEW), "Aoi")
    written(cli, "semi")
    log.undo(number, "Aoi")
    cli("innings", "train", "--system", "bio")
    assert "塁に出る" not in written(cli, "semi")


def test_templates_follow_the_decisions(cli, log, tmp_path):
    log.record(Reword(OLD, "=" + NEW), "Aoi")
    log.record(JudgeTemplates(["無得点。"], Verdict.REJECTED), "Aoi")
    (line,) = cli("innings", "templates", "--json").json_lines
    assert (line["template"], line["count"], line["representative"]) == ("=" + NEW, 4, True)
    cli("innings", "templates", "--rejected", "--out", tmp_path / "t.csv")
    rows = csv.DictReader((tmp_path / "t.csv").read_text("utf-8-sig").splitlines())
    assert {row["template"]: row["verdict"] for row in rows} == {"'=" + NEW: "", "無得点。": "rejected"}
    assert ".csv" in cli("innings", "templates", "--out", tmp_path / "t.doc", fails=True).err


def test_the_log_keeps_who_and_when(cli, log):
    with pytest.raises(PressboxError, match="your name"):
        log.record(Reword(OLD, NEW), " ")
    log.undo(log.record(Reword(OLD, NEW), "Aoi"), "Ren")
    cli("innings", "train", "--system", "checked", "--clusters", 1)
    undone, clusters = cli("innings", "decisions", "--json").json_lines
    assert (undone["who"], undone["undone_by"], clusters["decision"]) == ("Aoi", "Ren", "Set N to 1")
    assert undone["when"] <= undone["undone_when"]
    assert {line["cluster"] for line in cli("innings", "templates", "--json").json_lines} == {0}
    assert "No decision 1 is in force" in cli("innings", "decisions", "--undo", 1, fails=True).err


def test_a_file_can_join_the_corpus(cli, log, saved, workspace):
    added = [inning(RESULTS, id=key, report="無得点。").as_record() for key in ("3", "4")]
    cli("innings", "train", saved(added), "--add", "--system", "checked")
    assert [len(each.report) for each in Corpus(workspace).innings()] == [12, 12, 12, 4, 4]


def test_a_training_killed_between_two_saves_changes_nothing(cli, log, saved, workspace):
    before = written(cli, "semi")
    path = saved([inning(RESULTS, id=str(n), report="森が安打を放つ。").as_record() for n in range(5)])
    dying = (
        "import os, sys; from core.cli import main; from core.innings.crf.model import Model; save = Model.save\n"
        "Model.save = lambda *arguments: (save(*arguments), os._exit(9))\n"
        "main(sys.argv[1:])"
    )
    command = [sys.executable, "-c", dying, "innings", "train", path, "--system", "semi", "--system", "bio"]
    assert subprocess.run(command, cwd=PACKAGE_ROOT, check=False).returncode == 9
    assert (written(cli, "semi"), len(Corpus(workspace).innings())) == (before, 4)
    cli("innings", "train", "--system", "bio")
    assert written(cli, "semi") == before
