"""Who is said to have come off better, and against whom."""

from collections.abc import Callable
from typing import NamedTuple

from ..statements import Party
from ..syntax.terms import NOTHING, Term, tags
from .reader import Reader

# What may follow "won" or "fell" where they are about the game.
_AFTER_RESULT = tags(
    "COMEBACK $ , ; : ( ) and CONJ as to by at in on for against over with without behind despite after before NUM DAY VENUE "
    "PERIOD BREAK OVERTIME MEASURE STAT ZONE SHOOTING BATTLE GAME DECISION it ALWAYS EVERY PART MARGIN OWN ORD RESULT"
)
_BEFORE_NOUN = tags(
    "NUM - STAT PERIOD BREAK VENUE OVERTIME MEASURE TENS COMEBACK ROUT DAY BOUND NEARLY OR ORD ROW HIGH to ALWAYS SHOOTING PERCENT"
)
_RIVAL_LINKS = tags("to over against than from by at of with")


class Sides(NamedTuple):
    """A party that is said to have had the better (sign 1) or the worse (-1) of something."""

    head: Term
    party: Party
    sign: int
    name: Term | None
    rival: Term | None = None
    uses: tuple[Term, ...] = ()


def sides_of(reader: Reader, head: Term) -> Sides | None:
    """None where the word is not used of a contest here."""
    sides = _READERS[head.tag](reader, head)
    return sides if sides and (sides.party.side or sides.party.unit == "both") else None


def rival_after(reader: Reader, head: Term, links: frozenset[str] = _RIVAL_LINKS) -> Term | None:
    """The object of a word, or else the first team or player that it is set against."""
    for term in reader.clause(head).terms:
        before = reader.before(term)
        if term.index > head.index and term.tag in ("NP", "OWN") and term is not reader.subject(head):
            if term.tag == "OWN" and (
                term.value in ("he", "they") or reader.after(term).tag not in ("NUM", "$", ",", "by", "CONJ")
            ):
                continue
            if before is head or (
                before.tag in links and (before.tag != "of" or reader.before(before) is head)
            ):
                return term
    return None


def _team_rival(reader: Reader, head: Term) -> Term | None:
    rival = rival_after(
        reader, head, _RIVAL_LINKS | {"for"} if head.text.startswith(("no ", "ha", "f")) else _RIVAL_LINKS
    )
    return None if rival and (rival.party.players or rival.party.is_person) else rival


def _won(reader: Reader, head: Term) -> Sides | None:
    after, subject = reader.after(head), reader.subject(head)
    rival = _team_rival(reader, head)
    if (
        after.tag not in _AFTER_RESULT
        and after.value != "bench"
        and not (after.form and after.form != "present")
    ):
        return None
    if after.tag == "COMEBACK" and not head.text.startswith("surviv"):
        return None
    if (
        after.tag == "OWN"
        and not head.text.endswith(" for")
        and reader.after(after).tag not in ("GAME", "ORD", "BATTLE", "COMEBACK")
    ):
        return None
    if head.text.startswith(("fall", "fell", "go", "went")) and after.tag in ("in", "on", "to", "for"):
        if reader.after(after).tag not in ("NP", "OVERTIME", "DAY", "NUM", "OWN", "GAME", "DECISION", "V"):
            return None
    if reader.clause(head).form == "present" and reader.earlier.sentences:
        return None
    person = subject.tag == "NP" and subject.party.players
    if (
        person
        and head.text.startswith(("escap", "surviv", "f", "went", "go", "h", "cam"))
        and not rival
        and subject.value != "group"
    ):
        return None
    if (
        person
        and rival is None
        and (duel := rival_after(reader, head))
        and duel.party.players
        and reader.clause(head).find("BATTLE")
    ):
        return Sides(head, subject.party, head.sign, subject, duel)
    if (
        person
        and not head.text.endswith(("vain", "naught", "avail"))
        and after.tag in ("BATTLE", "MEASURE", "STAT", "GAME", "OWN")
    ):
        return None
    party = subject.party if subject.party.unit in ("bench", "starters") else subject.party.team
    if not party.side and (owner := _owner_after(reader, head)):
        return Sides(head, owner.party.team, head.sign, owner)
    return Sides(head, party, head.sign, subject, rival)


