"""A parsed sentence: finding terms in it, and asking what governs them."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property

from ...data.games import Player
from ..words import Word
from .clauses import Clause, is_verb, split_clauses
from .parties import name_parties
from .periods import join_periods
from .reference import Context, resolve
from .terms import LINKS, NOTHING, Term, read_terms, tags

_FIXTURE_VERBS = tags("HOST VISIT TRAVEL FACE ARRIVE")
_ENDS_REACH = tags("including ( ) ; :")


class Pattern:
    """A regular expression over tags, each followed by a space. Line breaks and indents in it are dropped."""

    def __init__(self, expression: str) -> None:
        self._expression = re.sub(r"\n *", "", expression)

    @cached_property
    def regex(self) -> re.Pattern[str]:
        """Compiled at first use, to keep start-up short."""
        return re.compile(rf"(?<= )(?:{self._expression})")


class Match:
    """The terms that a pattern matched."""

    def __init__(self, terms: Sequence[Term], found: re.Match[str]) -> None:
        self._terms, self._found = terms, found
        self.terms = self.all(0)

    def all(self, group: str | int) -> list[Term]:
        """The terms of a group."""
        start, end = self._found.span(group) if group == 0 or group in self._found.re.groupindex else (-1, -1)
        if start == end:
            return []
        first = self._found.string.count(" ", 0, start) - 1
        return list(self._terms[first : first + self._found.string.count(" ", start, end)])

    def __getitem__(self, group: str) -> Term:
        """The first term of a group, or NOTHING."""
        return next(iter(self.all(group)), NOTHING)


class Sentence:
    """Of the game, it is given only the players' names and sides."""

    def __init__(self, words: Sequence[Word], players: Sequence[Player], context: Context) -> None:
        terms, self.opinions = read_terms(words)
        self.terms = name_parties(join_periods(terms), words, players)
        for index, term in enumerate(self.terms):
            term.index = index
        self.words, self.earlier = words, context
        self.clauses = split_clauses(self.terms)
        self._clause_of = {term: clause for clause in self.clauses for term in clause.terms}
        self.context = resolve(self.clauses, context)
        self.tags = frozenset(term.tag for term in self.terms)
        self._line = f" {' '.join(term.tag for term in self.terms)} $ "
        self._mark_coming()

    def at(self, index: int) -> Term:
        """The term at a place, or NOTHING outside the sentence."""
        return self.terms[index] if 0 <= index < len(self.terms) else NOTHING

    def after(self, term: Term, steps: int = 1) -> Term:
        """The next term."""
        return self.at(term.index + steps)

    def before(self, term: Term, steps: int = 1) -> Term:
        """The term before."""
        return self.at(term.index - steps)

    def clause(self, term: Term) -> Clause:
        """The clause that a term is in."""
        return self._clause_of[term]

    def tagged(self, *wanted: str) -> Iterator[Term]:
        """The terms with these tags that no statement has used yet."""
        if not self.tags.isdisjoint(wanted):
            yield from (term for term in self.terms if term.tag in wanted and not term.used)

    def find(self, pattern: Pattern) -> Iterator[Match]:
        """The matches whose numbers no statement has used yet."""
        for found in pattern.regex.finditer(self._line):
            match = Match(self.terms, found)
            if not any(term.used for term in match.terms if term.tag in ("NUM", "ORD")):
                yield match

    def match(self, pattern: Pattern, index: int) -> Match | None:
        """A match that starts at a place."""
        found = pattern.regex.match(self._line, 1 + sum(len(term.tag) + 1 for term in self.terms[:index]))
        return found and Match(self.terms, found)

    def denial(self, term: Term) -> Term | None:
        """The "not", "never" or "without" whose reach a term is in."""
        clause = self.clause(term)
        for each in reversed([each for each in clause.terms if each.index < term.index]):
            if each.tag == "NOT" and self.after(each).tag != "NP":
                return each
            if each.tag == "without" and (each is clause.link or each.index >= term.index - 2):
                return each
            if each.tag in (",", "despite", "after", "with", "("):
                break
        return None

    def is_unreal(self, term: Term) -> bool:
        """Whether it is only hoped for, supposed or nearly so."""
        clause: Clause | None = self.clause(term)
        while clause:
            for each in clause.terms:
                if each.index < term.index and (not each.used or each.tag == "NOT"):
                    if each.tag == "UNREAL" or (each.tag == "NEARLY" and is_verb(self.after(each))):
                        return True
                    if each.tag == "NOT" and clause is not self.clause(term) and not clause.find("OVERTIME", "?"):
                        return True
            if clause.verb and clause.verb.tag == "VERB" and clause.find("NOT") and clause.verb.index < term.index:
                return True  # nothing is known of what the "not" denies
            depends = clause.link.tag in ("to", "of", "from", "$") and not (clause.own_subject and clause.link.tag == "$")
            clause = clause.parent if depends else None
        return False

    def modifier(self, term: Term, wanted: Collection[str]) -> Term | None:
        """A term that says when or where: after it, before it in the same phrase, or opening its clause."""
        if self.tags.isdisjoint(wanted):
            return None
        clause = self.clause(term)
        place = clause.terms.index(term)
        for direction in (clause.terms[place + 1 :], clause.terms[:place][::-1]):
            for each in direction:
                if each.tag in wanted:
                    return each
                if self._ends_reach(each):
                    break
        return next((each for each in self.fronted(clause) if each.tag in wanted), None)

    def _ends_reach(self, term: Term) -> bool:
        after = self.after(term)
        if term.tag == ",":
            in_list = after.tag in ("NUM", "STAT", "and", "in", "at", "over", "on", "PERIOD", "BREAK")
            return not in_list or self.after(after).tag in ("in", "including")
        if term.tag == "with":
            clock = "PART" in (self.after(after).tag, self.after(after, 2).tag)
            return after.tag in ("NUM", "HIGH") and not clock
        return term.tag in _ENDS_REACH

    def fronted(self, clause: Clause) -> list[Term]:
        """The terms before its subject and verb, as in "In the third quarter, the Hawks"."""
        first = next((term for term in clause.terms if term is clause.subject or is_verb(term)), None)
        own = [term for term in clause.terms if first and term.index < first.index]
        parent = clause.parent
        if parent and not parent.has_verb and not parent.own_subject:
            return parent.terms + own
        return own

    def _mark_coming(self) -> None:
        """From the first clause that looks ahead, all do until one is in the past tense."""
        coming = False
        has_past = any(clause.form == "past" for clause in self.clauses)
        outsider = any(term.value == "O" or (term.value == "X" and term.article == "the") for term in self.terms)
        for clause in self.clauses:
            if clause.form == "past" and clause.link.tag != "REL":
                coming = False
            elif not coming:
                coming = self._looks_ahead(clause, not has_past and (outsider or "DAY" in self.tags))
            clause.time = "coming" if coming else "today"
        if coming and not self.clauses[0].is_finite and not has_past:
            self.clauses[0].time = "coming"

    def _looks_ahead(self, clause: Clause, names_a_game: bool) -> bool:
        if any(helper.value == "will" for helper in clause.helpers):
            return True
        if (found := clause.find("NEXT")) and self.before(found).tag not in LINKS - {"in", "for"}:
            return not (clause.subject and clause.subject.party.players)
        if clause.form not in ("present", "") or clause.has_helper("has", "have", "'ve", "'s"):
            return False
        if clause.verb and clause.verb.tag in _FIXTURE_VERBS:
            return True
        about_today = clause.find("WIN", "BEAT", "STAT", "WINDOW", "ROW", "-", "RESULT", "AVERAGE")
        about_today = about_today or next((term for term in self.terms if term.tag == "STANDINGS"), None)
        return names_a_game and not about_today and not (clause.subject and clause.subject.party.players)
