"""One number about one party: how exact it is, and which games or quarters it covers."""

from collections.abc import Sequence

from ..statements import WHOLE_GAME, Amount, Either, Every, Figure, Games, Party, Period, Statement, Total
from ..syntax.periods import period_of
from ..syntax.terms import NOTHING, Term, tags
from .owners import Owner, owner_of
from .reader import Reader

LOWEST_FINAL_SCORE = 60
_PERIODS = tags("PERIOD BREAK PART OVERTIME")
_SOME_GAMES_ONLY = tags("EARLIER STANDINGS VENUE ROLE against without START")


def amount_of(reader: Reader, number: Term) -> tuple[Amount, list[Term]]:
    """A number with its "at least", "nearly" or "or more", and the terms that say so."""
    before, after = reader.before(number), reader.after(number)
    value = number.numbers[0] if number.numbers else {"TENS": 10, "UNITS": 10, "CENTURY": 100}[number.tag]
    if not number.numbers:
        return Amount(value, "less" if number.tag == "UNITS" else "least"), []
    if before.tag in ("BOUND", "NEARLY"):
        return Amount(value, before.value or "nearly"), [before]
    if before.tag == "EXCEED" or before.text in ("topped", "topping"):
        return Amount(value, "least"), [before, *(each for each in (reader.after(after),) if each.tag == "OR")]
    if before.tag == "than" and reader.before(before).tag == "QUALITY":
        return Amount(value, "more" if reader.before(before).sign > 0 else "less"), [before, reader.before(before)]
    if before.tag == "over" and after.value != "MIN":
        return Amount(value, "more"), [before]
    for each in (after, reader.after(after)):
        if each.tag == "OR" and reader.after(each).tag != "NUM":
            return Amount(value, each.value), [each]
    return Amount(value), []


def say_figure(
    reader: Reader,
    span: Sequence[Term],
    stat: str,
    amount: Amount | None = None,
    uses: Sequence[Term] = (),
    owner: Owner | None = None,
    denial: Term | None = None,
) -> None:
    """Say the figure whose number starts `span`. A `denial` given here is part of the amount already."""
    number = span[0]
    amount, bounds = (amount, []) if amount else amount_of(reader, number)
    party, name, shown = owner or owner_of(reader, number, stat)
    verb = reader.clause(number).verb
    counts_it = verb and verb.tag in ("SHOOT", "COMBINE", "TORCH", "GIVE", "EXCEED", "TAKE")
    used = [*uses, *bounds, *shown, denial, verb if counts_it else None]
    time = reader.time(number)
    if time == "unreal":
        return
    statement: Statement | None = None
    if time == "today" and stat != "unrecorded":
        period, marks = _period(reader, number)
        if not (party.is_team and period == WHOLE_GAME and _is_no_total(stat, amount)):
            # "Could not match Brook's 30 points" grants them.
            granted = denial or (name and name.tag == "OWN" and name is not reader.subject(number))
            denied = None if granted else reader.denial(number)
            amount = amount._replace(bound="least") if denied and not amount.bound else amount
            statement, shares = _shared(reader, number, party, stat, amount, period)
            reader.say(statement, span, [*used, *marks, *shares], who=name, focus=number, denied=denied)
    elif time == "earlier" and len(party.players) == 1 and not reader.denial(number):
        if found := _total(reader, number, party, stat, amount):
            statement, marks = found
            reader.say(statement, span, [*used, *marks], who=name, focus=number)
    if statement is None:
        reader.unrecorded(span, party, record=stat.removesuffix("unrecorded"))


def _is_no_total(stat: str, amount: Amount) -> bool:
    return stat == "MIN" or (stat == "PTS" and amount.value < LOWEST_FINAL_SCORE)


