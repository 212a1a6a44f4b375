"""Double-doubles, near misses, runs of such feats, and how many players reached one."""

from collections.abc import Sequence

from ..statements import (
    DOUBLE_FIGURES,
    Amount,
    Doubles,
    Every,
    Feats,
    Figure,
    Games,
    Member,
    OnlyOther,
    Party,
    Scorers,
)
from ..syntax.sentence import Match, Pattern
from ..syntax.terms import NOTHING, Term, tags
from .amounts import amount_of, members_of
from .owners import owner_of
from .reader import Reader

_SUCH = r"(?:DOUBLE |GAME |GAMES |TIMES |EFFORT )"
_RUNS = (
    Pattern(
        rf"(?P<n>NUM |ORD |REPEAT ){_SUCH}?(?:of |in |over )(?:OWN )?(?:(?P<window>WINDOW )|(?P<window_>NUM )GAMES )"
    ),
    Pattern(rf"(?P<n>NUM |ORD ){_SUCH}?(?P<row>ROW ){_SUCH}?"),
    Pattern(r"(?P<n>ORD )DOUBLE (?P<season>SEASON )"),
    Pattern(r"(?:(?:EACH |all )of |in )(?:OWN )?(?P<all>WINDOW )"),
    Pattern(rf"(?P<all>TWICE ){_SUCH}?"),
)
_SCORERS = Pattern(r"(?P<n>NUM )(?:of )?(?:OWN )?(?P<who>NP PLAYERS |NP |PLAYERS )(?:of OWN PLAYERS )?")
_SOME_GAMES_ONLY = tags("EARLIER STANDINGS VENUE against without NOT ROLE SNAP SHORT NEARLY UNITS PERCENT")


def read_player_runs(reader: Reader) -> None:
    """ "His third straight double-double", "20 points or more in four of his last five"."""
    if reader.tags.isdisjoint(("ROW", "WINDOW", "GAMES", "SEASON", "TWICE")):
        return
    for pattern in _RUNS:
        for match in reader.find(pattern):
            if not any(term.used for term in match.terms if term.tag in ("WINDOW", "TWICE")):
                _read_run(reader, match)


def _player(reader: Reader, term: Term) -> Term:
    """The subject, or for "It was his third", the one whose it is."""
    before, subject = reader.before(term), reader.subject(term)
    if before.tag == "OWN":
        return before
    following = (each for each in reader.clause(term).terms if each.tag == "NP" and each.party.is_person)
    return subject if subject.party.is_person and subject.tag != "it" else next(following, subject)


def _read_run(reader: Reader, match: Match) -> None:
    first, clause = match.terms[0], reader.clause(match.terms[0])
    name = _player(reader, first)
    if len(name.party.players) != 1:
        return
    feat, said = _feat(reader, match)
    every = match["all"]
    if every.tag == "WINDOW" and (
        not feat
        or clause.find("AVERAGE", "COMBINE")
        or (first.tag == "in" and not any(term.tag in ("BOUND", "OR", "TENS", "DOUBLE") for term in said))
    ):
        return
    if (
        not feat
        or clause.time == "coming"
        or reader.is_unreal(first)
        or clause.find(*_SOME_GAMES_ONLY, "WIN")
    ):
        reader.unrecorded(match.terms, name.party, "history")
        return
    number = match["n"] if match["n"] is not NOTHING else every
    count = int(number.number) if number.numbers else 2
    window = next((term for term in (match["window"], match["window_"]) if term is not NOTHING), every)
    back = None if number.tag == "ORD" else reader.looks_back(first)
    games = Games(
        int(window.number) if window.numbers else count if every is not NOTHING else None, bool(back)
    )
    statement = Feats(name.party, feat, count, games, match["row"] is not NOTHING, number.tag == "ORD")
    reader.say(statement, [*match.terms, *said], [back], who=name, focus=number)


