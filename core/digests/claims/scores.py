"""Pairs of numbers: win-loss records, final and quarter scores, rebounding battles."""

from typing import NamedTuple

from ..data.games import SERIES_WINS, Game, Team
from ..data.sequence import SEASON_GAMES
from .patterns import ASIDE, Match, Pattern
from .periods import OVERTIME, Period, period_at
from .sentence import Sentence
from .subjects import Subject
from .totals import record_of, total

LOWEST_FINAL_SCORE = 55
HIGHEST_SCORE = 300  # above this, "2015-16" is a season

AT_A_BREAK = Pattern("after|through|end of|into|entering|halftime|the half|at half|break|intermission")
RESULT_WORD = Pattern(
    r"win|won|victory|loss|lost|defeat\w*|beat\w*|fell|final|blowout|winning|losing|prevail\w*"
)
_BRACKETED_RECORD = Pattern(r"(?P<team>T)(?: 's)?(?: \w+)?? \( (?P<n>\d+)(?: - (?P<m>\d+))?(?= [,)])", "(")
_SCORELINE = Pattern(r"(?P<team>T) (?P<n>\d\d+) , (?P<other>T) (?P<m>\d\d+)(?= [.,(] | $)", "T")
_PAIR = Pattern(r"(?P<n>\d+) (?:-|to) (?P<m>\d+)", "- to")
_POINTS = Pattern("points?")
_RECORD_BEFORE = Pattern(
    r"""(?:(?:improv|mov|fall|fell|drop|slip|climb|sit|stand|push|bring|brought|sank|sink)\w*(?: \S+){0,4}? (?:to|at)
    |record (?:\w+ )?(?:of|to|at|is)|(?:are|is|'re)(?: now| just| still)*|now)(?: an?)?(?: \w+)??"""
)
_RECORD_AFTER = Pattern(r"record|mark|on the (?:season|year)|overall|(?P<team>T)")
_SOME_GAMES_BEFORE = Pattern("home|road|series|trip")
_SOME_GAMES_AFTER = Pattern(
    r"""at home|at V|on the road|home|road|away|against|when|since|without|with P|outside|start
    |in (?:games|those|their|the)"""
)
_CATEGORY = Pattern(
    r"""(?P<unlisted>paint|fast ?break|transition|2th chance|off (?:of )?turnovers|run|spurt|series|free throw
        |threept|threes)
    |(?P<OREB>offensive (?:rebound\w*|glass|boards))|(?P<DREB>defensive (?:rebound\w*|glass|boards))
    |(?P<REB>(?:out)?rebound\w*|glass|boards)|(?P<AST>(?:out)?assist\w*)|(?P<TO>turnovers?)|(?P<STL>steals?)
    |(?P<BLK>blocks)|(?P<bench>bench|reserves|2th unit)|(?P<starters>starters|starting \w+)"""
)
_THAT_CATEGORY = Pattern("(?:that|this) (?:battle|category|margin|differential|department|area)")
_STANDING = Pattern(r"lead|led|leading|up|ahead|advantage|edge|deficit|trail\w+|down|behind|tied|gap|within")
_OUTSCORED = Pattern(r"outscor\w+")
_DEFEATED = Pattern(rf"T{ASIDE} (?:defeated|beat) (?:the )?(?:host |visiting )?T")
_BY_TEAM = Pattern("by (?:the )?T")
_SIDE_TAKEN = Pattern(
    r"""(?:(?:was|were|being|getting|got|been) (?:\w+ )?(?P<passive>out\w+ed)
    |(?P<ahead>outscor\w+|outrebound\w+|led|leading)|(?P<behind>trail\w+))
    (?: (?:the )?(?P<other>[TO]))?"""
)


