"""A sentence's clauses. Every verb heads one, and an aside does not part a subject from its verb."""

from ..lexicon.grammar import PREPOSITIONS
from .terms import NOTHING, Clause, Term, any_of, first

LINKS = any_of(f"{PREPOSITIONS} despite including unlike")
_HELPERS = "AUX/NOT/UNREAL/NEARLY/NOW/EACH/all"  # what may stand between a subject and its verb
_CONNECTIVES = any_of(", and as after before despite without by with to from of in for ; : REL")
_BEFORE_SUBJECTS = any_of("$ , and CONJ ; : as after before with despite (")
_FINITE = ("past", "present")


def split_clauses(terms: list[Term]) -> list[Clause]:
    """The clauses, in the order in which they start. A clause with no subject takes its neighbour's."""
    clauses = _Splitter().split(terms)
    for place, clause in enumerate(clauses):
        for term in clause.terms:
            _settle(term, clause, term.index)
        if clause.parent:
            clause.parent.children.append(clause)
        if not clause.subject and clause.link.tag != "REL" and not _is_about_a_thing(clause):
            later = first(each.subject for each in clauses[place + 1 :] if each.own_subject)
            earlier = _main(clause.parent).subject if clause.parent else NOTHING
            fronted = clause.link.says("but", ";") and not clause.is_finite
            clause.subject = later if later and (fronted or not earlier) else earlier
    return clauses


def _settle(term: Term, clause: Clause, index: int) -> None:
    """What is attached to a name stands where the name does."""
    term.clause, term.index = clause, index
    for part in term.attached:
        _settle(part, clause, index)


def _is_about_a_thing(clause: Clause) -> bool:
    """Whether its subject is no party, as in "the third quarter belonged to"."""
    verb = first(term for term in clause.terms if term.is_verb)
    before = (term for term in clause.terms if term.index < verb.index)
    return clause.is_finite and any(not term.is_a(f"{_CONNECTIVES}/{_HELPERS}/CONJ") for term in before)


def _main(clause: Clause) -> Clause:
    """In "let the Suns hang around, but pulled away", the subject to go on with is the first."""
    while clause.parent and (clause.link.tag == "to" or clause.subject.previous.is_a("CONCEDE/LIFT")):
        clause = clause.parent
    return clause


def _verb_after(name: Term) -> Term:
    """The verb straight after a noun phrase, past any brackets."""
    term = first(name.onwards(), ")").next if name.followed_by("(") else name.next
    while term.is_a("EACH/all/NOW/NEARLY/TOGETHER"):
        term = term.next
    return term if term.is_verb or term.is_a("NOT/UNREAL") else NOTHING


def _resumes_after(term: Term) -> bool:
    """Whether a comma and a finite verb come later, as at the end of an aside."""
    return any(
        each.is_a(",/)") and (each.next.form in _FINITE or each.followed_by("AUX/NOT"))
        for each in term.onwards()
    )


def _helps(verb: Term) -> bool:
    """Whether "have" only helps another verb."""
    following = first(
        term for term in verb.onwards() if not term.is_a("NOW/NOT/EACH") and not term.says("since")
    )
    return verb.says("have") and following.form in ("past", "participle")


