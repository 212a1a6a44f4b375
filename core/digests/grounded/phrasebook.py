"""Every phrase that a grounded digest can hold. `grammar` explains the patterns.

There is none for arenas, injuries, schedules, standings, season highs, overtime or comebacks:
the input has no such records, so they cannot be written.
"""

from enum import StrEnum

from .grammar import DONE, Grammar


class Topic(StrEnum):
    """What a sentence is about. Each is a token of the vocabulary and a first state of the grammar."""

    RESULT = "<result>"
    QUARTER = "<quarter>"
    SHOOTING = "<shooting>"
    TOTALS = "<totals>"
    STREAK = "<streak>"
    STAR = "<star>"  # a team's first player, whose sentence names the team
    PLAYER = "<player>"
    PLAYER_FORM = "<player-form>"


# The states that a choice of verb leads to. A digest reads better if it varies them.
AFTER_A_VERB = frozenset(["having", "scoring", "remark", "aside", "more"])
FROM_THE_FIELD = "(from the field|from the floor)"
FROM_DEEP = "(from 3 - point range|from beyond the arc|from behind the arc|from deep|from long range)"


def _result(grammar: Grammar) -> None:
    grammar.add(Topic.RESULT, "winner", "{team}")
    grammar.add(
        "winner",
        "beaten",
        "(defeated|beat|took down|topped|downed|knocked off) {opponent} <WON>",
        "(edged|edged out|narrowly defeated) {opponent} <CLOSE>",
        "(blew out|routed|cruised past) {opponent} <ROUT>",
        link=True,
    )
    score = "{#TEAM-PTS} - {#~TEAM-PTS}"
    grammar.add("beaten", "score", score, f"by a score of {score}")
    grammar.add("beaten", "score_aside", f", {score}")
    grammar.add("score_aside", "score", ",", link=True)
    grammar.add("score", "end", "on {weekday}")
    grammar.add("beaten", "day", "on {weekday}")
    grammar.add("day", "end", f"(,|by a score of) {score}")


def _team_play(grammar: Grammar) -> None:
    grammar.add(Topic.QUARTER, "quarter", "{team}")
    for number, ordinal in enumerate(("first", "second", "third", "fourth"), 1):
        score = f"{{#TEAM-PTS_QTR{number}}} - {{#~TEAM-PTS_QTR{number}}} <BEST_QUARTER_{number}>"
        grammar.add(
            "quarter", "end", f"outscored {{opponent}} ({score}|, {score} ,) in the {ordinal} quarter"
        )
    opening = "{#TEAM-PTS_QTR1} - {#~TEAM-PTS_QTR1} <BEST_QUARTER_1>"
    grammar.add("quarter", "end", f"(jumped out to|took|built) a {opening} lead (in|after) the first quarter")

    grammar.add(Topic.TOTALS, "totals", "{team}")
    grammar.add(
        "totals",
        "end",
        "(out - rebounded {opponent}|won the rebounding battle) [,] {#TEAM-REB} - {#~TEAM-REB} <OUTREBOUNDED>",
        "(had|recorded|handed out) {TEAM-AST} assists , while {opponent} had {~TEAM-AST} assists <MORE_ASSISTS>",
        "committed {TEAM-TOV} turnovers , while {opponent} committed {~TEAM-TOV} turnovers <FEWER_TURNOVERS>",
    )


def _team_shooting(grammar: Grammar) -> None:
    grammar.add(Topic.SHOOTING, "shooting", "{team}")
    grammar.add("shooting", "shot", f"shot {{#TEAM-FG_PCT}} percent {FROM_THE_FIELD}")
    grammar.add("shot", "shot_both", f"and {{#TEAM-FG3_PCT}} percent {FROM_DEEP}")
    others = f"{{#~TEAM-FG_PCT}} percent {FROM_THE_FIELD}"
    plainly = f", while {{opponent}} shot {others}"
    poorly = f", while ({{opponent}} shot just|holding {{opponent}} to [just]) {others} <HELD>"
    grammar.add("shot", "end", plainly, poorly)
    grammar.add("shot_both", "others_shot", plainly)
    grammar.add("shot_both", "held", poorly)
    held = f"held {{opponent}} to [just] {{#~TEAM-FG_PCT}} percent ({FROM_THE_FIELD}|shooting) <HELD>"
    grammar.add("shooting", "held", held)
    threes = f"and {{#~TEAM-FG3_PCT}} percent {FROM_DEEP}"
    grammar.add("others_shot", "end", threes)
    grammar.add("held", "end", f"{threes} <HELD_FROM_DEEP>")
    grammar.add("shot shot_both others_shot held", DONE, ".")


def _team_form(grammar: Grammar) -> None:
    grammar.add(Topic.STREAK, "form", "{team}")
    for outcome, verb, streak in (("W", "won", "winning"), ("L", "lost", "losing")):
        length, state = f"{{STREAK_{outcome}}}", f"streak_{outcome}"
        window = f"{{FORM_{outcome}}} of their last {{FORM_GAMES}}"
        grammar.add(
            "form", state, f"have [now] {verb} {length} (straight games|games in a row|in a row|straight)"
        )
        grammar.add("form", "end", f"extended their {streak} streak to {length} games")
        grammar.add("form", "end", f"have [now] {verb} {window} [games]")
        grammar.add(state, "end", f"and {window}")
        grammar.add(state, DONE, ".")
    grammar.add(
        "form",
        "end",
        "(snapped|ended) a {SNAPPED_BY_W} - game losing streak [with the win]",
        "saw their {SNAPPED_BY_L} - game winning streak come to an end",
    )


