"""Pairs of numbers and margins: records, final and quarter scores, rebounding battles."""

import re
from collections.abc import Sequence

from ..games import Team
from .periods import Period, period_at
from .sentence import Match, Pattern, Sentence
from .subjects import Subject
from .totals import record_of, total

LOWEST_FINAL_SCORE = 55
HIGHEST_SCORE = 300  # above this, "2015-16" is a season
_RECORD = Pattern(r"(?P<team>T)(?: 's)?(?: \w+)?? \( (?P<n>\d+)(?: - (?P<m>\d+))?(?= [,)])", "(")
_PAIR = Pattern(r"(?P<n>\d+) (?:-|to) (?P<m>\d+)", "- to")
_SCORELINE = Pattern(r"(?P<team>T) (?P<n>\d\d+) , (?P<other>T) (?P<m>\d\d+)(?= [.,(] |\s$)", "T")
_STANDING_BEFORE = re.compile(
    r" (?:(?:improv|mov|fall|fell|drop|slip|climb|sit|stand|push|bring|brought|sank|sink)\w*(?: \S+){0,4}? (?:to|at)"
    r"|record (?:\w+ )?(?:of|to|at|is)|(?:are|is|'re)(?: now| just| still)*|now)(?: an?)?(?: \w+)??$"
)
_STANDING_AFTER = re.compile(r" (?:record|mark|on the (?:season|year)|overall|(?P<team>T)(?= ))")
_SPLIT_RECORD = re.compile(
    r" (?:at home|at V|on the road|home|road|away|against|when|since|without|with P|in (?:games|those|their|the|\w+ary)|outside|start)(?= )"
)
_CATEGORY = re.compile(
    r" (?:(?P<other>paint|fast ?break|transition|2th chance|off (?:of )?turnovers|run|spurt|series|free throw|threept|threes)"
    r"|(?P<OREB>offensive (?:rebound\w*|glass|boards))|(?P<DREB>defensive (?:rebound\w*|glass|boards))"
    r"|(?P<REB>(?:out)?rebound\w*|glass|boards)|(?P<AST>(?:out)?assist\w*)|(?P<TO>turnovers?)|(?P<STL>steals?)"
    r"|(?P<BLK>blocks)|(?P<bench>bench|reserves|2th unit)|(?P<starters>starters|starting \w+))(?= )"
)
_REFERS_BACK = re.compile(r" (?:that|this) (?:battle|category|margin|differential|department|area)")
_AHEAD = re.compile(
    r" (?:lead|led|leading|up|ahead|advantage|edge|deficit|trail\w+|down|behind|tied|gap|within)(?= )"
)
_AT_BREAK = re.compile(
    r" (?:after|through|end of|into|entering|halftime|the half|at half|break|intermission)(?= )"
)
_FINAL = re.compile(
    r" (?:win|won|victory|loss|lost|defeat\w*|beat\w*|fell|final|blowout|winning|losing|prevail\w*)(?= )"
)
_WON_BEFORE = re.compile(r" T (?:\( [^()]*\) )?(?:defeated|beat) (?:the )?(?:host |visiting )?T(?= )")
_SIDE_TAKEN = re.compile(
    r" (?P<passive>(?:was|were|being|getting|got|been) (?:\w+ )?)?(?P<verb>outscor\w+|outrebound\w+|led|leading|trail\w+)(?= )"
)
_MARGIN = Pattern(
    r"(?P<n>\d+) point (?:\w+ ){0,2}?(?P<noun>win|victory|loss|defeat|blowout|rout|lead|deficit|advantage|margin|edge|cushion|hole"
    r"|run|favorites?|underdogs?|swing|game(?<=\d point game)(?! of))"
    r"|(?P<lead>by|within|down|up|(?:lead|deficit|margin|advantage|gap) (?:\w+ )?(?:to|of|at))(?: (?:just|only|as many as|as much as|at least|over|more than))?"
    r" (?P<m>\d+)(?: points?|(?= (?:[,.]|at|in|after|with|on|heading|going|entering|before|and|but|as|to) ))"
)
_NOT_A_LEAD = re.compile(
    r" (?:put|putting|puts|racked|racking|pick\w+|g[ai]v\w+|pull\w+|knock\w+|serv\w+|offer\w+|led|paced|followed|highlighted|\w+ed it|pil\w+|r[au]ng?)$"
)


def check_records(sentence: Sentence) -> None:
    for match in sentence.find(_RECORD):
        team = sentence.team_at(match.start("team"))
        if match["m"]:
            _check_record(sentence, match, team)
        elif team and team.record and match["n"] == f"{team.record.wins}{team.record.losses}":
            # RotoWire's own clean-up fused some records: "( 10 )" is 1-0.
            sentence.claim(
                "comparison", match.span("n"), True, team.name, "TEAM-WINS", match["n"], team.record.wins
            )


