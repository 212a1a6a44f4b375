"""The lead: which angles the first sentence and the headline carry."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from random import Random

from ..data.games import SERIES_WINS
from .angles import Angle, Kind
from .facts import DOUBLE_FIGURES, GameFacts, Subject
from .grammar import Clause, Value, flags
from .lines import NOUNS, Detail

LEADS_UP_TO = 0.2  # the commonness of an angle that can carry a lead
ADDED_UP_TO = 0.08  # of a streak that is added to another story
HERO_FROM = 22  # points, for the winners' top scorer to open a game with no better story
HERO_SHARE = 0.6  # of such games
MANNERS = (Kind.OVERTIME, Kind.ROUT, Kind.CLOSE)  # a verb or a phrase tells these, so they go with any story
STREAKS = (Kind.STREAK, Kind.SNAPPED, Kind.ENDED, Kind.SKID)
_STREAK_NAMES = {  # apart from the kinds' own names, which make a streak the whole story
    Kind.STREAK: "STREAK_TAIL",
    Kind.SNAPPED: "SNAPPED_TAIL",
    Kind.ENDED: "ENDED_STREAK",
    Kind.SKID: "LONGER_SKID",
}
OVERTIMES = {2: "double overtime", 3: "triple overtime", 4: "quadruple overtime"}
HEADLINE_FEATS = {
    Kind.POINTS: ("scores {PTS}", "{PTS}"),
    Kind.TRIPLE_DOUBLE: ("has triple-double", "triple-double"),
    Kind.REBOUNDS: ("grabs {REB} rebounds", "{REB}-rebound night"),
    Kind.ASSISTS: ("has {AST} assists", "{AST}-assist night"),
    Kind.BLOCKS: ("blocks {BLK} shots", "{BLK}-block night"),
    Kind.STEALS: ("has {STL} steals", "{STL}-steal night"),
    Kind.LONG_RANGE: ("hits {FG3M} threes", ""),
}


class Room(IntEnum):
    """How much a lead may hold. Each level drops something more to save words."""

    FULL = 0
    BRIEF = 1  # no cities, records or day
    ONE_STORY = 2
    RESULT = 3


@dataclass(frozen=True)
class Lead:
    """The first sentence and the headline, with what they tell so that it isn't told again."""

    facts: dict[str, Value]
    told: frozenset[Kind]
    hero: Subject | None
    heros_figures: frozenset[str]  # the facts of his that it states

    @property
    def sentence(self) -> Clause:
        """The first sentence."""
        return Clause("@lead", self.facts)

    @property
    def headline(self) -> Clause:
        """The same story in a headline's words."""
        return Clause("@headline", self.facts)


def choose_lead(facts: GameFacts, angles: Sequence[Angle], chance: Random, room: Room = Room.FULL) -> Lead:
    """The top angle, with a comeback and the manner of the win always, and a hero or a streak where they fit."""
    strong = [each for each in angles if each.commonness <= LEADS_UP_TO and each.kind not in MANNERS]
    strong = strong[: {Room.ONE_STORY: 1, Room.RESULT: 0}.get(room)]
    story = next((each for each in strong if each.kind is Kind.COMEBACK), None)
    if not story and strong and not strong[0].player:
        story = strong[0]
    feat = strong[0] if strong and strong[0].player else None
    if not strong and room < Room.ONE_STORY:
        feat = _everyday_hero(facts, chance)
    streak = next((each for each in strong if each.kind in STREAKS and each.commonness <= ADDED_UP_TO), None)
    if story and story.kind in STREAKS:
        streak, story = (story, None) if story.kind is Kind.ENDED or chance.random() < 0.4 else (story, story)
    elif story and feat:
        streak = None  # two stories fill a sentence
    known = _result(facts, room) | (_story(facts, story) if story else {"PLAIN": 1})
    known |= _ending(facts, known, streak, story) if room < Room.RESULT else {}
    said: frozenset[str] = frozenset()
    if feat and feat.player:
        hero, said = _hero(feat.player, feat.kind, crowded=story is not None or room >= Room.ONE_STORY)
        known |= hero
    told = frozenset(each.kind for each in (story, streak) if each)
    return Lead(known, told, feat.player if feat else None, said)


def _everyday_hero(facts: GameFacts, chance: Random) -> Angle | None:
    for player in facts.winners.players[:1]:
        points = player.count("PTS")
        if (
            "TEAM_HIGH" in player.facts
            and points >= HERO_FROM
            and (points >= 30 or chance.random() < HERO_SHARE)
        ):
            return Angle(Kind.POINTS, points, player)
    return None