class _Splitter:
    def __init__(self) -> None:
        self.current = Clause()
        self.clauses = [self.current]
        self.waiting: Clause | None = None  # one whose subject is named, and whose verb comes after an aside

    def split(self, terms: list[Term]) -> list[Clause]:
        for term in terms:
            if term.is_a("CONJ/;"):
                self._conjunction(term)
            elif term.tag == "REL":
                self._relative(term)
            elif term.is_a("NP/OWN/it/NOBODY"):
                self._noun(term)
            elif (term.is_verb or term.is_a("NOT/UNREAL")) and not (
                term.tag == "NOT" and term.followed_by("NP")
            ):
                self._verb(term)
            self.current.terms.append(term)
        return [clause for clause in self.clauses if clause.terms]

    def _open(self, link: Term = NOTHING) -> Clause:
        """Start a clause. Without a link given, it takes the connectives that ended the last one."""
        last = self.current
        moved: list[Term] = []
        while not link and last.terms and last.terms[-1].is_a(f"{_CONNECTIVES}/NEARLY/NOW/EACH"):
            moved.insert(0, last.terms.pop())
        if last.own_subject and not last.has_verb and not self.waiting:
            self.waiting = last
        self.current = Clause(link or first(reversed(moved), _CONNECTIVES), last, moved)
        self.clauses.append(self.current)
        return self.current

    def _conjunction(self, term: Term) -> None:
        clause = self.current
        if not clause.terms:
            clause.link = term
        elif not (clause.own_subject and not clause.has_verb and term.preceded_by(",/NP")):
            self._open(term)

    def _relative(self, term: Term) -> None:
        named = term.previous.previous if term.preceded_by(",") else term.previous
        if named.tag == ")":
            named = first(named.backwards(), "(").previous
        if named.tag != "NP":
            named = first(term.backwards(), "NP") if term.says("who") else NOTHING
        if named and self.current.subject.tag == "it":  # "It was Brook, not Stone, who"
            named = (
                first(
                    each for each in self.current.all("NP") if each.preceded_by("AUX") and each.article != "a"
                )
                or named
            )
        self._open(term).subject = named

    def _noun(self, term: Term) -> None:
        clause = self.current
        governed = term.preceded_by(f"{LINKS}/AHEAD")
        if clause.has_verb or clause.own_subject:
            if self._renames_subject(term):
                clause.subject = term
            elif self._opens_clause(term):
                clause = self._open()
                clause.subject, clause.own_subject = term, True
                self.waiting = self.waiting if _resumes_after(term.next) else None
        elif not governed or (term.tag != "OWN" and term.preceded_by(_BEFORE_SUBJECTS) and _verb_after(term)):
            clause.subject, clause.own_subject = term, True

    def _renames_subject(self, term: Term) -> bool:
        """As "Reed" does in "Brook's backup, Reed, had"."""
        subject = self.current.subject
        between = (
            self.current.terms[self.current.terms.index(subject) + 1 :] if self.current.own_subject else []
        )
        described = subject.tag == "OWN" or subject.value in ("rest", "bench")
        return (
            described
            and term.is_people
            and not self.current.has_verb
            and all(each.is_a("TITLE/?/,/TOP") for each in between)
        )

    def _opens_clause(self, term: Term) -> bool:
        if term.tag == "OWN":
            ending = first(each for each in term.onwards() if each.is_verb or each.is_a("NP/CONJ"))
            return term.preceded_by("and/as/,") and ending.form == "past" and ending.index < term.index + 6
        if term.value in ("he", "they"):
            return True
        if verb := _verb_after(term):
            if term.preceded_by(_BEFORE_SUBJECTS):
                return True
            if verb.form == "ing":
                return self.current.has_verb and (
                    term.preceded_by("by/behind") or term.previous.says("see", "have")
                )
            return self.current.has_verb and not term.preceded_by(LINKS)
        if term.tag != "NP":
            return False
        if term.preceded_by(",/and") and (term.followed_by("NUM") or term.followed_by("with NUM")):
            return True  # "Brook had 30 and Marsh 22"
        if term.preceded_by(",") and not (self.waiting or self.current.own_subject):
            return not any(clause.is_finite and clause.own_subject for clause in self.clauses)
        return term.preceded_by("and/as") and term.followed_by(",") and _resumes_after(term.next)

    def _verb(self, term: Term) -> None:
        clause, before = self.current, term.previous
        follows_light_verb = before is clause.verb and before.is_a("GET/COMBINE") and term.form != "ing"
        if follows_light_verb or before in clause.helpers or (before.is_a(_HELPERS) and not clause.verb):
            clause.helpers += [clause.verb] if clause.verb else []
        elif self.waiting and self.waiting is not clause and term.form != "ing" and before.is_a(",/)/NEARLY"):
            self.current, self.waiting = self.waiting, None
        elif clause.has_verb or self._starts_aside(term):
            self._open().subject = _shared_subject(clause, term)
        if term.is_a(_HELPERS) or _helps(term):
            self.current.helpers.append(term)
            self.current.verb = NOTHING
        else:
            self.current.verb = term

    def _starts_aside(self, verb: Term) -> bool:
        clause = self.current
        if not clause.own_subject:
            return False
        if verb.form == "ing" or verb.preceded_by("to"):
            return not verb.preceded_by("NP")
        commas = sum(term.tag == "," for term in clause.terms if term.index > clause.subject.index)
        return verb.preceded_by(",") and commas == 1 and _resumes_after(verb)


def _shared_subject(last: Clause, verb: Term) -> Term:
    """The last clause's subject, or its object in "allowed the Magic to shoot"."""
    named = verb.previous.previous if verb.preceded_by("to") else verb.previous
    if (
        named.tag == "NP"
        and named is not last.subject
        and (last.verb.is_a("CONCEDE/HOLD") or last.verb.says("help"))
    ):
        return named
    return _main(last).subject if verb.form == "past" and verb.preceded_by("and/,") else last.subject
