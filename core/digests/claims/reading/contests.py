"""Results, leads and edges: who had the better of what, when, and by how much."""

from collections.abc import Sequence
from typing import NamedTuple

from ...data.games import SERIES_WINS
from ..statements import (
    SOME_STRETCH,
    WHOLE_GAME,
    Amount,
    Edge,
    Every,
    Figure,
    Lead,
    Member,
    NeverBehind,
    Party,
    Period,
    Setting,
    Statement,
)
from ..syntax.clauses import Clause
from ..syntax.periods import period_of
from ..syntax.terms import NOTHING, Term, tags
from .amounts import LOWEST_FINAL_SCORE
from .reader import Reader
from .sides import HEADS, Sides, noun_start, sides_of
from .sizes import Size, measure_in, sizes_in

RESULTS = tags("WIN BEAT LIFT RESULT ROUT DECISION COPE ENOUGH SAVE NP over past")
STATES = tags("LEAD AHEAD behind EDGE TIED")  # how things stood at a moment
_NOUNS = tags("RESULT ROUT DECISION EDGE")
_TIMES = tags("PERIOD BREAK PART OVERTIME EVERY ALWAYS")
_ENDS_REACH = tags("with behind despite without (")
FEWER_IS_BETTER = ("TO", "PF")


class Contest(NamedTuple):
    """Sides, with what their contest was about."""

    sides: Sides
    stat: str
    time: Term  # the term that says when, or NOTHING
    size: Size | None
    uses: tuple[Term, ...]


def read_contests(reader: Reader) -> None:
    """Each word that sets one side above the other, with the scores, periods and statistics in its reach."""
    for clause in reader.clauses:
        heads = (term for term in clause.terms if term.tag in HEADS and not term.used)
        found = [sides for head in heads if (sides := sides_of(reader, head))]
        if len(found) > 1:  # in "took the lead" and "won the edge", the noun says it all
            found = [each for each in found if not _is_light(reader, each, found)]
        for sides in found:
            for contest in _contests(reader, sides, _reach(reader, clause, sides, found)):
                _say(reader, contest)


def _is_light(reader: Reader, sides: Sides, found: Sequence[Sides]) -> bool:
    if sides.head.tag == "ROUT" and reader.before(noun_start(reader, sides.head)).tag == "WIN":
        return True  # "on the wrong end of a rout"
    nouns = [noun_start(reader, each.head) for each in found if each.head.tag == "EDGE"]
    return sides.head.tag in ("TAKE", "WIN", "BETTER") and reader.after(sides.head) in nouns


def _reach(reader: Reader, clause: Clause, sides: Sides, found: Sequence[Sides]) -> list[Term]:
    """From its own phrase, or the clause's start, up to the next such word's or a change of topic."""
    place = found.index(sides)
    starts = [
        (noun_start(reader, each.head) if each.head.tag in _NOUNS else each.head).index for each in found
    ]
    end = starts[place + 1] if place + 1 < len(found) else len(reader.terms)
    terms = [] if place else [term for term in reader.fronted(clause) if term not in clause.terms]
    for term in clause.terms:
        if (place and term.index < starts[place]) or term.index >= end:
            continue
        if term is clause.subject and term.index > sides.head.index:
            break
        if term.tag in _ENDS_REACH and term is not sides.head and reader.after(term) is not sides.rival:
            if term.index > sides.head.index:
                break
            terms = [each for each in terms if each.tag in _TIMES and sides.head.tag not in RESULTS]
        terms.append(term)
    if sides.head.tag in _NOUNS:  # what comes before "a win" is about something else
        keep = _TIMES | {"MEASURE"} if sides.head.tag == "EDGE" else frozenset()
        terms = [term for term in terms if term.index >= starts[place] or term.tag in keep]
    return terms


def _contests(reader: Reader, sides: Sides, reach: list[Term]) -> list[Contest]:
    """One for each score, as in "30-22 in the first quarter and 31-18 in the third"."""
    sizes = sizes_in(reader, reach)
    if sides.head.tag in RESULTS | {"AHEAD"}:
        sizes = [
            size
            for size in sizes
            if reader.after(size.terms[-1]).tag not in ("PERIOD", "PART")
            or reader.after(sides.head).tag == "PERIOD"
        ]
    if len(sizes) < 2 or not any(term.tag == "and" for term in reach):
        return [_contest(reader, sides, reach, size) for size in sizes] or [
            _contest(reader, sides, reach, None)
        ]
    cuts = [0, *(reach.index(size.terms[-1]) - len(size.terms) + 1 for size in sizes[1:]), len(reach)]
    return [
        _contest(reader, sides, reach[start:end], size)
        for size, start, end in zip(sizes, cuts, cuts[1:], strict=False)
    ]


