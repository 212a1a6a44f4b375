"""The sides of a contest that a noun names: whose win, loss, lead or deficit it is."""

from ..syntax.scope import is_passive
from ..syntax.terms import NOTHING, Term, any_of, first
from .sides import Sides, named_after_for, rival_after, team_or_unit, team_rival

_BEFORE_NOUN = any_of(
    """NUM - STAT PERIOD BREAK VENUE OVERTIME MEASURE TENS COMEBACK ROUT DAY BOUND NEARLY OR ORD ROW HIGH ALWAYS
    SHOOTING PERCENT"""
)
_HANDS_OVER = "GIVE/LIFT/LEAD/PACE"


def noun_start(head: Term) -> Term:
    """The first term of the phrase that ends in a noun, as "60" is of "60-42 halftime lead"."""
    start = head
    while not start.article and (start.preceded_by(_BEFORE_NOUN) or start.preceded_by("NUM to")):
        start = start.previous
    return start


def owned(head: Term) -> Sides | None:
    """It is its possessor's, or the receiver's, or else the subject's."""
    if head.tag == "ROUT" and head.followed_by("RESULT/DECISION"):
        head.used = True  # "an upset win" is one result
        return None
    if head.tag == "DECISION" and not head.verb.says("drop", "take"):
        return None
    if head.tag != "EDGE" and head.clause.find("BEFORE"):
        return None
    sign = -1 if head.tag == "DECISION" and head.verb.says("drop") else head.sign
    rival = team_rival(head, "over/against" if sign > 0 else "to/against/at")
    if rival.tag == "OWN":
        rival = NOTHING
    if head.says("defeat") and rival.preceded_by("of"):
        sign = 1
    sides = Sides(head, head.subject.party, sign, head.subject, rival)
    return _possessor(sides) or _receiver(sides) or _subject(sides)


def _possessor(sides: Sides) -> Sides | None:
    """As in "Atlanta's win" and "an Atlanta win"."""
    start = noun_start(sides.head)
    owner = start.previous
    possesses = (owner.tag == "OWN" and owner.party.side) or (owner.is_team and owner.article == "a")
    if start.article or not possesses or (sides.head.says("advantage") and owner.preceded_by("to")):
        return None
    giver = sides.head.subject if sides.head.verb.tag == "GIVE" else NOTHING
    uses = (giver, giver.verb, *(term for term in sides.head.earlier() if term.party == owner.party))
    return sides._replace(party=owner.party.team, name=owner, uses=uses)


def _receiver(sides: Sides) -> Sides | None:
    """As in "handed the Magic a loss", "led the Hawks to a win" and "the edge went to the Hawks"."""
    head, sign = sides.head, sides.sign
    subject, verb, before = head.subject, head.verb, noun_start(head).previous
    target = first([verb.next], "NP") if verb.index < head.index else NOTHING
    if verb.tag == "GIVE" and not target:
        target = first([rival_after(head, "on")], "NP")  # "inflicted a loss on"
    if verb.tag == "DENY" and target.is_team and head.tag == "RESULT":
        return Sides(head, target.party, -sign, target, subject if subject.is_team else NOTHING, (verb,))
    if target and (
        verb.is_a(_HANDS_OVER) or (verb.is_a("VERB/GET/BEAT") and (before is target or before.tag == "to"))
    ):
        # A player wins it for his own side. A team hands a loss or a lead to the other.
        fits = subject.party.team == (target.party.opponent if subject.is_team else target.party.team)
        uses = () if verb.tag == "VERB" else (verb, subject if fits else NOTHING)
        return Sides(
            head,
            target.party.team,
            sign,
            target,
            subject if subject.is_team and sign < 0 else sides.rival,
            uses,
        )
    if (named := named_after_for(head)).is_team:
        return sides._replace(party=named.party, name=named)
    taker = (
        verb.next.next
        if verb.says("go") and verb.followed_by("to")
        else verb.next
        if verb.tag == "FAVOR"
        else NOTHING
    )
    if verb.index > head.index and is_passive(verb) and verb.tag == "GET" and verb.followed_by("by NP"):
        return Sides(
            head, verb.next.next.party.team, sign, verb.next.next
        )  # "The win was sealed by the Hawks"
    if head.followed_by("AUX OWN $/,"):  # "The lead was Atlanta's"
        return sides._replace(party=head.next.next.party, name=head.next.next)
    if verb.index > head.index and taker.tag == "NP" and taker.is_team:
        return Sides(head, taker.party, sign, taker, uses=(verb,))
    return None


