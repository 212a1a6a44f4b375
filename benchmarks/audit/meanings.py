"""What each phrase asserts. Words are in lower case, numbers in digits, and "three-point" is "arc"."""

import datetime
import re
from itertools import takewhile
from statistics import fmean

from .reader import Failure, State, audit, read, rule
from .records import Athlete, Club

__all__ = ["Failure", "audit"]

NOUNS = {"point": "PTS", "rebound": "REB", "board": "REB", "assist": "AST", "steal": "STL", "block": "BLK"}
NOUNS |= {"blocked shot": "BLK", "arcer": "FG3M", "three": "FG3M", "free throw": "FTM", "turnover": "TO"}
BREAKS = {
    **dict.fromkeys(("after the 1th quarter", "after 1 quarter"), 1),
    **dict.fromkeys(("at halftime", "at the half", "halftime"), 2),
    **dict.fromkeys(("after 3 quarters", "entering the 4th quarter"), 3),
}
SPANS = {
    "over the next 3 quarters": (2, 4),
    "in the 2th half": (3, 4),
    "in the final period": (4, 4),
    "in the 4th": (4, 4),
}
SPANS |= {f"in the {number}th quarter": (number, number) for number in (1, 2, 3, 4)}
OVERTIMES = {"double": 2, "triple": 3, "quadruple": 4}
NOUN, BREAK, SPAN = (
    f"({'|'.join(sorted(table, key=len, reverse=True))})" for table in (NOUNS, BREAKS, SPANS)
)
NOUN += "s?"
FIELD = "(?:from the (?:field|floor)|shooting)"
DEEP = "from (?:arc range|beyond the arc|behind the arc|long range|the arc line)"
SHOTS = "{n}-(?:of|for)-{n}"
JUST = "(?:just |only )?"
DAY = r"(?:(?:also )?on (\w+day|[a-z]+\.? \d+)|the same day)"
ANY_TEAM = r"(T\d|X:\w+)"


def _margin(s: State) -> int:
    return s.us.line["PTS"] - s.them.line["PTS"]


def _won(s: State, ours: int | None = None, theirs: int | None = None) -> bool:
    return _margin(s) > 0 and (ours is None or (ours, theirs) == (s.us.line["PTS"], s.them.line["PTS"]))


def _scored(s: State, first: int, last: int) -> tuple[int, int]:
    return s.us.points(first, last), s.them.points(first, last)


def _lead(s: State, quarter: int) -> int:
    return s.us.points(1, quarter) - s.them.points(1, quarter)


def _overtimes(s: State) -> int:
    club = s.match.clubs[0]
    return 0 if club.points(1, 4) == club.line["PTS"] else round((club.sum("MIN") - 240) / 25)


def _in_overtime(s: State, kind: str | None) -> bool:
    return _overtimes(s) == OVERTIMES[kind] if kind else _overtimes(s) > 0


def _glue() -> None:
    """Words that assert nothing, and names, which change the subject."""
    neutral = (
        ",|and|but|as|while|when|who|also|then|before|with|of|to|for|up next|to go with|to go along with|"
        "along with|adding|on his way to|finishing with|as he|had|has|finished with|posted|recorded|tallied|totaled|"
        "contributed|put up|provided|notched|scored|to score|poured in|grabbed|pulled down|dished out|handed out|hit|made|"
        "grabs|hits|added|chipped in|pitched in with"
    )
    rule("|".join(sorted(neutral.split("|"), key=len, reverse=True)), lambda s: True, states=False)
    rule("{T}", State.about_team, states=False)
    rule("{P}(?:'s)?", State.about_player, states=False)
    rule("they", lambda s: s.about_team(s.match.clubs.index(s.opener)), states=False)
    rule("he", lambda s: s.last_player and s.about_player(s.players.index(s.last_player)), states=False)
    rule(r"{T} \({s}\)(?=.|$)", lambda s, team, *record: s.about_team(team) and _record(s.us, record))


def _record(club: Club, record: tuple[int, ...]) -> bool:
    return record == (club.line["WINS"], club.line["LOSSES"])


def _versus(pattern: str, holds: object) -> None:
    """A phrase in which the other team may carry its record, which is checked too."""
    assert callable(holds)
    place = len(re.findall(r"\{n\}|\{nth\}|\{T\}|\((?!\?)", pattern.split("{O}")[0].replace("{s}", "{n}{n}")))

    def with_record(s: State, *groups: object) -> bool:
        wins, losses = groups[place : place + 2]
        right = wins is None or (wins, losses) == (s.them.line["WINS"], s.them.line["LOSSES"])
        return right and bool(holds(s, *groups[:place], *groups[place + 2 :]))

    rule(pattern.replace("{O}", r"{O}(?: \({s}\))?"), with_record)