def _contest(reader: Reader, sides: Sides, reach: list[Term], size: Size | None) -> Contest:
    head, clause = sides.head, reader.clause(sides.head)
    stat, named = measure_in(
        reader, [term for term in reach if not (term.tag == "SHOOT" and head.tag in RESULTS)]
    )
    own = head.value[1:] if head.tag == "BETTER" else ""
    verb = clause.verb or NOTHING
    if not stat and size and size.unit.tag == "STAT" and not (size.unit.value == "PTS" and own):
        stat = size.unit.value
    if not stat and size and size.unit.tag == "PERCENT":
        stat = "FG_PCT"
    if not stat and head.tag in ("MORE", "SAME", "QUALITY") and verb.tag == "GET":
        stat = verb.value
    if own and stat and stat != own:
        narrows = (own, stat[-3:]) in (("FG_PCT", "PCT"), ("REB", "REB")) or (
            own == "FG_PCT" and stat in ("FG3M", "FTM")
        )
        stat = (f"{stat[:-1]}_PCT" if stat.endswith("M") else stat) if narrows else "unrecorded"
    battle = [term for term in reach if term.tag == "BATTLE"]
    if not stat and not own and (battle or (clause.form == "ing" and head.tag == "EDGE")):
        stat, named = measure_in(reader, reader.terms[: head.index])
        stat = stat or (
            ""
            if sides.party.players or any(term.value == "bench" for term in reach) or not battle
            else "unrecorded"
        )
    times = [term for term in reach if term.tag in _TIMES]
    time = next(
        (term for term in times if term.tag == "PART"),
        min(
            times,
            key=lambda term: (term.index < head.index - 1, abs(term.index - head.index)),
            default=NOTHING,
        ),
    )
    if head.tag in RESULTS:
        time = _result_time(reader, head, times, size)
    elif time is NOTHING:
        time = _inherited_time(reader, clause, head)
    bench = [
        term
        for term in reach
        if term.value == "bench" and reader.after(term).tag in ("BATTLE", "STAT", "MEASURE")
    ]
    if bench and sides.party.is_team:
        sides = sides._replace(
            party=sides.party._replace(unit="bench"), rival=None if sides.rival in bench else sides.rival
        )
        stat = stat or "PTS"
    regulation = [term for term in times if term.text == "regulation" and time.tag == "PERIOD"]
    return Contest(sides, stat or own, time, size, (*named, *bench, *regulation))


def _result_time(reader: Reader, head: Term, times: list[Term], size: Size | None) -> Term:
    """A win is the game's, unless a period is its object or has a score of its own."""
    for term in times:
        if term.tag in ("PERIOD", "EVERY") and reader.before(term) is head:
            return term
        if (
            term.tag == "PERIOD"
            and head.tag in ("WIN", "BEAT", "COPE")
            and (not is_final(size) if size else head.tag != "WIN" or head.text.endswith(("ahead", "top")))
        ):
            return term
        if (
            term.tag == "PART"
            and reader.before(term) is head
            and term.text not in ("late", "down the stretch")
        ):
            return term
    return NOTHING


def _inherited_time(reader: Reader, clause: Clause, head: Term) -> Term:
    """As in "dominated the third quarter, outscoring the Magic 31-18"."""
    parent = clause.parent
    depends = clause.form == "ing" or clause.link.text in ("as", "where", "when", "which", "by", "with")
    if (
        parent
        and depends
        and (found := [term for term in parent.terms if term.tag in ("PERIOD", "BREAK", "PART")])
    ):
        if head.tag not in STATES or found[-1].tag != "PART":
            return found[-1]
    return NOTHING


def is_final(size: Size) -> bool:
    """Whether a score is high enough to be a whole game's."""
    return bool(size.pair) and min(term.number for term in size.pair or ()) >= LOWEST_FINAL_SCORE