def _result(facts: GameFacts, room: Room) -> dict[str, Value]:
    game, margin = facts.game, facts.margin
    known: dict[str, Value] = {
        **{"W": game.winner, "L": game.loser, "W_PTS": game.winner.points, "L_PTS": game.loser.points},
        **flags(
            ROUT=margin >= 20 and not game.overtime,
            CLOSE=margin <= 3,
            HELD_OFF=margin <= 5 and facts.lead_after(3) >= margin + 5 and not game.overtime,
            BRIEF=room > Room.FULL,
        ),
    }
    if game.weekday and room is Room.FULL:
        known["DAY"] = game.weekday
    if game.overtime:
        name = OVERTIMES.get(game.overtimes or 1, "overtime")
        known |= {"OVERTIME": name, "OVERTIME_BEFORE_A_NOUN": name.replace(" ", "-")}
    return known


def _story(facts: GameFacts, angle: Angle) -> dict[str, Value]:
    if angle.kind is Kind.COMEBACK:
        return {"COMEBACK": angle.size, f"BREAK_{angle.quarter}": 1}
    if angle.kind is Kind.QUARTER:
        won, lost = facts.quarters[angle.quarter - 1]
        return {"QUARTER": angle.quarter, "QUARTER_W": won, "QUARTER_L": lost}
    return {angle.kind: facts.winners.sums["BENCH"] if angle.kind is Kind.BENCH else abs(angle.size)}


def _ending(
    facts: GameFacts, known: dict[str, Value], streak: Angle | None, story: Angle | None
) -> dict[str, Value]:
    """What the win means: for the series, or for a streak."""
    own: dict[str, Value] = {"W": known["W"], "L": known["L"]}
    if facts.game.playoff and (record := facts.game.winner.record):
        wins, losses = record
        over = wins == SERIES_WINS
        own |= {"WINS": wins, "LOSSES": losses}
        own |= flags(
            SERIES_WON=over, AHEAD=wins > losses and not over, LEVEL=wins == losses, BEHIND=wins < losses
        )
        return {"TAIL": Clause("@series_tail", own), "HEADLINE_TAIL": Clause("@headline_tail", own)}
    if not streak:
        return {}
    own[streak.kind] = streak.size
    ending: dict[str, Value] = {"HEADLINE_TAIL": Clause("@headline_tail", own)}
    ending[_STREAK_NAMES[streak.kind]] = streak.size
    return ending if streak is story else ending | {"TAIL": Clause("@streak_tail", own)}


def _hero(player: Subject, kind: Kind, crowded: bool) -> tuple[dict[str, Value], frozenset[str]]:
    """His points and the figure that makes the story; where there is room, all that he had ten of."""
    whole = kind is Kind.TRIPLE_DOUBLE or not crowded
    figures = [stat for stat in NOUNS if stat == kind or (whole and player.count(stat) >= DOUBLE_FIGURES)]
    line = Detail(terse=True).line(player, figures)
    unsaid = {"TRIPLE_DOUBLE"} if not whole else set()
    unsaid |= {"HOT_FROM_DEEP"} if kind is not Kind.LONG_RANGE else set()
    line = {fact: value for fact, value in line.items() if fact not in unsaid}
    bench = " off the bench" if "BENCH" in line and not crowded else ""
    line["FIGURES"] = Clause(
        ("{REST}" if "FEW_POINTS" in line else "{PTS} points{AND_REST}") + bench, line.copy()
    )
    does, figure = HEADLINE_FEATS[kind]
    known: dict[str, Value] = {"HERO": player.owner, "FEAT": Clause("@feat", line)}
    known |= {"HEADLINE_FEAT": Clause(does, line), "HEADLINE_FIGURE": Clause(figure or "{PTS}", line)}
    if not bench and not line.keys() & {"TRIPLE_DOUBLE", "HOT_FROM_DEEP"}:
        known["FIGURES"] = line["FIGURES"]  # they say it all, so they can stand without the verb
    known |= flags(HERO_WON="WON" in line, HERO_LOST="LOST" in line, STAR_TURN=player.count("PTS") >= 35)
    return known, frozenset([*figures, *(line.keys() & {"TRIPLE_DOUBLE", "HOT_FROM_DEEP"})])