class Contest(NamedTuple):
    """One record, as the game's winners and losers each had it."""

    record: str
    winners: float
    losers: float

    @classmethod
    def of(cls, record: str, winners: float | None, losers: float | None) -> "Contest | None":
        return None if winners is None or losers is None else cls(record, winners, losers)

    @classmethod
    def final(cls, game: Game) -> "Contest":
        return cls("TEAM-PTS", game.winner.points, game.loser.points)

    @classmethod
    def during(cls, game: Game, period: Period) -> "Contest | None":
        return cls.of(period.record, period.points(game.winner), period.points(game.loser))

    @classmethod
    def over(cls, game: Game, category: str) -> "Contest | None":
        """`category` is a field, or the "bench" or "starters" whose points are compared."""
        unit, stat = (category, "PTS") if category.islower() else ("", category)
        winners, losers = Subject(team=game.winner, unit=unit), Subject(team=game.loser, unit=unit)
        return cls.of(record_of(winners, stat), total(winners, stat), total(losers, stat))

    @property
    def lead(self) -> float:
        return self.winners - self.losers

    def is_given_by(self, pair: Match) -> bool:
        return {int(pair["n"]), int(pair["m"])} == {self.winners, self.losers}


def check_records(sentence: Sentence) -> None:
    for match in sentence.find(_BRACKETED_RECORD):
        team = sentence.team_at(match.start("team"))
        if match["m"]:
            _check_record(sentence, match, team)
        elif team and team.record and match["n"] == "".join(map(str, team.record)):
            # RotoWire's own clean-up fused some records: "( 10 )" is 1-0.
            sentence.claim(
                "comparison", match.span("n"), True, team.name, "TEAM-WINS", match["n"], team.record.wins
            )


def _check_record(sentence: Sentence, pair: Match, team: Team | None) -> None:
    wins, losses = int(pair["n"]), int(pair["m"])
    # In the playoffs the box score has the series' record, and not the season's.
    if team is None or team.record is None or (sentence.game.playoff and wins + losses >= 2 * SERIES_WINS):
        sentence.unverifiable((pair.start("n"), pair.end("m")))
        return
    sentence.compare("stat", pair.span("n"), team.name, "TEAM-WINS", wins, team.record.wins)
    sentence.compare("stat", pair.span("m"), team.name, "TEAM-LOSSES", losses, team.record.losses)


def check_pairs(sentence: Sentence) -> None:
    for match in sentence.find(_SCORELINE):
        for name, score in (("team", "n"), ("other", "m")):
            if team := sentence.team_at(match.start(name)):
                sentence.compare(
                    "stat", match.span(score), team.name, "TEAM-PTS", int(match[score]), team.points
                )
    for pair in sentence.untaken(_PAIR):
        if int(pair["n"]) > HIGHEST_SCORE:
            continue
        if _is_record(sentence, pair):
            _check_stated_record(sentence, pair)
        elif contest := _contest(sentence, pair):
            _check_contest(sentence, pair, contest)
        else:
            sentence.unverifiable(pair.span())


def _is_record(sentence: Sentence, pair: Match) -> bool:
    position = pair.start()
    if int(pair["n"]) + int(pair["m"]) > SEASON_GAMES or sentence.is_future(position):
        return False
    said = sentence.after(_RECORD_AFTER, pair.end()) or (
        sentence.before(_RECORD_BEFORE, position) and not sentence.is_past(position)
    )
    return bool(said) and not period_at(sentence, position, widely=True)


def _check_stated_record(sentence: Sentence, pair: Match) -> None:
    position = pair.start()
    subject = sentence.subject(position)
    if sentence.after(_SOME_GAMES_AFTER, pair.end()) or sentence.search(
        _SOME_GAMES_BEFORE, sentence.phrase_before(position)
    ):
        sentence.claim("history", pair.span(), None, subject.name)
        return
    after = sentence.after(_RECORD_AFTER, pair.end())
    _check_record(
        sentence, pair, sentence.team_at(after.start()) if after and after["team"] else subject.team
    )


