"""Pairs of numbers that no word of winning or losing governs: records, and bare scores."""

from ...data.games import SERIES_WINS
from ..statements import WHOLE_GAME, Amount, Edge, Figure, Party, Period, Score, Unrecorded
from ..syntax.periods import period_of
from ..syntax.sentence import Match
from ..syntax.terms import NOTHING, Term, tags
from .contests import is_final
from .reader import Reader
from .sizes import PAIR, Size, measure_in

_NARROWS_RECORD = tags("VENUE against WINDOW GAMES without with CONJ EARLIER STANDINGS PART EDGE ?")
_NOT_WINNING = tags("against to at by with for in on from")  # "struggled against", "stayed close to"


def say_record(reader: Reader, team: Term, wins: Term, losses: Term, *uses: Term) -> None:
    """A team's wins and losses."""
    if not team.party.side:
        reader.say(Unrecorded(team.party, "other"), [wins, losses])
        return
    for stat, number in (("WINS", wins), ("LOSSES", losses)):
        reader.say(
            Figure(team.party.team, stat, Amount(number.number)), [number], uses, who=team, focus=number
        )


def read_records(reader: Reader) -> None:
    """ "Improved to 7-4", "dropped the Magic to 6-5", "are 7-4", "a 7-4 record"."""
    for match in reader.find(PAIR) if "-" in reader.tags else ():
        first, second = match["first"], match["second"]
        before, after, clause = reader.before(first), reader.after(second), reader.clause(first)
        verb, team = clause.verb or NOTHING, reader.subject(first)
        stands = before.tag in ("AUX", "NOW") or (before.tag == "at" and verb.tag == "GET")
        moved = before.tag == "to" and verb.tag in (
            "MOVE",
            "SLIP",
            "TAKE",
            "WIN",
            "BEAT",
            "GET",
            "LIFT",
            "GIVE",
            "VERB",
            "EXTEND",
        )
        if len(match.terms) > 3 or not (
            moved
            or "RECORD" in (before.tag, after.tag)
            or (stands and team.value != "" and team.party.is_team)
        ):
            continue
        if (stands and clause.find("AHEAD", "FAVOR", "BREAK", "TIED", "WIN", "BETTER")) or (
            moved and after.tag in ("EDGE", "RESULT", "ROUT", "PERIOD", "BREAK", "OVERTIME")
        ):
            continue
        if moved and (first.article or reader.before(before).tag == "EDGE"):
            continue
        target = reader.before(before) if moved else NOTHING
        team = (
            target
            if target.tag == "NP"
            else reader.before(target)
            if target.tag == "RECORD" and reader.before(target).tag == "OWN"
            else team
        )
        rest = [term for term in clause.terms if term.index > second.index and term.tag != "RECORD"][:2]
        narrowed = any(term.tag in _NARROWS_RECORD - {"with", "CONJ"} for term in rest) and rest[
            0
        ].tag not in ("with", ",", "after")
        if (
            narrowed
            or (reader.looks_back(first) and clause.link.tag != "after")
            or clause.time == "coming"
            or reader.is_unreal(first)
        ):
            reader.unrecorded(
                [*match.terms, *(term for term in rest if term.tag == "VENUE")], team.party, "history"
            )
        elif team.party.side and not reader.denial(first):
            marks = [term for term in clause.terms if term.tag in ("RECORD", "SEASON")]
            marks += [
                term
                for term in clause.terms
                if term.tag == "RESULT" and term.index < verb.index and term.used
            ]
            say_record(reader, team, first, second, *marks, verb if moved and verb.tag != "VERB" else NOTHING)


def read_series(reader: Reader) -> None:
    """ "A 3-0 lead in the series", "tying the series at 3-3"."""
    for match in reader.find(PAIR) if "STANDINGS" in reader.tags else ():
        clause, team = reader.clause(match["first"]), reader.subject(match["first"])
        series = [term for term in clause.terms if term.text == "series"]
        low, high = sorted((match["first"], match["second"]), key=lambda term: term.number)
        standing = clause.find("EDGE", "LEAD", "AHEAD", "WIN") or NOTHING
        settled = standing is not NOTHING or low.number == high.number
        plain = not (
            reader.looks_back(low) or reader.is_unreal(low) or reader.denial(low) or clause.time == "coming"
        )
        if series and settled and plain and team.party.is_team and high.number <= SERIES_WINS:
            verbs = [
                term for term in clause.terms if term.tag == "TIED" or term.text.startswith(("ty", "even"))
            ]
            for stat, number in zip(("WINS", "LOSSES"), (high, low)[:: standing.sign], strict=True):
                figure = Figure(team.party, f"SERIES-{stat}", Amount(number.number))
                reader.say(figure, [number], [*series, standing, *verbs], who=team)


