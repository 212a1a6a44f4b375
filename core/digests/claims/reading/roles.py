"""Who started, who sat out, and who plays for whom."""

from dataclasses import replace

from ..statements import Either, Every, Member, Party, Role, Setting, Statement
from ..syntax.parties import narrow
from ..syntax.terms import NOTHING, Term, tags
from .amounts import members_of
from .reader import Reader
from .scores import say_record

_FOR = tags("LEAD PACE LIFT GIVE")  # verbs whose object is a player's own team
_AGAINST = tags("TORCH BEAT FACE")
_ENDS_PHRASE = tags("$ , ; CONJ and for in against on as DAY with ( at")


def settle_namesakes(reader: Reader) -> None:
    """In "Penn had 16 for the Magic", the team says which Penn."""
    for term in reader.terms:
        if term.party.unit == "one of":
            for other in reader.clause(term).terms:
                if other.party.is_team and (opposed := _is_opposed(reader, other)) is not None:
                    narrow(term, (other.party.opponent if opposed else other.party).side)


def read_descriptions(reader: Reader) -> None:
    """What is attached to a name: a record, a team, a role or a side."""
    for term in reader.terms:
        for name in term.attached if term.value == "group" else [term]:
            numbers = [part for part in name.attached if part.tag == "NUM"]
            if numbers:
                say_record(reader, name, *numbers[:2])
                name.used = False  # its record is read, and perhaps not its part in the sentence
            if (reader.time(term) != "today" and reader.earlier.sentences) or reader.clause(
                term
            ).time == "coming":
                continue
            for part in name.attached:
                if part.value == "T" and name.party.players:
                    reader.say(Member(name.party, part.party), [part])
                elif part.tag == "VENUE" and name.party.side:
                    reader.say(Setting(name.party, "venue", part.value), [part])
                elif part.value in ("bench", "starter") and name.party.players:
                    reader.say(Role(name.party, part.value), [part])


def _each(name: Term, role: str) -> Statement:
    parts = tuple(Role(member, role) for member in members_of(name.party))
    return parts[0] if len(parts) == 1 else Every(name.party, parts)


def read_roles(reader: Reader) -> None:
    """ "Off the bench", "drew the start", "did not play", "fouled out", "without Brook"."""
    for term in reader.tagged("ROLE", "START", "OUT", "GET", "without", "TITLE"):
        role, name = _role(reader, term)
        if not role or not (name.party.players or name.party.is_person) or name.party.unit == "stranger":
            continue
        if reader.time(term) != "today" or (reader.clause(term).form == "present" and role == "absent"):
            continue
        if role in ("absent", "played") and reader.modifier(
            term, ("PERIOD", "BREAK", "PART", "OVERTIME", "after")
        ):
            continue
        denial = reader.denial(term)
        if term.tag != "GET" or denial:
            span = [denial, term] if denial and term.index - denial.index < 3 else [term]
            reader.say(_each(name, role), span, who=name, denied=denial)
            if term.tag == "without" and reader.subject(term).party.is_team:
                reader.say(Member(name.party, reader.subject(term).party), [reader.subject(term)])


def _role(reader: Reader, term: Term) -> tuple[str, Term]:
    before, after, subject = reader.before(term), reader.after(term), reader.subject(term)
    if term.tag == "without":
        return "absent", after
    if term.tag == "OUT":
        name = before if reader.before(before).tag == "with" else subject if before.tag == "AUX" else NOTHING
        return "absent" if after.tag in _ENDS_PHRASE - {"for", "on", "in"} else "", name
    if term.tag in ("GET", "START"):
        role = "starter" if term.tag == "START" else "played" if term.text.startswith("play") else ""
        return role if after.tag in _ENDS_PHRASE - {"with"} else "", subject
    if term.tag == "TITLE":
        return term.value if before.tag == "AUX" else "", subject
    if term.text == "rested" and after.tag == "NP":
        return "absent", after
    if reader.before(before).tag == "with" and before.tag == "NP":
        return term.value, before
    others = [
        each
        for each in reader.clause(term).terms
        if each.index < term.index and each.tag == "NP" and each is not subject and each.party.players
    ]
    by_itself = term.value == "absent" and not (
        before.tag in ("AUX", "NOT", "NP", ",", "$") or (reader.clause(term).own_subject and term.form)
    )
    if (
        by_itself
        or (others and subject.party.players and before.tag in ("NP",))
        or (term.text.startswith("from") and before.tag == "STAT" and reader.clause(term).helpers)
    ):
        return "", subject
    if subject.party.players or subject.party.is_person:
        return term.value, subject
    earlier = (
        each for each in reversed(reader.clause(term).terms) if each.index < term.index and each.party.players
    )
    return term.value, next(earlier, NOTHING)


def _is_opposed(reader: Reader, team: Term) -> bool | None:
    """Whether a team is named as the subject's opponent or as his own. None where it is neither."""
    before = reader.before(team)
    if before.text.startswith("top"):
        return False
    scored_on = before.tag == "on" and (
        reader.before(before).value == "PTS" or reader.before(before).tag == "NUM"
    )
    if before.tag == "against" or before.tag in _AGAINST or scored_on:
        return True
    if before.tag == "for":
        return None if reader.before(before).tag in ("?", "VERB", "MORE", "ENOUGH") else False
    if (before.tag in _FOR and before.sign > 0) or (before.tag == "of" and reader.before(before).tag == "NP"):
        return False
    return None


def read_membership(reader: Reader) -> None:
    """ "For the Hawks", "against the Magic", "the Magic got 20 points from Frost"."""
    for team in reader.terms:
        if (
            team.value not in ("T", "winner", "loser", "home", "road")
            or team.tag != "NP"
            or reader.time(team) != "today"
        ):
            continue
        clause, subject = reader.clause(team), reader.subject(team)
        players = [
            term
            for term in clause.terms
            if term.tag in ("NP", "OWN") and term.party.players and term.value != "he"
        ]
        if team is subject:
            for player in players:
                if player.used and _helps(reader, player):
                    reader.say(Member(player.party, team.party), [player], who=team)
            continue
        opposed = _is_opposed(reader, team)
        if reader.before(team).tag == "HOLD" and team.used and subject.party == team.party:
            reader.say(Member(subject.party, team.party, opposed=True), [team])
        name = subject if subject.party.side and subject.tag != "it" else players[0] if players else NOTHING
        if reader.before(team).tag == "of":
            name = reader.before(team, 2)
        if opposed is None or not name.party.side or (name.party.is_team and (team.used or not opposed)):
            continue
        if team.used and reader.before(team).tag not in _FOR | {"for"}:
            continue
        if reader.before(team).tag == "GIVE" and team.used:
            continue
        verb = reader.before(team)
        uses = [verb] if verb.tag in ("FACE", "TORCH") or verb.text.startswith("help") else []
        reader.say(
            Member(name.party, team.party, opposed),
            reader.with_name(name if name.used else None, team),
            uses,
            focus=team,
            who=name if name.used or verb.tag == "FACE" else None,
        )


def _helps(reader: Reader, player: Term) -> bool:
    before, verb = reader.before(player), reader.clause(player).verb or NOTHING
    return before.tag == "behind" or (verb.tag == "GET" and before.tag in ("from", "of"))


def for_either(statement: Statement) -> Statement:
    """A statement about a shared name is about one of its bearers, and nothing says which."""
    party = statement.party
    if party.unit != "one of":
        return statement
    return Either(party, tuple(replace(statement, party=Party((player,))) for player in party.players))
