"""Shots made, missed and taken: "7-of-11", "missed six of seven", "45 percent from deep"."""

from ..statements import Amount, Every, Figure
from ..syntax.sentence import Match, Pattern
from ..syntax.terms import NOTHING, Term
from .amounts import say_figure
from .owners import owner_of
from .reader import Reader

_KIND = r"(?P<kind>(?:SHOOTING )?(?:(?:on |of |in )?(?:OWN )?STAT )?(?:SHOOTING |EFFORT )?(?:ZONE )?(?:SHOOTING )?)"
_SPLIT = Pattern(rf"(?P<part>NUM )(?P<link>(?:STAT )?(?:of |for |- ))(?:OWN )?(?P<whole>NUM ){_KIND}")
_ALL = Pattern(rf"(?P<all>all |EACH )(?:of OWN )?(?:(?P<whole>NUM )(?:of OWN )?)?{_KIND}")
_PERCENT = Pattern(rf"(?P<n>NUM )(?:OR )?PERCENT (?:OR )?{_KIND}")
_BRACKETS_THEN_ZONE = Pattern(r"(?:\( (?:NUM |of |for |- |PERCENT )+)?\) ZONE ")
_SHOTS = Pattern(_KIND)


def family_of(term: Term) -> str:
    """FG, FG3 or FT, for a term that names a kind of shot."""
    is_shot = term.tag in ("STAT", "ZONE") and term.value.startswith(("FG", "FT"))
    return term.value.rstrip("MA") if is_shot else ""


def _kind(match: Match) -> tuple[str, list[Term]]:
    """The kind of shot that a match names, and the terms that name it."""
    terms = match.all("kind")
    if any(term.tag == "STAT" and not family_of(term) for term in terms):
        terms = [term for term in terms[:1] if term.tag == "SHOOTING"]
    families = [family_of(term) for term in terms if family_of(term)]
    return max(families, key=lambda family: family != "FG", default=""), terms


def _fronted_zone(reader: Reader, term: Term) -> list[Term]:
    """As in "From deep, he was 4-of-7"."""
    earlier = [each for each in reader.terms[: term.index] if family_of(each) and not _is_tied(reader, each)]
    return earlier[-1:]


def _zone_past_brackets(reader: Reader, last: Term) -> list[Term]:
    """As in "25 percent (5-of-20) from deep"."""
    match = reader.match(_BRACKETS_THEN_ZONE, last.index + 1)
    return match.terms[-1:] if match else []


def _parallel_family(reader: Reader, term: Term) -> str:
    """In "went 17-for-44 from deep, while the Magic made 11 of 32", both are threes."""
    clause = reader.clause(term)
    named = {family_of(each) for each in reader.terms[: clause.terms[0].index]} - {""}
    return named.pop() if len(named) == 1 and clause.own_subject and clause.link.tag != "as" else "FG"


def _is_tied(reader: Reader, zone: Term) -> bool:
    return zone.value == "FG" or reader.before(zone).tag in ("NUM", "PERCENT", "SHOOTING", "STAT", "and", ")")


def action_of(reader: Reader, term: Term) -> str:
    """Whether the verb before a term says that shots were "made", "tried" or "missed"."""
    verb = reader.clause(term).verb
    if not verb or verb.index > term.index:
        return ""
    if verb.tag == "TAKE" or (verb.tag == "SHOOT" and not verb.value):
        return "tried"
    return verb.value if verb.tag == "SHOOT" else ""


def read_splits(reader: Reader) -> None:
    """Two numbers: so many shots of so many."""
    if "NUM" in reader.tags:
        for match in reader.find(_SPLIT):
            _read_split(reader, match)
    for match in reader.find(_ALL) if "SHOOT" in reader.tags else ():
        family, kind = _kind(match)
        action, whole = action_of(reader, match["all"]), match["whole"]
        if family == "FG" and (zones := _fronted_zone(reader, match["all"])):
            family = family_of(zones[0])
        if family and action in ("made", "missed"):
            other = family + ("X" if action == "made" else "M")
            say_figure(
                reader, [match["all"], *kind], other, Amount(0), match.terms[:3] if whole is NOTHING else ()
            )
            if whole is not NOTHING or match["all"].text == "both":
                count = Amount(whole.number if whole.numbers else 2)
                span = [whole if whole.numbers else match["all"], *kind]
                say_figure(reader, span, family + ("M" if action == "made" else "A"), count)