def _beat(reader: Reader, head: Term) -> Sides | None:
    subject, after = reader.subject(head), reader.after(head)
    if reader.is_passive(head):
        if head.text.startswith(("stopped", "dropped", "handled", "pounded")) and after.tag != "by":
            return None
        return (
            Sides(head, subject.party.team, -1, subject, _team_rival(reader, head))
            if subject.party.is_team
            else None
        )
    if after.tag in ("PERIOD", "MEASURE"):
        return Sides(head, subject.party, 1, subject) if subject.party.is_team else None
    if (
        after.party.is_team
        and subject.party.players
        and after.party == subject.party.team
        and head.text.startswith("top")
    ):
        return None  # "topped the Hawks with 30" is a rank
    if after.tag == "NP" and after.value == "P" and reader.after(after).tag == "and":
        after = reader.after(after, 2)  # "beat Stone and the Magic"
    if (
        after.tag != "NP"
        or after.party.players
        or after.party.is_person
        or after.party.unit in ("bench", "starters", "rest")
    ):
        return None
    if reader.after(after).tag in ("to", "for") and reader.after(after, 2).tag == "NUM":
        return None  # "dropped the Magic to 6-5"
    if (
        reader.denial(head)
        and head.text.startswith(("stop", "handle"))
        and reader.after(after).tag in ("from", "MEASURE")
    ):
        return None
    return Sides(head, subject.party.team, 1, subject, after)


def _better(reader: Reader, head: Term) -> Sides | None:
    subject = reader.subject(head)
    sign = -head.sign if reader.is_passive(head) else head.sign
    rival = rival_after(reader, head)
    if head.tag == "TAKE" and reader.is_passive(head):
        return None
    if head.tag == "TAKE" and reader.after(head).tag not in (
        "PERIOD",
        "STAT",
        "MEASURE",
        "GAME",
        "it",
        "EVERY",
        "BATTLE",
    ):
        return None
    if head.tag == "TAKE" and reader.after(head).tag == "STAT" and reader.after(head, 2).tag != "BATTLE":
        return None
    if subject.party.players and not (rival and head.value[1:]):
        return None
    return Sides(head, subject.party, sign, subject, rival)


def _ahead(reader: Reader, head: Term) -> Sides | None:
    subject, after = reader.subject(head), reader.after(head)
    if (
        subject.party.players
        and after.tag == "NP"
        and after.party.players
        and reader.after(after).tag in ("in", "MEASURE")
    ):
        return Sides(head, subject.party, -1 if head.tag == "behind" else head.sign, subject, after)
    if (
        reader.is_passive(head)
        or subject.tag == "OWN"
        or (subject.party.players and reader.before(head).tag != "NP")
    ):
        return None
    if subject.party.players and reader.before(head) is subject:
        return None
    if (
        head.tag == "LEAD"
        and after.tag == "by"
        and reader.after(head, 3).tag == "STAT"
        and reader.after(head, 4).tag in ("from", "EACH", "and", "EFFORT")
    ):
        return None
    if head.tag == "LEAD" and (
        after.tag in ("to", "?", "OWN") or (after.tag == "by" and reader.after(after).tag in ("NP", "OWN"))
    ):
        return None
    if head.tag in ("AHEAD", "behind"):
        before = reader.before(head)
        measured = before.tag in ("NUM", "STAT") and after.tag not in ("NUM", "OWN") and head.tag == "AHEAD"
        measured = measured or (
            head.tag == "behind"
            and before.value == "PTS"
            and not (after.party.players or after.tag in ("NUM", "OWN", "HIGH"))
        )
        states = (
            head.form
            or before.tag
            in ("PERIOD", "VERB", "AUX", "GET", "$", ",", "CONJ", "NP", "BREAK", "AHEAD", "NOT", "START")
            or before.text.startswith(("pull", "jump", "mov", "surg"))
        )
        if head.tag == "behind":
            states = before.tag in ("AUX", "NOT", "BREAK") and after.tag not in ("NUM", "OWN", "HIGH")
        if head.text.startswith("in c") and not reader.clause(head).find("BREAK") and before.tag != "NP":
            return None
        if not (measured or states) or after.tag in ("?", "GAMES") or after.party.players:
            return None
        if before.tag == "NP" and before is not subject and before.party.is_team:  # "put the Hawks ahead"
            subject = before
    return Sides(
        head,
        subject.party,
        -1 if head.tag == "behind" else head.sign,
        subject,
        rival_after(reader, head, tags("over against")),
    )