def _result() -> None:
    verbs = {
        "defeat(?:ed|ing)?|beat(?:s|ing)?|top(?:ped|s)?|took down|downed": lambda s: True,
        "rout(?:ed|s)?|blew out|cruised past|rolled past": lambda s: _margin(s) >= 20,
        "edge[ds]?|slipped past|narrowly defeated": lambda s: _margin(s) <= 3,
        "(?:held|holds?) off": lambda s: _lead(s, 3) > _margin(s) <= 5,
        "outlast(?:ed|s)?": _overtimes,
        "rall(?:y|ies) past": lambda s: min(_lead(s, quarter) for quarter in (1, 2, 3)) <= -10,
        "past": lambda s: True,
    }
    for verb, manner in verbs.items():
        _versus(
            f"(?:{verb}) {{O}}(?: {{s}})?", lambda s, *score, manner=manner: _won(s, *score) and manner(s)
        )
    victory = r"(?:in|with|on the way to|to) (?:a )?{s} (?:(?:(\w+)-)?(overtime) )?(win|victory|rout)"

    def a_win(s: State, ours: int, theirs: int, kind: str | None, overtime: str | None, noun: str) -> bool:
        return (
            _won(s, ours, theirs)
            and (not overtime or _in_overtime(s, kind))
            and (noun != "rout" or _margin(s) >= 20)
        )

    rule(victory, a_win)
    _versus(victory + " (?:over|of) {O}", a_win)
    _versus(
        victory.replace("(?:in|with|on the way to|to) (?:a )?", "in {T}'s ") + " (?:over|of) {O}",
        lambda s, team, *rest: s.match.clubs[team] is s.us and a_win(s, *rest),
    )
    rule("winning {s}", _won)
    rule("won(?= despite)", _won)
    rule("lost(?= despite)", lambda s: _margin(s) < 0)
    rule("in (?:(double|triple|quadruple) )?overtime", _in_overtime)
    rule(r"on (\w+day)", lambda s, day: day == s.match.date.strftime("%A").lower())
    rule(
        r"(?:to )?(?:leads?|lifts?|power|carry) {T}(?: \({s}\))?(?= to a| past)",
        lambda s, team, *record: (
            s.he in s.match.clubs[team].players and (record[0] is None or _record(s.us, record))
        ),
    )
    figures = r"(\d+ (?:points|rebounds|assists|steals|block|boards)[^PT]*?) from {P}"
    rule(f"(?:behind|led by|got) {figures}", lambda s, words, player: _aside(s, words, player, ours=True))
    rule(
        f"(?:overcame|withstood|despite) {figures}",
        lambda s, words, player: _aside(s, words, player, ours=False),
    )
    rule("despite {P}'s (.+)", lambda s, player, words: _aside(s, str(words), player, ours=False))


def _aside(s: State, words: str, player: int, ours: bool) -> bool:
    """Figures of a player who is not the subject. At the head of a sentence, his is the winning side."""
    team = s.team
    s.about_player(player)
    true = not read(s, words) and (_margin(s) > 0) == ours and (team is None or (team is s.us) == ours)
    s.team, s.player = team, None
    return true


