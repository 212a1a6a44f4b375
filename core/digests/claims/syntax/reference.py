"""Whom the pronouns and descriptions stand for, from the words alone."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ..statements import Party
from .clauses import Clause
from .parties import UNITS
from .terms import NOTHING, Term

_ASIDES = ("where", "when", "with", "after", "without", "despite", "which")


class Context(NamedTuple):
    """What the earlier sentences leave behind."""

    topic: Party = Party()  # the last subject
    person: Party = Party()  # "he"
    group: tuple[Party, ...] = ()  # the last list of players, for "the former"
    named: tuple[Party, ...] = ()  # every player, the latest last
    sentences: int = 0


class _Resolver:
    def __init__(self, context: Context) -> None:
        self.topic, self.person, self.group, self.named = context[:4]
        self.team = Party()  # the team that this sentence has had as a subject
        self.done: set[Term] = set()
        self.has_subject = False

    def clause(self, clause: Clause) -> None:
        earlier_person, subject = self.person, clause.subject
        if subject and subject.tag != "it":
            if subject not in self.done:
                self._resolve(subject, None, earlier_person, clause)
            if clause.own_subject or clause.link.tag == "REL":
                self._become_topic(subject.party, subject, aside=clause.link.text in _ASIDES)
        if (
            not subject
            or subject.tag == "it"
            or not (subject.party.side or subject.value in ("group", "X", "O"))
        ):
            self._topic_from(clause)
        for term in clause.terms:
            if term.tag in ("NP", "OWN", "it") and term not in self.done:
                self._resolve(term, subject, earlier_person, clause)
                if term.party.is_person and not (subject and subject.party.players):
                    self.person = term.party

    def _topic_from(self, clause: Clause) -> None:
        """ "Rebounding was key for the Heat, as they" is about the Heat."""
        for before, term in pairwise([NOTHING, *clause.terms]):
            if term.value in ("T", "P") and (
                term.tag == "OWN"
                or before.tag not in ("against", "over", "to", "without", "in", "at", "than")
            ):
                self._become_topic(term.party, term)
                return

    def _become_topic(self, party: Party, term: Term, aside: bool = False) -> None:
        if aside and self.has_subject:
            return
        self.topic, self.has_subject = party, True
        if party.is_person or term.value == "X":
            self.person = party
        elif party.is_team:
            self.team = party

    def _resolve(self, term: Term, subject: Term | None, person: Party, clause: Clause) -> None:
        self.done.add(term)
        own = subject.party if subject and subject is not term and subject.tag != "it" else None
        side = own or self.topic
        if term.value == "group":
            self._list(term)
        elif term.value == "P":
            self.named = (*self.named, term.party)
        elif term.tag == "it":
            term.party = self.topic
        elif term.value == "he":
            term.party = own if own and own.is_person else self.person if self.person.players else Party()
        elif term.value == "him":
            term.party = person
        elif term.value == "they":
            term.party = self._they(own, clause)
        elif term.value == "them":
            # In "allowing them to coast to a win", they are the ones just spoken of.
            verb = clause.verb or NOTHING
            helped = verb.tag in ("LIFT", "LEAD") or (verb.form == "ing" and verb.tag in ("CONCEDE", "GIVE"))
            helped = helped or subject is term or bool(subject and subject.tag == "OWN")
            term.party = side.opponent if (side.is_team or side.unit in UNITS) and not helped else Party()
        elif term.value == "rival":
            term.party = side.opponent._replace(unit=side.unit if side.unit in UNITS else "")
        elif term.value in ("team", *UNITS):
            named = next((each.party for each in clause.terms if each.value == "T"), None)
            team = term.party.side or (
                named.side if named and not own and term.value != "team" else side.side
            )
            term.party = Party(side=team, unit="" if term.value == "team" else term.value)
        elif term.value == "both":
            term.party = Party(unit="both")
        elif term.value in ("2", "3"):
            term.party = self._named_last(int(term.value))
        elif term.value in ("former", "latter") and self.group:
            term.party = self.group[0 if term.value == "former" else -1]

    def _list(self, term: Term) -> None:
        if term.attached[0].value == "he":
            term.attached[0].party = self.person
        members = tuple(member.party for member in term.attached)
        if any(member.players for member in members):
            self.group, self.named = members, (*self.named, *filter(lambda party: party.players, members))

    def _they(self, own: Party | None, clause: Clause) -> Party:
        party = own or self.topic
        together = clause.find("COMBINE", "EACH", "TOGETHER")
        fronted = [
            term
            for term in clause.terms
            if term.value == "T" and clause.subject and term.index < clause.subject.index
        ]
        if fronted and clause.terms[0].tag in ("as", "for"):  # "As for the Raptors, they"
            return fronted[0].party
        if own and not own.is_person:
            return own
        if len(party.players) > 1 and together:
            return party
        if party.players and clause.find("COMBINE"):
            return self._named_last(2)
        if party.unit in (*UNITS, "both", "another team") and not self.team.side:
            return party
        return self.team if self.team.side and party.players else party.team

    def _named_last(self, count: int) -> Party:
        """The players named last, if there are that many and they are teammates."""
        latest = list(dict.fromkeys(reversed(self.named)))[:count]
        if (
            len(latest) < count
            or len({party.side for party in latest}) > 1
            or any(party.unit for party in latest)
        ):
            return Party()
        return Party(tuple(party.players[0] for party in reversed(latest)), latest[0].side)


def resolve(clauses: Sequence[Clause], context: Context) -> Context:
    """Give every noun phrase its party. Returns the context for the next sentence."""
    resolver = _Resolver(context)
    for clause in clauses:
        resolver.clause(clause)
    named = tuple(dict.fromkeys(reversed(resolver.named)))[::-1]
    # After "The Hawks shot well, while the Magic did not", "they" are the Hawks.
    first = next(
        (
            clause.subject.party
            for clause in clauses
            if clause.own_subject and clause.subject and clause.is_finite
        ),
        Party(),
    )
    topic = first if first.is_team and not resolver.topic.players else resolver.topic
    return Context(topic, resolver.person, resolver.group, named, context.sentences + 1)