def _owner_after(reader: Reader, head: Term) -> Term | None:
    terms = reader.clause(head).terms
    return next(
        (
            term
            for term in terms
            if term.index > head.index and term.tag == "NP" and reader.before(term).tag == "for"
        ),
        None,
    )


def noun_start(reader: Reader, head: Term) -> Term:
    """The first term of the phrase that ends in a noun, as "60" is of "60-42 halftime lead"."""
    first = head
    while not first.article and reader.before(first).tag in _BEFORE_NOUN:
        if reader.before(first).tag == "to" and reader.before(first, 2).tag != "NUM":
            break
        first = reader.before(first)
    return first


def _noun(reader: Reader, head: Term) -> Sides | None:
    """Whose win, loss, lead or deficit it is."""
    clause, subject = reader.clause(head), reader.subject(head)
    verb, first = clause.verb or NOTHING, noun_start(reader, head)
    before, after = reader.before(first), reader.after(head)
    if head.tag == "ROUT" and after.tag in ("RESULT", "DECISION"):
        head.used = True
        return None
    if head.tag == "DECISION" and not verb.text.startswith(("drop", "t")):
        return None
    sign = -1 if head.tag == "DECISION" and verb.text.startswith("drop") else head.sign
    rival = _team_rival(reader, head)
    if rival and (
        rival.tag == "OWN" or reader.before(rival).tag in ("to" if sign > 0 else "over", "with", "from", "by")
    ):
        rival = None
    if subject.tag == "it":
        subject = NOTHING
    if clause.find("BEFORE") and head.tag != "EDGE":
        return None
    if after.tag == "of" and rival is reader.after(after) and head.text == "defeat":
        sign = 1
    if before.tag == "OWN" and reader.before(before).tag == "to" and head.text == "advantage":
        return None
    if before.tag == "OWN" and before.party.side and not first.article:
        return Sides(head, before.party.team, sign, before, rival)
    if before.tag == "NP" and before.party.is_team and not first.article and before.article == "a":
        return Sides(head, before.party, sign, before, rival)
    target = reader.after(verb) if verb is not NOTHING and verb.index < head.index else NOTHING
    if target.tag == "NP" and not target.party.side and before is not verb:
        return None
    if (
        target.tag == "NP"
        and target.party.side
        and (verb.tag in ("GIVE", "LIFT", "LEAD", "PACE") or before in (target,) or before.tag == "to")
    ):
        if verb.tag in ("GIVE", "LIFT", "LEAD", "PACE", "VERB", "GET", "BEAT"):
            giver = subject if subject.party.is_team and sign < 0 else rival
            own = (
                (subject,)
                if subject.party.team == target.party.team
                or (subject.party.opponent == target.party.team and sign < 0)
                else ()
            )
            return Sides(
                head, target.party.team, sign, target, giver, (verb, *own) if verb.tag != "VERB" else ()
            )
    if verb.tag == "GIVE" and (victim := rival_after(reader, head, tags("on"))) and victim.party.is_team:
        return Sides(head, victim.party, sign, victim, subject, (verb,))
    if verb.tag == "DENY" and target.party.is_team and head.tag == "RESULT":
        return Sides(head, target.party, -sign, target, subject if subject.party.is_team else None, (verb,))
    if (owner := _owner_after(reader, head)) and owner.party.is_team:
        return Sides(head, owner.party, sign, owner, rival)
    if verb is not NOTHING and verb.index > head.index and (taker := _taker(reader, verb)):
        return Sides(head, taker.party, sign, taker, uses=(verb,))
    if rival and not subject.party.side and rival.party.is_team:
        return Sides(head, rival.party.opponent, sign, rival)
    if verb.index > head.index and subject is NOTHING:
        return None
    if head.tag == "EDGE" and reader.before(before).tag == "to":
        return None
    erased = (
        head.tag == "EDGE"
        and sign > 0
        and (verb.tag in ("ERASE", "BEAT") or verb.text.startswith(("cut", "trim", "narrow", "chip")))
    )
    if (
        before.tag == "of"
        or (before.tag == "for" and first.article == "the")
        or (before.tag == "to" and reader.before(before).tag == "?")
    ):
        return None
    if subject.party.players and head.tag == "EDGE":
        return None
    uses = (
        (verb,)
        if verb.tag in ("HOLD", "SHOOT", "GIVE", "EXTEND", "BEAT")
        and head.tag != "ROUT"
        and verb.index < head.index
        else ()
    )
    party = (
        subject.party
        if subject.party.unit in ("bench", "starters") and head.tag == "EDGE"
        else subject.party.team
    )
    return Sides(head, party, -sign if erased else sign, subject, rival, uses)


