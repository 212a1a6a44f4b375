"""A trained model: loading it, writing digests with it, and asking what it selects."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save

from ...jobs import Progress, silent
from ...language import Phrase
from ..data.games import Game
from ..data.history import History
from ..grounded.style import GroundedStyle
from ..model.batches import collate
from ..model.network import Network, best_device
from ..model.paper_style import PaperStyle
from ..model.records import Record
from ..model.settings import GROUNDED, Settings
from ..model.vocabulary import Lesson, Vocabularies, Vocabulary
from .folders import ModelFolder

GAMES_A_BATCH = 32


def style_of(settings: Settings, history: History, filtered: bool = True) -> GroundedStyle | PaperStyle:
    """How a variant turns games into lessons, and its output into text."""
    return GroundedStyle(history, filtered) if settings.model == GROUNDED else PaperStyle(settings, history)


@dataclass(frozen=True)
class Model:
    settings: Settings
    vocabularies: Vocabularies
    network: Network

    @classmethod
    def untrained(cls, settings: Settings, vocabularies: Vocabularies, device: torch.device) -> "Model":
        torch.manual_seed(settings.seed)
        field_sizes = [len(known) for known in vocabularies.fields]
        focused = settings.model == GROUNDED
        network = Network(
            settings.shape, field_sizes, len(vocabularies.words), settings.variant.past, focused
        )
        return cls(settings, vocabularies, network.to(device).eval())

    @classmethod
    def load(cls, folder: ModelFolder) -> "Model":
        card = folder.card()
        try:
            with safe_open(folder.path / card.weights, "pt") as file:
                *fields, words = map(Vocabulary, json.loads(file.metadata()["vocabularies"]))
            model = cls.untrained(card.settings, Vocabularies(fields, words), best_device())
            model.network.load_state_dict(load_file(folder.path / card.weights))
        except (OSError, SafetensorError, RuntimeError, ValueError, TypeError, KeyError) as error:
            raise folder.damaged() from error
        return model

    def to_bytes(self) -> bytes:
        """The weights as safetensors, with the vocabularies as JSON in the header."""
        tokens = [known.tokens for known in (*self.vocabularies.fields, self.vocabularies.words)]
        return save(self.network.state_dict(), {"vocabularies": json.dumps(tokens)})

    def write(
        self, games: Sequence[Game], history: History, progress: Progress = silent, *, filtered: bool = True
    ) -> list[str]:
        """A digest a game. `filtered=False` lifts every check from `grounded`, for measuring it."""
        style = style_of(self.settings, history, filtered)
        digests: list[str] = []
        for start in range(0, len(games), GAMES_A_BATCH):
            digests += style.write(self.network, self.vocabularies, games[start : start + GAMES_A_BATCH])
            progress(len(digests) / len(games), Phrase("Writing digests", "ダイジェストを書いています"))
        return digests

    def selection(self, game: Game, history: History) -> dict[Record, float]:
        """The probability that the selection layers give to each input record."""
        records = style_of(self.settings, history).records(game)
        batch = collate([self.vocabularies.example(Lesson(records))], self.network.device)
        with torch.inference_mode():
            logits = self.network.encoder.select(self.network.encoder(batch.records), batch.past)
        return dict(zip(records, logits[0].sigmoid().tolist(), strict=True))