def _say(reader: Reader, contest: Contest) -> None:
    sides, stat, time, size, _ = contest
    head, clause = sides.head, reader.clause(sides.head)
    when = reader.time(head)
    if when == "earlier" and head.tag in RESULTS and _is_this_game(reader, contest):
        when = "today"
    series = size and size.pair and max(term.number for term in size.pair) <= SERIES_WINS
    if when != "today" or stat == "unrecorded" or series:
        if when != "unreal" and size:
            reader.unrecorded(size.terms, sides.party)
        return
    if (
        head.tag in RESULTS
        and not stat
        and size
        and size.pair
        and time is NOTHING
        and not is_final(size)
        and reader.earlier.sentences
    ):
        return
    if head.tag in _NOUNS - {"EDGE"} and reader.looks_back(head) and clause.link.tag == "after":
        return
    denial = reader.denial(head)
    if denial and head.tag == "EDGE" and clause.verb and clause.verb.tag not in ("GET", "HOLD", "TAKE"):
        denial = None  # "could not protect the lead" grants the lead
    if denial and size and size.margin and size.margin.bound == "more" and head.tag in STATES:
        _say_lead(reader, contest, denial)
        return
    if denial and size and not is_final(size):
        return
    flips = stat in FEWER_IS_BETTER and head.tag not in ("MORE", "LEAD", "SAME")
    contest = contest._replace(sides=sides._replace(sign=-sides.sign) if flips else sides)
    if (
        time.tag in ("ALWAYS", "EVERY")
        or time.text.startswith("entirety")
        or (denial and denial.value == "never" and head.tag in STATES and not stat)
    ):
        _say_throughout(reader, contest, denial)
    elif head.tag in STATES and stat in ("", "PTS") and not _is_settled(reader, contest):
        if not denial and sides.party.is_team:
            _say_lead(reader, contest)
    elif (period := _period(reader, contest)) is not None:
        _say_edge(reader, contest, period, denial)


def _is_this_game(reader: Reader, contest: Contest) -> bool:
    """In "their fifth straight win" and "a win in Game 2", the win is today's."""
    mark = reader.other_games(contest.sides.head) or NOTHING
    rival = contest.sides.rival
    if rival and rival.value == "O":
        return False
    final = contest.size and is_final(contest.size)
    return bool(
        (not reader.earlier.sentences and final) or (mark.tag in ("STANDINGS", "ROW") and rival and final)
    )


def _is_settled(reader: Reader, contest: Contest) -> bool:
    """Whether a lead is the one at a break or at the end, or an edge over a whole period."""
    head, time = contest.sides.head, contest.time
    verb = reader.clause(head).verb or NOTHING
    over_period = time.tag in ("PERIOD", "OVERTIME") and head.text in (
        "edge",
        "advantage",
        "upper hand",
        "plus",
        "minus",
        "+",
    )
    ends = verb.text.startswith(("finish", "end", "wound")) and time is NOTHING
    return time.tag == "BREAK" or over_period or ends or not contest.sides.party.is_team


def _period(reader: Reader, contest: Contest) -> Period | None:
    """None where the words say too little to be about any record."""
    sides, stat, time, size, _ = contest
    head = sides.head
    if time.tag == "BREAK" and time.text.startswith("after") and head.tag == "BETTER":
        return Period(tuple(range(int(time.value) + 1, 5)))
    if time is not NOTHING:
        return period_of(time)
    if head.tag in RESULTS or stat not in ("", "PTS") or not sides.party.is_team:
        return WHOLE_GAME if stat or head.tag in RESULTS else None
    if size and size.pair:
        return WHOLE_GAME if is_final(size) else SOME_STRETCH
    if not reader.tags.isdisjoint(("PERIOD", "BREAK", "PART")) and head.tag not in STATES:
        return SOME_STRETCH if stat else None
    whole = reader.clause(head).find("GAME", "it") or sides.rival or size or head.tag in STATES
    return WHOLE_GAME if stat or whole else None


def _rival(sides: Sides) -> Party:
    """The rival of a bench is the other bench, though the text may name only its team."""
    party, rival = sides.party, sides.rival.party if sides.rival else Party()
    if party.players or (rival.unit and rival.side) or rival.players:
        return rival
    return party.opponent._replace(unit=party.unit)


def _say_rival(reader: Reader, sides: Sides) -> None:
    rival = sides.rival
    if not rival:
        return
    if rival.value == "O":
        reader.say(Setting(sides.party, "opponent", rival.text), [rival])
    elif rival.value == "T" and rival.party.side == sides.party.side and sides.party.is_team:
        reader.say(Member(rival.party, sides.party, opposed=True), [rival])
    elif rival.party.side:
        rival.used = True


