"""Streamlit's widgets, worked as a person would."""

from playwright.sync_api import expect


def settle(page):
    """Wait until the script has run to its end."""
    page.wait_for_timeout(150)
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    expect(page.get_by_test_id("stSkeleton")).to_have_count(0)  # A widget's code is fetched when first used.


def fill(page, label, text):
    box = page.get_by_label(label, exact=True).locator("visible=true")
    box.fill(text)
    box.blur()
    settle(page)


def click(page, name):
    page.get_by_role("button", name=name).locator("visible=true").first.click()
    settle(page)


def confirm(page, name):
    """Press a destructive button, and then agree."""
    click(page, name)
    page.get_by_role("dialog").get_by_role("button", name=name).click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    settle(page)


def choose(page, label, option):
    page.get_by_test_id("stSelectbox").filter(has_text=label).get_by_role("combobox").click()
    page.get_by_role("option", name=option, exact=True).click()
    settle(page)


def upload(page, path, index=0):
    page.locator("input[type=file]").nth(index).wait_for(state="attached")
    settle(page)
    page.locator("input[type=file]").nth(index).set_input_files(path)
    settle(page)


def part(page, role):
    """A part of the judging screen: text, source, progress, status, finished, unfinished, closed or invalid."""
    return page.locator(f"[data-role={role}]")
