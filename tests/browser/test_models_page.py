from playwright.sync_api import expect

from core import jobs
from core.digests.data.outputs import OutputStore
from core.digests.sample.league import fictional_league, store_league
from core.digests.training.folders import ModelFolder, model_folders
from tests.browser.actions import click, confirm, fill


def test_a_model_is_trained_renamed_deleted_brought_back_and_sent_to_the_check(workspace, owner):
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
    confirm(page, "Stop")
    click(page, "Resume mine")
    expect(page.get_by_role("link", name="Read its digests")).to_be_visible(timeout=120_000)
    expect(page.get_by_text("The last job finished.")).to_be_visible()
    expect(page.get_by_test_id("stVegaLiteChart")).to_have_count(1)
    assert ModelFolder.named(workspace, "mine").card().settings.minutes == 0.1
    fill(page, "Name", "mine")
    click(page, "Start training")
    expect(page.get_by_role("dialog")).to_contain_text("It will be archived")
    click(page, "Cancel")

    page.get_by_role("tab", name="Rename, archive or delete").click()
    fill(page, "New name", "ours")
    click(page, "Rename")
    confirm(page, "Delete")
    assert not model_folders(workspace)
    click(page, "Undo")
    page.reload()
    expect(page.get_by_role("button", name="Archive")).to_be_visible()
    assert "model=ours" in page.url

    click(page, "Send to the top-30 check")
    expect(page.get_by_role("heading", name="Top-30 check")).to_be_visible(timeout=120_000)
    assert list(OutputStore(workspace).systems()) == ["ours"]