def _feat(reader: Reader, match: Match) -> tuple[tuple[tuple[str, float], ...], list[Term]]:
    """What he did in each of the games, and the terms that say it."""
    clause, last = reader.clause(match.terms[0]), match.terms[-1]
    if double := next((term for term in match.terms if term.tag == "DOUBLE"), None):
        return (("DOUBLES", int(double.value)),), [double]
    following = [each for each in reader.clauses if each.parent is clause and each.link is NOTHING]
    near = [*clause.terms, *(term for each in following for term in each.terms)]
    after = reader.after(last)
    if match["n"].tag == "ORD" and after.tag not in ("with", "of", "NUM", "TENS", "GET", "in"):
        near = [term for term in near if term.index < last.index] if not following else near
    feat: list[tuple[str, float]] = []
    said: list[Term] = []
    for term in near:
        if term.used or term in match.terms:
            continue
        if term.tag == "DOUBLE":
            return (("DOUBLES", int(term.value)),), [term]
        if term.tag in ("NUM", "TENS"):
            amount, bounds = amount_of(reader, term)
            noun = next(
                (each for each in reader.terms[term.index + 1 : term.index + 3] if each.tag == "STAT"), None
            )
            if (
                amount.bound in ("less", "most")
                or not (noun or amount.bound)
                or (feat and term.index > said[-1].index + 3)
            ):
                break
            feat.append((noun.value if noun else "PTS", amount.value + (amount.bound == "more")))
            said += [*bounds, term, *filter(None, [noun])]
    return tuple(feat), said


def read_doubles(reader: Reader) -> None:
    """ "A triple-double", "just missed a double-double", "a rebound shy of one"."""
    for term in reader.tagged("DOUBLE"):
        party, name, _ = owner_of(reader, term, "")
        if not (party.players or party.is_person):
            name = _player(reader, term)
            party = name.party
        if not (party.players or party.is_person):
            continue
        clause, level = reader.clause(term), int(term.value)
        near = next(
            (each for each in reversed(clause.terms) if each.index < term.index and _is_near(reader, each)),
            None,
        )
        near = near or (clause.verb if clause.verb and clause.verb.text.startswith("need") else None)
        if reader.time(term) != "today" and not (reader.time(term) == "unreal" and near):
            if reader.time(term) != "unreal":
                reader.unrecorded([term], party)
        elif reader.modifier(term, ("PERIOD", "BREAK", "PART")):
            reader.unrecorded([term], party)
        else:
            parts = tuple(Doubles(each, level, near=bool(near)) for each in members_of(party))
            statement = parts[0] if len(parts) == 1 else Every(party, parts)
            marks = [each for each in clause.terms if each.tag == "EACH"] + [
                clause.verb if near and clause.verb and clause.verb.tag == "WIN" else None
            ]
            reader.say(
                statement, [term], [near, *marks], who=name, denied=None if near else reader.denial(term)
            )
            if near and len(parts) == 1:
                _read_shortfalls(reader, term, near, name)
    for term in reader.tagged("SHORT"):
        _read_short_of_figure(reader, term)


def _is_near(reader: Reader, term: Term) -> bool:
    return (
        term.tag in ("SHORT", "WITHIN", "NEARLY")
        or term.value == "missed"
        or (term.tag == "WIN" and term.text.endswith("short"))
    )


def _read_shortfalls(reader: Reader, double: Term, near: Term, name: Term | None) -> None:
    terms = reader.clause(double).terms
    if near.tag == "SHORT":
        scope = _run_of_figures(reader, near)
    elif near.tag in ("WITHIN", "SHOOT") and reader.after(double).tag != "by":
        scope = [term for term in terms if near.index < term.index < double.index]
    else:
        scope = (
            [term for term in terms if term.index > double.index] if reader.after(double).tag == "by" else []
        )
    for noun in (term for term in scope if term.tag == "STAT" and not term.used):
        before = reader.before(noun)
        if before.tag == "MORE":
            before.used, before = True, reader.before(before)
        if before.tag == "NUM" or noun.article == "a":
            short = before.number if before.tag == "NUM" and noun.article != "a" else 1
            span = [before, noun] if before.tag == "NUM" and noun.article != "a" else [noun]
            figure = Figure((name or NOTHING).party, noun.value, Amount(DOUBLE_FIGURES - short, "exactly"))
            reader.say(figure, span, who=name, focus=span[0])


def _run_of_figures(reader: Reader, end: Term) -> Sequence[Term]:
    """ "A rebound and two assists" before "shy of". More than two are his line, not his shortfall."""
    start, nouns = end.index, 0
    while (
        reader.at(start - 1).tag in ("NUM", "STAT", "and")
        and nouns + (reader.at(start - 1).tag == "STAT") <= 2
    ):
        start -= 1
        nouns += reader.at(start).tag == "STAT"
    return reader.terms[start : end.index]


