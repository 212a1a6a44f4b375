"""The paper's variants with the paper's decoder, to which names and numbers are words like any other."""

from collections.abc import Sequence

from ..data.games import Game
from ..data.history import History
from ..text import detokenise
from .batches import collate
from .beam import Scorer, beam_search
from .mentions import Mentions, read_sentences, reference_tokens
from .network import Network
from .records import Record, past_records, todays_label, todays_records
from .settings import Past, Settings
from .vocabulary import Lesson, Vocabularies, Vocabulary

LEAST_USES = 3  # of a word in the vocabulary


class PaperStyle:
    """Turns games into lessons, and the network's words into text."""

    def __init__(self, settings: Settings, history: History) -> None:
        self._settings, self._history = settings, history

    def records(self, game: Game) -> list[Record]:
        """The network's input."""
        return todays_records(game) + [record for record, _ in self._past(game)]

    def lesson(self, game: Game) -> Lesson:
        """The input, the paper's labels and the whole reference."""
        mentions = Mentions.of(read_sentences(game))
        labelled = [(record, todays_label(record, mentions)) for record in todays_records(game)]
        records, labels = zip(*labelled, *self._past(game), strict=True)
        return Lesson(records, labels, reference_tokens(game))

    def words(self, lessons: Sequence[Lesson]) -> Vocabulary:
        """The words that are not rare."""
        return Vocabulary.counted((word for lesson in lessons for word in lesson.words), LEAST_USES)

    def write(self, network: Network, vocabularies: Vocabularies, games: Sequence[Game]) -> list[str]:
        """A digest a game, by beam search."""
        examples = [vocabularies.example(Lesson(self.records(game))) for game in games]
        records = collate(examples, network.device).records
        found = beam_search(Scorer(network, records, self._settings.shape.beam))
        return [detokenise(vocabularies.words.tokens[word] for word in words) for words in found]

    def _past(self, game: Game) -> list[tuple[Record, int]]:
        return [] if self._settings.variant.past is Past.NONE else past_records(game, self._history)
