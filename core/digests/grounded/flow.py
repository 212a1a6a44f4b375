"""The sentences about the teams: how the game went, what decided it, their form and what comes next."""

import datetime
from collections.abc import Collection, Iterator

from ..data.games import Game, Team
from ..data.teams import SHARED_CITIES
from .angles import Kind, best_quarter, worst_break
from .facts import DOUBLE_FIGURES, GameFacts, Side
from .grammar import Clause, Value, flags
from .steps import Step, Worth

# The least difference between the teams that explains something, by figure. Fewer turnovers are better.
EDGES = {"TEAM-FG_PCT": 4, "FG3M": 4, "TEAM-REB": 7, "TEAM-TOV": -5, "FTM": 8, "TEAM-AST": 7, "BENCH": 15}
MOST_EDGES = 3
TELLING_SWING = 5  # points
TELLING_QUARTER = 8
LOPSIDED_QUARTER = 12  # worth a sentence even after the score of its half
STIFLED = 38  # percent from the field
MANY_SCORERS = 6
QUIET_BENCH = 25  # points
STREAK_FACTS = {
    Kind.STREAK: ("STREAK_W", "FORM_W"),
    Kind.SKID: ("STREAK_L", "FORM_L"),
    Kind.SNAPPED: ("SNAPPED_BY_W",),
    Kind.ENDED: ("SNAPPED_BY_L",),
}
PLACES = {"LA": "Los Angeles"}
NOT_PLACES = ("Golden State",)
MONTHS = ("Jan.", "Feb.", "March", "April", "May", "June", "July", "Aug.", "Sept.", "Oct.", "Nov.", "Dec.")


def flow_steps(facts: GameFacts, told: Collection[Kind]) -> Iterator[Step]:
    """The score at the breaks that mattered, overtime, and the quarter that the winners won best."""
    if not facts.quarters:
        return
    game, teams = facts.game, _teams(facts)
    course, covered = _course(facts)
    quarter, by = best_quarter(facts)
    if course and Kind.QUARTER in told:
        course = _without_quarter(facts, course, quarter)
    if course:
        yield Step(course, Worth.STORY if Kind.COMEBACK in told else Worth.FLOW + 8 * (facts.margin >= 20))
    if game.overtime:
        level, count = facts.score_after(4)[0], game.overtimes
        name = (
            "overtime" if count is None else "the extra period" if count == 1 else "the {COUNT} extra periods"
        )
        extra = {
            "REGULATION": level,
            "EXTRA_W": game.winner.points - level,
            "EXTRA_L": game.loser.points - level,
        }
        known = teams | extra | flags(FORCED=course) | {"EXTRA_TIME": Clause(name, {"COUNT": count or 0})}
        yield Step(Clause("@extra_time", known), Worth.FLOW - 1 if course else Worth.STORY)
    elif (
        by >= TELLING_QUARTER
        and (quarter not in covered or (by >= LOPSIDED_QUARTER and len(covered) == 2))
        and Kind.QUARTER not in told
    ):
        won, lost = facts.quarters[quarter - 1]
        known = teams | {"QUARTER": quarter, "QUARTER_W": won, "QUARTER_L": lost}
        yield Step(Clause("@best_quarter", known | flags(DECISIVE=by >= facts.margin)), Worth.DETAIL + by)


def _teams(facts: GameFacts) -> dict[str, Value]:
    return {"W": facts.game.winner, "L": facts.game.loser}


def _course(facts: GameFacts) -> tuple[Clause | None, Collection[int]]:
    """One sentence on the course of regulation, and the quarters that leave nothing more to tell."""
    lead, overtime = facts.lead_after, facts.game.overtime
    worst, best = worst_break(facts), max((3, 2), key=lead)
    if lead(worst) <= -DOUBLE_FIGURES:
        return _from_the_break(facts, "@turnaround", worst), {4} if worst == 3 else ()
    for quarter in (3, 2):
        if lead(quarter) < 0 and not (overtime and lead(3) > 0):
            return _from_the_break(facts, "@turnaround", quarter), range(quarter + 1, 5)
        if lead(quarter) == 0 and not overtime:
            return _from_the_break(facts, "@level", quarter), range(quarter + 1, 5)
    if lead(best) - lead(4) >= TELLING_SWING and lead(4) < DOUBLE_FIGURES:
        return _from_the_break(facts, "@fightback", best), range(1, 5)
    if overtime:
        return None, ()
    known = _teams(facts) | {"HALF_GAP": lead(2)} | flags(FAST_START=lead(1) >= TELLING_QUARTER)
    for name, quarter in (("FIRST", 1), ("HALF", 2), ("THIRD", 3)):
        known[f"{name}_W"], known[f"{name}_L"] = facts.score_after(quarter)
    return Clause("@front_running", known), {1}


