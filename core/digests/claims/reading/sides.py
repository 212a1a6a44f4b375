"""Who is said to have come off better, and against whom: what every such word has in common."""

from typing import NamedTuple

from ..statements import Party
from ..syntax.terms import NOTHING, Term, first

RIVAL_LINKS = "to/over/against/than/from/by/at/with"


class Sides(NamedTuple):
    """A party that is said to have had the better (sign 1) or the worse (-1) of something."""

    head: Term  # the word that says so
    party: Party
    sign: int
    name: Term
    rival: Term = NOTHING
    uses: tuple[Term, ...] = ()


def rival_after(head: Term, links: str = RIVAL_LINKS) -> Term:
    """The object of a word, or else the first team or player that it is set against."""
    for term in head.later():
        possessive = (
            term.tag == "OWN" and term.value not in ("he", "they") and term.followed_by("NUM/$/,/by/CONJ")
        )
        linked = (
            term.previous is head
            or term.preceded_by(links)
            or (term.preceded_by("of") and term.previous is head.next)
        )
        if (term.tag == "NP" or possessive) and linked and term is not head.subject:
            return term
    return NOTHING


def team_rival(head: Term, links: str = RIVAL_LINKS) -> Term:
    """The same, unless that is a person."""
    rival = rival_after(head, links)
    return NOTHING if rival.is_people else rival


def named_after_for(head: Term) -> Term:
    """As in "a win for the Hawks"."""
    return first(term for term in head.later() if term.tag == "NP" and term.preceded_by("for"))


def team_or_unit(name: Term) -> Party:
    """A bench can win something for itself. A player wins for his team."""
    return name.party if name.party.unit in ("bench", "starters") else name.party.team
