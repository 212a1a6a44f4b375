"""What a digest covers, in which order, and what each sentence is worth."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from .angles import Angle, Kind
from .facts import DOUBLE_FIGURES, GameFacts, Side, Subject
from .flow import edge_steps, flow_steps, form_steps, next_game_steps
from .grammar import Clause, Value, flags
from .lead import Lead
from .lines import Detail, weight
from .steps import Step, Worth

BIG_NIGHT = 40  # points, which belong in the first two sentences
RARE_FEAT = 0.02  # the share of games; a feat this rare follows the lead, as a triple-double does
COVERED_FROM = {"PTS": DOUBLE_FIGURES, "REB": DOUBLE_FIGURES, "AST": 8, "BLK": 4, "STL": 4}
NAME_SELECTED = 0.1  # the chance from which a selected player is covered. Tuned on validation games
SELECTION_WORTH = 12
FIRST_FROM = 20  # points, whose scorers come before fuller lines with fewer
RARE_STEALS = 6  # fewer are no reason to cut a top scorer
DUO_FROM = 25  # points each
ALONE = 2  # a team's first players, who have a sentence each


def plan(facts: GameFacts, angles: Sequence[Angle], lead: Lead, detail: Detail) -> list[Step]:
    """The lead and what supports it; how the game was won; each team's players and form; the next games."""
    feats = {angle.player for angle in angles if angle.player and _is_feat(angle)}
    big = [each for each in facts.players if each.count("PTS") >= BIG_NIGHT and each is not lead.hero]
    rare = [each.player for each in angles if each.share <= RARE_FEAT or each.kind is Kind.TRIPLE_DOUBLE]
    big += [each for each in dict.fromkeys(rare) if each and each not in (lead.hero, *big)][
        : max(2 - len(big), 0)
    ]
    steps = [Step(lead.sentence, Worth.LEAD)]
    if big:
        steps.append(Step(_big_nights(big, detail), Worth.BIG_NIGHT))
    if lead.hero:
        steps += _rest_of_the_line(lead.hero, lead, angles, detail)
    steps += _paragraph([*flow_steps(facts, lead.told), *edge_steps(facts, lead.told)])
    named = {*big, lead.hero}
    for side in facts.sides:
        players = _player_steps(side, named, feats, detail)
        steps += _paragraph([*players, *form_steps(facts, side, lead.told)])
    return [*steps, *next_game_steps(facts)]


def _is_feat(angle: Angle) -> bool:
    return angle.size >= RARE_STEALS if angle.kind is Kind.STEALS else angle.kind is not Kind.POINTS


def _paragraph(steps: list[Step]) -> list[Step]:
    return [replace(step, opens_paragraph=not place) for place, step in enumerate(steps)]


def _big_nights(players: Sequence[Subject], detail: Detail) -> Clause:
    if len(players) == 1:
        return Clause("@for_his_team.", detail.line(players[0]))
    terse = replace(detail, terse=True)
    clauses = {
        f"P{place}": Clause(
            "{P} @did_briefly" if place and players[place - 1].team is each.team else "@for_his_team",
            terse.line(each),
        )
        for place, each in enumerate(players)
    }
    *others, last = (f"{{{name}}}" for name in clauses)
    return Clause(f"{', '.join(others)}, and {last}.", clauses)


def _rest_of_the_line(hero: Subject, lead: Lead, angles: Sequence[Angle], detail: Detail) -> Iterator[Step]:
    figures = [stat for stat in replace(detail, chances=None).figures(hero) if stat not in lead.heros_figures]
    line = _without(detail.line(hero, figures), *lead.heros_figures)
    if "HOT_FROM_DEEP" in lead.heros_figures:
        line.pop("SHOW_THREES", None)
    untold = any(
        angle.player is hero and angle.kind in (*figures, *line.keys() & {"TRIPLE_DOUBLE"})
        for angle in angles
    )
    if figures or "SHOW_SHOOTING" in line:
        yield Step(Clause("@rest_of_the_line", line), Worth.FEAT if untold else Worth.FLOW + 2)
    yield from _player_form(hero)


def _player_form(player: Subject) -> Iterator[Step]:
    if player.past:
        yield Step(Clause("@player_form", {**player.past, "P": player.owner}), Worth.FORM - 3)


