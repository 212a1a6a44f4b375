"""A team's next game: the opponent, the day, and home or away."""

from collections.abc import Iterator, Sequence

from ..statements import Fixture, Party
from ..syntax.clauses import Clause
from ..syntax.terms import NOTHING, Term, tags
from .reader import Reader

_MEETS = tags("HOST VISIT FACE against with")
_WORDS = tags("NEXT FACE HOST VISIT TRAVEL TOWN ARRIVE")


def read_fixtures(reader: Reader) -> None:
    """Each team's first coming game in a sentence is taken to be its next."""
    for name, clauses in _by_team(reader):
        terms = [term for clause in clauses for term in clause.terms if term is not name]
        party = name.party.team
        if name.value == "O" and (
            team := next((term for term in terms if term.party.is_team and term.tag == "NP"), None)
        ):
            _read(
                reader,
                team,
                team.party,
                [name, *(term for term in terms if term is not team or reader.before(team).tag == "ARRIVE")],
                turned=True,
            )
        elif party.side and not name.party.players:
            _read(reader, name, party, terms, turned=False)


def _by_team(reader: Reader) -> Iterator[tuple[Term, list[Clause]]]:
    name = NOTHING
    clauses: list[Clause] = []
    for clause in reader.clauses:
        if clause.time != "coming" or clause.link.tag == "REL":
            continue
        subject = clause.subject or NOTHING
        named = (
            term for term in clause.terms if term.tag in ("NP", "OWN") and reader.before(term).tag == "for"
        )
        if not subject.party.side or subject.tag == "it":
            subject = next(named, subject) if subject.value != "O" else subject
        if (
            clauses
            and subject is not NOTHING
            and (subject.party != name.party or (subject.value == "T" and clause.link.text == "while"))
            and name is not NOTHING
        ):
            yield name, clauses
            name, clauses = NOTHING, []
        name = subject if name is NOTHING else name
        clauses.append(clause)
    if clauses:
        yield name, clauses


def _is_opponent(reader: Reader, term: Term) -> bool:
    before = reader.before(term)
    follows = before.tag in _MEETS or before.text.startswith(("play", "get", "draw", "battle"))
    if term.tag == "?":  # a team that only the schedule knows
        return reader.words[term.words[0]].capital and follows
    named = term.tag == "NP" and (
        term.value in ("O", "T") or (term.value == "X" and bool(term.article) and before.tag != "in")
    )
    return (
        named
        and (follows or bool(term.article) or before.tag in ("$", "AUX"))
        and before.tag not in ("behind", "than", "of", "without")
    )


def _read(reader: Reader, name: Term, party: Party, terms: Sequence[Term], turned: bool) -> None:
    said: set[str] = set()
    statements = 0
    for term in terms:
        before = reader.before(term)
        if statements and (
            (term.tag == "before" and said & {"opponent", "weekday"})
            or (term.tag == "CONJ" and term.text not in ("when", "where"))
        ):
            break
        aspect, value = _aspect(reader, term, before)
        if aspect in said and aspect != "venue":
            break
        if aspect and aspect not in said and not reader.denial(term):
            said.add(aspect)
            statements += 1
            value = {"home": "road", "road": "home"}[value] if turned and aspect == "venue" else value
            reader.say(Fixture(party, aspect, value), [term], who=name)
    for term in terms if statements else ():
        term.used = term.used or term.tag in _WORDS or (term.tag in ("NP", "OWN") and term.value == "they")


def _aspect(reader: Reader, term: Term, before: Term) -> tuple[str, str]:
    if term.tag == "DAY":
        if reader.after(term).tag == "'s" and before.tag not in ("for", "in", "before", "AUX"):
            return "", ""
        return "weekday", term.text.split()[0]
    if term.tag == "DATE":
        return "date", f"{term.text[:3]} {term.number}"
    if term.tag == "SAME_DAY":
        days = [each for each in reader.terms[: term.index] if each.tag in ("DAY", "DATE")]
        return _aspect(reader, days[-1], before) if days else ("", "")
    if term.tag == "VENUE":
        left = before.tag in ("after", "from") or reader.after(term).tag in ("RESULT", "STREAK", "RECORD")
        return ("", "") if left or (term.text == "away" and before.tag != "AUX") else ("venue", term.value)
    if term.tag in ("HOST", "VISIT", "TRAVEL"):
        goes_home = reader.after(term).value == "home"
        to_city = term.tag == "TRAVEL" and reader.after(term, 2).party == reader.subject(term).party
        waits = term.text.startswith("await")
        return (
            ("", "") if goes_home or to_city or waits else ("venue", "home" if term.tag == "HOST" else "road")
        )
    if _is_opponent(reader, term):
        return "opponent", term.text
    if (
        term.tag == "NP"
        and term.value in ("O", "T")
        and before.tag in ("to", "in", "at", "ARRIVE")
        and not term.article
    ):
        return "city", term.text
    return "", ""
