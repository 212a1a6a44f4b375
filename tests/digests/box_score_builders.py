"""One game as each source would export it. The layouts follow nba_api's docs and recorded responses."""

import csv
import io
import json

from core.io.reading import InputFile

NESTED = {
    "PTS": "points", "FGM": "fieldGoalsMade", "FGA": "fieldGoalsAttempted", "FG3M": "threePointersMade",
    "FG3A": "threePointersAttempted", "FTM": "freeThrowsMade", "FTA": "freeThrowsAttempted",
    "OREB": "reboundsOffensive", "DREB": "reboundsDefensive", "REB": "reboundsTotal", "AST": "assists",
    "STL": "steals", "BLK": "blocks", "TO": "turnovers", "PF": "foulsPersonal",
}  # fmt: skip
REFERENCE_HEADER = (
    "MP,FG,FGA,FG%,3P,3PA,3P%,FT,FTA,FT%,ORB,DRB,TRB,AST,STL,BLK,TOV,PF,PTS,GmSc,+/-,Player-additional"
)
GAME_ID = "0022500123"


def file(name, content):
    return InputFile(name, (content if isinstance(content, str) else json.dumps(content)).encode())


def csv_text(rows):
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


def totals(team):
    return {stat: team.total(stat) for stat in (*NESTED, "MIN")}


def clock(stats):
    """A little under the whole minutes, so that it must be rounded."""
    return f"{stats['MIN'] - 1}:48" if stats["MIN"] else "0:12"


def table_rows(game):
    rows = [["Date", "Team", "Home", "Player", "Starter", "MIN", *NESTED, "Q1", "Q2", "Q3", "Q4", "Record"]]
    for team in (game.vis, game.home):
        for player in team.players:
            line = (
                [clock(player.stats), *map(player.stats.get, NESTED)]
                if player.played
                else ["DNP"] + [""] * len(NESTED)
            )
            own = [*team.quarters, "{}-{}".format(*team.record)]
            rows.append([str(game.date), team.full_name, team.home, player.name, player.starter, *line, *own])
    return rows


def reference_table(team, heading=True):
    def cells(stats):
        shots = [
            cell
            for kind in ("FG", "FG3", "FT")
            for made, tried in [(stats[f"{kind}M"], stats[f"{kind}A"])]
            for cell in (made, tried, f"{made / tried:.3f}".lstrip("0") if tried else "")
        ]
        return [
            *shots,
            *(stats[stat] for stat in ("OREB", "DREB", "REB", "AST", "STL", "BLK", "TO", "PF", "PTS")),
        ]

    header = REFERENCE_HEADER.split(",")
    lines = [
        [
            player.name,
            *(
                [clock(player.stats), *cells(player.stats), 9.5, "+3"]
                if player.played
                else ["Did Not Play"] * 21
            ),
            "id01",
        ]
        for player in team.players
    ]
    return csv_text(
        [
            *[["{} ({}-{})".format(team.full_name, *team.record)]] * heading,
            ["--- When using SR data", " please cite us and provide a link and/or a mention."],
            [],
            ["", *["Basic Box Score Stats"] * 21, "-additional"],
            ["Starters", *header],
            *lines[:5],
            ["Reserves", *header],
            *lines[5:],
            ["Team Totals", team.total("MIN"), *cells(totals(team)), "", "", "-9999"],
            [],
        ]
    )


def reference_line_score(game):
    rows = [[team.name, *team.quarters, team.points] for team in (game.vis, game.home)]
    return csv_text([["", *["Scoring"] * 5], ["", 1, 2, 3, 4, "T"], *rows, []])


def reference_page(game):
    title = f"{game.vis.full_name} at {game.home.full_name} Box Score, {game.date:%B %d, %Y}\n"
    return title + reference_line_score(game) + reference_table(game.vis) + reference_table(game.home)


def _nested(stats, minutes):
    return {"minutes": minutes, **{name: stats.get(stat, 0) for stat, name in NESTED.items()}}