def _player_openings(grammar: Grammar) -> None:
    """From his name to the verb before his points, which leads to `having` or `scoring`."""
    grammar.add(
        f"{Topic.STAR} {Topic.PLAYER}",
        "player",
        "{PLAYER}",
        "{team} were (led|paced) by {PLAYER} , who <TEAM_HIGH>",
        "for {team} , {PLAYER}",
        "off the bench , {PLAYER} <BENCH>",
    )
    grammar.add(
        "player",
        "having",
        "(finished with|had|contributed|posted|recorded|tallied|totaled|provided)",
        "(put up|produced|supplied|generated|registered|collected|managed|notched|accounted for)",
        "(added|chipped in [with]) <SUPPORTING>",
        "(followed with|followed up with|was next with) <SECOND>",
        "(led|paced) {team} with <TEAM_HIGH>",
        "led the bench with <BENCH_HIGH> <BENCH>",
        link=True,
    )
    grammar.add(
        "player",
        "scoring",
        "scored",
        "(dropped|poured in) <GOOD_GAME>",
        "led all scorers with <GAME_HIGH> <TEAM_HIGH>",
    )
    feat = "(double - double <DOUBLE_DOUBLE>|triple - double <TRIPLE_DOUBLE>)"
    grammar.add(
        "player",
        "remark",
        "led the way [for {team}] <TEAM_HIGH>",
        "led {team} in scoring <TEAM_HIGH>",
        "was the (high - point man|leading scorer|top scorer) for {team} <TEAM_HIGH>",
        "came off the bench <BENCH>",
        "led the (bench|second unit) <BENCH_HIGH> <BENCH>",
        "(had a big game|had a great game|was excellent) [for {team}] <BIG_GAME>",
        "(had a strong game|had a solid game|had a nice game|played well|was solid) [for {team}] <GOOD_GAME>",
        f"(recorded|had|posted|notched|tallied) a {feat}",
        f"added a {feat} <SUPPORTING>",
    )
    grammar.add(
        "player",
        "aside",
        f"finished with a {feat}",
        "was efficient <EFFICIENT>",
        "struggled (with his shot|from the field) <COLD>",
    )
    grammar.add(
        "remark aside",
        "having",
        ", (posting|finishing with|tallying|recording|totaling|amassing|accumulating|collecting|putting up)",
        ", as he (finished with|posted|tallied|recorded|totaled|provided|had)",
        link=True,
    )
    grammar.add("remark", "having", "with")
    grammar.add("remark aside", "scoring", ", scoring", ", as he scored")


def _player_stats(grammar: Grammar) -> None:
    """One can have "20 points and five rebounds", but can score only the points."""
    for verb, counted, detailed in (("having", "had", "first"), ("scoring", "scored", "scored_how")):
        grammar.add(
            verb,
            counted,
            "{PTS} points",
            "a team - high {PTS} points <TEAM_HIGH>",
            "a game - high {PTS} points <GAME_HIGH> <TEAM_HIGH>",
        )
        grammar.add(
            counted,
            detailed,
            "LEFT {#FGM} - {#FGA} FG [, {#FG3M} - {#FG3A} 3Pt] [, {#FTM} - {#FTA} FT] RIGHT",
            "on {#FGM} - (of|for) - {#FGA} shooting",
            "on {#FGM} - {#FGA} shooting",
        )
    others = (
        "{REB} (rebounds|boards)",
        "{AST} assists",
        "{STL} steals",
        "{BLK} (blocks|blocked shots)",
        "{TO} turnovers",
        "a team - high {REB} rebounds <MOST_REBOUNDS>",
        "a team - high {AST} assists <MOST_ASSISTS>",
    )
    grammar.add("had first listed", "comma", ",", link=True)
    grammar.add("had first listed", "and", "and", link=True)
    grammar.add("comma", "listed", *others)
    grammar.add("and", "last", *others)
    grammar.add("more", "first", *others)
    more = (
        "(to go along with|to go with|along with)",
        ", (to go along with|to go with|along with|adding|which he supplemented with)",
        "[,] while [also] adding",
        "and [also] added",
    )
    grammar.add("scored scored_how", "more", *more, once="more", link=True)
    grammar.add("had first", "more", *more, once="more")
    grammar.add(
        "scored scored_how",
        "tail",
        "and (grabbed|pulled down|collected) {REB} rebounds",
        "and (dished out|handed out) {AST} assists",
    )


def _player_endings(grammar: Grammar) -> None:
    complete = "had first last scored scored_how tail"
    grammar.add(
        complete,
        "tail",
        "(in|over|across) {MIN} minutes [of action|played]",
        "off the bench <BENCH>",
        "for {team}",
    )
    grammar.add(
        complete,
        "end",
        "to (lead|pace) {team} <TEAM_HIGH>",
        "in the (win|victory) <WON>",
        "in the (loss|losing effort) <LOST>",
    )
    grammar.add(complete, "player", ", (while|and) {TEAMMATE}")
    grammar.add(complete, DONE, ".")


def _player_form(grammar: Grammar) -> None:
    grammar.add(Topic.PLAYER_FORM, "player_form", "{PLAYER}")
    others = "[and {AVG_REB} rebounds|and {AVG_AST} assists|, {AVG_REB} rebounds and {AVG_AST} assists]"
    grammar.add(
        "player_form",
        "end",
        f"(is averaging|has averaged) {{AVG_PTS}} points {others} over his last {{AVG_GAMES}} games",
        "has [now] scored at least {RUN_POINTS} points in {RUN_GAMES} (straight|consecutive) games",
    )


def _build() -> Grammar:
    grammar = Grammar()
    grammar.add("end", DONE, ".")
    teams = (_result, _team_play, _team_shooting, _team_form)
    for add_phrases in (*teams, _player_openings, _player_stats, _player_endings, _player_form):
        add_phrases(grammar)
    return grammar


GRAMMAR = _build()
