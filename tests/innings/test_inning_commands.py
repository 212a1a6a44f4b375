import subprocess
import sys

import pytest

from core.innings import desk
from core.innings.crf import training
from core.innings.evaluation.comparison import split_by_game
from core.innings.store.corpus import Corpus
from core.innings.systems import System
from core.innings.training import retraining
from core.workspace import PACKAGE_ROOT
from tests.innings.paper import FIGURE_1, FIGURE_1_REPORT, inning

TYPED = "細川 左中3, 明石 中安①"


def own_corpus(count):
    record = inning(
        "森 中安, 林 三振, 岡 三振, 原 三振", report="森がしぶとく安打で出塁。無得点。"
    ).as_record()
    return [{**record, "id": str(number)} for number in range(count)]


def test_the_first_report_trains_and_later_ones_need_no_torch(cli, workspace):
    first = cli("innings", "write", "--text", TYPED).out
    assert first == "先頭・細川が三塁打で出塁すると、明石のタイムリーで1点を挙げる。\n"
    command = [sys.executable, "-X", "importtime", "-m", "core.cli", "innings", "write", "--text", TYPED]
    again = subprocess.run(command, cwd=PACKAGE_ROOT, capture_output=True, encoding="utf-8", check=True)
    assert again.stdout == first
    assert not [name for name in ("torch", "sklearn", "scipy") if f" {name}\n" in again.stderr]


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
    assert "森が安打で出塁するも、後続倒れ無得点。" in cli("innings", "write", path).out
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
    assert systems["checked"]["truth"]["false_statements"] < systems["semi"]["truth"]["false_statements"]
