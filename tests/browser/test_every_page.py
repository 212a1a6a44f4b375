from playwright.sync_api import expect

from app import SECTIONS
from tests.browser.actions import settle

PAGES = [entry for entries in SECTIONS.values() for entry in entries]


def test_every_page_opens_in_an_empty_workspace_in_both_languages(owner):
    page = owner()
    for language, column in (("English", 1), ("日本語", 2)):
        page.get_by_role("radio", name=language).click()
        for entry in PAGES[1:]:
            page.get_by_test_id("stSidebarNav").get_by_role("link").get_by_text(
                entry[column], exact=True
            ).click()
            expect(page.get_by_role("heading", level=1)).to_contain_text(entry[column])
            settle(page)
            expect(page.get_by_test_id("stAlertContentError")).to_have_count(0)
