import math
from dataclasses import replace

import numpy as np
import pytest
import torch

from benchmarks.plain_transformer import PlainTransformer, padded, random_network, uncached_search
from core.digests.model.batches import END, PAD, START, Example, bucketed, collate
from core.digests.model.beam import beam_search
from core.digests.model.losses import losses
from core.digests.model.network import Network
from core.digests.model.settings import SIZES, VARIANTS, Past, Settings

CPU = torch.device("cpu")
SIZE = replace(SIZES["tiny"], width=16, feed_forward=32)
WORDS = 12


def examples(count, seed=0):
    rng = np.random.default_rng(seed)
    made = []
    for _ in range(count):
        records, length = rng.integers(8, 20), rng.integers(3, 40)
        words = np.concatenate([[START], rng.integers(END + 1, WORDS, length), [END]])
        past, labels = np.arange(records) < 4, rng.integers(-1, 2, records)
        made.append(
            Example(rng.integers(4, 9, (records, 4)), past, labels, words, rng.integers(4, 9, len(words)))
        )
    return made


def network_for(settings, focused=False):
    torch.manual_seed(0)
    return Network(SIZE, (9, 9, 9, 9), WORDS, settings.variant.past, focused).eval()


def terms(logits, batch):
    """Each record's and each word's loss, from the definitions."""
    today, past = [], []
    flat = (part.flatten().tolist() for part in (logits.selection, batch.labels, batch.past))
    for logit, label, is_past in zip(*flat, strict=True):
        p = 1 / (1 + math.exp(-logit))
        if label >= 0:
            (past if is_past else today).append(-math.log(p if label else 1 - p))
    words = []
    for row, target in zip(logits.words.tolist(), batch.targets.tolist(), strict=True):
        logs = np.array(row) - np.log(np.exp(row).sum())
        words.append(-0.95 * logs[target] - 0.05 * logs.mean())
    return np.mean(today), np.mean(past), np.mean(today + past), np.mean(words)


@pytest.mark.parametrize("model", VARIANTS)
def test_each_loss_is_its_equation(model):
    w, w_p = 0.3, 0.8
    settings = Settings(model, "tiny", w=w, w_p=w_p)
    network, batch = network_for(settings), collate(examples(9), CPU)
    logits = network(batch)
    csn, csp, cs, sg = terms(logits, batch)
    selection = (1 - w_p) * csn + w_p * csp if model == "past-sep-wt" else cs
    expected = cs + sg if model == "gong" else (1 - w) * selection + w * sg
    assert losses(logits, batch, settings).total.item() == pytest.approx(expected, rel=1e-5)
    if model.endswith("ft"):
        assert losses(network(batch, generate=False), batch, settings).total.item() == pytest.approx(
            cs, rel=1e-5
        )


@pytest.mark.parametrize("model", ["past-int-wt", "past-sep-wt"])
def test_only_past_sep_selects_past_records_with_a_layer_of_their_own(model):
    network, batch = network_for(Settings(model)), collate(examples(2), CPU)
    network(batch).selection[batch.past].sum().backward()
    assert bool(network.encoder.selection.weight.grad.any()) == (VARIANTS[model].past is Past.INTEGRATED)


def test_the_order_of_records_and_the_other_games_in_a_batch_change_nothing():
    network, (first, *others) = network_for(Settings(), focused=True), examples(4)
    backwards = replace(first, records=first.records[::-1].copy(), past=first.past[::-1].copy())
    alone, together = network(collate([backwards], CPU)), network(collate([first, *others], CPU))
    torch.testing.assert_close(alone.words, together.words[: len(alone.words)])
    torch.testing.assert_close(alone.selection[0].flip(0), together.selection[0, : len(first.records)])


def test_the_network_computes_what_torchs_transformer_does():
    network, batch = random_network(SIZE, WORDS), collate(examples(3), CPU)
    plain = PlainTransformer(network).eval()
    theirs = plain.score(plain.decode(batch.words[:, :-1], *plain.encode(padded(batch.records))))
    torch.testing.assert_close(network(batch).words, theirs[batch.words[:, 1:] != PAD], atol=1e-4, rtol=1e-4)


@pytest.mark.parametrize("beam", [1, 2, 4])
def test_the_cached_search_gives_the_tokens_of_the_uncached_one(beam):
    network, games = random_network(SIZE, WORDS), examples(8, seed=beam)
    with torch.no_grad():
        network.decoder.embedding.weight *= (
            0.3  # so that the records matter, and games end at different steps
        )
    plain = PlainTransformer(network).eval()
    ours = beam_search(network, collate(games, CPU).records, beam, longest=14)
    assert ours == [uncached_search(plain, torch.from_numpy(game.records), beam, 14) for game in games]
    assert len({tuple(words) for words in ours}) > 1


@torch.no_grad()
def test_going_back_in_the_cache_forgets_what_was_written_there():
    network, batch = network_for(Settings(), focused=True), collate(examples(1), CPU)
    cache = network.decoder.start(network.encoder(batch.records), 1, 8)
    kept = [(int(batch.words[0, place]), place, int(batch.focus[0, place])) for place in range(4)]
    for inputs in [*kept[:2], (5, 2, 4), (6, 3, 4), (7, 4, 5), *kept[2:]]:
        logits = network.decoder.step(*torch.tensor(inputs).view(3, 1, 1), cache)
    torch.testing.assert_close(logits[0, 0], network(batch).words[3])


def test_an_epoch_holds_every_game_once_with_little_padding():
    games = examples(200)
    batches = bucketed(games, 6, "seed")
    assert sorted(id(game) for batch in batches for game in batch) == sorted(map(id, games))
    cells = sum(len(batch) * max(len(game.words) for game in batch) for batch in batches)
    assert cells < 1.1 * sum(len(game.words) for game in games)


def test_the_papers_size_is_the_papers():
    size = SIZES["paper"]
    assert (size.width, size.encoder_layers, size.decoder_layers, size.heads) == (512, 1, 6, 8)
    assert (size.feed_forward, size.dropout, size.label_smoothing) == (2048, 0.1, 0.05)
    assert (size.learning_rate, size.anneal, size.batch, size.beam) == (1e-4, False, 6, 4)
