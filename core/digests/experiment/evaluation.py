"""A model's figures on test games: the columns of the paper's Tables 2 to 4, and its past claims."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict

from ..claims.checker import Checker
from ..data.games import Game
from ..data.history import History
from ..metrics import FIELDS, facts, percent, score
from ..training.trained import Model, style_of

SELECTED = 0.5
OUTCOMES = ("selected_written", "selected_unwritten", "unselected_written", "invented")


def evaluate(
    model: Model, games: Sequence[Game], digests: Sequence[str], history: History
) -> dict[str, float]:
    counts: Counter[str] = Counter()
    for game, digest in zip(games, digests, strict=True):
        counts.update(_counts(model, game, digest, history))
    return asdict(score(games, digests)) | {
        "streak_claims": counts["streak_claims"] / len(games),
        "streaks_true": percent(counts["streaks_true"], counts["streak_claims"]),
        "selection_precision": percent(counts["hits"], counts["selected"]),
        "selection_recall": percent(counts["hits"], counts["labelled"]),
        **{outcome: counts[outcome] / len(games) for outcome in OUTCOMES},
    }


def _counts(model: Model, game: Game, digest: str, history: History) -> dict[str, int]:
    lesson = style_of(model.settings, history).lesson(game)
    labelled = {record for record, label in zip(lesson.records, lesson.labels, strict=True) if label == 1}
    selected = {record for record, chance in model.selection(game, history).items() if chance >= SELECTED}
    labelled, selected = ({record for record in part if not record.past} for part in (labelled, selected))

    claims = Checker(game, history).check(digest)
    streaks = [claim.verdict == "true" for claim in claims if claim.kind in ("streak", "form")]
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
        "streak_claims": len(streaks),
        "streaks_true": sum(streaks),
    }
