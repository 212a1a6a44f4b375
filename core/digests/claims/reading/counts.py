"""Counts: "24 points", "a steal", "scored 15", "without a turnover", "scoreless"."""

from ..statements import SOME_STRETCH, WHOLE_GAME, Amount, Figure, Party
from ..syntax.periods import PERIODS, period_of
from ..syntax.sentence import Pattern
from ..syntax.terms import NOTHING, Term, tags
from .amounts import members_of, say_figure
from .owners import Owner, owner_of
from .reader import Reader
from .shooting import action_of, family_of

_COUNT = Pattern(
    r"(?P<n>NUM |TENS )(?:OR )?(?P<between>TOGETHER |NP |PERIOD |OVERTIME |SHOOT |in )?(?P<stat>STAT )(?P<zone>ZONE )?"
)
_LIST = Pattern(r"(?P<numbers>NUM (?:, NUM )*(?:, )?and NUM )(?P<stat>STAT |PERCENT )?")
_ENDS_FIGURE = tags(
    "$ , ; ( ) and CONJ in on off for from to as with despite against at after before EACH ROLE DAY VENUE PERIOD BREAK "
    "including unlike over behind ZONE OR without than"
)
_OPENS_FIGURE = tags("GET HIGH with for BOUND COMBINE GIVE TAKE")
# After "30-point", these show it to be a tally.
_TALLIES = tags("EFFORT GAME GAMES DOUBLE , PERIOD NUM and OR AVERAGE")
_SINGLES = ("REB", "AST", "STL", "BLK", "TO", "FG3M", "PTS")
_CLOCK = tags("PART into of")


def read_counts(reader: Reader) -> None:
    """Every number that no other reader has taken, where the words say what it counts."""
    _read_lists(reader)
    for match in reader.find(_COUNT):
        number, noun, between = match["n"], match["stat"], match["between"]
        if between.tag == "in" and number.tag != "TENS":
            continue
        if between.tag == "NP" and between.value not in ("bench", "team", "T"):
            continue
        if _is_tally(reader, number, noun):
            stat = _counted(reader, number, noun, match["zone"])
            shots = [match["zone"]] if family_of(noun) and match["zone"] is not NOTHING else []
            owner = Owner(between.party, between) if between.value == "T" else None
            say_figure(reader, [number, noun, *shots], stat, uses=[between], owner=owner)
    _read_single(reader)
    _read_bare(reader)
    _read_none(reader)


def _read_lists(reader: Reader) -> None:
    """ "Brook and Marsh scored 30 and 22 points, respectively"."""
    for match in reader.find(_LIST) if "and" in reader.tags else ():
        numbers = [term for term in match.all("numbers") if term.tag == "NUM"]
        subject, noun = reader.subject(numbers[0]), match["stat"]
        if reader.before(numbers[0]).tag in ("of", "for", "-") and reader.before(numbers[0], 2).tag == "NUM":
            continue
        names = subject.attached if subject.value == "group" else []
        members = [name.party for name in names] or members_of(subject.party)
        if len(members) == len(numbers) and noun.tag != "PERCENT":
            stat = _counted(reader, numbers[0], noun, NOTHING) if noun is not NOTHING else "PTS"
            for number, member in zip(numbers, members, strict=True):
                span = [number, noun] if number is numbers[-1] and noun is not NOTHING else [number]
                owner = Owner(member, subject, tuple(reader.tagged("RESPECTIVELY")))
                say_figure(reader, span, stat, owner=owner)
        elif "RESPECTIVELY" in reader.tags:
            reader.unrecorded(match.terms, subject.party)


def _is_tally(reader: Reader, number: Term, noun: Term) -> bool:
    """Not so in "a 20-point scorer", "two minutes left" or "by ten points"."""
    before, after = reader.before(number), reader.after(noun)
    if before.value == "peak":
        return False
    if before.tag == "BOUND":
        before = reader.before(before)
    if (
        before.tag in ("WITHIN", "MORE")
        or before.text in ("by", "within")
        or after.tag in ("SHORT", "QUALITY", "AHEAD")
    ):
        agent = before.text == "by" and reader.is_passive(reader.before(before))
        return agent and (after.tag in ("from", "EFFORT", "and", ",", "(") or noun.value == "TO")
    if noun.value == "MIN" and (after.tag in _CLOCK or before.tag in ("after", "with")):
        return after.tag == "of" and before.tag == "in"
    if (
        (before.tag == "?" and before.text in ("final", "last", "extra", "additional", "other", "next"))
        or before.tag == "ORD"
        or (before.tag == "and" and reader.before(before).tag == "NUM")
    ):
        return False
    if (number.text, noun.text) == ("3", "point") and not number.article:
        return False
    attributive = (
        not noun.text.endswith("s") and number.numbers != (1,) and (number.article or before.tag == "OWN")
    )
    return not attributive or after.tag in _TALLIES


