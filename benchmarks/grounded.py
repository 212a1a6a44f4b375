"""How true and how full the workspace's `grounded` model is, with its filter on and off.

It writes for RotoWire's test games and the 2018-19 season where ../shared/data has them, and
otherwise for a fictional league that no model has seen. Without a model, it trains the demo's.
"""

import tempfile
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from core.digests.claims.checker import Checker
from core.digests.data.games import MISSING, Game
from core.digests.data.history import History, build_history
from core.digests.data.reading import open_games
from core.digests.metrics import percent, score
from core.digests.model.settings import GROUNDED
from core.digests.sample.league import fictional_league
from core.digests.text import sentences
from core.digests.training.folders import ModelFolder
from core.digests.training.trained import Model
from core.io.reading import InputFile
from core.protocols.demo.digest_model import train_sample_model
from core.workspace import PACKAGE_ROOT, Workspace

DATA = PACKAGE_ROOT.parent / "shared" / "data" / "basketball"


def measure(model: Model, games: Sequence[Game], history: History, filtered: bool = True) -> dict[str, float]:
    start = time.process_time()
    digests = model.write(games, history, filtered=filtered)
    seconds = time.process_time() - start
    count: Counter[str] = Counter()
    for game, digest in zip(games, digests, strict=True):
        count.update(_counts(Checker(game, history), digest))
    return asdict(score(games, digests)) | {
        "team_past_claims": count["team"],
        "team_past_true_percent": percent(count["team true"], count["team"]),
        "digests_with_past_percent": percent(count["with past"], len(games)),
        "past_sentences_percent": percent(count["past sentences"], count["sentences"]),
        "digests_with_true_player_form_percent": percent(count["with player form"], len(games)),
        "player_form_not_true": count["player form not true"],
        "claims_not_true_a_digest": count["not true"] / len(games),
        "absent_numbers_a_digest": sum(digest.count(MISSING) for digest in digests) / len(games),
        "cpu_seconds_a_digest": seconds / len(games),
    }


def _counts(checker: Checker, digest: str) -> dict[str, int]:
    claims = checker.check(digest)
    team = [claim.verdict == "true" for claim in claims if claim.kind in ("streak", "form")]
    player = [claim.verdict == "true" for claim in claims if claim.kind == "player_form"]
    parts = sentences(digest)
    return {
        "team": len(team),
        "team true": sum(team),
        "with past": any(claim.past for claim in claims),
        "with player form": any(player),
        "player form not true": player.count(False),
        "not true": sum(claim.verdict != "true" for claim in claims),
        "sentences": len(parts),
        "past sentences": sum(any(claim.past for claim in checker.check(part)) for part in parts),
    }


def load_model() -> tuple[Model, set[str]]:
    """The model, and the games that it has seen."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = ModelFolder.named(Workspace.current(), GROUNDED)
        if not folder.trained:
            train_sample_model(Workspace(Path(scratch)))
            folder = ModelFolder.named(Workspace(Path(scratch)), GROUNDED)
        return Model.load(folder), set(folder.card().seen_games)


def run(quick: bool) -> dict[str, Any]:
    model, seen = load_model()
    limit = 32 if quick else None
    if not DATA.is_dir():
        league = fictional_league(seed=1).games
        games, history = league[-(limit or 0) :], History(league)
        return {
            "league": measure(model, games, history),
            "league_filter_off": measure(model, games, history, False),
        }
    results = InputFile.open(DATA / "nba_results.csv")
    test = open_games(DATA / "rotowire_test.jsonl.gz")
    season = open_games(DATA / "rotowire_rebuilt_2018-19.jsonl.gz")
    history = build_history(test, results)
    return {
        "games_seen_in_training": len(seen & {game.key for game in (*test, *season)}),
        "test": measure(model, test[:limit], history),
        "test_filter_off": measure(model, test[:limit], history, filtered=False),
        "test_without_results": measure(model, test[:limit], build_history(test)),
        "season_2018_19": measure(model, season[-(limit or 0) :], build_history(season, results)),
    }
