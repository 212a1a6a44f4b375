"""A sentence's clauses. Every verb heads one, and an aside does not part a subject from its verb."""

from __future__ import annotations

from dataclasses import dataclass, field

from .terms import LINKS, NOTHING, Term, tags

HELPERS = tags("AUX NOT UNREAL NEARLY NOW EACH all")  # what may stand between a subject and its verb
_CONNECTIVES = tags(", and as after before despite without by with to from of in for ; : REL")
_BEFORE_SUBJECTS = tags("$ , and CONJ ; : as after before with despite (")
_CONTROLS_OBJECT = tags("CONCEDE HOLD LIFT")  # "allowed the Magic to shoot"


@dataclass(eq=False)
class Clause:
    """A subject, a verb and what goes with them. Any may be missing."""

    link: Term = field(default_factory=lambda: NOTHING)  # the word that joins it to what came before
    parent: Clause | None = None
    terms: list[Term] = field(default_factory=list)
    subject: Term | None = None
    own_subject: bool = False  # whether it names it, rather than sharing another clause's
    verb: Term | None = None
    helpers: list[Term] = field(default_factory=list)
    time: str = "today"  # or "coming"

    @property
    def has_verb(self) -> bool:
        """Whether it has one, if only "was"."""
        return bool(self.verb or any(helper.tag == "AUX" for helper in self.helpers))

    @property
    def form(self) -> str:
        """The form of its first verb."""
        first = next(
            (term for term in (*self.helpers, self.verb) if term and (term.form or term.tag == "AUX")), None
        )
        if self.link.tag == "to" or first is None:
            return "infinitive" if self.link.tag == "to" else ""
        return first.form or ("past" if first.text in ("could", "able to") else "present")

    @property
    def is_finite(self) -> bool:
        """Whether it could stand as a sentence."""
        return self.form in ("past", "present")

    def has_helper(self, *texts: str) -> bool:
        """Whether one of these words stands before its verb."""
        return any(helper.text in texts for helper in self.helpers)

    def find(self, *wanted: str) -> Term | None:
        """Its first term with one of these tags."""
        return next((term for term in self.terms if term.tag in wanted), None)


def is_verb(term: Term) -> bool:
    """Whether a term is a verb, or helps one."""
    return bool(term.form) or term.tag == "AUX"


