"""A team's next game: the opponent, the day, and home or away."""

from collections.abc import Iterator, Sequence

from ..statements import OPPOSITE, Fixture, Party
from ..syntax.scope import denial
from ..syntax.terms import NOTHING, Term, first
from .reader import Reader

_WORDS = "NEXT/FACE/HOST/VISIT/TRAVEL/TOWN/ARRIVE/RETURN"
_NOTHING_SAID = ("", "")


def read_fixtures(reader: Reader) -> None:
    """Each team's first coming game in a sentence is taken to be its next."""
    for name, terms in _by_team(reader):
        team = first(term for term in terms if term.tag == "NP" and term.is_team)
        if name.value == "O" and team:  # "The Bulls visit the Hawks"
            rest = [term for term in terms if term is not team or term.preceded_by("ARRIVE")]
            _read(reader, team, [name, *rest], turned=True)
        elif (name.party.side and not name.is_people) or _is_rematch(name, terms):
            _read(reader, name, terms, turned=False)


def _is_rematch(name: Term, terms: Sequence[Term]) -> bool:
    """As in "The teams meet again" and "Game 2 is on Friday", which either team's schedule settles."""
    return bool(name.party.unit == "both" and first(list(terms), "FACE")) or (
        not name and terms[0].says("game #")
    )


def _by_team(reader: Reader) -> Iterator[tuple[Term, list[Term]]]:
    """Each subject, with the terms of the clauses that look ahead for it."""
    name = NOTHING
    terms: list[Term] = []
    for clause in (each for each in reader.clauses if each.coming and each.link.tag != "REL"):
        subject = clause.subject
        if subject.tag == "it" or not (
            subject.party.side or subject.value == "O"
        ):  # "Next up for the Hawks is"
            subject = first(term for term in clause.all("NP/OWN") if term.preceded_by("for")) or subject
        if (
            name
            and subject
            and (subject.party != name.party or (subject.value == "T" and clause.link.says("while")))
        ):
            yield name, terms
            name, terms = NOTHING, []
        name = name or subject
        terms += [term for term in clause.terms if term is not name]
    if terms:
        yield name, terms


def _read(reader: Reader, team: Term, terms: Sequence[Term], turned: bool) -> None:
    said: set[str] = set()
    for term in terms:
        aspect, value = _aspect(reader, term)
        moves_on = (term.tag == "before" and said - {"venue"}) or (
            term.tag == "CONJ" and not term.says("when", "where")
        )
        if said and (moves_on or (aspect in said and aspect != "venue")):
            break
        if aspect and aspect not in said and not denial(term):
            said.add(aspect)
            value = OPPOSITE[value] if turned and aspect == "venue" else value
            reader.say(Fixture(Party(side=team.party.side or "home"), aspect, value), [term], who=team)
    for term in terms if said else ():
        term.used = term.used or term.is_a(_WORDS) or term.value == "they"


def _aspect(reader: Reader, term: Term) -> tuple[str, str]:
    """What a term says of a coming game, and its value."""
    if term.tag == "SAME_DAY":
        term = first(term.backwards(), "DAY/DATE")
    if term.tag == "DAY":
        looks_back = term.followed_by("'s") and not term.preceded_by(
            "for/in/before/AUX"
        )  # "build on Tuesday's win"
        return _NOTHING_SAID if looks_back else ("weekday", term.text.partition(" ")[0])
    if term.tag == "DATE":
        return "date", f"{term.text[:3]} {term.number}"
    if venue := _venue(term):
        return "venue", venue
    if _is_opponent(reader, term):
        return "opponent", term.text
    is_city = (
        term.tag == "NP"
        and term.value in ("O", "T")
        and term.preceded_by("to/in/at/ARRIVE")
        and not term.article
    )
    return ("city", term.text) if is_city else _NOTHING_SAID


def _venue(term: Term) -> str:
    if term.tag == "VENUE":
        of_other_games = term.preceded_by("after/from") or term.followed_by("RESULT/STREAK/RECORD")
        return "" if of_other_games or (term.says("away") and not term.preceded_by("AUX")) else term.value
    goes_home = term.next.value == "home" or (
        term.followed_by("to") and term.next.next.party == term.subject.party
    )
    if not term.is_a("HOST/VISIT/TRAVEL") or goes_home or term.says("await"):
        return ""
    return "home" if term.tag == "HOST" else "road"


def _is_opponent(reader: Reader, term: Term) -> bool:
    met = term.preceded_by("HOST/VISIT/FACE/against/with") or term.previous.says("play", "get", "draw")
    if term.tag == "?":  # a team that only the schedule knows
        return met and reader.words[term.words[0]].capital
    is_team = term.value in ("O", "T") or (term.value == "X" and term.article and not term.preceded_by("in"))
    placed = met or term.article or term.preceded_by("$/AUX")
    return bool(term.tag == "NP" and is_team and placed) and not term.preceded_by("behind/than/of/without")
