import json
import subprocess
import sys
import tarfile

import pytest

from core.innings import desk, live
from core.innings.crf import training
from core.innings.evaluation.comparison import split_by_game
from core.innings.plays.reading import from_records
from core.innings.store.corpus import Corpus
from core.innings.systems import LEARNED, System
from core.innings.training import retraining
from core.workspace import PACKAGE_ROOT, Workspace
from tests.innings.paper import CASES, FIGURE_1, FIGURE_1_REPORT, inning

TYPED = "細川 左中3, 明石 中安①"


def own_corpus(count):
    record = inning(
        "森 中安, 林 三振, 岡 三振, 原 三振", report="森がしぶとく安打で出塁。無得点。"
    ).as_record()
    return [{**record, "id": str(number)} for number in range(count)]


WITHOUT_TORCH = """
import sys
class Absent:
    def find_spec(name, *_):
        if name == "torch":
            raise ModuleNotFoundError(name=name)
sys.meta_path.insert(0, Absent)
from core.cli import main
main(sys.argv[1:])
"""


def test_writing_creates_nothing_and_loads_no_trainer(workspace):
    command = [sys.executable, "-X", "importtime", "-m", "core.cli", "innings", "write", "--text", TYPED]
    before = sorted(workspace.root.rglob("*"))
    run = subprocess.run(command, cwd=PACKAGE_ROOT, capture_output=True, encoding="utf-8", check=True)
    assert run.stdout == "先頭・細川が三塁打で出塁すると、明石がタイムリーを放つ。\n"
    assert not [name for name in ("torch", "sklearn", "scipy") if f" {name}\n" in run.stderr]
    assert sorted(workspace.root.rglob("*")) == before


def test_a_read_only_workspace_writes_with_a_model_that_it_cannot_keep(cli, workspace, saved, monkeypatch):
    Corpus(workspace).replace(from_records(own_corpus(4), "own"))
    monkeypatch.setattr(Workspace, "is_writable", False)
    assert "しぶとく" in cli("innings", "write", saved(own_corpus(1)), "--system", "semi").out
    assert not workspace.models.exists()
    assert "read-only" in cli("innings", "train", fails=True).err


def test_without_torch_all_but_the_semi_markov_systems_train(cli, saved):
    path = saved(own_corpus(4))
    command = [sys.executable, "-c", WITHOUT_TORCH, "innings", "train", path, "--json"]
    run = subprocess.run(command, cwd=PACKAGE_ROOT, capture_output=True, encoding="utf-8", check=True)
    assert json.loads(run.stdout)["skipped"] == ["semi", "semi-c"]
    assert "semi needs torch" in run.stderr
    assert "森が安打で出塁するも" in cli("innings", "write", path).out


@pytest.mark.parametrize("command", ["write", "state", "game"])
def test_an_impossible_inning_gets_an_error_line_and_the_rest_their_results(cli, command):
    lines = cli("innings", command, CASES / "one_bad_inning.jsonl", "--json", fails=True).json_lines
    (bad,), (good,) = ([line for line in lines if ("error" in line) == wanted] for wanted in (True, False))
    assert (list(bad), bad["id"]) == (["id", "error"], "reached-on-grounder")
    assert "row 2" in bad["error"]
    assert "past three outs" in bad["error"]
    assert good.get("innings", [good])[0]["id"] == "good"


def test_likely_says_more(cli):
    typed = ["innings", "write", "--text", "森 中安, 林 四球, 岡 三振, 原 三振, 谷 三振"]
    assert "一・二塁" not in cli(*typed).out
    assert "一・二塁" in cli(*typed, "--likely").out


def test_the_released_workspace_opens_whole(tmp_path):
    with tarfile.open(PACKAGE_ROOT / "tests" / "fixtures" / "released-1.tar.xz") as archive:
        archive.extractall(tmp_path / "released", filter="data")
    released = Workspace(tmp_path / "released")
    assert set(live.saved_models(released)) == set(LEARNED)
    assert desk.rulings(released).reworded == {"後続も倒れ無得点。": "後続倒れ無得点。"}
    assert desk.load_model(released, System.CHECKED).rulings == desk.rulings(released)
    innings = Corpus(released).innings()[:20]
    assert all(
        report.text.endswith("。") for system in LEARNED for report in desk.write(released, innings, system)
    )


@pytest.mark.parametrize("system", list(System))
def test_write_gives_a_line_an_inning(cli, trained, saved, sample, system):
    records = [{**each.as_record(), "report": ""} for each in sample[:5]]
    lines = cli("innings", "write", saved(records), "--system", system, "--blanks", "--json").json_lines
    assert [line["id"] for line in lines] == [each.id for each in sample[:5]]
    assert "A点" in lines[0]["report"]
    assert lines[1]["report"] == "三者凡退。"
    assert lines[0]["system"] == ("model-written" if system is System.HUMAN else system)