def _say_edge(reader: Reader, contest: Contest, period: Period, denial: Term | None) -> None:
    sides, stat, time, size, uses = contest
    party, rival, stat = sides.party, _rival(sides), stat or "PTS"
    used = [*uses, *sides.uses, time]
    if size and size.pair and stat.endswith("PCT") and size.unit.tag != "PERCENT":
        size = None
    if party.players and not rival.players:
        return
    margin = size.margin if size else None
    edge = Edge(party, rival, stat, sides.sign, period)
    if not sides.head.used:
        span = reader.with_name(sides.name, sides.head)
        reader.say(edge, span, used, who=sides.name, focus=sides.head, denied=denial)
        _say_rival(reader, sides)
    if (
        not sides.sign
        and (level := reader.after(sides.head, 2)).tag == "NUM"
        and reader.before(level).tag == "at"
        and not size
    ):
        both = tuple(Figure(each, stat, Amount(level.number), period) for each in (party, rival))
        reader.say(
            Every(Party(unit="both"), both),
            [level],
            [reader.after(level) if reader.after(level).tag == "EACH" else None],
        )
    if size and margin:
        number = next(term for term in size.terms if term.tag in ("NUM", "TENS"))
        short = [term for term in (reader.after(size.terms[-1]),) if term.tag == "SHORT"]
        reader.say(
            Edge(party, rival, stat, sides.sign, period, margin), size.terms, [*used, *short], focus=number
        )
    elif size and size.pair:
        first, second = size.pair
        more = (sides.sign > 0) != bool(denial)
        as_written = (
            more
            and stat not in FEWER_IS_BETTER
            and (sides.sign > 0 and sides.head.sign > 0)
            and sides.head.tag not in ("FAVOR", "WAY", "to")
        )
        ours_first = as_written or (first.number >= second.number) == more
        for term, whose in (
            (first, party if ours_first else rival),
            (second, rival if ours_first else party),
        ):
            reader.say(
                Figure(whose, stat, Amount(term.number), period), [term], [*used, *size.terms[1:]], focus=term
            )


def _say_lead(reader: Reader, contest: Contest, denial: Term | None = None) -> None:
    """A lead at some moment, which the quarter scores may show or rule out."""
    sides, _, time, size, uses = contest
    if not sides.sign:
        return
    leader = sides.party if sides.sign > 0 else sides.party.opponent
    period = period_of(time) if time is not NOTHING else WHOLE_GAME
    numbers = sorted((term.number for term in size.pair), reverse=True) if size and size.pair else None
    lead = Lead(leader, period, size.margin if size else None, (numbers[0], numbers[1]) if numbers else None)
    span = [sides.head, *(size.terms if size else ())]
    reader.say(
        lead, span, [*uses, *sides.uses, time if time.tag != "PART" else None], who=sides.name, denied=denial
    )
    _say_rival(reader, sides)


def _say_throughout(reader: Reader, contest: Contest, denial: Term | None) -> None:
    """ "Never trailed", "led wire to wire", "won every quarter"."""
    sides, stat, time, size, _ = contest
    party, head = sides.party, sides.head
    ahead = (sides.sign > 0) != bool(denial)
    statement: Statement
    if (
        (size and time.tag != "PART")
        or stat
        or not party.is_team
        or not sides.sign
        or any(term.text == "again" for term in reader.opinions)
    ):
        return
    if time.tag == "EVERY":
        periods = (Period.until(each) if time.value == "break" else Period((each,)) for each in range(1, 5))
        statement = Every(
            party, tuple(Edge(party, party.opponent, "PTS", sides.sign, each) for each in periods)
        )
    elif head.tag in STATES or head.tag == "WIN":
        period = period_of(time) if time.tag in ("PERIOD", "PART", "OVERTIME") else WHOLE_GAME
        period = period._replace(partly=period.partly and not time.text.startswith("entirety"))
        if period.partly and not period.quarters:
            return
        if time.tag == "BREAK":
            period = Period(tuple(range(int(time.value) + 1, 5)))
        statement = NeverBehind(party if ahead else party.opponent, period)
    else:
        return
    span = [term for term in (denial, head, time) if term and term.words]
    reader.say(statement, span, who=sides.name, denied=denial if time.tag == "EVERY" else None)
    _say_rival(reader, sides)