def _subject(sides: Sides) -> Sides | None:
    head, rival = sides.head, sides.rival
    subject, verb, start = head.subject, head.verb, noun_start(head)
    if subject.tag == "it" or not subject.party.side:
        return Sides(head, rival.party.opponent, sides.sign, rival) if rival.is_team else None
    # "The key to the win" and "most of the lead" say nothing of whose it was.
    governed = start.preceded_by("of") or (
        start.article == "the" and (start.preceded_by("? to") or start.preceded_by("for"))
    )
    if governed or (head.tag == "EDGE" and (subject.is_people or start.preceded_by("to OWN"))):
        return None
    gives_it = (
        verb.tag == "CONCEDE"
        and not verb.says("let")
        and not (head.says("lead") and verb.says("give up", "surrender"))
    )
    gives_it = gives_it or (verb.says("lose") and not head.says("lead"))
    undoes_it = (verb.is_a("ERASE/BEAT/RALLY") and start.previous is verb) or verb.says(
        "cut", "trimmed", "narrowed"
    )
    theirs = head.tag == "EDGE" and sides.sign > 0 and (gives_it or undoes_it)
    takes_it = (gives_it or verb.is_a("HOLD/SHOOT/GIVE/EXTEND/BEAT")) and verb.index < head.index
    party = team_or_unit(subject) if head.tag == "EDGE" else subject.party.team
    return sides._replace(
        party=party, sign=-sides.sign if theirs else sides.sign, uses=(verb,) if takes_it else ()
    )


def favoured(head: Term) -> Sides | None:
    """As in "in favor of the Hawks", "the third went to the Hawks" and "was all Atlanta"."""
    team, clause = head.next, head.clause
    if team.tag != "NP" or not team.is_team or clause.find("EDGE/RESULT/TOP"):
        return None
    if head.tag != "FAVOR":
        of_a_thing = head.subject.is_a("$/it") and clause.find("PERIOD/GAME/MEASURE/BATTLE/MARGIN/NUM")
        if not (of_a_thing and (head.previous.says("go", "be") or head.preceded_by("- NUM"))):
            return None
    return Sides(head, team.party, 1, team, rival_after(team, "over/against"))


def belonged(head: Term) -> Sides | None:
    """As in "The boards were Atlanta's" and "It was Atlanta by ten"."""
    team = head.next
    if team.value != "T" or head.value != "be":
        return None
    is_theirs = head.preceded_by("PERIOD/MEASURE/BATTLE/GAME") and head.followed_by("OWN $/,")
    return (
        Sides(head, team.party, 1, team)
        if is_theirs or (head.preceded_by("it") and head.followed_by("NP by NUM"))
        else None
    )


def way(head: Term) -> Sides | None:
    """As in "went Atlanta's way" and "in Atlanta's favor"."""
    owner = head.previous
    goes = owner.previous.says("go", "in", "swung") or owner.preceded_by("VERB GAME")
    return Sides(head, owner.party, 1, owner) if owner.tag == "OWN" and owner.is_team and goes else None


def named_winner(head: Term) -> Sides | None:
    """As in "the Hawks were the winners" and "the winners were the Hawks"."""
    if head.value not in ("winner", "loser"):
        return None
    if head is head.subject:
        team = head.next.next if head.followed_by("AUX") else NOTHING
    else:
        team = head.subject if head.preceded_by("AUX/GET/as") else NOTHING
    return Sides(head, team.party, 1 if head.value == "winner" else -1, team) if team.value == "T" else None