def _player_steps(
    side: Side, named: set[Subject | None], feats: set[Subject], detail: Detail
) -> Iterator[Step]:
    """The top scorer, then the others by the lines that are given. Lesser lines go two to a sentence."""
    order = side.players[:1] + sorted(
        side.players[1:],
        key=lambda each: (each.count("PTS") < FIRST_FROM, -weight(each, detail.figures(each))),
    )
    covered = [
        each for place, each in enumerate(order) if place < ALONE or each in feats or _covered(each, detail)
    ]
    waiting = [
        each for each in covered if each not in named and (each.count("PTS") > 1 or detail.figures(each))
    ]
    in_double_figures = [each for each in side.players if each.count("PTS") >= DOUBLE_FIGURES]
    first = True
    while waiting:
        player = waiting.pop(0)
        place = covered.index(player)
        worth = Worth.FEAT if player in feats else _worth(player, place, detail)
        line = detail.line(player) | flags(
            FOLLOWS=place and not (player in feats and detail.terse),
            TEAMMATE=place,
            NEW_SIDE=first,
            ONLY_OTHER=place == 1 and side.sums and in_double_figures == covered[:2] and not first,
        )
        if place != 1:
            line.pop("SECOND", None)
        if (
            place >= ALONE
            and not first
            and waiting
            and all(_short(each, feats, detail) for each in (player, waiting[0]))
        ):
            fresh = "BENCH" not in covered[place - 1].facts  # or "off the bench" would come twice running
            pair = sorted((player, waiting.pop(0)), key=lambda each: -each.count("PTS"))
            one, other = (detail.line(each) | flags(FOLLOWS=True) for each in pair)
            yield Step(_two_players(one, other, fresh), worth)
        elif place:
            yield Step(Clause("@player", line), worth)
        else:
            yield from _top_scorer(player, line, worth)
        if place == 1 and covered[1] is side.players[1] and player.count("PTS") >= DUO_FROM:
            yield _duo(side, worth)
        first = False


def _top_scorer(player: Subject, line: dict[str, Value], worth: float) -> Iterator[Step]:
    """His shooting gets a sentence of its own, where there is more to it than field goals."""
    apart = "SPLITS" not in line and line.keys() & {"SHOW_THREES", "SHOW_FREE_THROWS"}
    yield Step(Clause("@player", _without(line, "SHOW_SHOOTING", "RAINING_THREES") if apart else line), worth)
    if apart:
        yield Step(Clause("@rest_of_the_line", _without(line, "REST", "TRIPLE_DOUBLE")), Worth.DETAIL + 8)
    yield from _player_form(player)


def _duo(side: Side, worth: float) -> Step:
    first, second = side.players[:2]
    known: dict[str, Value] = {
        "P": first.owner,
        "OTHER": second.owner,
        "T": first.team,
        "ALL": first.team.points,
    }
    return Step(
        Clause("@duo", known | {"BOTH": first.count("PTS") + second.count("PTS")}),
        min(worth - 1, Worth.DETAIL),
    )


def _without(line: dict[str, Value], *facts: str) -> dict[str, Value]:
    return {fact: value for fact, value in line.items() if fact not in facts}


def _covered(player: Subject, detail: Detail) -> bool:
    if any(player.count(stat) >= least for stat, least in COVERED_FROM.items()):
        return True
    selected = detail.chances and detail.chances(player, "PLAYER_NAME") >= NAME_SELECTED
    return bool(selected) and weight(player) >= DOUBLE_FIGURES and bool(detail.figures(player))


def _worth(player: Subject, place: int, detail: Detail) -> float:
    """A winner's line is worth a little more than a loser's."""
    won = "WON" in player.facts
    if not place:
        return Worth.TOP_SCORER + won
    selected = SELECTION_WORTH * (detail.chances(player, "PLAYER_NAME") - 0.5) if detail.chances else 0
    return min(
        Worth.DETAIL - 10 + weight(player) + 4 * won + 6 * (place < ALONE) + selected, Worth.TOP_SCORER - 1
    )


def _short(player: Subject, feats: set[Subject], detail: Detail) -> bool:
    return player not in feats and len(detail.figures(player)) <= 1 and player.count("PTS") < 18


def _two_players(first: dict[str, Value], second: dict[str, Value], may_open_with_bench: bool) -> Clause:
    reserves = may_open_with_bench and "BENCH" in first and "BENCH" in second
    plain = [_without(line, "SHOW_SHOOTING", *["BENCH"] * reserves) for line in (first, second)]
    known: dict[str, Value] = {
        "FIRST": Clause("{P} @did{T:for}", plain[0]),
        "SECOND": Clause("{P} @did", plain[1]),
    }
    known |= flags(RESERVES=reserves)
    if not any(line.keys() & {"REST", "BENCH", "SPLITS"} for line in (first, second)):
        known |= {"P": first["P"], "T": first["T"], "OTHER": second["P"]}
        known |= {"PTS": first["PTS"], "OTHER_PTS": second["PTS"]} | flags(
            ALIKE=first["PTS"] == second["PTS"]
        )
    return Clause("@two_players", known)