def _read_short_of_figure(reader: Reader, short: Term) -> None:
    """ "Two points shy of 30"."""
    noun, goal = reader.before(short), reader.after(short)
    gap = reader.before(noun)
    if (
        noun.tag != "STAT"
        or goal.tag not in ("NUM", "TENS", "CENTURY")
        or not (gap.tag == "NUM" or noun.article == "a")
    ):
        return
    subject = reader.subject(short)
    if reader.is_fact(short) and reader.after(goal).tag in ("$", ",", "STAT", "CONJ", "and"):
        value = amount_of(reader, goal)[0].value - (1 if noun.article == "a" else gap.number)
        span = [term for term in (gap if noun.article != "a" else None, noun, short, goal) if term]
        uses = [reader.after(goal) if reader.after(goal).tag == "STAT" else None, reader.clause(short).verb]
        reader.say(Figure(subject.party, noun.value, Amount(value, "exactly")), span, uses, who=subject)


def read_scorers(reader: Reader) -> None:
    """ "Six Hawks scored in double figures", "the only other starter in double figures"."""
    for only in reader.tagged("ONLY"):
        _read_only_other(reader, only)
    for match in reader.find(_SCORERS) if not reader.tags.isdisjoint(("TENS", "STAT")) else ():
        number, who = match["n"], match["who"]
        if (
            who.party.players
            or reader.before(number).tag in ("-", "(", "?")
            or number.text.endswith(("lone", "single"))
            or who.text == "teammates"
            or not (who.tag == "PLAYERS" or who.party.side)
        ):
            continue
        later = reader.terms[match.terms[-1].index + 1 :][:5]
        bar = next((term for term in later if term.tag in ("TENS", "NUM")), None)
        if (
            not bar
            or bar.used
            or not all(
                term.tag
                in (
                    "GET",
                    "in",
                    "with",
                    "BOUND",
                    "SHOOT",
                    "EXCEED",
                    "AUX",
                    "REL",
                    "to",
                    "over",
                    "EACH",
                    "into",
                )
                for term in later[: later.index(bar)]
            )
        ):
            continue
        party = who.party if who.tag == "NP" else _team_of(reader, number)
        each, bounds = amount_of(reader, bar)
        count, counted = amount_of(reader, number)
        noun = [
            term for term in reader.terms[bar.index + 1 : bar.index + 3] if term.tag in ("STAT", "MEASURE")
        ][:1]
        span = [*match.terms, bar, *noun]
        if reader.is_fact(number) and party.side and not reader.modifier(bar, ("PERIOD", "BREAK", "PART")):
            statement = Scorers(
                party, count, noun[0].value if noun else "PTS", each._replace(bound=each.bound or "least")
            )
            reader.say(
                statement,
                span,
                [
                    *bounds,
                    *counted,
                    *later[: later.index(bar)],
                    *(each for each in reader.terms if each.party == party.team and each.tag == "NP"),
                ],
                focus=number,
            )
        else:
            reader.unrecorded(span, party)


def _team_of(reader: Reader, term: Term) -> Party:
    named = [each.party for each in reader.clause(term).terms if each.party.is_team and each.tag != "it"]
    subject = reader.subject(term).party
    return subject.team if subject.side else named[0] if named else reader.earlier.topic.team


def _read_only_other(reader: Reader, only: Term) -> None:
    tens = next((term for term in reader.terms[only.index :] if term.tag == "TENS"), None)
    people = [term for term in reader.terms if term.tag == "NP" and term.value in ("P", "group")]
    if not tens or not people or reader.time(only) != "today":
        return
    subject = reader.subject(only)
    name = subject if subject in people else people[-1 if people[0].index < only.index else 0]
    between = reader.terms[only.index : tens.index + 1]
    unit = next(
        (
            {"starter": "starters"}.get(term.value, term.value)
            for term in between
            if term.value in ("starter", "starters", "bench")
        ),
        "",
    )
    named = tuple(player for party in reader.earlier.named for player in party.players)
    named += tuple(player for term in people for player in term.party.players)
    nouns = [
        term
        for term in between
        if term.tag in ("PLAYERS", "TITLE", "GET") or term.value in ("starters", "bench")
    ]
    nouns += [term for term in reader.terms[tens.index + 1 : tens.index + 3] if term.value == "PTS"]
    reader.say(
        OnlyOther(name.party, unit, named),
        reader.with_name(name, only, *nouns[:1], tens),
        nouns,
        who=name,
        focus=only,
    )
    for term in between:
        if term.value == "T":
            reader.say(Member(name.party, term.party), [term], who=name)
