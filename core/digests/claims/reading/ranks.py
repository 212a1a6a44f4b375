"""Who had most: "led the Hawks", "a game-high 30", "the top scorer", "was next"."""

from collections.abc import Sequence

from ..statements import Figure, Member, NextBest, Party, Rank
from ..syntax.terms import NOTHING, Term, tags
from .owners import owner_of
from .reader import Reader
from .sizes import measure_in

_NOT_A_RANK = tags("COMEBACK PART RESULT to ? EDGE STANDINGS")  # "led the comeback", "led to"


def read_ranks(reader: Reader) -> None:
    """A rank is in points, unless the words name something else."""
    for term in reader.tagged("LEAD", "PACE", "BEAT"):
        if term.sign > 0 and (term.tag != "BEAT" or term.text.startswith("top")):
            _read_led(reader, term)
    for term in reader.tagged("HIGH"):
        _read_high(reader, term)
    for term in reader.tagged("TOP", "MOST"):
        _read_top(reader, term)
    for term in reader.tagged("NOBODY", "EVERYONE"):
        _read_nobody(reader, term)
    for term in reader.tagged("NEXT_BEST", "NEXT", "ORD"):
        _read_next(reader, term)


def _is_players(term: Term) -> bool:
    return term.tag in ("NP", "OWN") and (bool(term.party.players) or term.party.is_person)


def _first_player(terms: Sequence[Term]) -> Term:
    return next(filter(_is_players, terms), NOTHING)


def _stat(reader: Reader, head: Term, party: Party) -> tuple[str, list[Term]]:
    """What is named after "in", or else what his first figure counts if none is of points."""
    clause = reader.clause(head)
    stat, named = measure_in(
        reader, [term for term in clause.terms if term.tag in ("STAT", "MEASURE") and term.index > head.index]
    )
    if stat:
        return stat, named[:1] if stat != "unrecorded" else []
    if (everyone := clause.find("EVERYONE")) and everyone.text.endswith("rebounders"):
        return "REB", []
    if reader.is_passive(head):
        return "PTS", []
    said = [each.statement for each in sorted(reader.assertions, key=lambda each: each.span)]
    stats = [each.stat for each in said if isinstance(each, Figure) and each.party == party]
    return stats[0] if stats and "PTS" not in stats and stats[0] in (
        "REB",
        "AST",
        "BLK",
        "STL",
    ) else "PTS", []


def _among(reader: Reader, terms: Sequence[Term]) -> tuple[str, list[Term]]:
    for term in terms:
        if term.tag == "EVERYONE" or term.value == "both" or (term.tag == "GAME" and term.text == "game"):
            return "game", [term]
        if term.value in ("bench", "starters"):
            return term.value, [term]
    return "team", [term for term in terms if term.value == "team" or term.tag == "PLAYERS"]


def _say_rank(reader: Reader, rank: Rank, span: Sequence[Term], uses: Sequence[Term], name: Term) -> None:
    head = span[0]
    if reader.time(head) == "unreal" or not (rank.party.players or rank.party.is_person):
        return
    if (
        reader.time(head) != "today"
        or rank.stat == "unrecorded"
        or reader.modifier(head, ("PERIOD", "BREAK", "PART"))
    ):
        reader.unrecorded(span, rank.party)
        return
    reader.say(
        rank,
        reader.with_name(name, *span) if head.tag != "HIGH" else span,
        uses,
        who=name,
        focus=head,
        denied=reader.denial(head),
    )
    for term in uses:
        if (
            term.tag in ("NP", "OWN")
            and term.party.side
            and len(term.words) > 1
            and term.value in ("bench", "starters")
        ):
            if reader.words[term.words[0]].text == "T":
                reader.say(Member(rank.party, term.party.team), [term], who=name)


def _read_led(reader: Reader, head: Term) -> None:
    clause, subject = reader.clause(head), reader.subject(head)
    later = [term for term in clause.terms if term.index > head.index]
    by = next((term for term in later if term.tag == "by"), None)
    if by and (reader.is_passive(head) or reader.after(head) is by):
        name, scope = _first_player(later), [subject, *later[: later.index(by)]]
        if subject.party.is_team and name is not NOTHING and subject.value == "T":
            reader.say(
                Member(name.party, subject.party), reader.with_name(name, subject), who=name, focus=subject
            )
        subject.used = subject.used or name is not NOTHING
    else:
        name, scope = subject, later[:2]
        if head.form == "ing" and head is not clause.verb:
            return
        if not _is_players(subject):
            name = _first_player(
                [term for term in reader.terms[head.index :] if reader.before(term).tag == "AUX"]
            )
        if head.tag != "PACE" and (
            not later
            or later[0].tag in _NOT_A_RANK
            or (
                later[0].tag == "NP"
                and reader.after(later[0]).tag == "to"
                and reader.after(later[0], 2).tag != "GET"
            )
        ):
            return
    if _is_players(name):
        among, marks = _among(reader, scope)
        stat, named = _stat(reader, head, name.party)
        _say_rank(
            reader,
            Rank(name.party, stat, among),
            [head, *(mark for mark in marks if mark.index > head.index)],
            [*marks, *named],
            name,
        )