def _course() -> None:
    def ahead(s: State, ours: int, theirs: int, when: str) -> bool:
        return ours > theirs and _scored(s, 1, BREAKS[when]) == (ours, theirs)

    def outscored(s: State, ours: int, theirs: int, span: str) -> bool:
        return ours > theirs and _scored(s, *SPANS[span]) == (ours, theirs)

    def behind(s: State, theirs: int, ours: int, when: str) -> bool:
        return ours < theirs and _scored(s, 1, BREAKS[when]) == (ours, theirs)

    def extra(s: State, ours: int, theirs: int, plain: str | None, count: int | None) -> bool:
        scored = tuple(club.line["PTS"] - club.points(1, 4) for club in (s.us, s.them))
        return ours > theirs and scored == (ours, theirs) and (bool(plain) or _overtimes(s) == (count or 1))

    def difference(s: State, number: int, team: int, ours: int, theirs: int) -> bool:
        s.about_team(team)
        return _scored(s, number, number) == (ours, theirs) and 0 < _margin(s) <= ours - theirs

    def level(s: State, points: int, when: str | None) -> bool:
        return all(club.points(1, BREAKS[when] if when else 4) == points for club in s.match.clubs)

    rule(f"(?:led|were up|was up|and) {{s}} {BREAK}", ahead)
    rule(f"(?:jumped out to|built) a {{s}} lead {BREAK}", ahead)
    rule(f"trailed {{s}} {BREAK}", behind)
    rule(
        f"down {{s}} {BREAK}, {{T}}", lambda s, a, b, when, team: s.about_team(team) and behind(s, a, b, when)
    )
    rule(
        "(?:led by {n} at|(?:took|carried) a {n}-point lead into) halftime",
        lambda s, a, b: _lead(s, 2) == (a or b),
    )
    rule(f"the (?:game was|teams were) tied at {{n}} (?:{BREAK}|(?:at the end of|after) regulation)", level)
    _versus(f"outscor(?:ed|ing) {{O}} {{s}} {SPAN}", outscored)
    rule("outscored {O} {s} in (?:(overtime)|the (?:{n} )?extra periods?)", extra)
    rule(
        "won the {nth} quarter {s}",
        lambda s, number, *score: outscored(s, *score, f"in the {number}th quarter"),
    )
    rule("used a {s} {nth} quarter", lambda s, a, b, number: outscored(s, a, b, f"in the {number}th quarter"))
    rule("rides? big {nth} quarter", lambda s, number: _lead(s, number) - _lead(s, number - 1) >= 15)
    rule("the difference was the {nth} quarter, when {T} outscored {O} {s}", difference)
    rule("to force overtime", _overtimes)
    rule(
        f"(?:(?:came back|rallied) from {{n}} points down|(?:overcame|erased|rallied from) a {{n}}-point(?: deficit)?) "
        f"{BREAK}(?: deficit)?",
        lambda s, a, b, when: _won(s) and _lead(s, BREAKS[when]) == -(a or b),
    )
    rule(
        "rall(?:y|ies) from {n} down",
        lambda s, n: _won(s) and -n in [_lead(s, quarter) for quarter in (1, 2, 3)],
    )


def _total(club: Club, stat: str) -> int:
    if stat == "BENCH":
        return sum(player.line["PTS"] for player in club.players if not player.started)
    return club.line.get({"TO": "TOV"}.get(stat, stat), club.sum(stat))


def _both(s: State, stat: str) -> tuple[int, int]:
    return _total(s.us, stat), _total(s.them, stat)


def _shots(s: State, kind: str, made: int, tried: int, club: Club | None = None) -> bool:
    if s.player and not club:
        return (s.he.line[f"{kind}M"], s.he.line[f"{kind}A"]) == (made, tried)
    return ((club or s.us).sum(f"{kind}M"), (club or s.us).sum(f"{kind}A")) == (made, tried)


def _team_figures() -> None:
    def shooting(club: Club, field: int, deep: int | None) -> bool:
        return club.line["FG_PCT"] == field and deep in (None, club.line.get("FG3_PCT"))

    def edge(s: State, stat: str, ours: int, theirs: int) -> bool:
        return ours > theirs and _both(s, stat) == (ours, theirs)

    percents = f"{JUST}{{n}} percent(?: {FIELD})?(?: and {{n}} percent {DEEP})?"
    rule(f"(?:shot|shoots?|despite shooting) {percents}", lambda s, *both: shooting(s.us, *both))
    _versus(
        f"(?:held|holds?|holding) {{O}} to {percents}",
        lambda s, *both: both[0] < 45 and shooting(s.them, *both),
    )
    rule("compared with {n} percent for {O}", lambda s, field: shooting(s.them, field, None))
    rule(
        f"(?:despite )?(?:made|making|hit|had|handed out|committed|committing) {{n}} {NOUN} to {{O}}'s {{n}}",
        lambda s, ours, noun, theirs: edge(s, NOUNS[noun], ours, theirs),
    )
    rule(
        f"committed {JUST}{{n}} turnovers?, while {{O}} (?:had|committed) {{n}}",
        lambda s, *both: _both(s, "TO") == both,
    )
    rule(
        f"(?:went|shot) {SHOTS} (?:({DEEP})|from the free-throw line), "
        "while {O} (?:made|hit|went) {n}(?: of |-for-){n}",
        lambda s, a, b, deep, c, d: (
            _shots(s, kind := "FG3" if deep else "FT", a, b, s.us) and _shots(s, kind, c, d, s.them)
        ),
    )
    rule(
        "(?:despite )?(?:out-rebound(?:ed|ing) {O}|(?:won|winning) the rebounding battle) {s}",
        lambda s, *both: edge(s, "REB", *both),
    )
    places = {"on the boards": "REB", "in rebounds": "REB", "in assists": "AST", "in bench points": "BENCH"}
    rule(
        f"(?:had|held) a {{s}} (?:edge|advantage) ({'|'.join(places)})",
        lambda s, a, b, of: edge(s, places[of], a, b),
    )
    rule(
        "{T}'s (?:bench|reserves) outscored {O}'s (?:bench|reserves) {s}",
        lambda s, team, *both: s.about_team(team) and edge(s, "BENCH", *both),
    )
    rule("(?:got|gets?) {n} (?:points )?from (?:their |its )?bench", lambda s, n: _total(s.us, "BENCH") == n)
    rule("had {n} players (?:score )?in double figures", lambda s, n: len(_tens(s.us)) == n)
    rule(
        "{n} players scored in double figures for {T}",
        lambda s, n, team: s.about_team(team) and len(_tens(s.us)) == n,
    )


