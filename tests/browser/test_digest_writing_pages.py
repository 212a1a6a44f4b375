from playwright.sync_api import expect

from core import jobs
from core.digests.data.outputs import OutputStore
from core.digests.sample.league import fictional_league, store_league
from core.digests.training.folders import ModelFolder
from tests.browser.actions import click, fill


def test_a_pasted_digest_is_marked_and_each_claim_shows_its_record(workspace, owner):
    league = fictional_league(rounds=6)
    store_league(workspace, league)
    game = league.games[-1]
    player = game.home.players[0]
    markup = "<img src=x> **bold** :red[a]"
    text = f"{player.name} had 99 points and {player.stats['MIN']} minutes. They will rest. {markup}"
    page = owner("claim_checker")
    fill(page, "Digest", text)
    expect(page.locator(".digest")).to_have_text(text)
    expect(page.locator(".claim.true")).to_have_text(f"{player.stats['MIN']} minutes")
    expect(page.locator(".claim.unknown")).to_have_text("will")
    page.locator(".claim.false").click()
    expect(page.locator(".note")).to_have_text(f"False: {player.name}, points: {player.stats['PTS']}")
    expect(page.locator("td.chosen")).to_have_text(str(player.stats["PTS"]))
    expect(page.locator("td.chosen")).to_be_in_viewport()

    page.get_by_text("日本語", exact=True).click()
    click(page, "この試合のリファレンスを使う")
    expect(page.locator(".count.false")).to_have_text("誤り 0")
    expect(page.locator(".digest")).to_contain_text(game.winner.name)


def test_a_model_is_started_cancelled_resumed_read_and_sent_to_the_check(workspace, owner):
    store_league(workspace, fictional_league(rounds=6))
    page = owner("digest_models")
    fill(page, "Name", "../outside")
    click(page, "Start training")
    expect(page.get_by_text("cannot name a model")).to_be_visible()
    assert not jobs.list_jobs(workspace, "digest-train")

    fill(page, "Name", "mine")
    page.get_by_text("Budget, weights and seed").click()
    fill(page, "Minutes", "0.1")
    click(page, "Start training")
    click(page, "Cancel")
    expect(page.get_by_text("The last job was cancelled.")).to_be_visible()
    click(page, "Resume mine")
    expect(page.get_by_text("Trained models")).to_be_visible(timeout=120_000)
    expect(page.get_by_test_id("stVegaLiteChart")).to_have_count(2)
    assert ModelFolder.named(workspace, "mine").card().settings.minutes == 0.1
    click(page, "Start training")
    expect(page.get_by_text("There is already a model")).to_be_visible()

    click(page, "Read its digests")
    written = page.locator("section").filter(has=page.locator("> header", has_text="Model-written (mine)"))
    expect(written.locator(".claim.true").first).to_be_visible()
    expect(written.locator(".claim.false")).to_have_count(0)
    expect(page.locator(".digest")).to_have_count(2)
    assert page.locator("td.shaded").count() > 50

    page.get_by_role("link", name="Models").click()
    click(page, "Send to the top-30 check")
    expect(page.get_by_role("heading", name="Top-30 check")).to_be_visible(timeout=120_000)
    assert list(OutputStore(workspace).systems()) == ["mine"]