def read_bare_scores(reader: Reader) -> None:
    """The subject's own number comes first. Without a subject, a score says only what each side had."""
    for match in reader.find(PAIR):
        first, second = match["first"], match["second"]
        if match["unit"] is not NOTHING:
            continue
        size, clause = Size(match.terms, (first, second)), reader.clause(first)
        time = reader.modifier(first, ("PERIOD", "BREAK", "PART", "OVERTIME")) or NOTHING
        if time.tag == "OVERTIME" and is_final(size):
            time = NOTHING
        stat, named = measure_in(reader, clause.terms)
        known = time.tag in ("PERIOD", "BREAK") or (is_final(size) and time is NOTHING)
        running = (
            any(term.tag == "EDGE" and reader.before(term).tag != "OWN" for term in clause.terms)
            or clause.find("TIED", "WITHIN", "PART")
            or (clause.verb and clause.verb.text.startswith(("ma", "cut")))
        )
        if not known or stat not in ("", "PTS") or running or not reader.is_fact(first):
            if len(match.terms) == 3 and match.terms[1].tag == "-":
                reader.unrecorded(match.terms, reader.subject(first).party)
            continue
        _say_score(reader, match, time, named)


def _say_score(reader: Reader, match: Match, time: Term, named: list[Term]) -> None:
    first, second = match["first"], match["second"]
    subject, verb = reader.subject(first), reader.clause(first).verb or NOTHING
    period = period_of(time) if time is not NOTHING else WHOLE_GAME
    active = (
        subject.party.is_team and subject.tag != "it" and not reader.is_passive(verb)
        if verb is not NOTHING
        else False
    )
    had = reader.after(second) is time and (
        verb.tag in ("GET", "START", "OPENING") or reader.before(first).tag in ("with", "behind")
    )
    theirs = (active and had) or (reader.before(first).tag == "OWN" and reader.after(second) is time)
    owner = reader.before(first) if reader.before(first).tag == "OWN" else subject
    for term, other in ((first, second), (second, first)):
        if theirs and owner.party.is_team:
            party = owner.party if term is first else owner.party.opponent
            reader.say(
                Figure(party, "PTS", Amount(term.number), period),
                [term],
                [time, verb if verb.tag == "START" else None],
                who=owner,
                focus=term,
            )
        else:
            higher = term.number > other.number or (term.number == other.number and term is first)
            reader.say(Score(Party(), higher, term.number, period), [term], [time, *named], focus=term)
    if theirs or first.number <= second.number:
        return
    if ahead := _credited(reader, match):
        reader.say(Edge(ahead.party.team, ahead.party.opponent, "PTS", 1, period), [ahead])
    else:
        _presume_winner(reader, subject, verb, period)


def _credited(reader: Reader, match: Match) -> Term | None:
    """As in "It was 60-42 for the Hawks", "60-42, Atlanta" and "The third was Atlanta's, 31-18"."""
    last, first = match["second"], match["first"]
    if reader.subject(first).party.is_team and reader.subject(first).tag == "NP":
        return None
    link = reader.after(last)
    named = link if link.tag == "NP" else reader.after(link) if link.tag in ("for", "to", ",") else NOTHING
    if named.value == "T" and reader.after(named).tag in ("$", ",", "at", "after", "in", "BREAK"):
        return named
    owner = reader.before(first, 2)
    return owner if owner.tag == "OWN" and owner.value == "T" and reader.before(owner).tag == "AUX" else None


def _presume_winner(reader: Reader, subject: Term, verb: Term, period: Period) -> None:
    """An unknown verb from one team to the other, with the higher score first, says that its subject won."""
    if verb.tag != "VERB" or not subject.party.is_team or verb.form == "ing" or reader.denial(verb):
        return
    if any(isinstance(each.statement, Edge) for each in reader.assertions):
        return
    passive = reader.is_passive(verb)
    rival = next(
        (
            term
            for term in reader.clause(verb).terms
            if term.index > verb.index and term.party.is_team and term.tag == "NP"
        ),
        None,
    )
    if (passive and not verb.text.startswith(("help", "boost", "spark", "fuel", "buoy"))) or (
        not passive and rival and reader.before(rival).tag not in _NOT_WINNING
    ):
        edge = Edge(subject.party, subject.party.opponent, "PTS", -1 if passive else 1, period)
        reader.say(edge, [verb], [rival], who=subject)
        verb.used = False  # it may say more than who won
