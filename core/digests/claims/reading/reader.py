"""A sentence being read: the statements made so far, and the words that none accounts for."""

from collections.abc import Iterable, Iterator, Sequence

from ...data.games import Player
from ..statements import Assertion, Party, Statement, Unrecorded
from ..syntax.clauses import Clause
from ..syntax.reference import Context
from ..syntax.sentence import Sentence
from ..syntax.terms import LINKS, NOTHING, PUNCTUATION, Term, tags
from ..words import Word

OTHER_GAMES = tags("WINDOW EARLIER SEASON AVERAGE STANDINGS GAMES")
# These say nothing by themselves, so they are read when anything in their clause is.
_CARRIERS = LINKS - {"without", "unlike"} | tags(
    "and CONJ REL AUX GET TAKE GAME EFFORT MARGIN BATTLE NOW it 's - TITLE all ASTEAM TOWN"
)
NEARBY = 3  # terms
_PRONOUNS = ("he", "they", "team")


class Reader(Sentence):
    """Readers of each kind of statement look through it, and `say` what they find."""

    def __init__(self, words: Sequence[Word], players: Sequence[Player], context: Context) -> None:
        super().__init__(words, players, context)
        self.assertions: list[Assertion] = []

    def say(
        self,
        statement: Statement,
        span: Sequence[Term],
        uses: Iterable[Term | None] = (),
        *,
        who: Term | None = None,
        focus: Term | None = None,
        denied: Term | None = None,
    ) -> None:
        """Note a statement, made in the terms of `span` about `who`. It accounts for those and for `uses`."""
        read = [term for term in (*span, *uses, who, denied) if term and term is not NOTHING]
        places = [word for term in span for word in term.words]
        numbered = (
            [focus] if focus and focus.tag == "NUM" else [term for term in span if term.tag in ("NUM", "ORD")]
        )
        numbered += [term for term in read if term.tag not in ("NUM", "ORD")]
        numbers = [word for term in numbered for word in term.words if self.words[word].text[0].isdigit()]
        for term in read:
            term.used = True
        self.assertions.append(
            Assertion(
                statement,
                _range(places),
                _range(focus.words if focus else places),
                tuple(dict.fromkeys(numbers)),
                _range(who.words) if who and who.words else None,
                denied is not None,
                self._other_day(span[0]),
            )
        )

    def with_name(self, name: Term | None, *terms: Term) -> list[Term]:
        """Some terms, with the name that they are about where it stands close by."""
        close = name and name.words and min(abs(name.index - term.index) for term in terms) <= NEARBY
        return [*terms, name] if name and close else list(terms)

    def unrecorded(self, span: Sequence[Term], party: Party, kind: str = "", record: str = "") -> None:
        """Note something that no record covers."""
        kind = kind or {"coming": "schedule", "earlier": "history"}.get(self.time(span[0]), "other")
        self.say(Unrecorded(party, kind, record), span)

    def time(self, term: Term) -> str:
        """Whether a term is about "today", an "earlier" game or a "coming" one, or is "unreal"."""
        clause = self.clause(term)
        if clause.time == "coming":
            return "coming"
        if self.is_unreal(term):
            return "unreal"
        return "earlier" if self.other_games(term) else "today"

    def is_fact(self, term: Term) -> bool:
        """Whether the sentence plainly says that it happened in this game."""
        return self.time(term) == "today" and not self.denial(term)

    def other_games(self, term: Term) -> Term | None:
        """What shows that a term is about other games than this one."""
        clause = self.clause(term)
        if found := self.modifier(term, OTHER_GAMES):
            return found
        if found := self.modifier(term, ("ROW", "TWICE", "BEFORE")):
            if found.tag != "BEFORE" or found.text.endswith(("off", "off of")) or clause.verb is found:
                return found
        if clause.verb and clause.verb.tag == "AVERAGE":
            return clause.verb
        for each in clause.terms:
            if each.value == "O" and each is not clause.subject and self.earlier.sentences:
                return each
        if clause.has_helper("has", "have", "'ve", "'s", "having", "been") and clause.verb:
            return clause.verb
        parent = clause.parent
        if parent and not clause.own_subject and clause.link.tag in ("and", "CONJ") and clause.form == "ing":
            return parent.find("AVERAGE", "WINDOW")
        return None

    def looks_back(self, term: Term) -> Term | None:
        """What shows that a clause tells how things stood before this game."""
        clause = self.clause(term)
        if clause.find("NOW"):
            return None
        marks = [
            each for each in (*self.fronted(clause), *clause.terms) if _is_before(each, self.after(each))
        ]
        marks += [helper for helper in clause.helpers if helper.text in ("had", "'d")]
        marks += [helper for helper in clause.helpers if helper.text in ("was", "were") and clause.verb]
        if clause.parent and not clause.is_finite:
            marks += [each for each in clause.parent.terms if _is_before(each, self.after(each))]
        later = self.clauses[self.clauses.index(clause) + 1 :][:1]
        marks += [
            each.verb
            for each in later
            if each.verb and each.verb.form == "ing" and _is_before(each.verb, NOTHING)
        ]
        if clause.link.tag in ("after", "despite") or (
            clause.verb and self.before(clause.verb).tag == "after"
        ):
            marks.append(clause.link)
        return next(iter(marks), None)

    def subject(self, term: Term) -> Term:
        """The subject of a term's clause, or NOTHING."""
        return self.clause(term).subject or NOTHING

    def is_passive(self, verb: Term) -> bool:
        """As in "were beaten", "beaten by the Hawks" and "Outrebounded 40-35, the Magic"."""
        clause = self.clause(verb)
        if verb.form not in ("past", "participle") or verb is not clause.verb:
            return False
        if any(helper.value == "be" or helper.text in ("got", "get", "getting") for helper in clause.helpers):
            return True
        if clause.helpers:
            return False
        if verb.form == "participle":
            return True
        opens = clause is self.clauses[0] or (
            clause.link.tag == "," and clause.parent and not clause.parent.has_verb
        )
        return bool(opens and not clause.own_subject and clause.subject)

    def _other_day(self, term: Term) -> str:
        """After a digest's first sentence, a weekday may be that of another game."""
        if "DAY" not in self.tags or not self.earlier.sentences or term not in self._clause_of:
            return ""
        day = self.modifier(term, ("DAY",))
        return day.text.split()[0] if day and self.clause(term).time == "today" else ""

    def unread(self) -> Iterator[tuple[int, int]]:
        """The half-open ranges of words that say something, and that no statement accounts for."""
        loose = {word for term in self.opinions for word in term.words if not term.used}
        for clause in self.clauses:
            loose.update(word for term in self._unread_terms(clause) for word in term.words)
        read = {word for term in self.terms if term.used for word in term.words} - loose
        stretch: list[int] = []
        for place in range(len(self.words) + 1):
            if place in loose:
                stretch.append(place)
            elif stretch and (place in read or place == len(self.words)):
                yield _range(stretch)
                stretch = []

    def _unread_terms(self, clause: Clause) -> Iterator[Term]:
        anything_read = any(term.used for term in clause.terms if term is not clause.subject)
        leads_on = any(
            each.parent is clause and any(term.used for term in each.terms) for each in self.clauses
        )
        for term in clause.terms:
            yield from _unread_parts(term)
            carries = term.tag in _CARRIERS or (term.tag == "OWN" and term.value in _PRONOUNS)
            carried = carries and (anything_read or (leads_on and term.tag != "GET"))
            if not (term.used or carried or term.tag in PUNCTUATION):
                yield term


def _unread_parts(term: Term) -> Iterator[Term]:
    for part in term.attached:
        if term.value == "group":
            yield from _unread_parts(part)
        elif not part.used and not (part.tag == "TITLE" and not part.value):
            yield part


def _is_before(term: Term, after: Term) -> bool:
    if term.tag == "WINDOW":
        return term.text.startswith(("previous", "prior"))
    return (
        term.tag == "BEFORE"
        or term.text.startswith("check")
        or (term.tag == "OPENING" and term.text.startswith(("enter", "head", "com", "go", "came", "went")))
    )


def _range(places: Sequence[int]) -> tuple[int, int]:
    return min(places), max(places) + 1
