"""Margins: "a 12-point win", "led by seven at halftime"."""

from .patterns import Match, Pattern
from .periods import period_at
from .scores import AT_A_BREAK, RESULT_WORD, Contest, category_at, check_side_taken
from .sentence import Sentence

_NAMED_MARGIN = Pattern(
    r"""(?P<n>\d+) point (?:(?:\w+ ){0,2}?(?:(?P<final>win|victory|loss|defeat|blowout|rout)
        |lead|deficit|advantage|margin|edge|cushion|hole|(?P<vague>run|favorites?|underdogs?|swing))
    |(?P<game>game)(?! of))""",
    "point",
)
_MARGIN = Pattern(
    r"""(?:(?P<link>by|down|up)|(?P<vague>within)|(?:lead|deficit|margin|advantage|gap) (?:\w+ )?(?:to|of|at))
    (?: just| only| (?P<inexact>as many as|as much as|at least|over|more than))? (?P<n>\d+)
    (?: points?|(?= (?:[,.]|at|in|after|with|on|heading|going|entering|before|and|but|as|to) ))""",
    "by down up within lead deficit margin advantage gap",
)
# "Put up 20 points" and "were led by 20 points from Rose" give no margin.
_TALLY_VERB = Pattern(
    r"""puts?|putting|(?:rack|pick|pull|knock|serv|offer|pil|g[ai]v)\w+|r[au]ng?|paced|followed|highlighted|\w+ed it
    |(?:was|were|\w+ly) led"""
)
_WON_THE_PERIOD = Pattern(r"outscor\w+|won|winning|lost")


def check_margins(sentence: Sentence) -> None:
    for match in sentence.untaken(_NAMED_MARGIN):
        if not (match["game"] and sentence.subject(match.start()).players):
            _check(sentence, match)
    for match in sentence.untaken(_MARGIN):
        if not (match["link"] and sentence.before(_TALLY_VERB, match.start())):
            _check(sentence, match)


def _check(sentence: Sentence, match: Match) -> None:
    span, value = (match.start("n"), match.end()), int(match["n"])
    contest = _contest(sentence, match)
    if contest is None:
        sentence.unverifiable(span)
        return
    winner, record = sentence.game.winner.name, f"MARGIN-{contest.record}"
    sentence.claim("margin", span, value == abs(contest.lead), winner, record, value, contest.lead, span[:1])
    if match.groupdict().get("link") == "by":
        check_side_taken(sentence, match.start(), contest)


def _contest(sentence: Sentence, match: Match) -> Contest | None:
    """The record that a margin is about."""
    game, groups, position = sentence.game, match.groupdict(), match.start("n")
    if groups["vague"] or groups.get("inexact") or not sentence.is_today(position):
        return None
    if groups.get("final"):
        return Contest.final(game)
    category, period = category_at(sentence, position), period_at(sentence, position)
    leading = sentence.phrase_before(position)
    if category:
        return Contest.over(game, category) if category.isupper() and not period else None
    if period:
        at_a_break = period.quarters[:1] == (1,) and sentence.search(AT_A_BREAK, sentence.phrase(position))
        return (
            Contest.during(game, period) if at_a_break or sentence.search(_WON_THE_PERIOD, leading) else None
        )
    return (
        Contest.final(game) if groups.get("link") == "by" and sentence.search(RESULT_WORD, leading) else None
    )