def _counted(reader: Reader, number: Term, noun: Term, zone: Term) -> str:
    """What "three shots" or "four free throws" counts depends on the verb."""
    family = family_of(noun)
    if not family:
        return noun.value
    verb, before = reader.clause(number).verb or NOTHING, reader.before(number)
    if verb.value in ("BLK", "AST") and verb.tag == "GET" and verb.index >= number.index - 2:
        return verb.value
    if family == "FG" and zone is not NOTHING:
        family = family_of(zone)
    if before.tag in ("on", "in") and noun.value in ("FG", "FGA"):
        made = reader.before(before)
        return f"{family_of(made) or family}A"
    action = (
        "made"
        if "made" in (reader.after(number).text, reader.after(noun).text)
        else action_of(reader, number)
    )
    suffix = {"made": "M", "tried": "A", "missed": "X"}.get(action)
    return family + (suffix or ("A" if noun.value.endswith(("A", "FG")) else "M"))


def _read_single(reader: Reader) -> None:
    """ "A steal" is one, and "no steals" or "without a steal" none."""
    for noun in reader.tagged("STAT", "NUM"):
        before, after, denial = reader.before(noun), reader.after(noun), reader.denial(noun)
        if (
            after.tag not in _ENDS_FIGURE | {"SHORT"}
            or after.tag == "SHORT"
            or before.tag in ("by", "WITHIN", "NUM", "MORE")
        ):
            continue
        is_three = noun.tag == "NUM" and noun.text == "3" and noun.article == "a"
        if noun.tag == "NUM" and not is_three:
            continue
        stat = "FG3M" if is_three else _counted(reader, noun, noun, after if after.tag == "ZONE" else NOTHING)
        zone = [after] if after.tag == "ZONE" and family_of(noun) else []
        if before.tag == "no":
            say_figure(reader, [before, noun, *zone], stat, Amount(0))
        elif (
            denial
            and noun.article != "the"
            and (noun.article or before.form or (before is denial and denial.tag == "without"))
        ):
            say_figure(reader, [noun, *zone], stat, Amount(0), denial=denial)
        elif noun.article == "a" and stat in _SINGLES and _is_in_a_line(reader, noun):
            say_figure(reader, [noun, *zone], stat, Amount(1))


def _is_in_a_line(reader: Reader, noun: Term) -> bool:
    """Without other figures beside it, "a steal" tells of one play."""
    return any(term.tag == "STAT" and term is not noun and term.value != "MIN" for term in reader.terms) and (
        reader.before(noun).tag in ("and", ",", "with", "GET")
    )


def _read_bare(reader: Reader) -> None:
    for number in reader.tagged("NUM", "REPEAT", "TENS", "CENTURY", "UNITS"):
        before, after = reader.before(number), reader.after(number)
        verb = reader.clause(number).verb or NOTHING
        if number.tag == "REPEAT" or after.tag == "TIMES":
            if verb.tag == "GET" and verb.value in ("TO", "FTA", "STL"):
                say_figure(reader, [number, after] if after.tag == "TIMES" else [number], verb.value)
        elif after.tag in _ENDS_FIGURE or (number.tag != "NUM" and after.tag == "MEASURE"):
            if stat := _implied(reader, number, before, verb):
                say_figure(reader, [number], stat, uses=[after] if after.tag in ("ZONE", "MEASURE") else [])
        elif (
            after.tag == "of"
            and reader.after(after).tag == "OWN"
            and reader.after(after, 2).tag in ("NUM", "HIGH")
        ):
            whole = next((term for term in reader.terms[after.index :] if term.tag == "STAT"), NOTHING)
            if whole.value == "PTS":
                _say_portion(reader, number)