def _check_record(sentence: Sentence, match: Match, team: Team | None) -> None:
    if (
        team is None
        or team.record is None
        or (sentence.game.playoff and int(match["n"]) + int(match["m"]) > 7)
    ):
        sentence.unverifiable((match.start("n"), match.end("m")))
        return
    for group, record, actual in zip("nm", ("TEAM-WINS", "TEAM-LOSSES"), team.record, strict=True):
        value = int(match[group])
        sentence.claim("stat", match.span(group), value == actual, team.name, record, value, actual)


def check_pairs(sentence: Sentence) -> None:
    for match in sentence.find(_SCORELINE):
        for name, group in (("team", "n"), ("other", "m")):
            if team := sentence.team_at(match.start(name)):
                value = int(match[group])
                sentence.claim(
                    "stat", match.span(group), value == team.points, team.name, "TEAM-PTS", value, team.points
                )
    for match in sentence.untaken(_PAIR):
        start, end = match.span()
        if int(match["n"]) > HIGHEST_SCORE:
            continue
        small = int(match["n"]) + int(match["m"]) <= 82
        after = _STANDING_AFTER.match(sentence.text, end)
        if sentence.text.startswith(" point", end) or (
            not sentence.is_today(start) and not (after and small) and not _is_final_score(sentence, match)
        ):
            sentence.unverifiable(match.span())
        elif (
            small
            and (after or _STANDING_BEFORE.search(sentence.text, 0, start))
            and not period_at(sentence, start, widely=True)
        ):
            if _SPLIT_RECORD.match(sentence.text, end) or re.search(
                r" (?:home|road|series|trip) ", sentence.text[sentence.phrase(start)[0] : start + 1]
            ):
                sentence.claim("history", match.span(), None, sentence.subject(start).name)
            else:
                named = after and after["team"] and sentence.team_at(after.start("team"))
                _check_record(sentence, match, named or sentence.subject(start).team)
        else:
            _check_contest(sentence, match)


def _is_final_score(sentence: Sentence, match: Match) -> bool:
    return {int(match["n"]), int(match["m"])} == {team.points for team in sentence.game.teams}


def _check_contest(sentence: Sentence, match: Match) -> None:
    """Check two numbers that set one team against the other."""
    position = match.start()
    teams = sentence.game.winner, sentence.game.loser
    phrase = sentence.phrase(position)
    category = _category(sentence, position)
    large = min(int(match["n"]), int(match["m"])) >= LOWEST_FINAL_SCORE
    outscored = " outscor" in sentence.text[:position]
    period = period_at(sentence, position, widely=(outscored or not large) and not category)
    result = not sentence.earlier.sentences or _FINAL.search(sentence.text)
    standing = sentence.search(_AHEAD, phrase) and not category
    if _is_final_score(sentence, match) or (
        large and result and not category and not standing and (not period or period.record.endswith("OT"))
    ):
        _check_both(
            sentence,
            match,
            [Subject(team=team) for team in teams],
            "TEAM-PTS",
            [team.points for team in teams],
            final=True,
        )
    elif category and category != "other" and not period:
        unit, stat = (category, "PTS") if category.islower() else ("", category)
        subjects = [Subject(team=team, unit=unit) for team in teams]
        _check_both(
            sentence, match, subjects, record_of(subjects[0], stat), [total(each, stat) for each in subjects]
        )
    elif (
        period and not category and (period := _as_standing(sentence, match, period) if standing else period)
    ):
        _check_both(
            sentence,
            match,
            [Subject(team=team) for team in teams],
            period.record,
            [period.points(team) for team in teams],
        )
    else:
        sentence.unverifiable(match.span())


def _category(sentence: Sentence, position: int) -> str:
    start, end = sentence.phrase(position)
    if _REFERS_BACK.search(sentence.text, start, end):
        start = 0
    found = [
        match
        for match in _CATEGORY.finditer(sentence.text, start, end)
        if not sentence.text[match.start() - 1].isdigit()
    ]
    nearest = min(found, key=lambda match: abs(match.start() - position), default=None)
    return (nearest and nearest.lastgroup) or ""


def _as_standing(sentence: Sentence, match: Match, period: Period) -> Period | None:
    """A lead "in the third quarter" may be at any moment of it, so only an agreeing score is taken as meant."""
    if sentence.search(_AT_BREAK, sentence.phrase(match.start())):
        return period
    pair = {int(match["n"]), int(match["m"])}
    readings = period, Period(tuple(range(1, max(period.quarters, default=0) + 1)))
    return next(
        (each for each in readings if {each.points(team) for team in sentence.game.teams} == pair), None
    )


