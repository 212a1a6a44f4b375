"""`grounded` as the training loop sees it. The network only selects; the phrasebook has the words."""

from collections.abc import Sequence

import torch

from ..data.games import Game
from ..data.history import History
from ..model.batches import collate
from ..model.network import Network
from ..model.records import Record
from ..model.vocabulary import Lesson, Vocabularies, Vocabulary
from .facts import game_facts
from .house_style import HouseStyle
from .lessons import lesson_of, records_of
from .lines import Chances
from .writer import Digest, Writer


class GroundedStyle:
    """Turns games into lessons, and a trained selection into digests."""

    def __init__(self, history: History, filtered: bool = True, house_style: str = "") -> None:
        self._history = history
        self._writer = Writer(history, HouseStyle.from_json(house_style), filtered)

    def records(self, game: Game) -> list[Record]:
        """The network's input."""
        return records_of(game_facts(game, self._history))

    def lesson(self, game: Game) -> Lesson:
        """The input, with the reference's choice among it."""
        return lesson_of(game_facts(game, self._history))

    def words(self, _lessons: Sequence[Lesson]) -> Vocabulary:
        """None: no words are decoded."""
        return Vocabulary([])

    def write(self, network: Network, vocabularies: Vocabularies, games: Sequence[Game]) -> list[str]:
        """A digest a game, each on one line."""
        return [self.digest(network, vocabularies, game).text for game in games]

    def digest(
        self, network: Network, vocabularies: Vocabularies, game: Game, words: int | None = None
    ) -> Digest:
        """With its headline, in at most `words` words."""
        return self._writer.write(game, words, self._chances(network, vocabularies, game))

    @torch.inference_mode()
    def _chances(self, network: Network, vocabularies: Vocabularies, game: Game) -> Chances:
        """A game at a time, so that its digest is the same in any company."""
        records = self.records(game)
        batch = collate([vocabularies.example(Lesson(records))], network.device)
        chances = network.encoder.select(network.encoder(batch.records), batch.past)[0].sigmoid().tolist()
        known = {
            (record.entity, record.type): chance for record, chance in zip(records, chances, strict=True)
        }
        return lambda subject, kind: known.get((subject.slot, kind), 0.0)
