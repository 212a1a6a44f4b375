"""How many players reached a figure: "six Hawks in double figures", "the only other starter"."""

from itertools import takewhile

from ..statements import Member, OnlyOther, Party, Scorers
from ..syntax.periods import PERIODS
from ..syntax.scope import is_fact, modifier
from ..syntax.sentence import Match, Pattern
from ..syntax.terms import Term, first
from .amounts import amount_of
from .reader import Reader, with_name

_SO_MANY = Pattern(r"(?P<n>NUM )(?:of (?:OWN )?(?:NUM )?)?(?P<who>NP PLAYERS |NP |PLAYERS )")
_REACHED = "GET/in/with/BOUND/SHOOT/EXCEED/AUX/REL/to/over/EACH/into/for"
_UNITS = {"starter": "starters", "starters": "starters", "bench": "bench"}


def read_scorers(reader: Reader) -> None:
    """The figure is one of points, unless the words name another."""
    for only in reader.unused("ONLY"):
        _read_only_other(reader, only)
    for match in reader.find(_SO_MANY) if reader.has("TENS/STAT") else ():
        _read_count(reader, match)


def _read_count(reader: Reader, match: Match) -> None:
    number, who = match["n"], match["who"]
    verbs = list(takewhile(lambda term: term.is_a(_REACHED), match.terms[-1].onwards()))
    bar = [match.terms[-1], *verbs][-1].next
    others = number.preceded_by("-/(/?") or number.text.endswith(("lone", "single")) or who.says("teammates")
    if others or who.is_people or not bar.is_a("TENS/NUM") or bar.used or bar.followed_by("PERCENT"):
        return
    party = who.party if who.tag == "NP" else _team(reader, number)
    each, bounds = amount_of(bar)
    count, counted = amount_of(number)
    noun = first([bar.next, bar.next.next], "STAT/MEASURE")
    span = [*match.terms, bar, noun]
    if (
        not (party.side and is_fact(number))
        or modifier(bar, PERIODS)
        or (not party.unit and any(term.value == "bench" for term in reader.terms))
    ):
        reader.unrecorded(span, party)
        return
    statement = Scorers(party, count, noun.value or "PTS", each._replace(bound=each.bound or "least"))
    teams = [term for term in reader.terms if term.tag == "NP" and term.party == party.team]
    reader.say(statement, span, [*bounds, *counted, *verbs, *teams], focus=number)


def _team(reader: Reader, number: Term) -> Party:
    if number.subject.party.side:
        return number.subject.party.team
    named = first(
        term for term in number.clause.terms if term.is_team and not term.preceded_by("over/against/to")
    )
    return named.party if named else reader.earlier.topic.team


def _read_only_other(reader: Reader, only: Term) -> None:
    tens = first(only.onwards(), "TENS")
    people = [term for term in reader.terms if term.tag == "NP" and term.value in ("P", "group")]
    if not tens or not people or not is_fact(only):
        return
    name = (
        only.subject
        if only.subject in people
        else first(term for term in people if term.index > only.index) or people[-1]
    )
    between = reader.terms[only.index : tens.index]
    nouns = [term for term in between if term.is_a("PLAYERS/TITLE/GET") or term.value in _UNITS]
    unit = next((_UNITS[term.value] for term in nouns if term.value in _UNITS), "")
    named = tuple(player for party in reader.context.named for player in party.players)
    points = [term for term in (tens.next, tens.next.next) if term.value == "PTS"]
    span = with_name(name, only, *nouns[:1], tens)
    reader.say(OnlyOther(name.party, unit, named), span, [*nouns, *points], who=name, focus=only)
    for team in (term for term in between if term.value == "T"):
        reader.say(Member(name.party, team.party), [team], who=name)
