"""Which part of the game some terms name.

A PERIOD's value lists its quarters, and a BREAK's is the quarter that it follows.
"""

from ..statements import OVERTIME, SOME_STRETCH, Period
from .terms import NOTHING, Term, tags

PERIODS = tags("PERIOD BREAK PART")
# "The third" is a quarter unless it counts one of these.
_COUNTED = tags(
    "? NUM GAME GAMES ROW RESULT TOP DOUBLE PLAYERS TIMES TITLE STAT STANDINGS NP EFFORT P T MOST QUALITY TOP"
)
_ENDS_PHRASE = tags("$ , ; and CONJ as before to with behind")
_STANDING = tags("AHEAD LEAD behind EDGE TIED")
_VAGUE = ("early", "early on", "late", "later", "midway", "halfway", "left", "remaining", "to play", "to go")


def join_periods(terms: list[Term]) -> list[Term]:
    """Make one term of each phrase like "at the end of the third" or "late in the first half"."""
    joined: list[Term] = []
    for index, term in enumerate(terms):
        before = joined[-1] if joined else NOTHING
        after = terms[index + 1] if index + 1 < len(terms) else NOTHING
        _name_period(term, before, after, joined)
        before = joined[-1] if joined else NOTHING
        stands = after.tag in ("AHEAD", "LEAD", "behind", "with", "TIED", "NUM") and any(
            each.tag in _STANDING for each in terms[index:]
        )
        if term.tag == "PERIOD" and stands and before.text.startswith(("end", "finish", "clos")):
            before.tag = "ENDING"
        elif term.tag == "PERIOD" and stands and before.text.startswith(("start", "open")):
            before.tag = "OPENING"
        if term.tag == "PERIOD" and before.tag in ("after", "ENDING"):
            _become(term, "BREAK", term.value[-1], joined.pop())
        elif (
            term.tag == "PERIOD"
            and before.tag in ("OPENING", "into", "BEFORE", "before")
            and term.value[0] != "1"
        ):
            _become(term, "BREAK", str(int(term.value[0]) - 1), joined.pop())
        elif term.tag == "BREAK" and before.tag in ("OPENING", "ENDING") and not _is_main_verb(before):
            term.absorb(joined.pop())
        if term.tag in ("PERIOD", "BREAK") and (vague := _vague_lead_in(joined)):
            quarters = term.value if term.tag == "PERIOD" else ""
            _become(term, "PART", quarters, *joined[-vague:])
            del joined[-vague:]
        joined.append(term)
    return joined


def _name_period(term: Term, before: Term, after: Term, joined: list[Term]) -> None:
    quarter = bool(term.numbers) and all(1 <= number <= 4 for number in term.numbers)
    digits = "".join(str(number) for number in term.numbers)
    if term.tag in ("PERIOD", "BREAK") and not term.value:
        term.tag, term.value = (term.tag, digits) if quarter else ("PART", "")
    elif term.tag == "ORD" and quarter and term.article == "the" and after.tag not in _COUNTED:
        term.tag, term.value = "PERIOD", digits
    elif term.tag == "NUM" and quarter and before.text in ("after", "through", "at the end of"):
        if after.tag in _ENDS_PHRASE or after.form:
            _become(term, "BREAK", digits, joined.pop())
    elif term.tag == "it" and before.tag == "after":
        earlier = [each for each in joined if each.tag == "BREAK"]
        if earlier and earlier[-1].value in "123":
            _become(term, "PERIOD", "1234"[int(earlier[-1].value) :], joined.pop())
    elif (
        term.tag == "OVERTIME"
        and before.tag in ("OPENING", "into")
        and any(each.tag == "TIED" for each in joined)
    ):
        term.tag, term.value = "PERIOD", str(OVERTIME)


def _is_main_verb(term: Term) -> bool:
    return term.form in ("past", "present")


def _become(term: Term, tag: str, value: str, *others: Term) -> None:
    term.tag, term.value, term.text = tag, value, " ".join(each.text for each in (*others, term))
    term.form = next((other.form for other in others if _is_main_verb(other)), "")
    term.absorb(*others)


def _vague_lead_in(joined: list[Term]) -> int:
    """How many of the last terms make a period only part of one, as "late in" does."""
    last, second = (joined[-back] if len(joined) >= back else NOTHING for back in (1, 2))
    if second.tag == "PART" and (second.text in _VAGUE or last.tag == "of") and last.tag in ("in", "of"):
        return 2
    if last.tag == "PART" and (last.text in _VAGUE or last.text.endswith(" of")):
        return 1
    return 0


def period_of(term: Term) -> Period:
    """The quarters that a term covers. A break covers all that came before it."""
    if term.tag == "OVERTIME":
        return Period((OVERTIME,))
    if term.tag == "BREAK":
        return Period.until(int(term.value))
    quarters = tuple(map(int, term.value))
    return Period(quarters, partly=term.tag == "PART") if quarters else SOME_STRETCH
