"""Rallies and blown leads. The deficit or the lead itself is read as a contest."""

from ..statements import WHOLE_GAME, Edge, Lead, NeverBehind, Party
from ..syntax.periods import period_of
from ..syntax.terms import NOTHING, Term
from .reader import Reader


def read_comebacks(reader: Reader) -> None:
    """One who rallies was behind. One who overcomes a deficit won, unless the sentence says otherwise."""
    for term in reader.tagged("RALLY", "COMEBACK"):
        _read_rally(reader, term)
    for term in reader.tagged("ERASE", "BEAT", "BLOW", "SLIP", "KEEP", "WIN", "CONCEDE"):
        _read_turn(reader, term)
    for term in reader.tagged("ALWAYS"):
        subject = reader.subject(term)
        if term.text == "wire to wire" and subject.party.is_team and reader.is_fact(term):
            reader.say(NeverBehind(subject.party, WHOLE_GAME), [term], who=subject)


def _read_rally(reader: Reader, term: Term) -> None:
    before, clause = reader.before(term), reader.clause(term)
    name = before if before.tag in ("OWN", "NP") and not term.form else reader.subject(term)
    party = name.party.team
    by = (
        reader.after(term, 2)
        if term.tag == "COMEBACK" and reader.after(term).tag in ("from", "by")
        else NOTHING
    )
    if by.party.is_team:
        name, party = by, by.party
    elif (
        term.tag == "COMEBACK"
        and name is not before
        and (clause.verb or NOTHING).tag in ("WIN", "BEAT")
        and clause.verb is not reader.after(term)
    ):
        party = party.opponent  # "survived a rally"
    if not party.side or reader.time(term) != "today" or (reader.denial(term) and term.tag == "RALLY"):
        return
    if name.party.players and term.tag == "RALLY":
        return
    time = clause.find("PERIOD")
    if time and not time.used and not reader.denial(term):
        reader.say(Edge(party, party.opponent, "PTS", 1, period_of(time)), [term, time], who=name, focus=term)
    elif _says_behind(reader, party):
        term.used = name.used = True
    else:
        reader.say(Lead(party.opponent, WHOLE_GAME), [term], who=name)
    verb = clause.verb or NOTHING
    finished = (
        term.text.endswith("from behind")
        or verb.text.startswith(("complet", "pull"))
        or clause.find("EDGE", "AHEAD")
    )
    if finished:
        _presume_result(reader, verb if verb is not NOTHING else term, name, 1)


def _says_behind(reader: Reader, party: Party) -> bool:
    return any(
        (isinstance(said, Lead) and said.party == party.opponent)
        or (isinstance(said, Edge) and said.period.quarters and (said.party == party) == (said.sign < 0))
        for said in (each.statement for each in reader.assertions)
    )


def _read_turn(reader: Reader, term: Term) -> None:
    clause = reader.clause(term)
    if term.tag == "CONCEDE" and not (term.text.endswith(" up") and clause.find("EDGE")):
        return
    scope = clause.parent if term.tag == "SLIP" and clause.parent and not clause.find("EDGE") else clause
    lead = scope.find("EDGE")
    name = scope.subject or NOTHING
    wasted = (
        term.tag == "BLOW"
        and term.text.startswith(("wast", "squander"))
        and scope.find("STAT", "DOUBLE", "EFFORT")
    )
    if (
        not (lead or wasted)
        or not name.party.side
        or name.party.players
        or (term.tag == "WIN" and term.sign > 0)
    ):
        return
    if reader.time(term) == "today" and not (term.tag == "KEEP" and not reader.denial(term)):
        for each in scope.terms:
            each.used = each.used or each.text in ("let", "saw", "watched")
        _presume_result(reader, term, name, 1 if term.tag in ("ERASE", "BEAT", "KEEP") else -1)


def _presume_result(reader: Reader, term: Term, name: Term, sign: int) -> None:
    party, denial = name.party.team, reader.denial(term)
    results = [
        (said.party == party) == ((said.sign > 0) != each.denied)
        for each in reader.assertions
        if isinstance(said := each.statement, Edge) and said.stat == "PTS" and said.period == WHOLE_GAME
    ]
    if results:
        if results[0] == ((sign > 0) != bool(denial)):
            term.used = (denial or term).used = True
        return
    clause = reader.clause(term)
    goes_on = any(
        each.link.tag in ("CONJ", "before", "to")
        for each in reader.clauses
        if each.terms[0].index > term.index
    )
    part_way = any(
        each.tag in ("PART", "PERIOD") and reader.after(each).tag != "EDGE" for each in clause.terms
    )
    if (
        not goes_on
        and not part_way
        and clause.link.tag not in ("despite", "after")
        and clause.link.text not in ("although", "though", "while")
    ):
        rivals = [each for each in clause.terms if each.party == party.opponent and each.tag == "NP"]
        reader.say(Edge(party, party.opponent, "PTS", sign), [term], rivals, who=name, denied=denial)
