from collections import Counter

from core.digests.sample.league import fictional_league

LEAGUE = fictional_league(rounds=20)


def test_the_seed_decides_the_league():
    assert fictional_league(3, rounds=2) == fictional_league(3, rounds=2) != fictional_league(4, rounds=2)


def test_box_scores_add_up():
    for team in (team for game in LEAGUE.games for team in game.teams):
        lines = [player.stats for player in team.players if player.played]
        assert sum(line["MIN"] for line in lines) == 240
        assert sum(line["PTS"] for line in lines) == team.points
        assert sum(team.stats[f"TEAM-PTS_QTR{quarter}"] for quarter in range(1, 5)) == team.points
        assert sum(line["REB"] for line in lines) == team.stats["TEAM-REB"]
        for line in lines:
            assert line["PTS"] == 2 * line["FGM"] + line["FG3M"] + line["FTM"]
            assert line["FG3M"] <= line["FGM"] <= line["FGA"]


def test_records_follow_the_results_table():
    wins, losses = Counter(), Counter()
    for game, result in zip(LEAGUE.games, LEAGUE.results, strict=True):
        winner, loser = (
            (result.home, result.vis) if result.home_pts > result.vis_pts else (result.vis, result.home)
        )
        wins[winner] += 1
        losses[loser] += 1
        assert all(team.record == (wins[team.name], losses[team.name]) for team in game.teams)


def test_digests_mention_team_and_player_history():
    text = " ".join(token for game in LEAGUE.games for token in game.summary)
    for phrase in ("straight games", "of their last", "losing streak", "over his last"):
        assert phrase in text
