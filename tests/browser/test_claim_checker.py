from playwright.sync_api import expect

from core.digests.sample.league import fictional_league, store_league
from tests.browser.actions import click, fill


def test_a_pasted_digest_is_marked_and_each_claim_shows_its_record(workspace, owner):
    league = fictional_league(rounds=6)
    store_league(workspace, league)
    game = league.games[-1]
    player = game.home.players[0]
    markup = "<img src=x> **bold** :red[a]"
    text = (
        f"The {game.winner.name} won. {player.name} had 99 points and {player.stats['MIN']} minutes. {markup}"
    )
    page = owner("claim_checker")
    fill(page, "Digest", text)
    expect(page.locator(".digest")).to_have_text(text)
    expect(page.locator(".claim.true").last).to_have_text(f"{player.stats['MIN']} minutes")
    expect(page.locator(".claim.unchecked")).to_contain_text("**bold**")
    expect(page.locator(".summary")).to_have_text("Sentences cleared: 1 of 3")
    expect(page.locator(".cleared")).to_have_count(1)
    page.locator(".claim.false").click()
    expect(page.locator(".note")).to_have_text(f"False: {player.name}, points: {player.stats['PTS']}")
    expect(page.locator("td.chosen")).to_have_text(str(player.stats["PTS"]))
    expect(page.locator("td.chosen")).to_be_in_viewport()

    page.get_by_text("日本語", exact=True).click()
    expect(page.locator(".count.false")).to_have_text("誤り 1")
    click(page, "この試合のリファレンスを使う")
    expect(page.locator(".count.false")).to_have_text("誤り 0")
    expect(page.locator(".digest")).to_contain_text(game.winner.name)