def _taker(reader: Reader, verb: Term) -> Term | None:
    """As in "the edge went to the Hawks"."""
    after = reader.after(verb)
    named = (
        reader.after(after)
        if after.tag == "to" and verb.text in ("went", "goes")
        else after
        if verb.tag == "FAVOR"
        else NOTHING
    )
    return named if named.tag == "NP" and named.party.is_team else None


def _named_winner(reader: Reader, head: Term) -> Sides | None:
    """ "The Hawks were the winners", "the winners were the Hawks"."""
    if head.value not in ("winner", "loser") or head.tag != "NP":
        return None
    before, subject = reader.before(head), reader.subject(head)
    named = (
        reader.after(head, 2)
        if subject is head and reader.after(head).tag == "AUX"
        else subject
        if before.tag in ("AUX", "GET", "as")
        else NOTHING
    )
    return (
        Sides(head, named.party, 1 if head.value == "winner" else -1, named) if named.value == "T" else None
    )


def _over(reader: Reader, head: Term) -> Sides | None:
    """ "It was the Hawks over the Magic", "shot the Hawks past the Magic"."""
    before, after = reader.before(head), reader.after(head)
    if before.value == after.value == "T" and not reader.clause(head).find(
        "LIFT", "LEAD", "RESULT", "EDGE", "ROUT", "FAVOR"
    ):
        return Sides(head, before.party, 1, before, after)
    return None


def _lifted(reader: Reader, head: Term) -> Sides | None:
    """ "Lifted the Hawks over the Magic"."""
    target, link = reader.after(head), reader.after(head, 2)
    rival = reader.after(link)
    if (
        target.tag == "NP"
        and link.tag in ("over", "past", "by")
        and rival.tag == "NP"
        and not rival.party.players
    ):
        return (
            Sides(head, target.party.team, 1, target, rival)
            if not reader.subject(head).party.is_team
            else None
        )
    return None


def _led(reader: Reader, head: Term) -> Sides | None:
    return _lifted(reader, head) or _ahead(reader, head)


def _favoured(reader: Reader, head: Term) -> Sides | None:
    """ "In favor of the Hawks", "went Atlanta's way", "went to the Hawks", "was all Atlanta"."""
    before, after, clause = reader.before(head), reader.after(head), reader.clause(head)
    if head.tag == "WAY":
        goes = before.tag == "OWN" and reader.before(before).text in ("went", "in", "swung")
        return Sides(head, before.party, 1, before) if goes and before.party.is_team else None
    if after.tag != "NP" or not after.party.is_team or clause.find("EDGE", "RESULT", "TOP"):
        return None
    if head.tag != "FAVOR":
        thing = reader.subject(head).tag in ("$", "it") and clause.find(
            "PERIOD", "GAME", "MEASURE", "BATTLE", "MARGIN", "NUM"
        )
        said = before.text in ("went", "was") or (head.tag == "to" and reader.before(head, 2).tag == "-")
        if not (thing and said):
            return None
    return Sides(head, after.party, 1, after, rival_after(reader, after, tags("over against")))