def _say_portion(reader: Reader, number: Term) -> None:
    """The 12 of "12 of his 30 points" is some part of the game's, or somebody's share of a team's."""
    subject, whose = reader.subject(number), reader.after(number, 2)
    time = reader.modifier(number, PERIODS)
    share = subject.party != whose.party and not time
    period = WHOLE_GAME if share else period_of(time) if time else SOME_STRETCH
    if reader.is_fact(number):
        reader.say(Figure(subject.party, "PTS", Amount(number.number), period), [number], [time], who=subject)


def _implied(reader: Reader, number: Term, before: Term, verb: Term) -> str:
    """What a number without a noun counts: the verb's stat, the last one named, or points."""
    after, clause = reader.after(number), reader.clause(number)
    if before.tag == "of" and reader.before(before).tag == "HIGH":
        before = reader.before(before)
    if after.tag == "ZONE":
        action = {"made": "M", "tried": "A", "missed": "X"}.get(action_of(reader, number))
        return family_of(after) + action if action else ""
    figures = [each.statement for each in reader.assertions if each.span[1] <= number.words[0]]
    stats = [each.stat for each in figures if isinstance(each, Figure)]
    gapped = before.tag == "NP" and (
        (before is clause.subject and not clause.has_verb) or reader.subject(number).tag == "it"
    )
    if before.tag == "OWN" and before.value in ("he", "they"):
        return ""
    compared = before.tag in ("OWN", "than") or (before.tag in ("to", "against") and after.tag == "for")
    if verb.tag == "SHOOT" and verb.value and before is verb and stats and stats[-1].startswith(("FG", "FT")):
        return (
            stats[-1][:-1] + {"made": "M", "tried": "A", "missed": "X"}[verb.value]
            if stats[-1][-1] in "MA"
            else ""
        )
    if compared and stats:
        return stats[-1]
    if (gapped or verb.tag == "SHOOT") and stats:
        return stats[-1] if len(set(stats)) == 1 and (gapped or stats[-1].endswith("PCT")) else ""
    if before.tag == "HIGH" and reader.before(before).tag == "on":
        return ""
    if gapped or (before.tag == "(" and reader.before(before).value == "P"):
        return "PTS"
    if before.tag == "TAKE":
        return "PTS" if before.sign < 0 and reader.subject(number).party.players else ""
    held = before.tag == "to" and verb.tag == "HOLD"
    to_him = before.tag == "NP" and verb.tag in ("GIVE", "TORCH")
    if before.tag not in _OPENS_FIGURE and not (held or to_him or number.tag != "NUM"):
        return ""
    if verb.tag == "GET" and verb.value and verb.index >= number.index - 3:
        return verb.value
    topics = [term for term in reader.terms[: number.index] if _is_topic(reader, term)]
    if topics and (reader.clause(topics[-1]) is clause or clause.form == "ing"):
        return topics[-1].value
    party: Party = owner_of(reader, number, "PTS").party
    if number.tag in ("TENS", "UNITS") and before.tag not in ("in", "GET", "SHOOT", "into", "to"):
        return ""
    if stats and "PTS" not in stats and before.tag in ("GET", "with"):
        return stats[-1] if stats[-1] in _SINGLES else ""
    if "PTS" in stats and verb.text.startswith("commit"):
        return ""
    counts_points = party.players or party.is_person or party.unit == "bench" or held or verb.tag == "CONCEDE"
    return (
        "PTS"
        if counts_points
        or number.tag == "CENTURY"
        or (party.is_team and verb.tag == "GET" and before is verb)
        else ""
    )


def _is_topic(reader: Reader, term: Term) -> bool:
    return term.tag in ("MEASURE", "TOP") or (term.tag == "STAT" and reader.before(term).tag == "in")


def _read_none(reader: Reader) -> None:
    """ "Scoreless", "did not score", "never turned it over"."""
    for term in reader.tagged("NONE", "SOME", "GET"):
        denial, after = reader.denial(term), reader.after(term)
        if not term.value or term.value == "shots" or not reader.subject(term).party.side:
            continue
        if term.tag == "NONE" and not denial:
            say_figure(reader, [term], term.value, Amount(0))
        elif (
            term.tag != "NONE"
            and denial
            and after.tag in ("$", ",", "CONJ", "and", "in", "against", "for", "as", "DAY", "on")
        ):
            say_figure(reader, [term], term.value, Amount(0), denial=denial)
        elif term.tag == "SOME" and not denial:
            say_figure(reader, [term], term.value, Amount(1, "least"))
