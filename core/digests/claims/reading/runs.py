"""A team's recent results: streaks and form."""

from collections.abc import Sequence

from ..statements import Either, Every, Form, Games, Party, Statement, Streak
from ..syntax.sentence import Match, Pattern
from ..syntax.terms import NOTHING, Term, tags
from .reader import Reader

_WHERE = r"(?:VENUE )?"
_NOUN = r"(?:RESULT |RESULTS |GAME |GAMES |TIMES )"
_WINDOW = rf"(?:OWN )?(?:(?P<window>WINDOW )(?:VENUE GAMES )?|(?P<games>NUM ){_WHERE}(?P<noun>GAMES )?)"
_FORMS = (
    Pattern(rf"(?P<n>NUM )- (?P<lost>NUM )(?:RECORD )?(?:in |over |ENDING ){_WINDOW}"),
    Pattern(rf"(?P<n>NUM |ORD |REPEAT ){_WHERE}{_NOUN}?(?:of |in |over |from ){_WINDOW}"),
)
_STREAKS = (
    Pattern(rf"(?P<n>NUM |ORD ){_WHERE}{_NOUN}?{_WHERE}ROW {_WHERE}{_NOUN}?"),
    Pattern(rf"(?P<n>NUM )GAME {_WHERE}STREAK "),
    Pattern(
        rf"{_WHERE}STREAK (?:(?:NOW |AUX |GET |SNAP |SHOOT |EXTEND |MOVE |VERB |AHEAD )*(?:to |at |of )?)(?P<n>NUM )(?:GAMES |RESULTS )?"
    ),
    Pattern(
        r"(?:WIN |UNBEATEN |BEAT |TAKE )(?:in |over )?(?:(?:EACH |all )(?:of )?)?(?:OWN )?(?P<n>WINDOW )"
    ),
    Pattern(r"(?:UNBEATEN |NOT WIN )in (?P<n>NUM )(?:GAMES )?"),
    Pattern(r"(?P<n>TWICE )(?:RESULTS |GAMES )"),
)
_CUES = tags("ROW STREAK WINDOW GAMES TWICE UNBEATEN of")
_OUTCOMES = tags("WIN RESULT RESULTS STREAK UNBEATEN")
_ELSEWHEN = tags("EARLIER STANDINGS")
_CONDITIONS = tags("against without ? V")


def read_team_runs(reader: Reader) -> None:
    """Form is read first, since "won four of their last five" holds a number that a streak could take."""
    if reader.tags.isdisjoint(_CUES):
        return
    for pattern in _FORMS:
        for match in reader.find(pattern):
            bare = match["window"] is NOTHING and match["noun"] is NOTHING
            if not bare or (
                reader.before(match["n"]).tag == "WIN"
                and reader.after(match.terms[-1]).tag in ("$", ",", "and", "CONJ")
            ):
                _read(reader, match, is_form=True)
    for pattern in _STREAKS:
        for match in reader.find(pattern):
            if not match["n"].used:
                _read(reader, match, is_form=False)
    for term in reader.tagged("STREAK"):
        if term.value and _ended_by(reader, [term]):
            _say(reader, [term], term, None, is_form=False)


def _outcome_word(reader: Reader, terms: Sequence[Term]) -> Term | None:
    """The word for winning or losing: in the run itself, or the nearest before it."""
    subject, first = reader.subject(terms[0]), terms[0]
    if own := next((term for term in terms if term.tag in _OUTCOMES and term.value), None):
        return own
    if (subject.party.players and subject.tag != "it") or reader.after(terms[-1]).tag in (
        "STAT",
        "DOUBLE",
        "NUM",
        "?",
        "START",
    ):
        return None
    for term in reversed(reader.terms[: first.index + 1]):
        if (term.tag in _OUTCOMES and term.value) or (
            term.form and term.text.startswith(("drop", "taken", "took", "beaten"))
        ):
            return term
        if term.form and term.text.startswith(("mak", "made")) and reader.after(term).tag == "it":
            return term
        if term.tag == "STAT":
            return None
    return None


def _read(reader: Reader, match: Match, is_form: bool) -> None:
    word = match["n"] if match["lost"] is not NOTHING else _outcome_word(reader, match.terms)
    if word:
        _say(reader, match.terms, word, match, is_form)


