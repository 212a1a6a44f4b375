"""A system's figures on test games: the columns of the paper's Tables 2 to 6."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass

import numpy as np

from ..claims.checker import Checker
from ..claims.claim import Claim
from ..data.games import Game
from ..data.history import History
from ..metrics import FIELDS, GameCounts, facts, game_counts, percent, total
from ..past.score import TOP, LabelledSentence, PastScore
from ..text import sentence_spans, tokens_with_offsets
from ..training.trained import Model, style_of

SELECTED = 0.5
LABELLED_DIGESTS = 100  # as in the paper
A_GAME = ("streak_claims", "selected_written", "selected_unwritten", "unselected_written", "invented")
SHARES = {
    "streaks_true": "streak_claims",
    "selection_precision": "selected",
    "selection_recall": "labelled",
}


@dataclass(frozen=True)
class Evaluation:
    """The figures, and each game's jackknife pseudo-value for those that can be tested over games."""

    figures: dict[str, float]
    by_game: dict[str, list[float]]


class Examination:
    """Test games, with the p(v) that picks each system's top 30. The checker does the people's part."""

    def __init__(self, games: Sequence[Game], history: History, training: Sequence[Game]) -> None:
        self.games, self.history = games, history
        sample = random.Random(0).sample(training, min(LABELLED_DIGESTS, len(training)))
        texts = [" ".join(game.summary) for game in sample]
        labelled = [
            LabelledSentence(sentence, bool(claims))
            for game, text in zip(sample, texts, strict=True)
            for sentence, claims in _past_claims(text, Checker(game, history).check(text))
        ]
        both_kinds = len({sentence.past for sentence in labelled}) == 2
        self._past_score = PastScore.fit(labelled) if both_kinds else PastScore({})
        references = [" ".join(game.summary) for game in games]
        self._references = [
            self._tally(game, text, None) for game, text in zip(games, references, strict=True)
        ]
        self.reference = self._evaluation(references, self._references).figures

    def evaluate(self, model: Model, digests: Sequence[str]) -> Evaluation:
        """Score a digest for each game, and the selection of the model that wrote them."""
        tallies = [self._tally(game, digest, model) for game, digest in zip(self.games, digests, strict=True)]
        return self._evaluation(digests, tallies)

    def _evaluation(self, digests: Sequence[str], tallies: Sequence[Counter[str]]) -> Evaluation:
        counts, count = game_counts(self.games, digests), len(digests)
        rows = np.array([(*each[:-1], *each.ngrams) for each in counts])
        sums, tallied = rows.sum(axis=0), sum(tallies, Counter[str]())
        whole = _figures(sums.tolist(), tallied, count)
        others = [
            _figures((sums - row).tolist(), tallied - tally, max(count - 1, 1))
            for row, tally in zip(rows, tallies, strict=True)
        ]
        by_game = {
            measure: [round(count * value - (count - 1) * rest[measure], 4) for rest in others]
            for measure, value in whole.items()
        }
        return Evaluation(whole | self._top_figures(digests, tallies), by_game)

    def _top_figures(self, digests: Sequence[str], tallies: Sequence[Counter[str]]) -> dict[str, float]:
        top = self._past_score.top(
            [(game.key, text) for game, text in zip(self.games, digests, strict=True)], TOP
        )
        own, reporters = (
            sum((each[row] for row in top), Counter[str]()) for each in (tallies, self._references)
        )
        return {
            "top_past": own["past_sentences"],
            "top_checked": own["past_checked"],
            "top_true": percent(own["past_true"], own["past_checked"]),
            "top_sentences": own["sentences"],
            "top_share": percent(own["past_sentences"], own["sentences"]),
            "top_reference_share": percent(reporters["past_sentences"], reporters["sentences"]),
        }

    def _tally(self, game: Game, digest: str, model: Model | None) -> Counter[str]:
        claims = Checker(game, self.history).check(digest)
        streaks = [claim.verdict == "true" for claim in claims if claim.kind in ("streak", "form")]
        verdicts = [{claim.verdict for claim in past} for _, past in _past_claims(digest, claims)]
        tally = Counter(
            streak_claims=len(streaks),
            streaks_true=sum(streaks),
            sentences=len(verdicts),
            past_sentences=sum(map(bool, verdicts)),
            past_checked=sum(bool(each - {"unknown"}) for each in verdicts),
            past_true=sum(each - {"unknown"} == {"true"} for each in verdicts),
        )
        return tally + Counter(_selection_counts(model, game, claims, self.history) if model else {})


def _past_claims(text: str, claims: Sequence[Claim]) -> list[tuple[str, list[Claim]]]:
    """Each sentence, with its claims about earlier games."""
    tokens = tokens_with_offsets(text)
    spans = [
        (tokens[first].start, tokens[last - 1].end)
        for first, last in sentence_spans([t.text for t in tokens])
    ]
    return [
        (text[start:end], [claim for claim in claims if claim.past and start <= claim.start < end])
        for start, end in spans
    ]


def _figures(sums: Sequence[float], tally: Mapping[str, int], games: int) -> dict[str, float]:
    """The figures of some games, from the sums of their `GameCounts` and of their tallies."""
    stated, true, shared, wanted, _, *ngrams = map(round, sums)
    scores = asdict(total([GameCounts(stated, true, shared, wanted, sums[4], tuple(ngrams))]))
    hits = {"selection_precision": tally["hits"], "selection_recall": tally["hits"]}
    return (
        scores
        | {measure: scores[measure] / games for measure in ("rg_count", "co")}
        | {measure: tally[measure] / games for measure in A_GAME}
        | {
            measure: percent(hits.get(measure, tally[measure]), tally[whole])
            for measure, whole in SHARES.items()
        }
    )


def _selection_counts(model: Model, game: Game, claims: Sequence[Claim], history: History) -> dict[str, int]:
    lesson = style_of(model.settings, history).lesson(game)
    labelled = {record for record, label in zip(lesson.records, lesson.labels, strict=True) if label == 1}
    selected = {record for record, chance in model.selection(game, history).items() if chance >= SELECTED}
    labelled, selected = ({record for record in part if not record.past} for part in (labelled, selected))
    stated = facts(claims)
    written = {(fact.entity, fact.record) for fact, true in stated.items() if true}
    cells = {(record.name, record.type) for record in selected if record.type in FIELDS}
    return {
        "hits": len(selected & labelled),
        "selected": len(selected),
        "labelled": len(labelled),
        "selected_written": len(cells & written),
        "selected_unwritten": len(cells - written),
        "unselected_written": len(written - cells),
        "invented": len(stated) - len(written),
    }
