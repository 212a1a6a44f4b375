"""A player's double-doubles, his near misses, and his runs of such feats."""

from collections.abc import Iterator
from itertools import takewhile

from ..statements import DOUBLE_FIGURES, Amount, Doubles, Feats, Figure, Games, of_each
from ..syntax.periods import PERIODS
from ..syntax.scope import denial, is_fact, is_unreal, looks_back, modifier, time_of
from ..syntax.sentence import Match, Pattern
from ..syntax.terms import NOTHING, Term, first
from .amounts import amount_of
from .owners import owner_of
from .reader import Reader

Feat = tuple[tuple[str, float], ...]
_SUCH = r"(?:DOUBLE |GAME |GAMES |TIMES |EFFORT )?"
_RUNS = (
    Pattern(rf"(?P<n>NUM |ORD |REPEAT ){_SUCH}(?:of |in |over )(?:OWN )?(?P<window>WINDOW |NUM GAMES )"),
    Pattern(rf"(?P<n>NUM |ORD ){_SUCH}(?P<row>ROW ){_SUCH}"),
    Pattern(r"(?P<n>ORD )DOUBLE SEASON "),
    Pattern(r"(?:(?:EACH |all )of |in )(?:OWN )?(?P<every>WINDOW )"),
    Pattern(rf"(?P<every>TWICE ){_SUCH}"),
)
_NOT_EVERY_GAME = "EARLIER/STANDINGS/VENUE/against/without/NOT/ROLE/SNAP/SHORT/NEARLY/UNITS/PERCENT/WIN"
MOST_SHORTFALLS = 2  # more figures before "shy of" are his line


def read_player_runs(reader: Reader) -> None:
    """As in "his third straight double-double" and "20 points or more in four of his last five"."""
    if reader.has("ROW/WINDOW/GAMES/SEASON/TWICE"):
        for match in (match for pattern in _RUNS for match in reader.find(pattern)):
            _read_run(reader, match)


def _player(term: Term) -> Term:
    """The subject, or for "It was his third", the one whose it is."""
    if term.preceded_by("OWN"):
        return term.previous
    return (
        first(
            each for each in (term.subject, *term.clause.all("NP")) if each.is_people and each.party.is_person
        )
        or term.subject
    )


def _read_run(reader: Reader, match: Match) -> None:
    start, every = match.terms[0], match["every"]
    name, number = _player(start), match["n"] or every
    feat, said = _feat(match)
    if len(name.party.players) != 1:
        return
    if every.tag == "WINDOW":  # "20 points in his last three games" may be a sum
        each_time = start.tag != "in" or first(said, "BOUND/OR/TENS/DOUBLE")
        if not (feat and each_time) or start.clause.find("AVERAGE/COMBINE"):
            return
    if not feat or start.clause.coming or is_unreal(start) or start.clause.find(_NOT_EVERY_GAME):
        reader.unrecorded(match.terms, name.party, kind="history")
        return
    count = int(number.number) if number.numbers else 2
    back = NOTHING if number.tag == "ORD" else looks_back(start)
    games = Games(int(match["window"].number) if match["window"] else count if every else None, bool(back))
    statement = Feats(name.party, feat, count, games, bool(match["row"]), number.tag == "ORD")
    reader.say(statement, [*match.terms, *said], [back, first([start.verb], "TAKE")], who=name, focus=number)


