import math
from dataclasses import replace

import numpy as np
import pytest
import torch

from benchmarks.plain_transformer import PlainTransformer, random_network, uncached_search
from core.digests.model.batches import Example, bucketed, collate
from core.digests.model.beam import Scorer, beam_search
from core.digests.model.copier import ROLES_OF
from core.digests.model.copying import search
from core.digests.model.copying.search import CopyScorer
from core.digests.model.layers import Dropout
from core.digests.model.losses import losses
from core.digests.model.network import Network
from core.digests.model.settings import SIZES, VARIANTS, Past, Settings
from core.digests.model.symbols import END, PAD, START, Form, Role

CPU = torch.device("cpu")
PLAIN = Settings("gong", "tiny", copy=False)
DECODING = [model for model, variant in VARIANTS.items() if variant.decodes]
WORDS = 12


def examples(count, seed=0):
    rng = np.random.default_rng(seed)
    made = []
    for _ in range(count):
        records, length = rng.integers(8, 20), rng.integers(3, 40)
        words = np.concatenate([[START], rng.integers(END + 1, WORDS, length), [END]])
        past, labels = np.arange(records) < 4, rng.integers(-1, 2, records)
        roles = np.concatenate([[Role.COUNT, Role.PLAYER], rng.integers(0, len(Role), records - 2)])
        fitting = {form: np.flatnonzero(np.isin(roles, ROLES_OF[form])) for form in Form}
        copies = np.array([rng.choice(fitting[word]) + 1 if word in fitting else 0 for word in words])
        made.append(Example(rng.integers(4, 9, (records, 4)), past, labels, words, roles, copies))
    return made


def network_for(settings):
    torch.manual_seed(0)
    return Network(settings, (9, 9, 9, 9), WORDS).eval()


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
    pointing = []
    if logits.pointer is not None:
        for row, record in zip(logits.pointer.tolist(), batch.copied.tolist(), strict=True):
            pointing.append(np.log(np.exp(row).sum()) - row[record])
    return np.mean(today), np.mean(past), np.mean(today + past), sum(words + pointing) / len(words)


@pytest.mark.parametrize("copy", [True, False])
@pytest.mark.parametrize("model", [model for model in DECODING if not VARIANTS[model].counted])
def test_each_loss_is_its_equation(model, copy):
    w, w_p = 0.3, 0.8
    settings = Settings(model, "tiny", w=w, w_p=w_p, copy=copy)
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
    network, (first, *others) = network_for(Settings("past-sep-ft", "tiny")), examples(4)
    backwards = replace(
        first,
        records=first.records[::-1].copy(),
        past=first.past[::-1].copy(),
        roles=first.roles[::-1].copy(),
        copies=np.where(first.copies, len(first.records) + 1 - first.copies, 0),
    )
    alone, together = network(collate([backwards], CPU)), network(collate([first, *others], CPU, multiple=16))
    torch.testing.assert_close(alone.words, together.words[: len(alone.words)])
    torch.testing.assert_close(alone.selection[0].flip(0), together.selection[0, : len(first.records)])


def test_the_network_computes_what_torchs_transformer_does():
    network, batch = random_network(PLAIN, WORDS), collate(examples(3), CPU)
    plain = PlainTransformer(network).eval()
    theirs = plain.score(plain.decode(batch.words[:, :-1], *plain.encode(batch.records)))
    torch.testing.assert_close(network(batch).words, theirs[batch.words[:, 1:] != PAD], atol=1e-4, rtol=1e-4)


@pytest.mark.parametrize("beam", [1, 2, 4])
def test_the_cached_search_gives_the_tokens_of_the_uncached_one(beam):
    network, games = random_network(PLAIN, WORDS), examples(8, seed=beam)
    with torch.no_grad():
        network.decoder.embedding.weight *= (
            0.3  # so that the records matter, and games end at different steps
        )
    plain = PlainTransformer(network).eval()
    ours = beam_search(Scorer(network, collate(games, CPU).records, beam, longest=14))
    assert ours == [uncached_search(plain, collate([game], CPU).records, beam, 14)[0] for game in games]
    assert len({tuple(words) for words in ours}) > 1


