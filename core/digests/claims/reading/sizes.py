"""What a contest was about, when, and by how much."""

from collections.abc import Sequence
from typing import NamedTuple

from ..statements import Amount
from ..syntax.sentence import Pattern
from ..syntax.terms import NOTHING, Term, tags
from .amounts import amount_of
from .reader import Reader
from .shooting import family_of

PAIR = Pattern(r"(?P<first>NUM )(?P<unit>STAT |PERCENT )?(?:- |to )(?P<second>NUM )(?P<noun>STAT |PERCENT )?")
_MEASURED = tags("EDGE RESULT ROUT DECISION MARGIN AHEAD behind QUALITY MORE SHORT WIN GAME")
_BETWEEN = tags("PERIOD BREAK VENUE OVERTIME MEASURE COMEBACK OR")


class Size(NamedTuple):
    """A score such as 60-42, or a margin such as "by ten"."""

    terms: list[Term]
    pair: tuple[Term, Term] | None = None
    margin: Amount | None = None
    unit: Term = NOTHING  # the "points" or "percent" that goes with it


def sizes_in(reader: Reader, terms: Sequence[Term]) -> list[Size]:
    """The scores and margins among some terms, in order."""
    sizes: list[Size] = []
    for term in terms:
        if term.used or term.tag not in ("NUM", "TENS") or (sizes and term in sizes[-1].terms):
            continue
        if match := reader.match(PAIR, term.index):
            unit = match["unit"] if match["unit"] is not NOTHING else match["noun"]
            sizes.append(Size(match.terms, (term, match["second"]), unit=unit))
        elif size := _margin(reader, term):
            sizes.append(size)
    return sizes


def _margin(reader: Reader, number: Term) -> Size | None:
    amount, bounds = amount_of(reader, number)
    before, after = reader.before(number), reader.after(number)
    before = reader.before(before) if before in bounds else before
    unit = after if after.tag == "STAT" else NOTHING
    after = reader.after(after) if unit is not NOTHING else after
    if unit.value == "MIN" or after.tag in ("GAMES", "TIMES", "ROW", "PERCENT", "PLAYERS", "?") and unit is NOTHING:
        return None
    while after.tag in _BETWEEN and unit is not NOTHING and reader.after(after).tag in _MEASURED | _BETWEEN:
        after = reader.after(after)
    of_noun = reader.before(before).tag in ("EDGE", "MARGIN") and before.tag in ("of", "to", "at", "AUX", "GET")
    follows = before.tag in ("by", "AHEAD", "MARGIN", "LEAD") or of_noun or before.text in ("plus", "minus")
    precedes = after.tag in _MEASURED and (unit is not NOTHING or after.tag in ("AHEAD", "MORE", "behind") or number.tag == "TENS")
    if after.tag in ("WIN", "GAME", "SHORT") and not follows:
        precedes = after.tag == "SHORT" or after.text == "winners"
    if after.tag == "behind" and reader.after(after).party.players:
        precedes = False
    terms = [*bounds, number, *([unit] if unit is not NOTHING else [])]
    return Size(terms, margin=amount, unit=unit) if follows or precedes else None


def measure_in(reader: Reader, terms: Sequence[Term]) -> tuple[str, list[Term]]:
    """The statistic that some terms name, if any, and those terms."""
    found: list[tuple[str, Term]] = []
    for term in terms:
        before, after = reader.before(term), reader.after(term)
        if term.used and term.tag != "MEASURE":
            continue
        if term.tag == "MEASURE":
            found.append((term.value, term))
        elif term.tag in ("ZONE", "SHOOTING") or (term.tag == "SHOOT" and not term.value):
            found.append((f"{family_of(term) or 'FG'}_PCT", term))
        elif term.tag == "STAT" and (before.tag not in ("NUM", "TENS") or after.tag == "BATTLE"):
            named = before.tag in ("in", "on", "of", "MORE", "SAME", "NP", "MOST") or after.tag in ("BATTLE", "EDGE", "MARGIN", "FAVOR") or (before.tag == "$" and term.text.endswith("s"))
            found += [(_shots(reader, term), term)] if named else []
    stats = [stat for stat, _ in found]
    if any(not stat.endswith("PCT") for stat in stats) and "FG_PCT" not in stats:
        stats = [stat for stat in stats if not stat.endswith("PCT")] if len(set(stats)) == 1 else ["unrecorded"]
    stat = max(stats, key=lambda each: each != "FG_PCT", default="")
    return stat, [term for _, term in found]


def _shots(reader: Reader, noun: Term) -> str:
    family, verb = family_of(noun), reader.clause(noun).verb or NOTHING
    if family and reader.before(noun, 2).tag == "SHOOTING":
        return f"{family}_PCT"
    suffix = "A" if verb.tag == "TAKE" or verb.value == "tried" else {"made": "M", "missed": "X"}.get(verb.value)
    return family + suffix if family and suffix else {"FG": "FGA"}.get(noun.value, noun.value)