def _feat(match: Match) -> tuple[Feat, list[Term]]:
    """What he did in each of the games, and the terms that say it."""
    clause, last = match.terms[0].clause, match.terms[-1]
    near = [*clause.terms, *(term for child in clause.children if not child.link for term in child.terms)]
    if match["n"].tag == "ORD" and not last.followed_by("with/of/NUM/TENS/GET/in"):
        start = first(last.earlier(), ",").index if not first(near, "DOUBLE") else -1
        near = [term for term in near if start < term.index < last.index]
    near = [term for term in near if not term.used and term not in match.terms]
    if double := first(match.terms, "DOUBLE") or first([first(near, "DOUBLE/NUM/TENS")], "DOUBLE"):
        return (("DOUBLES", int(double.value)),), [double]
    feat: list[tuple[str, float]] = []
    said: list[Term] = []
    for number in (term for term in near if term.is_a("NUM/TENS")):
        amount, bounds = amount_of(number)
        noun = first([number.next, number.next.next], "STAT")
        if (
            amount.bound in ("less", "most")
            or not (noun or amount.bound)
            or (said and number.index > said[-1].index + 3)
        ):
            break
        feat.append((noun.value or "PTS", amount.value + (amount.bound == "more")))
        said += filter(None, (*bounds, number, noun))
    return tuple(feat), said


def read_doubles(reader: Reader) -> None:
    """As in "a triple-double", "just missed a double-double" and "a rebound shy of one"."""
    for term in reader.unused("DOUBLE"):
        _read_double(reader, term)
    for term in reader.unused("SHORT"):
        _read_short_of_figure(reader, term)


def _read_double(reader: Reader, double: Term) -> None:
    name = owner_of(double).name
    name = name if name.is_people else _player(double)
    if not name.party.is_people:
        return
    near, time = first(filter(_means_nearly, double.earlier())), time_of(double)
    if time in ("earlier", "coming") or modifier(double, PERIODS):
        reader.unrecorded([double], name.party)
    elif near or time == "today":
        statement = of_each(name.party, lambda player: Doubles(player, int(double.value), bool(near)))
        uses = [near, *double.clause.all("EACH"), first([double.verb], "WIN") if near else NOTHING]
        reader.say(statement, [double], uses, who=name, denied=NOTHING if near else denial(double))
        for span, short in _shortfalls(double, near) if name.party.is_person else ():
            figure = Figure(name.party, span[-1].value, Amount(DOUBLE_FIGURES - short, "exactly"))
            reader.say(figure, span, who=name, focus=span[0])


def _means_nearly(term: Term) -> bool:
    falls_short = term.tag == "WIN" and term.text.endswith("short")
    return term.is_a("SHORT/WITHIN/NEARLY/DENY") or term.value == "missed" or term.says("need") or falls_short


def _shortfalls(double: Term, near: Term) -> Iterator[tuple[list[Term], float]]:
    """Each "a rebound" or "two assists" that he fell short by, and its number."""
    if near.tag == "SHORT":
        terms = list(takewhile(lambda term: term.is_a("NUM/STAT/and"), near.earlier()))
    elif double.followed_by("by"):
        terms = double.later() if near else []
    else:
        terms = (
            [term for term in near.later() if term.index < double.index] if near.is_a("WITHIN/SHOOT") else []
        )
    for noun in [term for term in terms if term.tag == "STAT" and not term.used][:MOST_SHORTFALLS]:
        if noun.article == "a":
            yield [noun], 1
        elif noun.preceded_by("NUM"):
            yield [noun.previous, noun], noun.previous.number
        elif noun.preceded_by("NUM MORE"):
            yield [noun.previous.previous, noun.previous, noun], noun.previous.previous.number


def _read_short_of_figure(reader: Reader, short: Term) -> None:
    """As in "two points shy of 30" and "a point shy of double figures"."""
    noun, goal = short.previous, short.next
    gap = NOTHING if noun.article == "a" else first([noun.previous], "NUM")
    if noun.tag != "STAT" or not (gap or noun.article == "a") or not goal.is_a("NUM/TENS/CENTURY"):
        return
    if is_fact(short) and goal.followed_by("$/,/STAT/CONJ/and"):
        value = amount_of(goal)[0].value - (gap.number if gap else 1)
        figure = Figure(short.subject.party, noun.value, Amount(value, "exactly"))
        reader.say(
            figure, [noun, gap, short, goal], [first([goal.next], "STAT"), short.verb], who=short.subject
        )