def _read_high(reader: Reader, high: Term) -> None:
    if high.value == "past":
        reader.unrecorded([high], reader.subject(high).party, "history")
        return
    after = reader.after(high, 2 if reader.after(high).tag in ("of", "with", "in") else 1)
    before = reader.before(high)
    anchor = after if after.tag == "NUM" else reader.before(before) if before.tag == "," else NOTHING
    said = [
        each for each in reader.assertions if anchor.words and each.span[0] <= anchor.words[0] < each.span[1]
    ]
    party, name, _ = owner_of(reader, high, "")
    figure = said[0].statement if said else None
    stat = (
        figure.stat if isinstance(figure, Figure) else after.value if after.tag in ("STAT", "MEASURE") else ""
    )
    if isinstance(figure, Figure):
        party = figure.party
    if stat and name:
        tie = [
            term
            for term in (before, reader.before(before))
            if term.text.startswith(("tie", "tying", "match", "shar"))
        ]
        _say_rank(
            reader, Rank(party, stat, high.value), [high], [*tie, *([after] if not figure else [])], name
        )


def _read_top(reader: Reader, top: Term) -> None:
    clause, after = reader.clause(top), reader.after(top)
    if top.tag == "MOST" and after.tag != "STAT":
        return
    subject = reader.subject(top)
    name = (
        subject
        if _is_players(subject) and subject.tag == "NP"
        else _first_player([term for term in clause.terms if term.tag == "NP"])
    )
    if (
        name is NOTHING or name is after or reader.before(top).tag == "ORD"
    ):  # "leading scorer Ada Brook" speaks of the season
        return
    scope = [term for term in clause.terms if term is not name and abs(term.index - top.index) <= 3]
    among, marks = _among(reader, scope)
    before = reader.before(top)
    if before.tag == "'s":
        among = "game"
    has_team = any(term.party.is_team for term in scope)
    whole = any(word.text in ("floor", "court", "game", "night") for word in reader.words[top.words[-1] :])
    if among == "team" and not has_team and (whole or top.tag == "MOST" or top.text.endswith("honors")):
        among = "game"
    for term in scope:
        if term.value == "T" and (term is before or reader.before(term).tag in ("for", "on", "of")):
            reader.say(Member(name.party, term.party), [term], who=name)
    stat = after.value if top.tag == "MOST" else top.value
    if stat == "game":
        stat, among = "PTS", "team" if has_team else "game"
    _say_rank(
        reader, Rank(name.party, stat, among), [top], [*marks, *([after] if top.tag == "MOST" else [])], name
    )


def _read_nobody(reader: Reader, term: Term) -> None:
    """ "Nobody scored more than Brook", "Brook scored more than anyone"."""
    clause = reader.clause(term)
    more, verb = clause.find("MORE", "BETTER"), clause.verb or NOTHING
    name = _first_player([each for each in clause.terms if each.tag == "NP"])
    if not more or name is NOTHING or more.sign < 0:
        return
    stat, named = measure_in(reader, clause.terms)
    stat = stat or (more.value[1:] if more.tag == "BETTER" else verb.value if verb.tag == "GET" else "")
    among = "team" if any(each.party.is_team for each in clause.terms) or "teammate" in term.text else "game"
    if stat:
        _say_rank(reader, Rank(name.party, stat, among), [term], [more, *named], name)


def _read_next(reader: Reader, head: Term) -> None:
    clause, subject, after = reader.clause(head), reader.subject(head), reader.after(head)
    if not _is_players(subject) or not reader.is_fact(head) or clause.time != "today":
        return
    if head.tag == "ORD":
        placed = (
            reader.before(head).tag in ("AUX", "GET")
            and "STANDINGS" not in reader.tags
            and after.tag in ("on", "in", "for", "TOP", "MOST", "with", "QUALITY")
        )
        if placed or after.tag == "TOP":
            among, marks = _among(reader, [term for term in clause.terms if 0 < term.index - head.index < 4])
            stat, named = (after.value, [after]) if after.tag == "TOP" else _stat(reader, head, subject.party)
            _say_rank(
                reader, Rank(subject.party, stat, among, int(head.number)), [head], [*marks, *named], subject
            )
        return
    if (
        after.tag == "OWN"
        or head.form == "ing"
        or (head.tag == "NEXT" and reader.before(head).tag != "AUX")
        or (head.text.startswith("follow") and after.tag not in ("with", "NP", ","))
    ):
        return
    other = after if after.tag == "NP" else None
    earlier = reader.earlier.named + tuple(
        term.party for term in reader.terms[: subject.index] if term.value == "P"
    )
    previous = (
        other.party
        if other
        else next((party for party in reversed(earlier) if party != subject.party), Party())
    )
    if previous.players and subject.party not in reader.earlier.named:
        met = tuple(player for party in (*earlier, previous) for player in party.players)
        span = [subject, head] if subject.words and 0 < head.index - subject.index < 3 else [head]
        reader.say(NextBest(subject.party, previous, met), span, [other], who=subject, focus=head)
