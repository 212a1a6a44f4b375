"""The claim checker's veto. It reads the finished English and knows nothing of the phrasebook."""

from ..claims.checker import Checker, Context
from ..data.games import Game
from ..data.history import History


class SentenceJudge:
    def __init__(self, game: Game, history: History) -> None:
        self._checker = Checker(game, history)
        self._context = Context()

    def __call__(self, words: list[str]) -> bool:
        """Pass a sentence only if every claim is true and every number belongs to one."""
        reading = self._checker.read(words, self._context)
        passed = not reading.unexplained and all(claim.verdict == "true" for claim in reading.claims)
        if passed:
            self._context = reading.context
        return passed