def _tens(club: Club) -> list[Athlete]:
    return [player for player in club.players if player.line["PTS"] >= 10]


def _run(results: list[bool], won: bool) -> int:
    return len(list(takewhile(lambda each: each is won, results)))


def _snapped(club: Club, length: int, was_winning: bool) -> bool:
    return club.past[0] is not was_winning and _run(club.past[1:], was_winning) == length


def _past() -> None:
    def form(s: State, verb: str, straight: int | None, count: int | None, games: int | None) -> bool:
        won, past = verb == "won", s.us.past
        recent = games is None or (len(past) >= games and past[:games].count(won) == count)
        return straight in (None, _run(past, won)) and recent and (straight or games) is not None

    def series(s: State, wins: int, losses: int) -> bool:
        records = [(club.line["WINS"], club.line["LOSSES"]) for club in (s.us, s.them)]
        return _won(s) and s.match.date.month in (4, 5, 6) and records == [(wins, losses), (losses, wins)]

    def standing(s: State) -> int:
        return (
            s.us.line["WINS"] - s.us.line["LOSSES"]
            if series(s, s.us.line["WINS"], s.us.line["LOSSES"])
            else 99
        )

    rule(
        "ha(?:ve|s) (?:now )?(won|lost|dropped)(?: {n} (?:straight games|games in a row|in a row|straight))?"
        "(?:(?: and)? {n} of (?:their|its) last {n}(?: games)?)?",
        form,
    )
    rule(
        "it was {T}'s {nth} straight (win|victory|loss|defeat)",
        lambda s, team, n, noun: s.about_team(team) and _run(s.us.past, noun in ("win", "victory")) == n,
    )
    rule(
        "(?:won|for) (?:their |its )?{nth} (?:straight|consecutive) (?:game|win|victory)",
        lambda s, n: _run(s.us.past, True) == n,
    )
    rule(
        "(?:extend(?:ed|ing)|ran|running) (?:their|its) winning streak to {n} games",
        lambda s, n: _run(s.us.past, True) == n,
    )
    rule(
        "(?:snapp(?:ed|ing)|end(?:ed|ing)?) (?:a )?{n}-game (?:losing streak|skid)",
        lambda s, n: _snapped(s.us, n, False),
    )
    rule("(?:snapping|end(?:ing|s)?) {O}'s {n}-game winning streak", lambda s, n: _snapped(s.them, n, True))
    _versus(
        "hand(?:ed|ing|s)? {O} (?:their |its )?{nth} straight loss",
        lambda s, n: _run(s.them.past, False) == n,
    )
    rule(
        "the (?:win (?:snapped|ended) a {n}-game losing|loss (?:snapped|ended) a {n}-game winning) streak for {T}",
        lambda s, skid, run, team: s.about_team(team) and _snapped(s.us, skid or run, bool(run)),
    )
    rule(
        "(?:taking a|for) {s} (?:series lead|lead in the series)",
        lambda s, a, b: 4 > a > b and series(s, a, b),
    )
    rule("(?:tying|evening) the series at {s}", lambda s, a, b: a == b and series(s, a, b))
    rule("cut(?:ting)? (?:their |its )?series deficit to {s}", lambda s, a, b: a > b and series(s, b, a))
    rule("(?:winning|closing out) the series {s}", lambda s, a, b: a == 4 and series(s, a, b))
    rule("even series", lambda s: standing(s) == 0)
    rule("win series", lambda s: standing(s) < 99 and s.us.line["WINS"] == 4)