def _period(reader: Reader, number: Term) -> tuple[Period, list[Term]]:
    """The 30 is the whole game's in "12 of his 30 points in the fourth" and "30 points, 12 after halftime"."""
    before = reader.before(number, 2 if reader.before(number).tag == "HIGH" else 1)
    if before.tag == "OWN" and reader.before(before).tag == "of" and reader.before(before, 2).tag in ("NUM", "all", "PART", "MOST"):
        return WHOLE_GAME, []
    if before.tag == "OWN" and reader.before(before).text.endswith(" of"):
        return WHOLE_GAME, []
    clause = reader.clause(number)
    found = reader.modifier(number, _PERIODS)
    if not found and clause.parent and not reader.subject(number).party.players and clause.form == "ing":
        found = clause.parent.find("PERIOD")
    if not found and clause.parent and not clause.has_verb and clause.own_subject:
        found = clause.parent.find("PERIOD", "BREAK")
    if not found:
        return WHOLE_GAME, []
    if found.tag == "OVERTIME" and reader.after(found).tag in ("RESULT", "GAME", "DECISION"):
        return WHOLE_GAME, []
    between = reader.terms[number.index : found.index]
    if any(term.tag in ("RESULT", "EDGE", "COMEBACK") for term in (*between, reader.after(found))):
        return WHOLE_GAME, []
    if any(term.tag == "," and _is_portion(reader, reader.after(term)) for term in between):
        return WHOLE_GAME, []
    return period_of(found), [found]


def _is_portion(reader: Reader, term: Term) -> bool:
    return term.tag == "NUM" and reader.after(term).tag not in ("STAT", "PERCENT", "of", "for", "-")


def _shared(
    reader: Reader, number: Term, party: Party, stat: str, amount: Amount, period: Period
) -> tuple[Statement, list[Term]]:
    """A plural subject's figure is their sum or true of each. Where the text says neither, it is either."""
    together = Figure(party, stat, amount, period)
    members = members_of(party)
    clause = reader.clause(number)
    marks = [term for term in clause.terms if term.tag in ("EACH", "TOGETHER", "COMBINE", "all")]
    if clause.parent and not clause.own_subject and clause.parent.verb and clause.parent.verb.tag == "COMBINE":
        marks.append(clause.parent.verb)
    if len(members) < 2:
        alone = party.is_person and any(term.tag in ("COMBINE", "TOGETHER") for term in marks)
        return (Figure(Party(), stat, amount, period) if alone else together), marks
    each = Every(party, tuple(Figure(member, stat, amount, period) for member in members))
    if any(term.tag in ("TOGETHER", "COMBINE") for term in marks):
        return together, marks
    if marks or party.unit == "both" or stat == "MIN" or reader.before(number).text.endswith(" of"):
        return each, marks
    return Either(party, (together, each)), marks


def members_of(party: Party) -> list[Party]:
    """Each player of a list, or each of both teams."""
    if party.unit == "both":
        return [Party(side="home"), Party(side="road")]
    return [party] if party.unit else [Party((player,), party.side) for player in party.players]


def _total(reader: Reader, number: Term, party: Party, stat: str, amount: Amount) -> tuple[Total, list[Term]] | None:
    """As in "averaging 20 points over his last three games" and "41 points over his last two"."""
    clause = reader.clause(number)
    near = [*reader.fronted(clause), *clause.terms]
    if clause.parent and not clause.own_subject and not any(term.tag == "WINDOW" for term in near):
        near += [term for term in clause.parent.terms if term.tag in ("WINDOW", "AVERAGE", "SEASON")]
    averages = [term for term in near if term.tag == "AVERAGE"]
    summed = clause.verb and (clause.verb.tag in ("COMBINE", "SHOOT") or clause.verb.text.startswith("total"))
    if any(term.tag in _SOME_GAMES_ONLY for term in near) or not (averages or summed) or amount.bound == "peak":
        return None
    window = reader.modifier(number, ("WINDOW", "SEASON")) or next(
        (term for term in near if term.tag in ("WINDOW", "SEASON")), NOTHING
    )
    if window is NOTHING:
        return None
    back = reader.looks_back(number)
    games = Games(int(window.number) if window.tag == "WINDOW" else None, before=bool(back))
    return Total(party, stat, amount, games, bool(averages)), [window, *averages, *filter(None, [back])]