def test_state(cli):
    (line,) = cli("innings", "state", "--text", TYPED, "--json").json_lines
    assert [(b["outs_before"], b["bases_before"], b["certain"]) for b in line["batters"]] == [
        (0, [], True),
        (0, [3], True),
    ]
    assert "明石" in cli("innings", "state", "--text", TYPED).out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["write"], "either a file or --text"),
        (["write", "--text", "明石 投げ"], "batter 明石: unknown result"),
        (["write", "--text", "明石"], "result is missing"),
        (["write", "--text", TYPED, "--system", "human"], "no report"),
        (["train", "--system", "rules"], "needs no training"),
    ],
)
def test_mistakes_are_explained(cli, arguments, cause):
    assert cause in cli("innings", *arguments, fails=True).err


def test_a_users_corpus_replaces_the_sample(cli, trained, saved):
    path = saved(own_corpus(4))
    cli(
        "innings",
        "train",
        path,
        "--system",
        "bio",
        "--engine",
        "crfsuite",
        "--origin",
        "our desk",
        "--clusters",
        2,
    )
    for system in ("bio", "semi-c"):
        assert "しぶとく" in cli("innings", "write", path, "--system", system).out
    assert "しぶとく" not in cli("innings", "write", path).out
    assert {each.report_origin for each in Corpus(trained).innings()} == {"our desk"}
    templates = cli("innings", "templates", "--json").json_lines
    assert {(t["template"], t["count"], t["representative"], t["verifiable"]) for t in templates} == {
        ("<選手>がしぶとく<安打>で出塁。", 4, True, False),
        ("無得点。", 4, True, True),
    }


def test_a_tiny_corpus_trains_what_it_can(cli, saved):
    path = saved(own_corpus(1))
    outcome = cli("innings", "train", path, "--json")
    assert list(outcome.json["systems"]) == ["checked"]
    assert "森が安打で出塁するも、林、岡、原が3者連続三振" in cli("innings", "write", path).out
    assert "too small for semi" in cli("innings", "write", path, "--system", "semi", fails=True).err


def test_a_failed_training_changes_nothing(trained, sample, monkeypatch):
    before = {path: path.read_bytes() for path in trained.models.rglob("*.safetensors")}
    real_fit = training.fit

    def fail_the_second_time(*arguments):
        monkeypatch.setattr(training, "fit", lambda *_: 1 / 0)
        return real_fit(*arguments)

    monkeypatch.setattr(training, "fit", fail_the_second_time)
    with pytest.raises(ZeroDivisionError):
        retraining.train(trained, retraining.Order(innings=sample[:100]))
    assert {path: path.read_bytes() for path in trained.models.rglob("*.safetensors")} == before
    assert Corpus(trained).is_sample()


def test_a_damaged_model_is_named(cli, trained):
    desk.model_path(trained, System.CHECKED).write_bytes(b"oops")
    assert "is damaged" in cli("innings", "write", "--text", TYPED, fails=True).err


def test_an_added_report_joins_the_corpus_under_its_origin(workspace, sample):
    corpus = Corpus(workspace)
    corpus.add(inning(FIGURE_1, id="new"), "下書き。", "our desk")
    corpus.add(inning(FIGURE_1, id="new"), FIGURE_1_REPORT, "our desk")
    *earlier, added = corpus.innings()
    assert earlier == sample
    assert (added.report, added.report_origin) == (FIGURE_1_REPORT, "our desk")


def test_no_game_is_on_both_sides_of_the_split(sample):
    train, test = split_by_game(sample, 200)
    assert 200 <= len(test) < 230
    assert len(train) + len(test) == len(sample)
    assert not {each.game for each in train} & {each.game for each in test}


def test_evaluate(cli, saved, sample, played):
    corpus = saved([each.as_record() for each in sample[:500]])
    real = saved([each.as_record() for each in played[:200]], "real.jsonl")
    found = cli("innings", "evaluate", corpus, "--real", real, "--json").json
    systems = found["systems"]
    assert set(systems) == set(System)
    assert found["origins"] == ["model-written"]
    assert (systems["human"]["span_f1"], round(systems["human"]["bleu"]), systems["human"]["truth"]) == (
        1,
        100,
        None,
    )
    assert systems["semi-c"]["bleu"] > systems["rules"]["bleu"]
    ours, theirs = systems["checked"]["truth"], systems["semi"]["truth"]
    assert ours["false_statements"] == 0 < theirs["false_statements"]
    assert 2 < ours["statements_a_report"] < theirs["statements_a_report"]