def category_at(sentence: Sentence, position: int) -> str:
    """What a phrase compares the teams in, if not points."""
    start, end = sentence.phrase(position)
    span = 0 if sentence.search(_THAT_CATEGORY, (start, end)) else start, end
    # With a number before it, "rebounds" is a figure of its own.
    named = [
        match for match in sentence.find(_CATEGORY, span) if not sentence.text[match.start() - 1].isdigit()
    ]
    nearest = min(named, key=lambda match: abs(match.start() - position), default=None)
    return (nearest and nearest.lastgroup) or ""


def _contest(sentence: Sentence, pair: Match) -> Contest | None:
    """The record that two numbers are about."""
    game, position = sentence.game, pair.start()
    if Contest.final(game).is_given_by(pair):
        return Contest.final(game)
    if not sentence.is_today(position) or sentence.after(_POINTS, pair.end()):
        return None
    if category := category_at(sentence, position):
        return (
            None if category == "unlisted" or period_at(sentence, position) else Contest.over(game, category)
        )
    large = min(int(pair["n"]), int(pair["m"])) >= LOWEST_FINAL_SCORE
    outscored = sentence.search(_OUTSCORED, sentence.since(0, position))
    period = period_at(sentence, position, widely=bool(outscored) or not large)
    if sentence.search(_STANDING, sentence.phrase(position)):
        return _standing(sentence, pair, period) if period else None
    gives_result = sentence.opens_digest or sentence.search(RESULT_WORD)
    if large and gives_result and period in (None, Period((OVERTIME,))):
        return Contest.final(game)
    return Contest.during(game, period) if period else None


def _standing(sentence: Sentence, pair: Match, period: Period) -> Contest | None:
    """A lead "in the third quarter" may be at any moment of it, so only an agreeing score is taken as meant."""
    if sentence.search(AT_A_BREAK, sentence.phrase(pair.start())):
        return Contest.during(sentence.game, period)
    so_far = Period(tuple(range(1, max(period.quarters, default=0) + 1)))
    contests = (Contest.during(sentence.game, each) for each in (period, so_far))
    return next((contest for contest in contests if contest and contest.is_given_by(pair)), None)


def _check_contest(sentence: Sentence, pair: Match, contest: Contest) -> None:
    sides = [(sentence.game.winner, contest.winners), (sentence.game.loser, contest.losers)]
    if _losers_come_first(sentence, pair, contest):
        sides.reverse()
    for group, (team, actual) in zip("nm", sides, strict=True):
        sentence.compare("stat", pair.span(group), team.name, contest.record, int(pair[group]), actual)
    if contest.record != "TEAM-PTS":
        check_side_taken(sentence, pair.start(), contest)


def _losers_come_first(sentence: Sentence, pair: Match, contest: Contest) -> bool:
    """Writers give a score either way round, except after "A defeated B"."""
    defeated = contest.record == "TEAM-PTS" and sentence.search(_DEFEATED, sentence.since(0, pair.start()))
    if defeated and sentence.team_at(defeated.start()) is sentence.game.winner:
        return False
    first, second = int(pair["n"]), int(pair["m"])
    straight = (first == contest.winners) + (second == contest.losers)
    crossed = (first == contest.losers) + (second == contest.winners)
    return crossed > straight or (crossed == straight and (first >= second) != (contest.lead >= 0))


def check_side_taken(sentence: Sentence, position: int, contest: Contest) -> None:
    """Check the "outscored" or "trailed" that comes before a score or a margin."""
    verb = sentence.search(_SIDE_TAKEN, sentence.phrase_before(position))
    if not verb or verb["other"] == "O":
        return
    other = verb["other"] and sentence.team_at(verb.start("other"))
    if verb["passive"] and (agent := sentence.search(_BY_TEAM, sentence.phrase_after(position))):
        other = sentence.team_at(agent.end() - 1)
    team = sentence.game.opponent(other) if other else sentence.subject(verb.start()).team
    if team:
        lead = contest.lead if team is sentence.game.winner else -contest.lead
        value, holds = ("ahead", lead > 0) if verb["ahead"] else ("behind", lead < 0)
        sentence.claim("margin", verb.span(), holds, team.name, f"MARGIN-{contest.record}", value, lead)
