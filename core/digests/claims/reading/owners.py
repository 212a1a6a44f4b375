"""Whose a figure is: the subject's, unless the words around it give it to someone else."""

from typing import NamedTuple

from ..statements import Party
from ..syntax.terms import NOTHING, Term, tags
from .reader import Reader

# What a list of figures is made of.
_IN_LIST = tags("NUM STAT PERCENT ZONE SHOOTING HIGH DOUBLE EFFORT GAME BOUND OR and , - ( ) TOGETHER MARGIN")
_LINKS_IN_LIST = tags("of for on in")


class Owner(NamedTuple):
    """A party, the term that names it, and the other terms that show it to be the owner."""

    party: Party
    name: Term | None = None
    uses: tuple[Term, ...] = ()


def owner_of(reader: Reader, figure: Term, stat: str) -> Owner:
    """The owner of the figure that starts at a term."""
    clause, subject = reader.clause(figure), reader.subject(figure)
    if subject.tag == "it" and reader.before(figure).value == "T":  # "It was Atlanta 31, Orlando 18"
        return Owner(reader.before(figure).party, reader.before(figure))
    if named := _named_before(reader, figure) or _named_after(reader, figure):
        return Owner(
            named.party, named, (subject,) if named.party.unit and named.party.team == subject.party else ()
        )
    if together := reader.modifier(figure, ("ASTEAM",)):
        return Owner(subject.party if subject.party.unit else subject.party.team, subject, (together,))
    if subject.party.is_team and (bench := _bench(reader, figure)):
        return Owner(subject.party._replace(unit="bench"), subject, (bench,))
    verb = clause.verb
    if verb and verb.tag in ("HOLD", "CONCEDE") and verb.index < figure.index:
        target = reader.after(verb)
        target = next(
            (term for term in clause.terms if verb.index < term.index < verb.index + 4 and term.tag == "NP"),
            target,
        )
        if target.tag == "NP" and target.index < figure.index:
            return Owner(target.party, target, (verb, subject))
        conceded = verb.tag == "CONCEDE" or verb.text.startswith("forc")
        if conceded and not reader.is_passive(verb) and not (verb.text.endswith(" up") and stat == "TO"):
            return Owner(subject.party.opponent, subject, (verb,))
        return Owner(subject.party, subject, (verb,))
    if stat == "TO" and "off" in (reader.before(figure).tag, reader.before(figure, 2).tag):
        return Owner(subject.party.opponent, subject)
    if (
        verb
        and verb.tag == "SHOOT"
        and clause.parent
        and clause.parent.verb
        and clause.parent.verb.tag == "CONCEDE"
    ):
        allowed = clause.parent
        if (
            clause.link.tag == "to"
            and allowed.subject
            and allowed.subject.party.opponent == subject.party.team
        ):
            return Owner(subject.party, subject, (clause.parent.verb, allowed.subject))
    if not subject.party.players and (player := _player_before(reader, figure)):
        return Owner(player.party, player)
    if subject.tag == "it" and not subject.party.is_team:
        return Owner(Party())
    return Owner(subject.party, subject)


def _named_before(reader: Reader, figure: Term) -> Term | None:
    """As in "Brook's 30 points and 11 assists" and "Brook (30 points)"."""
    clause, term, depth = reader.clause(figure), reader.before(figure), 0
    while term is not NOTHING and reader.clause(term) is clause:
        if term.tag == "OWN" and term.value not in ("he", "they"):
            if reader.before(term).text.startswith(("match", "tie")) and reader.after(term) is not figure:
                return None
            return term if reader.after(term).tag in ("NUM", "HIGH", "BOUND", "DOUBLE", "EFFORT") else None
        depth += {")": 1, "(": -1}.get(term.tag, 0)
        if depth < 0 and reader.before(term).tag == "NP":
            return reader.before(term)
        if term.tag not in _IN_LIST and not (
            term.tag in (*_LINKS_IN_LIST, "over") and reader.after(term).tag == "NUM"
        ):
            return None
        if term.tag in ("for", "of", "in") and reader.before(term).tag not in (
            "NUM",
            "EFFORT",
            "DOUBLE",
            "STAT",
        ):
            return None
        term = reader.before(term)
    return None


def _named_after(reader: Reader, figure: Term) -> Term | None:
    """As in "20 points and five assists from Frost" and "compared with 35 for the Magic"."""
    term = reader.after(figure)
    while (
        term.tag in _IN_LIST
        or term.tag == "ROLE"
        or term.text == "came"
        or term.tag == "EACH"
        or (term.tag in _LINKS_IN_LIST and reader.after(term).tag == "NUM")
    ):
        term = reader.after(term)
    named, subject = reader.after(term), reader.subject(figure)
    if named.tag != "NP" or reader.clause(named).subject is named:
        return None
    if (
        term.tag in ("from", "by")
        or term.text == "out of"
        or (term.tag == "of" and not subject.party.players)
    ):
        return named
    compared = reader.before(figure).tag in ("than", "to", "against")
    return named if term.tag == "for" and (compared or subject.tag in ("$", "it")) else None


def _bench(reader: Reader, figure: Term) -> Term | None:
    after = reader.after(figure)
    if after.value == "bench" and figure.tag == "NUM":
        return after
    found = reader.after(after)
    return found if found.tag == "ROLE" and found.value == "bench" else None


def _player_before(reader: Reader, figure: Term) -> Term | None:
    """As in "were led by Brook with 30 points"."""
    earlier = [term for term in reader.clause(figure).terms if term.index < figure.index]
    for place, term in reversed(list(enumerate(earlier))):
        if term.tag == "NP" and (term.party.players or term.party.is_person):
            following = [each.tag for each in earlier[place + 1 :] if each.tag != ","]
            return (
                term
                if following[:1] in (["with"], ["at"], ["and"]) and reader.before(term).tag != "without"
                else None
            )
    return None