def _sides(game, side):
    return {
        name: {"teamId": 1 + team.home, "teamName": team.name, "teamCity": team.city, **side(team)}
        for name, team in (("homeTeam", game.home), ("awayTeam", game.vis))
    }


def _periods(team):
    return [
        {"period": n, "periodType": "REGULAR", "score": score} for n, score in enumerate(team.quarters, 1)
    ]


def live(game):
    def side(team):
        players = [
            {
                "name": player.name,
                "starter": str(int(player.starter)),
                "played": str(int(player.played)),
                "statistics": _nested(
                    player.stats,
                    "PT{}M{}.00S".format(*clock(player.stats).split(":")) if player.played else "PT00M00.00S",
                ),
            }
            for player in team.players
        ]
        rebounds = {
            "reboundsPersonal": team.total("REB"),
            "reboundsTeam": 7,
            "reboundsTotal": team.total("REB") + 7,
        }
        statistics = _nested(totals(team), "PT240M00.00S") | rebounds
        return {"score": team.points, "periods": _periods(team), "players": players, "statistics": statistics}

    times = {"gameTimeLocal": f"{game.date}T19:30:00-05:00", "gameTimeUTC": "2031-01-01T00:30:00Z"}
    return {
        "meta": {"version": 1},
        "game": {"gameId": GAME_ID, "gameStatus": 3, **times, **_sides(game, side)},
    }


def traditional_v3(game):
    def side(team):
        players = [
            {
                "firstName": player.first_name,
                "familyName": player.second_name,
                "position": "G" if player.starter else "",
                "comment": "" if player.played else "DNP - Coach's Decision",
                "statistics": _nested(player.stats, clock(player.stats) if player.played else ""),
            }
            for player in team.players
        ]
        return {"players": players, "statistics": _nested(totals(team), "240:00")}

    return {"meta": {"version": 1}, "boxScoreTraditional": {"gameId": GAME_ID, **_sides(game, side)}}


def summary_v3(game):
    def side(team):
        record = {"teamWins": team.record.wins, "teamLosses": team.record.losses}
        return {
            "score": team.points,
            "periods": _periods(team),
            "players": [{"name": "Listed Only"}],
            **record,
        }

    body = {"gameId": GAME_ID, "gameStatus": 3, "gameEt": f"{game.date}T19:30:00Z", **_sides(game, side)}
    return {"boxScoreSummary": body}


def _result_sets(**tables):
    return {
        "resource": "boxscore",
        "resultSets": [
            {
                "name": name,
                "headers": ["GAME_ID", *rows[0]],
                "rowSet": [[GAME_ID, *row.values()] for row in rows],
            }
            for name, rows in tables.items()
        ],
    }


def traditional_v2(game):
    players = [
        {"TEAM_ID": 1 + player.home, "TEAM_ABBREVIATION": "XYZ", "PLAYER_NAME": player.name}
        | {
            "START_POSITION": "G" if player.starter else "",
            "MIN": clock(player.stats) if player.played else None,
        }
        | {stat: player.stats.get(stat) for stat in NESTED}
        for player in game.players
    ]
    teams = [
        {
            "TEAM_ID": 1 + team.home,
            "TEAM_NAME": team.name,
            "TEAM_CITY": team.city,
            **totals(team),
            "MIN": "240:00",
        }
        for team in game.teams
    ]
    return _result_sets(PlayerStats=players, TeamStats=teams)


def summary_v2(game):
    lines = [
        {
            "TEAM_ID": 1 + team.home,
            "TEAM_WINS_LOSSES": "{}-{}".format(*team.record),
            "PTS_OT1": 0,
            "PTS": team.points,
        }
        | {f"PTS_QTR{number}": points for number, points in enumerate(team.quarters, 1)}
        for team in game.teams
    ]
    summary = {"GAME_DATE_EST": f"{game.date}T00:00:00", "GAME_STATUS_ID": 3, "HOME_TEAM_ID": 2}
    return _result_sets(GameSummary=[summary], LineScore=lines)