def _without_quarter(facts: GameFacts, course: Clause, quarter: int) -> Clause | None:
    """The course of a game whose lead has given that quarter's score already."""
    if quarter == 4 and "BREAK_3" in course.facts:
        return Clause("@trailed", course.facts) if facts.lead_after(3) < 0 else None
    return Clause(
        course.pattern, {fact: value for fact, value in course.facts.items() if fact != "FAST_START"}
    )


def _from_the_break(facts: GameFacts, rule: str, quarter: int) -> Clause:
    (won, lost), (all_won, all_lost) = facts.score_after(quarter), facts.score_after(4)
    scores = {
        "AHEAD": max(won, lost),
        "BEHIND": min(won, lost),
        "REST_W": all_won - won,
        "REST_L": all_lost - lost,
    }
    return Clause(
        rule, _teams(facts) | scores | {f"BREAK_{quarter}": 1} | flags(OVERTIME=facts.game.overtime)
    )


def edge_steps(facts: GameFacts, told: Collection[Kind]) -> Iterator[Step]:
    """The team figures in which the winners were clearly better, the clearest first."""
    sizes = {
        figure: (pair[0] - pair[1]) / least for figure, least in EDGES.items() if (pair := facts.both(figure))
    }
    in_the_lead = {"BENCH": Kind.BENCH, "FG3M": Kind.THREES}
    shooting = facts.both("TEAM-FG_PCT")
    if shooting and shooting[1] <= min(STIFLED, shooting[0]):
        sizes["TEAM-FG_PCT"] = max(sizes["TEAM-FG_PCT"], 1)
    clear = [figure for figure, size in sizes.items() if size >= 1]
    clear.sort(key=lambda figure: (in_the_lead.get(figure) not in told, -sizes[figure]))
    if shooting and shooting[0] <= 40 and shooting[0] < shooting[1]:
        yield Step(Clause("@cold_winners", _edge(facts, "TEAM-FG_PCT")), Worth.EDGE - 8)
    for place, figure in enumerate(clear[:MOST_EDGES]):
        known, rule = _edge(facts, figure) | flags(ALSO=place == 1), f"@{figure.replace('-', '_')}"
        if figure == "TEAM-FG_PCT" and {Kind.SHOOTING, Kind.DEFENCE} & {*told}:
            known |= flags(SAID_OURS=Kind.SHOOTING in told, SAID_THEIRS=Kind.DEFENCE in told)
            rule = "@shooting_to_add"
        supports = in_the_lead.get(figure) in told
        rule += "_to_add" * supports  # the lead has the winners' figure
        yield Step(Clause(rule, known), Worth.FLOW + 6 if supports else Worth.EDGE - 7 * place)
    yield from _against_the_result(facts, sizes)
    deep = facts.both("TEAM-FG3_PCT")
    if (
        shooting
        and deep
        and "TEAM-FG_PCT" not in clear[:MOST_EDGES]
        and (shooting[0], deep[0]) > (shooting[1], deep[1])
        and not {Kind.SHOOTING, Kind.DEFENCE} & {*told}
    ):
        threes = {"OURS_THREES": deep[0], "THEIRS_THREES": deep[1]}
        yield Step(Clause("@even_shooting", _edge(facts, "TEAM-FG_PCT") | threes), Worth.BACKGROUND)
    scorers = sum(player.count("PTS") >= DOUBLE_FIGURES for player in facts.winners.players)
    if scorers >= MANY_SCORERS and facts.winners.sums:
        yield Step(Clause("@balance", _teams(facts) | {"SCORERS": scorers}), Worth.DETAIL + scorers)


def _against_the_result(facts: GameFacts, sizes: dict[str, float]) -> Iterator[Step]:
    """The one figure in which the losers were far better."""
    names = {"TEAM-REB": "BOARDS", "FG3M": "THREES", "TEAM-TOV": "TURNOVERS"}
    figure = min(names, key=lambda each: sizes.get(each, 0))
    if sizes.get(figure, 0) <= -1.25:
        yield Step(Clause("@losers_edge", _edge(facts, figure) | {names[figure]: 1}), Worth.DETAIL)