def _coped(reader: Reader, head: Term) -> Sides | None:
    """ "Could not keep up with the Hawks", and "33 points were not enough"."""
    denial, after, clause = reader.denial(head), reader.after(head), reader.clause(head)
    party, name = reader.subject(head).party.team, reader.subject(head)
    if head.tag == "ENOUGH":
        if after.tag in ("?", "STAT", "of", "from") or (
            after.tag == "to"
            and reader.after(after).tag not in ("WIN", "BEAT", "LIFT", "COPE", "GET", "UNREAL")
        ):
            return None
        if after.tag == "to" and denial and reader.after(after).tag in ("WIN", "BEAT"):
            reader.after(after).used = True
        if after.tag in ("for", "against") and reader.after(after).party.is_team:
            name = reader.after(after)
            party = name.party if after.tag == "for" else name.party.opponent
        if not denial and after.tag == "to":
            head.used = True
        return Sides(head, party, 1, name) if denial else None
    if head.tag == "SAVE":
        return Sides(head, after.party, 1, after) if denial and after.party.is_team else None
    rival = (
        after
        if after.tag == "NP"
        or (after.tag == "OWN" and reader.after(after).tag in ("SHOOTING", "MEASURE", "ZONE"))
        else None
    )
    whole = (
        rival.party.is_team if rival else after.tag in ("$", ",", "CONJ", "as", "and")
    ) and not name.party.players
    return (
        Sides(head, party, 1, name, rival)
        if denial
        and whole
        and not clause.find("PART")
        and not (
            clause.find("MEASURE", "ZONE") and not head.text.startswith(("match", "keep", "compete", "hang"))
        )
        else None
    )


def _compared(reader: Reader, head: Term) -> Sides | None:
    """ "More rebounds than", "shot better than", "were the better team"."""
    subject, clause = reader.subject(head), reader.clause(head)
    rival = rival_after(reader, head, tags("than as")) if reader.after(head).value != "team" else None
    if rival is reader.after(head) and head.value != "well":
        rival = rival_after(reader, rival, tags("than as"))
    if not rival and clause.find("than") and reader.after(clause.find("than") or head).party.side:
        rival = reader.after(clause.find("than") or head)  # "than the Magic did"
    than = clause.find("than")
    if than and (not rival or rival.value == "team"):
        return None
    if not rival and (
        subject.party.players
        or (
            head.tag != "QUALITY"
            and not (
                reader.after(head).tag in ("STAT", "ZONE", "SHOOTING")
                and (reader.before(head).form or reader.before(head, 2).form)
            )
        )
    ):
        return None
    if (
        not rival
        and head.tag == "QUALITY"
        and not (
            head.article == "the"
            or reader.before(head).tag in ("STAT", "SHOOT")
            or reader.before(head).value in ("REB", "AST")
            or reader.after(head).tag in ("ZONE", "MEASURE")
        )
    ):
        return None
    sign = head.sign
    if head.tag == "SAME":  # "not as many as" is fewer: the denial of at least as many
        sign = 1 if reader.denial(head) else 0
    verb = clause.verb or NOTHING
    concedes = verb.tag == "CONCEDE" or verb.text.startswith("forc")
    uses: tuple[Term, ...] = (verb,) if verb.tag in ("SHOOT", "CONCEDE", "HOLD", "TAKE") else ()
    uses += tuple(term for term in clause.terms if term.value == "team" and term.index > head.index)
    return Sides(head, subject.party, -sign if concedes else sign, subject, rival, uses)


def _tied(reader: Reader, head: Term) -> Sides | None:
    if reader.subject(head).party.players or reader.after(head).tag in ("for", "HIGH", "OWN"):
        return None
    return Sides(head, Party(side="home"), 0, reader.subject(head))


_READERS: dict[str, Callable[[Reader, Term], Sides | None]] = {
    "WIN": _won,
    "BEAT": _beat,
    "LIFT": _lifted,
    "LEAD": _led,
    "TIED": _tied,
    "NP": _named_winner,
    **dict.fromkeys(("over", "past"), _over),
    **dict.fromkeys(("BETTER", "TAKE"), _better),
    **dict.fromkeys(("AHEAD", "behind"), _ahead),
    **dict.fromkeys(("RESULT", "ROUT", "DECISION", "EDGE"), _noun),
    **dict.fromkeys(("FAVOR", "WAY", "to", "all"), _favoured),
    **dict.fromkeys(("COPE", "ENOUGH", "SAVE"), _coped),
    **dict.fromkeys(("MORE", "QUALITY", "SAME"), _compared),
}
HEADS = tuple(_READERS)