def _is_day(s: State, day: str | None) -> bool:
    following = s.us.following
    if following is None or day is None:
        return bool(following and s.them.following and following.date == s.them.following.date)
    if day.endswith("day"):
        return day == following.date.strftime(
            "%A"
        ).lower() and following.date - s.match.date < datetime.timedelta(7)
    month, number = day.replace(".", "").split()
    return following.date.strftime("%B").lower().startswith(month) and following.date.day == int(number)


def _names(s: State, code: str) -> tuple[str, str]:
    """The name and the city that a masked team or city stands for."""
    if code[0] == "T":
        return s.match.clubs[int(code[1])].name, s.match.clubs[int(code[1])].city
    return (code[2:].replace("_", " "),) * 2


def _place(city: str) -> str:
    return "Los Angeles" if city == "LA" else city


def _next(s: State, home: bool, opponent: str, day: str | None, city: str | None = None) -> bool:
    following = s.us.following
    if following is None or (following.home, following.opponent) != (home, _names(s, opponent)[0]):
        return False
    return _is_day(s, day) and (
        city is None or _place(_names(s, city)[1]) == _place(s.match.cities[following.opponent])
    )


def _ahead() -> None:
    def rematch(s: State, game: int | None, day: str, city: str | None) -> bool:
        following = s.about_team(0) and s.us.following
        if not following or following.opponent != s.them.name or not _is_day(s, day):
            return False
        host = s.us if following.home else s.them
        return game in (None, s.us.line["WINS"] + s.us.line["LOSSES"] + 1) and (
            not city or _place(_names(s, city)[1]) == _place(host.city)
        )

    meet = "(?:face|take on|play)"
    rule(
        f"(?:will )?(host|visit)s? {ANY_TEAM},? {DAY}", lambda s, verb, *rest: _next(s, verb == "host", *rest)
    )
    rule(
        f"will (stay|return|head) home to {meet} {ANY_TEAM},? {DAY}",
        lambda s, verb, *rest: s.us.home == (verb == "stay") and _next(s, True, *rest),
    )
    rule(
        rf"will (?:travel|head) to (T\d|C:\w+) to {meet} {ANY_TEAM},? {DAY}",
        lambda s, city, opponent, day: _next(s, False, opponent, day, city),
    )
    rule(f"will {meet} {ANY_TEAM} on the road,? {DAY}", lambda s, *rest: _next(s, False, *rest))
    rule(
        f"{{T}}'s next game will be (at home|on the road) against {ANY_TEAM},? {DAY}",
        lambda s, team, where, *rest: s.about_team(team) and _next(s, where == "at home", *rest),
    )
    rule(rf"(?:the teams (?:will )?meet again|game {{n}} is) {DAY}(?: in (T\d|C:\w+))?", rematch)


def _tops(s: State, among: list[Athlete]) -> bool:
    return s.he in among and all(other is s.he or other.line["PTS"] < s.he.line["PTS"] for other in among)


def _doubles(player: Athlete) -> int:
    return sum(player.line[stat] >= 10 for stat in ("PTS", "REB", "AST", "STL", "BLK"))


