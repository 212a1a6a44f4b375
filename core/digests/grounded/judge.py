"""The claim checker's veto. It reads the finished English and knows nothing of the phrasebook."""

from ..claims.checker import Checker, Context
from ..data.games import Game, Player
from ..data.history import History
from ..text import tokenise


class SentenceJudge:
    """Reads a digest's sentences in order."""

    def __init__(self, game: Game, history: History) -> None:
        self._checker = Checker(game, history)
        self._context = Context()

    def passes(self, sentence: str) -> bool:
        """Whether it has no false claim. A sentence that passes is taken as said."""
        reading = self._checker.read(tokenise(sentence), self._context)
        passed = all(claim.verdict != "false" for claim in reading.claims)
        if passed:
            self._context = reading.context
        return passed

    def can_read(self, player: Player) -> bool:
        """Whether the checker finds him by his name. If not, its verdicts on him mean nothing."""
        claims = self._checker.check(f"{player.name} had {player.stats.get('PTS', 0)} points.")
        return [(claim.entity, claim.verdict) for claim in claims] == [(player.name, "true")]
