"""Finds each contest in a clause: its sides, and the statistic, period and score in its reach."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ..syntax.periods import PERIODS
from ..syntax.terms import NOTHING, Clause, Term, first
from . import side_nouns, side_verbs
from .reader import Reader
from .sides import Sides
from .sizes import NO_SIZE, Size, measure_in, sizes_in

NOUNS = "RESULT/ROUT/DECISION/EDGE"
RESULTS = "WIN/BEAT/LIFT/RESULT/ROUT/DECISION/COPE/ENOUGH/SAVE/SHORT/SPOIL/NP/over/past"  # about the game, unless told
STATES = "LEAD/AHEAD/behind/EDGE/TIED"  # how things stood at a moment
_TIMES = f"{PERIODS}/OVERTIME/EVERY/ALWAYS"
_FINDERS: dict[str, Callable[[Term], Sides | None]] = {
    "WIN": side_verbs.won,
    "BEAT": side_verbs.beat,
    "BETTER/TAKE": side_verbs.bettered,
    "LIFT": side_verbs.lifted,
    "over/past": side_verbs.over,
    "LEAD/PACE": side_verbs.led,
    "AHEAD/behind": side_verbs.ahead,
    "SHORT": side_verbs.short,
    "SPOIL": side_verbs.spoiled,
    "TIED": side_verbs.tied,
    "COPE/SAVE": side_verbs.coped,
    "ENOUGH": side_verbs.enough,
    "MORE/QUALITY/SAME/MOST": side_verbs.compared,
    NOUNS: side_nouns.owned,
    "FAVOR/to/all": side_nouns.favoured,
    "AUX": side_nouns.belonged,
    "WAY": side_nouns.way,
    "NP": side_nouns.named_winner,
}
_FINDER_OF = {tag: finder for tags, finder in _FINDERS.items() for tag in tags.split("/")}


class Contest(NamedTuple):
    """Sides, with what their contest was about."""

    sides: Sides
    stat: str  # empty where the words name none
    when: Term
    size: Size
    uses: tuple[Term, ...]


def contests_in(reader: Reader, clause: Clause) -> Iterator[Contest]:
    """One for each word that sets a side above the other, and for each score that goes with it."""
    heads = (term for term in clause.terms if term.tag in _FINDER_OF and not term.used)
    found = [sides for head in heads if (sides := _FINDER_OF[head.tag](head))]
    found = [
        sides
        for sides in found
        if (sides.party.side or sides.party.unit == "both") and not _is_light(sides.head, found)
    ]
    for place, sides in enumerate(found):
        end = _start(found[place + 1].head).index if place + 1 < len(found) else len(reader.terms)
        reach = _reach(sides, end, opens_clause=not place)
        sizes = sizes_in(reader, reach)
        if sides.head.is_a(f"{RESULTS}/AHEAD") and not sides.head.lemma.endswith(" of"):
            # In "won with a 31-18 third quarter", the score is not the win's.
            sizes = [size for size in sizes if not size.terms[-1].followed_by("PERIOD/PART")]
        for size, terms in _by_size(sizes or [NO_SIZE], reach):
            yield _contest(sides, terms, size)


def _start(head: Term) -> Term:
    return side_nouns.noun_start(head) if head.is_a(NOUNS) else head


def _is_light(head: Term, found: Sequence[Sides]) -> bool:
    """In "took the lead" the noun says it all, and in "on the wrong end of a rout" the verb does."""
    if head.tag == "ROUT":
        return _start(head).preceded_by("WIN")
    return head.is_a("TAKE/WIN/BETTER") and any(
        each.head.tag == "EDGE" and _start(each.head) is head.next for each in found
    )


def _reach(sides: Sides, end: int, opens_clause: bool) -> list[Term]:
    """From the word's own phrase, or the clause's start, up to the next such word or a change of topic."""
    head, clause, start = sides.head, sides.head.clause, _start(sides.head).index
    before: list[Term] = []
    for term in dict.fromkeys([*clause.fronted, *clause.terms]) if opens_clause else ():
        if term.index < start:
            changes_topic = term.is_a("with/behind/despite/without/(")
            before = (
                [each for each in before if each.is_a(_TIMES) and not head.is_a(RESULTS)]
                if changes_topic
                else [*before, term]
            )
    if head.is_a(NOUNS):  # what comes before "a win" is about something else
        before = [term for term in before if head.tag == "EDGE" and term.is_a(f"{_TIMES}/MEASURE")]
    own: list[Term] = []
    for term in clause.terms:
        changes_topic = term.is_a("with/behind/despite/without/(") and term.next is not sides.rival
        goes_on = term is clause.subject or (
            term is clause.verb and head.tag != "EDGE" and not term.is_a("GET/FAVOR")
        )
        if term.index >= end or (term.index > head.index and (changes_topic or goes_on)):
            break
        own += [term] if term.index >= start else []
    return before + own


def _by_size(sizes: list[Size], reach: list[Term]) -> Iterator[tuple[Size, list[Term]]]:
    """In "30-22 in the first quarter and 31-18 in the third", each score has the terms after it."""
    if len(sizes) < 2 or not first(reach, "and"):
        return ((size, reach) for size in sizes)
    cuts = [0, *(size.terms[0].index for size in sizes[1:]), reach[-1].index + 1]
    parts = ([term for term in reach if start <= term.index < end] for start, end in pairwise(cuts))
    return zip(sizes, parts, strict=True)


def _contest(sides: Sides, reach: list[Term], size: Size) -> Contest:
    head = sides.head
    stat, named = _stat(sides, reach, size)
    times = [term for term in reach if term.is_a(_TIMES)]
    when = _time_of_result(head, times, size) if head.is_a(RESULTS) else _nearest_time(head, times)
    named += [term for term in times if term.says("regulation") and when.tag == "PERIOD"]
    bench = first(term for term in reach if term.value == "bench" and term.followed_by("BATTLE/STAT/MEASURE"))
    if bench and sides.party.is_team:  # "won the bench battle"
        rival = NOTHING if sides.rival is bench else sides.rival
        sides, stat = sides._replace(party=sides.party._replace(unit="bench"), rival=rival), stat or "PTS"
    return Contest(sides, stat, when, size, (*named, bench))


def _stat(sides: Sides, reach: list[Term], size: Size) -> tuple[str, list[Term]]:
    head, verb = sides.head, sides.head.verb
    stat, named = measure_in([term for term in reach if not (term.tag == "SHOOT" and head.is_a(RESULTS))])
    own = head.value[1:] if head.tag == "BETTER" else ""  # as "outrebounded" has
    if size.unit and not stat and not (own and size.unit.value == "PTS"):
        stat = size.unit.value or "FG_PCT"
    if not stat and head.is_a("MORE/SAME/QUALITY") and verb.tag == "GET":
        stat = verb.value
    if own:
        return _narrowed(own, stat), named
    battle = first(
        term
        for term in reach
        if term.tag == "BATTLE" and not (term.preceded_by("NUM") or term.article == "a")
    )
    if not stat and head.tag == "EDGE" and not first(reach, _TIMES):  # "pounded the glass for a 40-35 edge"
        stat, named = measure_in([term for term in head.backwards() if term.tag == "MEASURE"])
    if not stat and battle and not first(reach, "PERIOD"):
        # "Rebounding was key, with the Hawks winning that battle"
        stat, named = measure_in(list(head.backwards()))
        of_points = sides.party.players or any(term.value == "bench" for term in reach)
        stat = stat or ("unrecorded" if battle and not of_points else "")
    # "More" or "better" at something that we did not follow is not more points.
    vague = head.is_a("MORE/SAME/MOST") or (head.tag == "QUALITY" and verb and not verb.says("play", "look"))
    unplaced = (
        head.says("edge", "advantage", "disadvantage")
        and size.pair
        and not size.is_final
        and not first(reach, _TIMES)
    )
    return stat or ("unrecorded" if vague or (unplaced and not head.clause.parent) else ""), named


def _narrowed(own: str, stat: str) -> str:
    """One may be outshot from deep, and outrebounded on offense. Being outscored in the paint is in no record."""
    if stat in ("", own):
        return own
    if own == "FG_PCT" and stat in ("FG3_PCT", "FT_PCT", "FG3M", "FTM"):
        return stat.replace("M", "_PCT")
    return stat if own == "REB" and stat.endswith("REB") else "unrecorded"


def _nearest_time(head: Term, times: list[Term]) -> Term:
    """Its own, or the one that it goes on from: "dominated the third quarter, outscoring the Magic 31-18"."""
    if times:
        return first(times, "PART") or min(
            times, key=lambda term: (term.index < head.index - 1, abs(term.index - head.index))
        )
    clause = head.clause
    if not clause.parent or not (
        clause.form == "ing" or clause.link.says("as", "where", "when", "which", "by", "with")
    ):
        return NOTHING
    shared = first(reversed(clause.parent.terms), PERIODS)
    return NOTHING if head.is_a(STATES) and (shared.tag == "PART" or clause.form != "ing") else shared


def _time_of_result(head: Term, times: list[Term], size: Size) -> Term:
    """A win is the game's, unless a period is its object or has a score of its own."""
    wins_the_game = head.tag == "WIN" and head.form and not head.lemma.endswith(("ahead", "top", "best"))
    if not times and size.pair and not size.is_final:
        return _nearest_time(head, times)  # "stumbled in the third, losing it 31-18"
    for term in times:
        if (
            term.tag == "BREAK"
            and head.tag == "WIN"
            and (head.form in ("", "ing") or size.terms)
            and head is not head.clause.link.next
        ):
            return term
        is_object = term.previous is head and not term.says("late", "down the stretch")
        if (is_object and term.is_a("PERIOD/EVERY/PART")) or (term.tag == "ALWAYS" and head.tag == "WIN"):
            return term
        if (
            term.tag == "PERIOD"
            and head.is_a("WIN/BEAT/COPE")
            and not (size.is_final if size.terms else wins_the_game)
        ):
            return term
    return NOTHING