class _Splitter:
    def __init__(self, terms: list[Term]) -> None:
        self.terms = terms
        self.clauses = [Clause()]
        self.current = self.clauses[0]
        self.waiting: Clause | None = None  # one whose subject is named, and whose verb comes after an aside

    def at(self, index: int) -> Term:
        return self.terms[index] if 0 <= index < len(self.terms) else NOTHING

    def split(self) -> list[Clause]:
        for index, term in enumerate(self.terms):
            if term.tag in ("CONJ", ";") and self.current.terms and not self._is_bare_subject():
                self._open(term)
            elif term.tag in ("CONJ", ";") and not self.current.terms:
                self.current.link = term
            elif term.tag == "REL":
                self._relative(index, term)
            elif term.tag in ("NP", "OWN", "it", "NOBODY"):
                self._noun(index, term)
            elif is_verb(term) or term.tag in ("NOT", "UNREAL"):
                self._verb(index, term)
            self.current.terms.append(term)
        return [clause for clause in self.clauses if clause.terms]

    def _is_bare_subject(self) -> bool:
        return (
            self.current.own_subject
            and not self.current.has_verb
            and self.current.terms[-1].tag in (",", "NP")
        )

    def _open(self, link: Term = NOTHING) -> Clause:
        """Start a clause, with the connectives that ended the last one."""
        last = self.current
        moved: list[Term] = []
        while (
            link is NOTHING and last.terms and last.terms[-1].tag in _CONNECTIVES | {"NEARLY", "NOW", "EACH"}
        ):
            moved.insert(0, last.terms.pop())
        if link is NOTHING:
            link = next((term for term in reversed(moved) if term.tag in _CONNECTIVES), NOTHING)
        if last.own_subject and not last.has_verb and not self.waiting:
            self.waiting = last
        self.current = Clause(link, last, moved)
        self.clauses.append(self.current)
        return self.current

    def _relative(self, index: int, term: Term) -> None:
        back = index - 1
        if self.at(back).tag == ",":
            back -= 1
        if self.at(back).tag == ")":
            back = max((place for place in range(back) if self.terms[place].tag == "("), default=back) - 1
        named, earlier = self.at(back), self.current
        if named.tag != "NP" and term.text == "who":
            named = next((each for each in reversed(self.terms[:index]) if each.tag == "NP"), named)
        self._open(term).subject = named if named.tag == "NP" else None
        if earlier.subject and earlier.subject.tag == "it" and named.tag == "NP":  # "It was Brook who"
            self.current.subject = next((each for each in earlier.terms if each.tag == "NP"), named)

    def _noun(self, index: int, term: Term) -> None:
        clause, before = self.current, self.at(index - 1)
        if not clause.own_subject and not clause.has_verb:
            governed = before.tag in LINKS or before.tag == "AHEAD"
            fronted = term.tag == "OWN" and self._comma_before_verb(index)
            if not fronted and (not governed or (before.tag in _BEFORE_SUBJECTS and self._acts(index))):
                clause.subject, clause.own_subject = term, True
        elif self._opens_clause(index, term, before):
            opened = self._open()
            opened.subject, opened.own_subject = term, True
            if self.waiting and not self._resumes_later(index + 2):
                self.waiting = None

    def _comma_before_verb(self, index: int) -> bool:
        """As after "In his debut," where a subject is still to come."""
        return self.at(index - 1).tag in LINKS

    def _next_verb(self, index: int) -> Term:
        """The verb straight after a noun phrase, past any brackets."""
        index += 1
        if self.at(index).tag == "(":
            index = next((at + 1 for at in range(index, len(self.terms)) if self.terms[at].tag == ")"), index)
        while (
            self.at(index).tag in ("EACH", "all", "NOW", "NEARLY", "TOGETHER")
            or self.at(index).text == "never"
        ):
            index += 1
        found = self.at(index)
        return found if is_verb(found) or found.tag in ("NOT", "UNREAL") else NOTHING

    def _acts(self, index: int) -> bool:
        return self._next_verb(index) is not NOTHING

    def _opens_clause(self, index: int, term: Term, before: Term) -> bool:
        after, verb = self.at(index + 1), self._next_verb(index)
        if term.value in ("he", "they") and term.tag == "NP":
            return True
        if term.tag == "OWN":
            later = next(
                (each for each in self.terms[index + 1 :] if is_verb(each) or each.tag in ("NP", "CONJ")),
                NOTHING,
            )
            return before.tag in ("and", "as", ",") and later.form == "past" and later.index < index + 6
        if verb is not NOTHING:
            if not self.current.has_verb and before.tag not in _BEFORE_SUBJECTS:
                return False  # "The win over the Magic gave"
            if verb.form == "ing":
                return (
                    before.tag in _BEFORE_SUBJECTS
                    or before.tag in ("by", "behind")
                    or before.text in ("saw", "had")
                )
            return before.tag not in LINKS - _BEFORE_SUBJECTS or before.tag == "as"
        if before.tag not in (",", "and", "as", "with") or term.tag != "NP":
            return False
        if after.tag == "NUM" or (
            after.tag == "with" and self.at(index + 2).tag == "NUM" and before.tag != "with"
        ):
            return before.tag in (",", "and")  # "Brook had 30 and Marsh 22"
        no_main_verb = not any(clause.is_finite and clause.own_subject for clause in self.clauses)
        if before.tag == "," and no_main_verb and not self.waiting and not self.current.own_subject:
            return True
        return before.tag in ("and", "as") and after.tag == "," and self._resumes_later(index + 2)

    def _resumes_later(self, index: int) -> bool:
        """Whether a comma and a finite verb follow, as at the end of an aside."""
        return any(
            term.tag in (",", ")")
            and (
                self.at(term.index + 1).form in ("past", "present")
                or self.at(term.index + 1).tag in ("AUX", "NOT")
            )
            for term in self.terms[index:]
        )

    def _verb(self, index: int, term: Term) -> None:
        clause, before = self.current, self.at(index - 1)
        if term.tag == "NOT" and self.at(index + 1).tag == "NP":
            return
        finite = term.form != "ing" and before.tag != "to"
        chained = before in clause.helpers or (before.tag in HELPERS and not clause.verb)
        chained = chained or (
            before is clause.verb and before.tag in ("GET", "COMBINE") and term.form != "ing"
        )
        if chained:
            if clause.verb:
                clause.helpers.append(clause.verb)
        elif self.waiting and finite and before.tag in (",", ")", "NEARLY") and clause is not self.waiting:
            self.current, self.waiting = self.waiting, None
        elif clause.has_verb or self._starts_aside(index, term, before):
            self._share_subject(self._open(), clause, before)
        if term.tag in HELPERS or (term.text in ("has", "have", "had", "having") and self._helps(index)):
            self.current.helpers.append(term)
            self.current.verb = None
        else:
            self.current.verb = term

    def _helps(self, index: int) -> bool:
        index += 1
        while self.at(index).tag in ("NOW", "NOT", "EACH") or self.at(index).text == "since":
            index += 1
        return self.at(index).form in ("past", "participle")

    def _starts_aside(self, index: int, term: Term, before: Term) -> bool:
        if not self.current.own_subject:
            return False
        if term.form == "ing" or before.tag == "to":
            return before.tag != "NP"
        commas = sum(
            each.tag == "," for each in self.current.terms if each.index > self.current.subject.index
        )  # type: ignore[union-attr]
        return before.tag == "," and commas == 1 and self._resumes_later(index)

    def _share_subject(self, opened: Clause, last: Clause, before: Term) -> None:
        opened.subject = last.subject
        named = self.at(before.index - 1) if before.tag == "to" else before
        controls = (
            last.verb
            and last.verb.tag in _CONTROLS_OBJECT
            and (last.verb.tag != "LIFT" or "help" in last.verb.text)
        )
        if named.tag == "NP" and named is not last.subject and controls:
            opened.subject = named


def split_clauses(terms: list[Term]) -> list[Clause]:
    """The clauses, in the order in which they start. A clause with no subject takes its neighbour's."""
    clauses = _Splitter(terms).split()
    for place, clause in enumerate(clauses):
        if clause.subject is None and clause.link.tag != "REL" and not _has_other_subject(clause):
            fronted = not clause.is_finite or place == 0
            later = next((each for each in clauses[place + 1 :] if each.own_subject), None)
            earlier = clause.parent.subject if clause.parent else None
            opens_half = place == 0 or (clause.link.text in ("but", ";") and fronted)
            clause.subject = later.subject if later and (opens_half or not earlier) else earlier
    return clauses


def _has_other_subject(clause: Clause) -> bool:
    """Whether a thing stands before its verb, as in "the third quarter belonged to"."""
    first = next((term for term in clause.terms if is_verb(term)), None)
    if first is None or not clause.is_finite:
        return False
    return any(
        term.tag not in _CONNECTIVES | HELPERS | {"CONJ"} for term in clause.terms if term.index < first.index
    )
