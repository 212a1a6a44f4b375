import datetime as dt
import functools
import gzip
import http.server
import io
import json
import tarfile
import threading
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.digests.data.games import to_rotowire
from core.digests.data.outputs import OutputStore
from core.digests.data.readers.rotowire import games_jsonl, parse_game
from core.digests.data.reading import open_games, read_games
from core.digests.data.splits import by_date, parts_by_date
from core.digests.data.store import GameStore, Source
from core.digests.sample.league import fictional_league, store_league
from core.errors import PressboxError
from core.io.reading import InputFile
from tests.digests.game_builders import season

LEAGUE = fictional_league(rounds=6)
GAMES = LEAGUE.games


def as_released(game):
    fields = to_rotowire(game)
    del fields["_meta"]
    fields["box_score"] = {name: dict(sorted(cells.items())) for name, cells in fields["box_score"].items()}
    return fields


def archive(parts):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:bz2") as tar:
        for name, games in parts.items():
            data = json.dumps([as_released(game) for game in games]).encode()
            member = tarfile.TarInfo(f"rotowire/{name}.json")
            member.size = len(data)
            tar.addfile(member, io.BytesIO(data))
    return packed.getvalue()


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("games.jsonl", games_jsonl(GAMES[:3])),
        ("games.jsonl.gz", gzip.compress(games_jsonl(GAMES[:3]))),
        ("games.json", json.dumps([as_released(game) for game in GAMES[:3]], indent=1).encode("utf-8-sig")),
        ("rotowire.tar.bz2", archive({"train": GAMES[:2], "test": GAMES[2:3]})),
    ],
    ids=["lines", "gzip", "array", "archive"],
)
def test_every_form_gives_the_same_games(name, data):
    assert read_games(InputFile(name, data)) == GAMES[:3]


@pytest.mark.parametrize("game", GAMES[:12], ids=lambda game: game.key)
def test_two_teams_from_one_city_keep_their_own_players(game):
    derby = replace(game, vis=replace(game.vis, city=game.home.city))
    assert parse_game(as_released(derby)) == derby


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda fields: fields.pop("box_score"), "row 2: the field 'box_score' is missing"),
        (lambda fields: fields.update(day="yesterday"), "row 2: the day 'yesterday'"),
        (lambda fields: fields["box_score"]["PTS"].update({"3": "many"}), "row 2: PTS is 'many'"),
        (lambda fields: fields.update(home_line=fields["vis_line"]), "row 2: the score is level"),
        (lambda fields: fields.update(home_line=[]), "row 2: this is not a game"),
    ],
)
def test_a_bad_game_is_named_and_nothing_is_stored(cli, workspace, tmp_path, change, message):
    fields = as_released(GAMES[1])
    change(fields)
    path = tmp_path / "games.jsonl"
    path.write_bytes(games_jsonl(GAMES[:1]) + json.dumps(fields).encode())
    assert message in cli("digests", "import", path, fails=True).err
    assert GameStore(workspace).games() == []


@pytest.mark.parametrize(
    ("count", "sizes"), [(3822, [3205, 309, 308]), (5000, [4383, 309, 308]), (100, [84, 8, 8])]
)
def test_rotowire_re_has_the_papers_sizes_or_their_proportions(count, sizes):
    assert [parts_by_date(count).count(part) for part in ("train", "valid", "test")] == sizes


@given(st.lists(st.sampled_from(GAMES), min_size=1, max_size=60))
def test_the_split_by_date_has_each_game_once_and_in_order(rows):
    split = by_date(rows)
    games = split.train + split.valid + split.test
    assert sorted(game.key for game in games) == sorted({row.key for row in rows})
    assert [game.date for game in games] == sorted(game.date for game in games)