def _edge(facts: GameFacts, figure: str) -> dict[str, Value]:
    ours, theirs = facts.both(figure) or (0, 0)
    known = (
        _teams(facts)
        | {"OURS": ours, "THEIRS": theirs}
        | flags(HELD=theirs <= 43, NONE=not theirs, HOT=ours >= 47, CAREFUL=ours <= 12)
    )
    known |= flags(FEW=figure == "BENCH" and theirs <= QUIET_BENCH)
    if figure in ("FG3M", "FTM") and (tried := facts.both(f"{figure[:-1]}A")):
        known |= {"OURS_TRIED": tried[0], "THEIRS_TRIED": tried[1]}
    if figure == "TEAM-FG_PCT" and (deep := facts.both("TEAM-FG3_PCT")):
        known |= {"OURS_DEEP": deep[0], "THEIRS_DEEP": deep[1]} if deep[0] >= max(36, deep[1]) else {}
        known |= {"COLD_DEEP": deep[1]} if deep[1] <= 32 else {}
    return known


def form_steps(facts: GameFacts, side: Side, told: Collection[Kind]) -> Iterator[Step]:
    """The team's streak or recent form, unless the lead has it."""
    said = {fact for kind in told for fact in STREAK_FACTS.get(kind, ())}
    past = {fact: value for fact, value in side.team.past.items() if fact not in said}
    if not facts.game.playoff and (
        lengths := [value for fact, value in past.items() if fact != "FORM_GAMES"]
    ):
        yield Step(Clause("@form", {**past, "T": side.team.team}), Worth.FORM + min(max(lengths), 10))


def next_game_steps(facts: GameFacts) -> Iterator[Step]:
    """Each team's next game, where the schedule settles it."""
    game, upcoming = facts.game, facts.winners.next_game
    if upcoming and upcoming.opponent == game.loser.name:
        host, record = game.winner if upcoming.home else game.loser, game.winner.record
        known: dict[str, Value] = {"DAY": _day(game, upcoming.date)}
        known |= (
            {"CITY": PLACES.get(host.city, host.city)}
            if host.city not in ("", *NOT_PLACES, game.opponent(host).city)
            else {}
        )
        known |= {"GAME": sum(record) + 1} if game.playoff and record else {}
        yield Step(Clause("@rematch", known), Worth.NEXT_GAMES, opens_paragraph=True)
        return
    dates = [side.next_game and side.next_game.date for side in facts.sides]
    found = (_next_game(game, facts.winners, False), _next_game(game, facts.losers, dates[0] == dates[1]))
    if fixtures := [known for known in found if known]:
        both = {
            f"{place}_{tense}": Clause(rule, known)
            for place, known in zip(("FIRST", "SECOND"), fixtures, strict=False)
            for tense, rule in (("WILL", "@will_play"), ("DOES", "@plays"))
        }
        yield Step(Clause("@next_games", both), Worth.NEXT_GAMES, opens_paragraph=True)


def _next_game(game: Game, side: Side, same_day: bool) -> dict[str, Value] | None:
    team, fixture = side.team.team, side.next_game
    if not fixture:
        return None
    opponent = Team(fixture.opponent, fixture.opponent_city, not fixture.home, {}, ())
    known: dict[str, Value] = {"T": team, "OPPONENT": opponent, "DAY": _day(game, fixture.date)}
    known |= flags(HOME=fixture.home, AWAY=not fixture.home, SAME_DAY=same_day)
    known |= flags(WAS_HOME=team.home, WAS_AWAY=not team.home) if game.home_known else {}
    nearby = {
        game.home.city,
        team.city,
        *(SHARED_CITIES if {game.home.city, team.city} & {*SHARED_CITIES} else ()),
    }
    if opponent.city and opponent.city not in nearby and opponent.city not in NOT_PLACES:
        known["CITY"] = PLACES.get(opponent.city, opponent.city)
    return known


def _day(game: Game, date: datetime.date) -> str:
    """A weekday is clear only within the week."""
    return date.strftime("%A") if (date - game.date).days < 7 else f"{MONTHS[date.month - 1]} {date.day}"