def _players() -> None:
    def his_team(s: State, team: int | None) -> bool:
        return team is None or s.he in s.match.clubs[team].players

    def counted(s: State, number: int, noun: str) -> bool:
        return (s.he.line[NOUNS[noun]] if s.player else _total(s.us, NOUNS[noun])) == number

    def splits(s: State, *numbers: int | None) -> bool:
        pairs = zip(("FG", "FG3", "FT"), numbers[::2], numbers[1::2], strict=True)
        return bool(s.he) and all(
            made is None or tried is None or _shots(s, kind, made, tried) for kind, made, tried in pairs
        )

    def two(s: State, first: int, second: int, *points: int | None) -> bool:
        said = [each for each in points if each is not None]
        both = [s.players[first], s.players[second]]
        right = [each.line["PTS"] for each in both] == [said[0], said[-1]]
        return s.about_player(second) and s.about_player(first) and right and both[1] in s.us.players

    def duo(s: State, first: int, second: int, points: int, team: int | None, total: int | None) -> bool:
        both = s.about_player(first) and s.he.line["PTS"] + s.players[second].line["PTS"]
        return (
            both == points
            and his_team(s, team)
            and total in (None, s.us.line["PTS"])
            and s.players[second] in s.us.players
        )

    def averages(s: State, points: str, rebounds: str | None, assists: str | None, games: int) -> bool:
        lines = [s.he.line, *s.he.earlier][:games]
        said = {"PTS": points, "REB": rebounds, "AST": assists}
        return len(lines) == games and all(
            abs(fmean(line[stat] for line in lines) - float(mean)) < 0.05
            for stat, mean in said.items()
            if mean
        )

    def reserves(s: State, rest: str) -> bool:
        return all(
            not s.players[int(word[1:])].started for word in rest.split() if word[0] == "P"
        ) and not read(s, rest)

    rule(f"{{n}} {NOUN}", counted)
    rule(f"{{n}}-{NOUN} night", counted)
    rule("(?:scores )?{n}(?= as| leads| lifts|$)", lambda s, n: s.he.line["PTS"] == n)
    rule("blocks {n} shots", lambda s, n: s.he.line["BLK"] == n)
    rule("in {n} minutes", lambda s, n: s.he.line["MIN"] == n)
    rule("a team-high {n} points", lambda s, n: counted(s, n, "point") and _tops(s, s.us.players))
    rule("a game-high {n} points", lambda s, n: counted(s, n, "point") and _tops(s, s.players))
    rule(r"\({s} fg(?:, {s} 3pt)?(?:, {s} ft)?\)", splits)
    rule(f"(?:(?:on|shot|went) {JUST})?{SHOTS} {FIELD}", lambda s, *shots: s.he and _shots(s, "FG", *shots))
    rule(f"{SHOTS} {DEEP}", lambda s, *shots: s.he and _shots(s, "FG3", *shots))
    rule("all {n} of his free throws", lambda s, n: s.he and _shots(s, "FT", n, n))
    rule("{n} of {n} free throws", lambda s, *shots: s.he and _shots(s, "FT", *shots))
    rule("(?:a )?(double|triple)-double", lambda s, kind: min(_doubles(s.he), 3) == OVERTIMES[kind])
    rule(
        "a {n}-point, {n}-rebound double-double",
        lambda s, *both: both == (s.he.line["PTS"], s.he.line["REB"]) and min(both) >= 10,
    )
    rule("(?:came )?off the bench", lambda s: not s.he.started)
    rule("off the bench, (P.+)", reserves)
    rule(
        r"for {T}(?: \({s}\))?",
        lambda s, team, *record: his_team(s, team) and (record[0] is None or _record(s.us, record)),
    )
    rule("for {T}, {P}", lambda s, team, player: s.about_player(player) and his_team(s, team))
    rule(
        "(?:led|paced|to lead|to pace|led the way for|was the (?:top|leading) scorer for) {T}",
        lambda s, team: his_team(s, team) and _tops(s, s.us.players),
    )
    rule(
        "{T} (?:were|was) led by {P}",
        lambda s, team, player: s.about_player(player) and his_team(s, team) and _tops(s, s.us.players),
    )
    rule(
        "led the (?:bench|2th unit|reserves)",
        lambda s: _tops(s, [each for each in s.us.players if not each.started]),
    )
    rule(
        "was next|followed|finished 2th on the team",
        lambda s: (
            sum(each.line["PTS"] >= s.he.line["PTS"] for each in s.us.players) == 2
            and not _tops(s, s.us.players)
        ),
    )
    rule(
        "was the only other player in double figures", lambda s: s.he in _tens(s.us) and len(_tens(s.us)) == 2
    )
    rule("{P} and {P} (?:each (?:scored|had|added) {n} points|(?:scored|added) {n} points apiece)", two)
    rule("{P} and {P} (?:scored|added) {n} and {n} points(?=(?: for T\\d)?, respectively)", two)
    rule("respectively", lambda s: True, states=False)
    rule("{P} and {P} combined for {n}(?: of {T}'s {n})? points", duo)
    mean = r"(\d+\.\d)"
    rule(
        f"(?:is averaging|has averaged) {mean} points(?:(?:,| and) {mean} rebounds)?(?: and {mean} assists)? "
        "over his last {n} games",
        averages,
    )
    rule(
        "has (?:now )?scored at least {n} points in {n} (?:straight|consecutive) games",
        lambda s, least, games: (
            _run([line["PTS"] >= least for line in (s.he.line, *s.he.earlier)], True) == games
        ),
    )


for _add in (_glue, _result, _course, _team_figures, _past, _ahead, _players):
    _add()