def test_importing_keeps_the_original_split_and_can_be_repeated(cli, workspace, tmp_path):
    retold = replace(GAMES[0], summary=("Another", "digest", "."))
    parts = {"train": GAMES[:20], "valid": GAMES[20:25], "test": [*GAMES[25:], retold, retold]}
    path = tmp_path / "rotowire.tar.bz2"
    path.write_bytes(archive(parts))
    assert cli("digests", "import", path, "--json").json["added"] == 38
    again = cli("digests", "import", path, "--json").json
    assert (again["added"], again["splits"]["re"]) == (0, {"train": 30, "valid": 3, "test": 3})
    store = GameStore(workspace)
    assert store.split("original").by_part() == parts
    assert store.split("re") == by_date(GAMES)
    assert cli("digests", "export", "re", "test").out.encode() == games_jsonl(GAMES[-3:])


def test_generated_games_never_mix_with_real_ones(workspace):
    store = GameStore(workspace)
    store_league(workspace, fictional_league(seed=1, rounds=2))
    store_league(workspace, LEAGUE)
    assert store.games("re") == GAMES
    real = [replace(game, summary=("Text", ".")) for game in season("WWL")]
    store.add([Source("real.json", real)])
    assert store.games("re") == real


def test_outputs_are_replaced_by_system(workspace):
    outputs = OutputStore(workspace)
    outputs.save("a", GAMES[:3], ["x", "y", "z"])
    outputs.save("b", GAMES[:1], ["w"])
    with pytest.raises(PressboxError, match="Other digests are stored as a"):
        outputs.save("a", GAMES[3:5], ["p", "q"])
    outputs.save("a", GAMES[3:5], ["p", "q"], replace=True)
    assert outputs.systems() == {"a": 2, "b": 1}
    assert [(each.game, each.text) for each in outputs.load("a")] == [(GAMES[3], "p"), (GAMES[4], "q")]
    with pytest.raises(PressboxError, match="No outputs"):
        outputs.load("c")


def test_the_history_command_prints_a_line_for_each_input_row(cli, tmp_path):
    games = season("LWWW")
    path = tmp_path / "games.jsonl"
    path.write_bytes(games_jsonl([games[3], games[0], games[3]]))
    lines = cli("digests", "history", path, "--json").json_lines
    latest, first = {"last_five": "WWL??", "streak": 3}, {"last_five": "?????", "streak": -1}
    assert [line["home"] for line in lines] == [latest, first, latest]
    assert "WWL??" in cli("digests", "history", path).out


@pytest.fixture
def served(tmp_path):
    """A folder, and the address at which a server of our own offers it."""
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield tmp_path, f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_fetch_downloads_and_imports_the_archive(cli, served):
    folder, address = served
    (folder / "a").write_bytes(archive({"train": GAMES[:4], "valid": GAMES[4:6], "test": GAMES[6:7]}))
    report = cli("digests", "fetch", "--url", f"{address}/a", "--json").json
    assert report["splits"]["original"] == {"train": 4, "valid": 2, "test": 1}


def test_a_failed_fetch_says_what_to_do_and_stores_nothing(cli, workspace, served):
    folder, address = served
    (folder / "cut").write_bytes(archive({"train": GAMES})[:-200])
    assert (
        "digests import rotowire.tar.bz2"
        in cli("digests", "fetch", "--url", f"{address}/gone", fails=True).err
    )
    assert "not a complete archive" in cli("digests", "fetch", "--url", f"{address}/cut", fails=True).err
    assert GameStore(workspace).games() == []


@pytest.mark.real_data
def test_real_rows_put_each_player_on_his_own_side(shared_data):
    games = open_games(shared_data / "basketball" / "rotowire_test.jsonl.gz")
    derby = next(game for game in games if game.date == dt.date(2015, 4, 7) and game.vis.name == "Lakers")
    assert (len(games), derby.home.city) == (728, derby.vis.city)
    assert all(sum(player.starter for player in team.players) == 5 for game in games for team in game.teams)
    assert [sum(p.stats.get("PTS", 0) for p in team.players) for team in derby.teams] == [105, 100]
