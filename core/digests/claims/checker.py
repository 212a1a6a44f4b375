"""Checks a digest, whole or a sentence at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from ..data.games import Game, Team
from ..data.history import History, TeamHistory
from ..text import Token, sentence_spans, tokens_with_offsets
from .claim import Claim
from .doubles import check_doubles
from .leaders import check_leaders
from .margins import check_margins
from .mixups import blame_names
from .names import Roster
from .outcome import check_outcome
from .periods import pass_over_periods
from .player_form import check_player_runs
from .roles import check_roles
from .scores import check_pairs, check_records
from .sentence import Sentence
from .stats import check_counts, check_shooting
from .streaks import check_streaks
from .subjects import Context
from .unverifiable import mark_unverifiable
from .words import canonical_words

__all__ = ["Checker", "Context", "Reading"]

# A number belongs to the first check that can read it, so the most particular come first.
CHECKS = (
    *(pass_over_periods, check_records, check_streaks, check_player_runs, check_shooting, check_pairs),
    *(
        check_margins,
        check_leaders,
        check_doubles,
        check_counts,
        check_outcome,
        check_roles,
        mark_unverifiable,
    ),
)
VERSION = 1
LONGEST_SENTENCE = 200  # tokens; text without full stops is read in pieces, to keep the time linear


@dataclass(frozen=True)
class Reading:
    """What one sentence claims."""

    claims: list[Claim]
    context: Context  # for the sentence after it
    unexplained: tuple[int, ...]  # the tokens with a number that no claim accounts for


class Checker:
    """Without a history, it knows of no game but this one."""

    def __init__(self, game: Game, history: History | None = None) -> None:
        self._game = game
        self._history = history or History([game])
        self._pasts: dict[bool, TeamHistory] = {}
        self._roster = Roster(game)

    def check(self, text: str) -> list[Claim]:
        """Every claim in a plain or tokenised digest, in order."""
        tokens = tokens_with_offsets(text)
        claims: list[Claim] = []
        context = Context()
        for first, last in sentence_spans([token.text for token in tokens]):
            for start in range(first, last, LONGEST_SENTENCE):
                sentence = self._read(
                    text, tokens[start : min(last, start + LONGEST_SENTENCE)], start, context
                )
                claims += sentence.claims
                context = sentence.context
        return claims

    def read(self, tokens: Sequence[str], context: Context) -> Reading:
        """Check one sentence. Characters are counted in its tokens joined by spaces."""
        starts = accumulate((len(token) + 1 for token in tokens), initial=0)
        placed = [
            Token(token, start, start + len(token)) for token, start in zip(tokens, starts, strict=False)
        ]
        sentence = self._read(" ".join(tokens), placed, 0, context)
        unexplained = tuple(
            word.first
            for index, word in enumerate(sentence.words)
            if word.text[0].isdigit() and not word.text.endswith("th") and index not in sentence.taken
        )
        return Reading(sentence.claims, sentence.context, unexplained)

    def _past(self, team: Team) -> TeamHistory:
        if team.home not in self._pasts:
            self._pasts[team.home] = self._history.of(self._game, team)
        return self._pasts[team.home]

    def _read(self, source: str, tokens: Sequence[Token], offset: int, context: Context) -> Sentence:
        words = self._roster.mark(canonical_words(tokens, offset), context.named)
        sentence = Sentence(self._game, self._past, words, context, source)
        for check in CHECKS:
            check(sentence)
        blame_names(sentence)
        sentence.claims.sort(key=lambda claim: claim.start)
        return sentence
