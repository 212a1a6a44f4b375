"""Text is read right or refused, and never garbled."""

import json
from contextlib import suppress

import pytest

from core.io.files import InputFile, UncertainEncoding
from core.workspace import PACKAGE_ROOT

ENGLISH = "".join(f"{n},alpha,The Owls won the game by a wide margin\n" for n in range(8000))


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Soë Gôré-Vuçdâfî", "utf-8"),
        ("渡辺", "utf-8"),
        ("渡辺", "utf-8-sig"),
        ("渡辺", "utf-16"),
        ("They didn’t score in the fourth quarter", "cp1252"),
        ("Müller gewinnt das Spiel für Köln", "cp1252"),
        ("先頭・森が出塁すると、南の本塁打で二点を挙げる。", "cp932"),
        ("先頭・森が出塁すると、南の本塁打で二点を挙げる。", "euc-jp"),
        ("부엉이가 경기를 이겼다", "cp949"),
        ("猫头鹰队赢得了比赛", "gbk"),
        ("Команда выиграла матч", "cp1251"),
    ],
)
@pytest.mark.parametrize("before", ["", ENGLISH], ids=["short", "long"])
def test_one_line_outside_ascii_is_read_right(text, encoding, before):
    whole = f"item,system,text\n{before}1,beta,{text}\n"
    assert InputFile("f.csv", whole.encode(encoding)).text() == whole


def test_a_lone_name_is_read_right_or_refused():
    innings = map(json.loads, (PACKAGE_ROOT / "data/sample_corpus.jsonl").read_text("utf-8").splitlines())
    names = {batter["name"] for inning in innings for batter in inning["batters"]} | {"渡辺", "髙橋"}
    for name, encoding in [*((name, "cp932") for name in names), ("Pérez", "cp1252"), ("don’t", "cp1252")]:
        whole = f"item,rater,score\n1,{name},3\n2,{name},4\n"
        with suppress(UncertainEncoding):
            assert InputFile("f.csv", whole.encode(encoding)).text() == whole


def test_an_uncertain_file_is_read_once_its_encoding_is_named(cli, tmp_path):
    path = tmp_path / "r.csv"
    path.write_bytes("item,system,rater,score\n1,渡辺,a,3\n1,b,a,4\n".encode("cp932"))
    assert "--encoding" in cli("compare", path, fails=True).err
    assert "渡辺" in cli("compare", path, "--encoding", "cp932").out
    assert "not all utf-8" in cli("--encoding", "utf-8", "compare", path, fails=True).err
    assert "no text encoding is named" in cli("compare", path, "--encoding", "klingon", fails=True).err