def _say(reader: Reader, terms: list[Term], word: Term, match: Match | None, is_form: bool) -> None:
    first, clause = terms[0], reader.clause(terms[0])
    number = match["n"] if match else word
    lost = word.sign < 0 or word.text.startswith(("drop", "beaten"))
    denial = reader.denial(word) if word.tag == "WIN" else None
    outcome = "L" if lost != bool(denial) else "W"
    ender = None if is_form or number.tag == "ORD" else _ended_by(reader, terms)
    name, party = _owner(reader, terms, outcome, ender)
    span = [word, *terms] if 0 < first.index - word.index < 3 else terms
    venue = next(
        (term for term in (*terms, reader.after(terms[-1]), reader.before(first)) if term.tag == "VENUE"),
        NOTHING,
    )
    if (
        clause.time == "coming"
        or reader.is_unreal(first)
        or (reader.denial(first) and not denial)
        or not _is_latest(reader, terms, name)
    ):
        reader.unrecorded(
            span, party, "schedule" if clause.time == "coming" else "history", "FORM" if is_form else "STREAK"
        )
        return
    back = None if number.tag == "ORD" else reader.looks_back(first)
    length = 2 if number.tag == "TWICE" else int(number.number) if number.numbers else None
    verb = clause.verb or NOTHING

    def said(before: bool) -> Statement:
        if match and is_form:
            window = match["window"] if match["window"] is not NOTHING else match["games"]
            games = Games(int(window.number), before, venue.value)
            if match["lost"] is not NOTHING and match["lost"].number + number.number != window.number:
                return Every(
                    party,
                    (
                        Form(party, "W", int(number.number), games),
                        Form(party, "L", int(match["lost"].number), games),
                    ),
                )
            return Form(party, outcome, length or 0, games)
        at_least = number.tag in ("WINDOW", "TWICE")
        return Streak(party, outcome, length, Games(None, before, venue.value), at_least, bool(ender))

    named_only = word.tag == "STREAK" and not (
        clause.form == "present"
        or verb.tag in ("EXTEND", "LIFT", "GIVE", "MOVE")
        or clause.find("NOW")
        or reader.before(number).tag == "to"
    )
    unclear = not ender and (
        (back and back.tag == "after" and clause is not reader.clauses[0]) or (named_only and not back)
    )
    statement = Either(party, (said(False), said(True))) if unclear else said(bool(back or ender))
    moves = verb if verb.tag in ("EXTEND", "LIFT", "GIVE", "MOVE", "SHOOT", "LEAD") and not ender else None
    reader.say(statement, span, [word, ender, back, venue, moves, denial], who=name, focus=number)


def _ended_by(reader: Reader, terms: Sequence[Term]) -> Term | None:
    """The verb which says that this game ended a streak."""
    clause = reader.clause(terms[0])
    if terms[0].tag in ("WIN", "UNBEATEN") or not any(term.tag in ("STREAK", "RESULTS") for term in terms):
        return None
    verbs = [
        clause.verb,
        *(each.verb for each in reader.clauses if each.parent is clause and each.link is NOTHING),
    ]
    for verb in filter(None, verbs):
        if verb.tag == "SNAP" or (
            verb.text.split()[0].startswith(("end", "stop", "crack")) and reader.after(verb).tag != "with"
        ):
            return verb
    return None


def _owner(reader: Reader, terms: Sequence[Term], outcome: str, ender: Term | None) -> tuple[Term, Party]:
    before, after, subject = reader.before(terms[0]), reader.after(terms[-1]), reader.subject(terms[0])
    verb = reader.clause(terms[0]).verb or NOTHING
    target = reader.after(verb) if verb.tag in ("GIVE", "LIFT", "LEAD") else NOTHING
    if before.tag == "OWN" and before.value not in ("they", "he"):
        return before, before.party.team
    if target.tag == "NP" and not target.party.players:
        return target, target.party.team
    if after.tag == "for" and reader.after(after).tag == "NP":
        return reader.after(after), reader.after(after).party.team
    result = reader.clause(terms[0]).find("RESULT")
    if subject is NOTHING and result and result not in terms:  # "The loss ended a streak"
        return result, Party(side="winner" if result.sign > 0 else "loser")
    if ender and (subject.party.players or subject is NOTHING or subject.tag == "it"):
        return subject, Party(side="loser" if outcome == "W" else "winner")
    if subject is NOTHING and before.tag == "OWN":
        return before, before.party.team
    if subject is NOTHING and verb.form and reader.before(verb).tag == "$":
        return subject, reader.earlier.topic.team
    return subject, subject.party.team


def _is_latest(reader: Reader, terms: Sequence[Term], name: Term) -> bool:
    """Not so where the run lies further back, or counts only some games."""
    clause, after = reader.clause(terms[0]), reader.after(terms[-1])
    if after.tag == "VENUE":
        after = reader.after(after)
    narrowed = (
        after.tag in _CONDITIONS
        or after.text in ("when", "since")
        or (after.tag in ("over", "to", "with", "at") and reader.after(after).tag in ("NP", "V"))
    )
    if after.tag == "with" and not reader.after(after).party.players:
        narrowed = False
    if (
        reader.modifier(terms[0], _ELSEWHEN)
        or narrowed
        or (not name.party.side and name.tag in ("NP", "OWN"))
    ):
        return False
    # In "have now won two after losing five straight", the five did not end with the last game.
    others = (each for each in reader.clauses if each is not clause and each.subject is clause.subject)
    return not (clause.link.tag == "after" and any(each.find("ROW", "WINDOW", "STREAK") for each in others))