def _read_split(reader: Reader, match: Match) -> None:
    part, whole, link = match["part"], match["whole"], match.all("link")
    family, kind = _kind(match)
    if link[0].tag == "STAT":
        if not family_of(link[0]):
            return
        family = family_of(link[0]) if family in ("", "FG") else family
    after, before, verb = reader.after(whole), reader.before(part), reader.clause(part).verb or NOTHING
    shoots = verb.tag == "SHOOT" and before in (verb, reader.after(verb))
    if not kind and not family:
        ends = after.tag not in ("STAT", "GAMES", "GAME", "?", "PART", "PLAYERS", "NP", "HIGH")
        person = reader.subject(part).party.is_person
        likely = (
            shoots
            or before.tag in ("on", "(", "PERFECT")
            or link[-1].tag == "for"
            or (person and before.form)
        )
        if not ends or not likely or (link[-1].tag == "-" and not (person and part.number <= whole.number)):
            return
    if link[-1].tag == "-" and (part.number > whole.number or verb.tag in ("BETTER", "LEAD", "WIN")):
        return
    zones = [] if family else _zone_past_brackets(reader, match.terms[-1]) or _fronted_zone(reader, part)
    family = family or (family_of(zones[0]) if zones else _parallel_family(reader, part))
    missed = action_of(reader, part) == "missed" and before.tag not in ("on", "(")
    uses = [*zones, *link, *([before] if before.tag == "PERFECT" and part.number == whole.number else [])]
    say_figure(reader, [part], family + ("X" if missed else "M"), Amount(part.number), uses)
    owner = owner_of(reader, part, family)
    say_figure(reader, [whole, *kind], f"{family}A", Amount(whole.number), owner=owner)


def read_percentages(reader: Reader) -> None:
    """A percentage with no kind of shot is of the kind that it is set against, or else of field goals."""
    earlier: list[str] = []
    for match in reader.find(_PERCENT) if "PERCENT" in reader.tags else ():
        number, clause = match["n"], reader.clause(match["n"])
        family, kind = _kind(match)
        zones = (
            [] if family else _zone_past_brackets(reader, match.terms[-1]) or _fronted_zone(reader, number)
        )
        if not kind and not zones and reader.after(number, 2).tag in ("of", "?"):
            continue
        verb = clause.verb or NOTHING
        if not (
            family
            or zones
            or kind
            or earlier
            or verb.tag in ("SHOOT", "HOLD", "CONCEDE")
            or "SHOOTING" in reader.tags
        ):
            continue
        if (
            reader.before(number, 2).tag == "NUM"
            and reader.before(number).tag == "and"
            and "RESPECTIVELY" in reader.tags
        ):
            continue
        family = family or (
            family_of(zones[0]) if zones else earlier[0] if len(earlier) == 1 and not kind else "FG"
        )
        earlier.append(family)
        say_figure(reader, [number, reader.after(number), *kind], f"{family}_PCT", uses=zones)


def read_perfect(reader: Reader) -> None:
    """ "Perfect from the line", and "came up empty from deep"."""
    for term in reader.tagged("PERFECT", "NONE"):
        match = reader.match(_SHOTS, term.index + 1)
        family, kind = _kind(match) if match else ("", [])
        if family and term.value in ("", "shots") and reader.is_fact(term):
            party, none = reader.subject(term).party, "X" if term.tag == "PERFECT" else "M"
            parts = Figure(party, family + none, Amount(0)), Figure(party, f"{family}A", Amount(1, "least"))
            if not reader.modifier(term, ("PERIOD", "PART", "BREAK", "OVERTIME")):
                reader.say(Every(party, parts), [term, *kind], who=reader.subject(term))
