"""Rallies and blown leads. The deficit or the lead itself is read as a contest."""

from ..statements import WHOLE_GAME, Edge, Lead, NeverBehind, Party
from ..syntax.periods import period_of
from ..syntax.scope import denial, is_fact, time_of
from ..syntax.terms import Term
from .reader import Reader


def read_comebacks(reader: Reader) -> None:
    """One who rallies was behind. One who overcomes a deficit won, unless the sentence says otherwise."""
    for term in reader.unused("RALLY/COMEBACK"):
        if time_of(term) == "today":
            _read_rally(reader, term)
    for term in reader.unused("ERASE/BEAT/BLOW/SLIP/KEEP/WIN/CONCEDE/HOLD"):
        if time_of(term) == "today":
            _read_turn(reader, term)
    for term in reader.unused("ALWAYS"):
        if term.says("wire to wire") and term.subject.is_team and is_fact(term):
            reader.say(NeverBehind(term.subject.party, WHOLE_GAME), [term], who=term.subject)


def _rallier(term: Term) -> tuple[Term, Party]:
    """As in "the Magic rallied", "Orlando's rally", "a rally by the Magic" and "survived a rally"."""
    if term.tag == "COMEBACK":
        if term.preceded_by("OWN/NP"):
            return term.previous, term.previous.party.team
        if term.followed_by("from/by NP"):
            return term.next.next, term.next.next.party.team
        if term.verb.is_a("WIN/BEAT") and term.verb.index < term.index:
            return term.subject, term.subject.party.opponent
    elif term.subject.is_people or denial(term):
        return term.subject, Party()
    return term.subject, term.subject.party.team


def _read_rally(reader: Reader, term: Term) -> None:
    name, party = _rallier(term)
    if not party.side:
        return
    when = term.clause.find("PERIOD")
    if when and not when.used and term.tag == "RALLY":
        reader.say(Edge(party, party.opponent, "PTS", 1, period_of(when)), [term, when], who=name, focus=term)
    elif _says_behind(reader, party):
        term.used = name.used = True
    else:
        reader.say(Lead(party.opponent, WHOLE_GAME), [term], who=name)
    if (
        term.text.endswith("from behind")
        or term.verb.says("complete", "pull off")
        or term.clause.find("EDGE/AHEAD")
    ):
        _presume_result(reader, term.verb or term, name, 1)


def _says_behind(reader: Reader, party: Party) -> bool:
    in_part = (edge for edge, _ in reader.said(Edge) if edge.period.quarters)
    return any(lead.party == party.opponent for lead, _ in reader.said(Lead)) or any(
        (edge.party == party) == (edge.sign < 0) for edge in in_part
    )


def _read_turn(reader: Reader, term: Term) -> None:
    """As in "erased a deficit", "blew a lead", "could not hold the lead" and "wasted Stone's 33 points"."""
    clause = term.clause
    if term.tag == "SLIP" and clause.parent and not clause.find("EDGE"):
        clause = clause.parent
    wasted = term.says("waste", "squander") and clause.find("STAT/DOUBLE/EFFORT")
    if not (clause.find("EDGE") or wasted) or not clause.subject.party.side or clause.subject.is_people:
        return
    keeps = term.tag == "KEEP" or term.says("hold", "keep")
    if (keeps and denial(term)) or (term.is_a("ERASE/BEAT") and not term.used):
        _presume_result(reader, term, clause.subject, 1)
    elif term.is_a("BLOW/SLIP") or (
        term.says("lose", "give up", "surrender") and clause.find("EDGE").says("lead")
    ):
        for each in clause.terms:
            each.used = each.used or each.says("let", "see")
        _presume_result(reader, term, clause.subject, -1)


def _presume_result(reader: Reader, term: Term, name: Term, sign: int) -> None:
    """Where the sentence gives the result, the word is read if it agrees. Where it goes on, nothing is presumed."""
    party, denied, clause = name.party.team, denial(term), term.clause
    for edge, said in reader.said(Edge):
        if edge.stat == "PTS" and edge.period == WHOLE_GAME:
            won = (edge.party == party) == ((edge.sign > 0) != said.denied)
            if won == ((sign > 0) != bool(denied)):
                term.used = (denied or term).used = True
            return
    goes_on = any(each.clause.link is each for each in term.onwards() if each.is_a("CONJ/before/to/and"))
    part_way = any(not each.followed_by("EDGE") for each in clause.all("PART/PERIOD"))
    if not (goes_on or part_way or clause.link.says("despite", "after", "although", "though", "while")):
        rivals = [each for each in clause.all("NP") if each.party == party.opponent]
        reader.say(Edge(party, party.opponent, "PTS", sign), [term], rivals, who=name, denied=denied)
