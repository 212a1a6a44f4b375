"""`grounded` as the training loop and the writer see it."""

from collections.abc import Generator, Sequence

import torch

from ..data.games import Game
from ..data.history import History
from ..model.batches import END, PAD, START, collate
from ..model.network import Cache, Network
from ..model.records import NAME_TYPES, Record
from ..model.vocabulary import Lesson, Vocabularies, Vocabulary
from ..text import detokenise
from .draft import ANY_PHRASE, MOST_PHRASES, Draft, Prompt, Scores
from .facts import Sheet, fact_sheet
from .judge import SentenceJudge
from .lessons import lesson_of, records_of
from .phrasebook import Topic
from .plan import Step, plan

# The probabilities from which a player is covered, and a fact of his stated. Tuned on validation games.
NAME_SELECTED = 0.3
FACT_SELECTED = 0.4


class GroundedStyle:
    def __init__(self, history: History, filtered: bool = True) -> None:
        self._history, self._filtered = history, filtered

    def records(self, game: Game) -> list[Record]:
        return records_of(fact_sheet(game, self._history))

    def lesson(self, game: Game) -> Lesson:
        return lesson_of(fact_sheet(game, self._history))

    def words(self, _lessons: Sequence[Lesson]) -> Vocabulary:
        """The whole phrasebook, so that a model can state history that its training games lacked."""
        return Vocabulary([*map(str, Topic), *sorted(ANY_PHRASE)])

    @torch.inference_mode()
    def write(self, network: Network, vocabularies: Vocabularies, games: Sequence[Game]) -> list[str]:
        sheets = [fact_sheet(game, self._history) for game in games]
        records = [records_of(sheet) for sheet in sheets]
        batch = collate([vocabularies.example(Lesson(own)) for own in records], network.device)
        memory = network.encoder(batch.records)
        chances = network.encoder.select(memory, batch.past).sigmoid().tolist()
        plans = list(map(_plan, sheets, records, chances))
        drafts = [
            Draft(
                game,
                steps,
                vocabularies.words,
                SentenceJudge(game, self._history) if self._filtered else None,
            )
            for game, steps in zip(games, plans, strict=True)
        ]
        cache = network.decoder.start(memory, 1, 1 + (MOST_PHRASES + 1) * max(map(len, plans)))
        _decode(network, vocabularies, cache, [draft.write() for draft in drafts])
        return [detokenise(draft.words) for draft in drafts]


def _plan(sheet: Sheet, records: Sequence[Record], chances: Sequence[float]) -> list[Step]:
    chosen = {
        (record.entity, record.type)
        for record, chance in zip(records, chances, strict=False)  # the chances are padded
        if chance >= (NAME_SELECTED if record.type in NAME_TYPES else FACT_SELECTED)
    }
    return plan(sheet, lambda subject, kind: (subject.slot, kind) in chosen)


def _decode(
    network: Network, vocabularies: Vocabularies, cache: Cache, writers: list[Generator[Prompt, Scores, None]]
) -> None:
    """Step every draft together until all have finished."""

    def step(inputs: Sequence[tuple[int, int, int]]) -> Scores:
        words, positions, focus = torch.tensor(inputs, device=network.device).T[:, :, None]
        return network.decoder.step(words, positions, focus, cache)[:, 0].cpu().numpy()

    def numbered(prompt: Prompt | None) -> tuple[int, int, int]:
        if prompt is None:
            return END, 0, PAD  # a finished draft idles
        focus = vocabularies.fields[0].number(prompt.subject.slot)
        return vocabularies.words.number(prompt.token), prompt.position, focus

    step([(START, 0, PAD)] * len(writers))
    prompts = [next(writer, None) for writer in writers]
    while any(prompts):
        scores = step([numbered(prompt) for prompt in prompts])
        prompts = [_send(writer, own) for writer, own in zip(writers, scores, strict=True)]


def _send(writer: Generator[Prompt, Scores, None], scores: Scores) -> Prompt | None:
    try:
        return writer.send(scores)
    except StopIteration:
        return None
