"""Checks a digest, whole or a sentence at a time: first what it says, then whether that is so."""

from collections.abc import Sequence
from itertools import accumulate

from ..data.games import Game, Player
from ..data.history import History
from ..text import Token, sentence_spans, tokens_with_offsets
from .claim import Claim, Span, category_of, verdict_of
from .mixups import fold_mixups
from .names import Roster
from .reading.order import understand
from .review import Reading, Review
from .statements import Assertion
from .syntax.reference import Context
from .verifying.records import Finding, Records
from .verifying.verdicts import verify
from .words import Word, canonical_words

__all__ = ["VERSION", "Checker", "Context", "Reading", "Review", "check_digests"]

VERSION = 2  # of what is extracted: scores compare only within one
LONGEST_SENTENCE = 120  # tokens; text without full stops is read in pieces, to keep the time linear


class Checker:
    """Without a history, it knows of no game but this one."""

    def __init__(self, game: Game, history: History | None = None) -> None:
        self._records = Records(game, history or History([game]))
        self._players = game.players
        self._roster = Roster(game)

    def review(self, text: str) -> Review:
        """Check a plain or tokenised digest."""
        tokens = tokens_with_offsets(text)
        sentences: list[Reading] = []
        context = Context()
        for first, last in sentence_spans([token.text for token in tokens]):
            for start in range(first, last, LONGEST_SENTENCE):
                sentences.append(
                    self._read(text, tokens[start : min(last, start + LONGEST_SENTENCE)], start, context)
                )
                context = sentences[-1].context
        return Review(text, sentences)

    def check(self, text: str) -> list[Claim]:
        """A digest's claims. That they are all true does not clear it: see `review`."""
        return self.review(text).claims

    def read(self, tokens: Sequence[str], context: Context) -> Reading:
        """Check one sentence. Characters are counted in its tokens joined by spaces."""
        starts = accumulate((len(token) + 1 for token in tokens), initial=0)
        placed = [
            Token(token, start, start + len(token)) for token, start in zip(tokens, starts, strict=False)
        ]
        return self._read(" ".join(tokens), placed, 0, context)

    def _read(self, source: str, tokens: Sequence[Token], offset: int, context: Context) -> Reading:
        words = self._roster.mark(canonical_words(tokens, offset), self._named(context))
        assertions, unread, context = understand(words, self._players, context)
        found = [
            (assertion, _claim(source, words, assertion, finding))
            for assertion in assertions
            for finding in verify(assertion, self._records)
        ]
        claims = fold_mixups(found, words, source, self._records.game)
        return Reading(
            Span(tokens[0].start, tokens[-1].end) if tokens else Span(0, 0),
            sorted(dict.fromkeys(claims), key=lambda claim: claim.end),
            [_characters(words, *stretch) for stretch in unread],
            context,
        )

    def _named(self, context: Context) -> list[Player]:
        return [self._players[party.players[0]] for party in context.named if len(party.players) == 1]


def check_digests(
    games: Sequence[Game], texts: Sequence[str], history: History | None = None
) -> list[Review]:
    """Check a digest for each game. Without a history, the games are all that is known of the season."""
    history = history or History(games)
    return [Checker(game, history).review(text) for game, text in zip(games, texts, strict=True)]


def _characters(words: Sequence[Word], first: int, last: int) -> Span:
    return Span(words[first].start, words[last - 1].end)


def _claim(source: str, words: Sequence[Word], assertion: Assertion, finding: Finding) -> Claim:
    first, last = assertion.span
    start, end = _characters(words, first, last)
    is_number = any(word.text[0].isdigit() for word in words[slice(*assertion.focus)])
    return Claim(
        finding.kind,
        verdict_of(finding.holds),
        *finding[2:],
        first=words[first].first,
        last=words[last - 1].last,
        numbers=tuple(words[place].first for place in assertion.numbers),
        start=start,
        end=end,
        text=source[start:end],
        focus=_characters(words, *assertion.focus),
        category=category_of(finding.kind, finding.record, is_number),
    )
