"""Where and when this game was played, and for how long."""

from ..statements import Amount, Member, Party, Setting
from ..syntax.terms import NOTHING, Term, tags
from .reader import Reader

_RESULTS = tags("WIN BEAT RESULT ROUT")
_GOES_ON = tags("GET SHOOT HOLD GIVE TAKE")  # "needed", "forced" or "took" overtime


def read_settings(reader: Reader) -> None:
    """The venue, the weekday and the overtimes."""
    for term in reader.tagged("VENUE", "HOST", "VISIT", "TRAVEL"):
        if reader.time(term) == "today":
            _read_venue(reader, term)
    for term in reader.tagged("NP"):
        _read_place(reader, term)
    for term in reader.tagged("DAY"):
        _read_day(reader, term)
    for term in reader.tagged("OVERTIME", "PERIOD"):
        if reader.time(term) == "today":
            _read_overtime(reader, term)
    for term in reader.tagged("V"):
        reader.unrecorded([term], Party(), "other")


def _read_venue(reader: Reader, term: Term) -> None:
    clause, name, after = reader.clause(term), reader.subject(term), reader.after(term)
    venue = term.value or ("home" if term.tag == "HOST" else "road")
    if term.tag == "VENUE":
        if term.text in ("home", "road", "away") and (after.tag not in ("RESULT", "GAME", "ROUT") or after.article) and reader.before(term).tag not in ("AUX", "NOT"):
            return
        if term.text.startswith(("road trip", "road swing", "home stand", "homestand")) or clause.form == "present" and reader.earlier.sentences:
            return
        # The venue is the winner's in "handed the Magic a home loss" too: that of whose result it is.
        said = [each for each in reader.assertions if after.words and each.focus[0] == after.words[0]]
        if after.tag in ("RESULT", "ROUT"):
            if said:
                reader.say(Setting(said[0].statement.party, "venue", venue), [term])
            return
    elif term.form == "ing" and after.value == "team":
        after.used = True
    elif not (after.tag == "NP" or after.tag == "to") or term.text.startswith("await"):
        return
    denial = reader.denial(term)
    if name.party.side and name.tag != "it":
        reader.say(Setting(name.party.team, "venue", venue), [term], who=name, denied=denial if denial and denial.index >= term.index - 2 and clause.verb in (None, term) or denial and clause.verb and clause.verb.text.startswith("play") else None)
        if term.tag != "VENUE" and after.party.is_team and after.value == "T":
            reader.say(Member(after.party, name.party, opposed=True), [after])


def _read_place(reader: Reader, term: Term) -> None:
    """ "In Atlanta" says that the Hawks were at home."""
    before, subject = reader.before(term), reader.subject(term)
    if term.value in ("home", "road") and before.tag == "AUX" and subject.party.is_team:  # "were the visitors"
        reader.say(Setting(subject.party, "venue", term.value), [term], who=subject, denied=reader.denial(term))
    went = before.tag == "in" or before.tag == "ARRIVE" or (before.tag == "to" and reader.before(before).tag == "TRAVEL")
    if went and term.value == "T" and not term.article and reader.is_fact(term):
        came = [before, subject] if before.tag == "ARRIVE" and subject.party == term.party.opponent else []
        reader.say(Setting(term.party, "venue", "home"), [term], came)


def _read_day(reader: Reader, term: Term) -> None:
    """Beside the result, a wrong weekday is a mistake. Elsewhere it may be another game's."""
    clause, day = reader.clause(term), term.text.split()[0]
    if clause.time == "coming":
        reader.unrecorded([term], Party())
        return
    statement = Setting(Party(), "weekday", day)
    has_result = any(each.used and each.tag in _RESULTS for each in clause.terms) and any(each.value == "T" and each is not clause.subject for each in clause.terms)
    entered = reader.before(term).tag in ("BEFORE", "OPENING", "into")
    if reader.time(term) == "today" and (not reader.earlier.sentences or has_result) or entered:
        reader.say(statement, [term])
        reader.assertions = [each._replace(day="") if each.day == day else each for each in reader.assertions]
    else:
        reader.say(statement, [term])
        reader.assertions[-1] = reader.assertions[-1]._replace(day=day)


def _read_overtime(reader: Reader, term: Term) -> None:
    before, verb = reader.before(term), reader.clause(term).verb or NOTHING
    if term.tag == "PERIOD":
        if term.text == "regulation" and before.tag == "in" and verb.tag in _RESULTS:
            reader.say(Setting(Party(), "overtimes", Amount(0)), [term], denied=reader.denial(term))
        return
    counted = before.tag in ("NUM", "ORD") and not before.used
    count = Amount(before.number, "least" if before.tag == "ORD" else "") if counted else Amount(int(term.value or 1), "" if term.value else "least")
    subject = reader.subject(term)
    uses = [verb, subject] if verb.tag in _GOES_ON and verb.index < term.index else []
    span = [before, term] if counted else [term]
    reader.say(Setting(Party(), "overtimes", count), span, uses, focus=span[0], denied=reader.denial(term))