@torch.inference_mode()
def test_the_search_scores_a_copy_as_training_does(monkeypatch):
    monkeypatch.setattr(search, "FORGIVEN", 0)
    monkeypatch.setattr(search, "FIGURE_COST", 0)
    monkeypatch.setattr(search, "LENGTH_SHARE", 1)
    network, (game,) = network_for(Settings("gong", "tiny")), examples(1)
    batch = collate([game], CPU)
    network.copier.length.fill_(len(game.words))
    logits = network(batch)
    expected = logits.words.log_softmax(-1).gather(1, batch.targets[:, None])[:, 0]
    expected[batch.copies[0, 1:] != 0] += logits.pointer.log_softmax(-1).gather(1, batch.copied[:, None])[
        :, 0
    ]

    copied = WORDS + (batch.words - min(Form)) * len(game.records) + batch.copies - 1
    choices = torch.where(batch.copies != 0, copied, batch.words)[:, None]
    scorer = CopyScorer(network, batch, 1, full_stop=int(game.words[-2]))
    found = torch.stack(
        [
            scorer.next_scores(choices[..., :end])[0, 0, choices[0, 0, end]]
            for end in range(1, len(game.words))
        ]
    )
    allowed = found.isfinite()  # The others are repeats.
    assert (allowed & (batch.copies[0, 1:] != 0)).sum() > 3
    torch.testing.assert_close(found[allowed], expected[allowed], atol=1e-4, rtol=1e-4)


def test_the_search_repeats_no_figure_and_no_run_of_words():
    network, games = network_for(Settings("gong", "tiny")), examples(6)
    scorer = CopyScorer(network, collate(games, CPU), 2, full_stop=WORDS - 1)
    runs = 0
    for game, choices in zip(games, beam_search(scorer), strict=True):
        tokens, copies = scorer.read(torch.tensor(choices))
        figures = copies[tokens > Form.NAME].tolist()
        assert all(figures.count(record) <= 2 for record in figures if record)
        assert all(
            game.roles[record - 1] in ROLES_OF[token]
            for token, record in zip(tokens.tolist(), copies.tolist(), strict=True)
            if record
        )
        plain = ((copies == 0) | (tokens == Form.NAME)).tolist()
        fours = [
            tuple(choices[start : start + 4])
            for start in range(len(choices) - 3)
            if all(plain[start : start + 4])
        ]
        assert len(fours) == len(set(fours))
        runs += len(fours)
    assert runs > 20


def test_the_chunked_loss_has_the_gradient_of_torchs():
    network, batch = network_for(PLAIN), collate(examples(9), CPU)
    logits = network(batch)
    (ours,) = torch.autograd.grad(3 * losses(logits, batch, PLAIN).generation, logits.words)
    loss = torch.nn.functional.cross_entropy(logits.words, batch.targets, label_smoothing=0.05)
    torch.testing.assert_close(ours, torch.autograd.grad(3 * loss, logits.words)[0])


def test_bfloat16_attention_agrees_with_the_fused_kernel():
    network, batch = network_for(Settings("gong", "tiny")), collate(examples(3), CPU)
    with torch.autocast("cpu", torch.bfloat16):
        half = network(batch).words.float()
    torch.testing.assert_close(half, network(batch).words, atol=0.05, rtol=0.05)


def test_dropout_zeroes_its_share_and_keeps_the_mean():
    torch.manual_seed(0)
    dropped = Dropout(0.1)(torch.ones(100_000, 4))
    assert (dropped == 0).float().mean(0).tolist() == pytest.approx([0.1] * 4, abs=0.005)
    assert dropped.mean() == pytest.approx(1, abs=0.005)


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