def _check_both(
    sentence: Sentence,
    match: Match,
    subjects: Sequence[Subject],
    record: str,
    actuals: Sequence[float | None],
    final: bool = False,
) -> None:
    first, second = actuals
    if first is None or second is None:
        sentence.unverifiable(match.span(), record)
        return
    values = int(match["n"]), int(match["m"])
    straight, crossed = (
        (values[0] == first) + (values[1] == second),
        (values[0] == second) + (values[1] == first),
    )
    swap = crossed > straight or (crossed == straight and (values[0] >= values[1]) != (first >= second))
    if final and (won := _WON_BEFORE.search(sentence.text, 0, match.start() + 1)):
        swap = swap and (sentence.team_at(won.start()) is not sentence.game.winner)
    for group, value, side in zip("nm", values, (1, 0) if swap else (0, 1), strict=True):
        sentence.claim(
            "stat",
            match.span(group),
            value == actuals[side],
            subjects[side].name,
            record,
            value,
            actuals[side],
        )
    if not final:
        _check_side_taken(sentence, match.start(), subjects[0].team, record, first - second)


def _check_side_taken(
    sentence: Sentence, position: int, team: Team | None, record: str, difference: float
) -> None:
    """Check "outscored" or "trailed" before a score in which `team` was `difference` ahead."""
    verb = _SIDE_TAKEN.search(sentence.text, sentence.phrase(position)[0], position + 1)
    subject = verb and sentence.subject(verb.start()).team
    if not (verb and subject):
        return
    claims_ahead = not (verb["passive"] and verb["verb"].endswith("ed")) and not verb["verb"].startswith(
        "trail"
    )
    if re.compile(r" (?:the )?O ").match(sentence.text, verb.end()):
        return
    if other := re.compile(r" (?:the )?(T)(?= )").match(sentence.text, verb.end()):
        named = sentence.team_at(other.start(1))
        subject = sentence.game.opponent(named) if named else subject
    lead = difference if subject is team else -difference
    holds = lead > 0 if claims_ahead else lead < 0
    sentence.claim(
        "margin",
        (verb.start("verb"), other.end() if other else verb.end()),
        holds,
        subject.name,
        f"MARGIN-{record}",
        "ahead" if claims_ahead else "behind",
        lead,
    )


def check_margins(sentence: Sentence) -> None:
    for match in sentence.find(_MARGIN):
        group = "n" if match["n"] else "m"
        position = match.start(group)
        if sentence.index(position) in sentence.taken:
            continue
        if (
            match["lead"] in ("by", "up", "down")
            and sentence.preceding(_NOT_A_LEAD, match.start())
            and not _team_led(sentence, match)
        ):
            continue
        if match["noun"] == "game" and sentence.subject(position).players:
            continue
        record, lead = _margin(sentence, match, position)
        if lead is None:
            sentence.unverifiable((position, match.end()))
            continue
        value, winner = int(match[group]), sentence.game.winner
        sentence.claim(
            "margin",
            (position, match.end()),
            value == abs(lead),
            winner.name,
            f"MARGIN-{record}",
            value,
            lead,
            [position],
        )
        if match["lead"] == "by":
            _check_side_taken(sentence, match.start(), winner, record, lead)


def _team_led(sentence: Sentence, match: Match) -> bool:
    """Tell "the Bulls led by 14 points" from "were led by 14 points from Rose"."""
    return (
        sentence.text.endswith(" led", 0, match.start())
        and " P " not in sentence.text[match.end() : sentence.phrase(match.start())[1]]
    )


def _margin(sentence: Sentence, match: Match, position: int) -> tuple[str, float | None]:
    """The record that a margin is about, and the winner's lead in it."""
    winner, loser = sentence.game.winner, sentence.game.loser
    leading = sentence.phrase(position)[0], match.end() + 1
    if not sentence.is_today(position) or re.search(
        r" (?:as|least|over|than|within|run|favorites?|underdogs?|swing) ", match[0] + " "
    ):
        return "", None
    category = _category(sentence, position)
    period = period_at(sentence, position)
    if match["noun"] in ("win", "victory", "loss", "defeat", "blowout", "rout"):
        return "TEAM-PTS", winner.points - loser.points
    if category.isupper() and not period:
        ours, theirs = (total(Subject(team=team), category) for team in (winner, loser))
        return f"TEAM-{category}", None if ours is None or theirs is None else ours - theirs
    if period and not category:
        during = re.search(r" (?:outscor\w+|won|winning|lost) ", sentence.text[slice(*leading)])
        at_break = sentence.search(_AT_BREAK, sentence.phrase(position))
        ours, theirs = period.points(winner), period.points(loser)
        if ours is not None and theirs is not None and (during or (at_break and period.from_tip_off)):
            return period.record, ours - theirs
    if not period and not category and match["lead"] == "by" and sentence.search(_FINAL, leading):
        return "TEAM-PTS", winner.points - loser.points
    return "", None
