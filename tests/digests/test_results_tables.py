import datetime as dt

import pytest

from core.digests.data.history import build_history
from core.digests.data.results import read_results
from core.digests.data.store import GameStore
from core.errors import PressboxError
from core.io.reading import InputFile
from core.io.receipt import receipt
from tests.digests.game_builders import game

TODAY = game(dt.date(2015, 11, 2), won=True, record=(3, 1))
HEADER = "date,home_name,vis_name,home_pts,vis_pts\n"
# Each has the Celtics win, lose and win before TODAY.
LAYOUTS = {
    "ours": HEADER + "2015-10-27,Celtics,76ers,99,90\n"
    "2015-10-29,Trail Blazers,Celtics,101,88\n2015-10-31,Nets,Celtics,80,95\n",
    "typed": "Results\n\nDate;Home team;Away team;Home score;Away score\n"
    "31.10.2015;NETS;boston celtics;80;95\n"
    "29.10.2015;Portland Trail Blazers;Celtics;１０１;88\n\n27.10.2015; celtics. ;Sixers;99;90\n",
    "league game log": "SEASON_ID,TEAM_ABBREVIATION,GAME_ID,GAME_DATE,MATCHUP,WL,PTS\n"
    "12015,BOS,0011500001,2015-10-20,BOS vs. NYK,L,70\n"
    "22015,BOS,0021500001,2015-10-27,BOS vs. PHI,W,99\n22015,PHI,0021500001,2015-10-27,PHI @ BOS,L,90\n"
    "22015,BOS,0021500002,2015-10-29,BOS @ POR,L,88\n22015,POR,0021500002,2015-10-29,POR vs. BOS,W,101\n"
    "22015,BKN,0021500003,2015-10-31,BKN vs. BOS,L,80\n22015,BOS,0021500003,2015-10-31,BOS @ BKN,W,95\n",
    "team game log": "Team_ID,Game_ID,GAME_DATE,MATCHUP,WL,W,L,PTS\n"
    '1,21500003,"OCT 31, 2015",BOS @ BKN,W,2,1,95\n'
    '1,21500002,"OCT 29, 2015",BOS @ POR,L,1,1,88\n1,21500001,"OCT 27, 2015",BOS vs. PHI,W,1,0,99\n',
    "schedule": "Date,Start (ET),Visitor/Neutral,PTS,Home/Neutral,PTS,,,Attend.,Arena,Notes\n"
    "Tue Oct 27 2015,7:30p,Philadelphia 76ers,90,Boston Celtics,99,Box Score,,100,An Arena,\n"
    "Thu Oct 29 2015,7:30p,Boston Celtics,88,Portland Trail Blazers,101,Box Score,OT,100,An Arena,\n"
    "Date,Start (ET),Visitor/Neutral,PTS,Home/Neutral,PTS,,,Attend.,Arena,Notes\n"
    '"Sat, Oct 31, 2015",7:30p,Boston Celtics,95,Brooklyn Nets,80,Box Score,,100,An Arena,\nPlayoffs\n'
    "Sat Apr 16 2016,7:30p,Boston Celtics,,Atlanta Hawks,,,,,An Arena,\n",
}


def table(text):
    return InputFile("results.csv", text.encode())


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_history(layout):
    found = build_history([TODAY], table(LAYOUTS[layout])).of(TODAY, TODAY.home)
    assert (found.last_five, found.streak) == ("WLW??", 2)
    assert [slot.result.home for slot in found.slots] == [True, False, False, True]


def test_the_hornets_and_the_bobcats_were_once_two_teams():
    text = (
        HEADER
        + "2012-11-09,Hornets,Bobcats,107,99\n2012-11-10,Bobcats,Nets,99,90\n2012-11-10,Hornets,Heat,90,99\n"
    )
    assert len(read_results(table(text))) == 3


def test_a_game_logs_two_rows_become_one_game():
    scores = [(each.home_pts, each.vis_pts) for each in read_results(table(LAYOUTS["league game log"]))]
    assert scores == [(99, 90), (101, 88), (80, 95)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEADER + "2015-10-27,Celtics,Nets,90,90\n", "row 2: 90-90"),
        (HEADER + "2015-10-27,Celtics,Nets,ninety,80\n", "row 2: home_pts"),
        (HEADER + "2015-10-27,Celtics,Nets,90,80\n2015-10-27,Celtics,Nets,80,90\n", "row 3: row 2 gives"),
        (HEADER + "01/02/2015,Celtics,Nets,90,80\n", "day first or month first"),
        (HEADER + "2015-10-27,Owls,Otters,90,80\n", "no result for any of these teams"),
        ("date,home_name,vis_name\n2015-10-27,Celtics,Nets\n", "no column named home_pts, vis_pts"),
        ("GAME_DATE,MATCHUP,WL\n2015-10-27,BOS PHI,W\n", "row 2: MATCHUP"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(text, message):
    with pytest.raises(PressboxError, match=message):
        read_results(table(text), [TODAY])


def test_evening_games_in_utc_are_read_on_their_local_days():
    rows = "2015-10-28T00:30Z,Celtics,76ers,99,90\n2015-10-30T02:00:00Z,Trail Blazers,Celtics,101,88\n"
    rows += "2015-10-31T17:00Z,Nets,Celtics,80,95\n2015-11-03T00:00Z,Celtics,Bulls,100,90\n"
    assert [result.date.day for result in read_results(table(HEADER + rows), [TODAY])] == [27, 29, 31, 2]
    midnights = (
        HEADER + "2015-10-31T00:00:00Z,Nets,Celtics,80,95\n2015-11-02T00:00:00Z,Celtics,Bulls,100,90\n"
    )
    assert [result.date.day for result in read_results(table(midnights), [TODAY])] == [31, 2]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (
            "2015-11-03,Celtics,Bulls,100,90",
            "row 2: Bulls at Celtics is on 2015-11-03 here, but its box score says",
        ),
        ("2015-11-01,Celtics,Bulls,100,90", "row 2: Bulls at Celtics is on 2015-11-01"),
        ("2015-11-02,Nets,Celtics,80,95", "row 2: its game of 2015-11-02, Celtics at Nets, contradicts"),
        ("2015-11-02,Celtics,Bulls,90,100", "contradicts the box score"),
    ],
)
def test_a_table_whose_days_disagree_with_the_games_is_refused_or_not_used(workspace, row, message):
    with pytest.raises(PressboxError, match=message):
        read_results(table(HEADER + row), [TODAY])
    GameStore(workspace).add([], read_results(table(LAYOUTS["ours"] + row)))
    with receipt() as notes:
        assert build_history([TODAY], workspace=workspace).of(TODAY, TODAY.home).last_five == "?????"
    assert "were not used" in notes[0].en


def test_an_import_says_what_it_took_and_passed_over():
    with receipt() as notes:
        read_results(table(LAYOUTS["schedule"]), [TODAY])
    assert notes[-1].en.startswith("results.csv: read 3 results and 1 games to come. Passed over 1 rows")
    assert notes[-1].en.endswith("It has nothing on: Bulls.")
