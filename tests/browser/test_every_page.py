"""Each shared mechanism, tried on every page. Pages and their controls are found, not listed."""

import ast
import re
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from app import SECTIONS
from benchmarks.served import Server
from core.innings.store.corpus import Corpus, sample
from core.protocols.demo.digests import create_digest_samples
from core.protocols.seven_systems.study import Design, run_study
from core.studies.queue import exchange, opening
from core.studies.raters import add_raters
from core.studies.study import list_studies, now
from core.workspace import PACKAGE_ROOT, Workspace
from tests.browser.actions import settle
from tests.studies.examples import answer, make_study, seat_of

PAGES = {name: titles for entries in SECTIONS.values() for name, *titles, _ in entries}
FOLLOWING = {"home": "", "studies": "tab=raters", "results": "", "inning_study": "tab=results"}
FOLLOWING |= {"sentence_labels": "tab=raters", "top_thirty": "tab=raters"}
DESTRUCTIVE = re.compile(r"^(Remove|Delete|Close|Replace)\b(?! suggestions)")
DOWNLOADS = "[class*=st-key-download-] button:visible"
UNSHARED = {"selectbox", "radio", "segmented_control", "pills", "tabs", "dataframe", "table", "form"}
UNSHARED |= {"file_uploader", "download_button"}
MECHANISMS = {"place.py", "uploads.py", "language.py", "locked.py"}
CUT_OFF = """() => {
  const all = (root) => [...root.querySelectorAll("*")].flatMap((e) => [e, ...(e.shadowRoot ? all(e.shadowRoot) : [])]);
  const main = document.querySelector("[data-testid=stMain]");
  const cut = all(main).filter((e) => {
    const style = getComputedStyle(e);
    return e.clientWidth > 4 && e.scrollWidth > e.clientWidth + 2 && e.innerText?.trim()
      && ["hidden", "clip"].includes(style.overflowX) && style.textOverflow !== "ellipsis";
  });
  const sideways = main.scrollWidth > main.clientWidth + 2 ? ["the page scrolls sideways"] : [];
  return [...sideways, ...cut.map((e) => e.innerText.slice(0, 60))];
}"""


@pytest.fixture(scope="module")
def filled(tmp_path_factory):
    """A server with something on every page but the digest models'."""
    workspace = Workspace(tmp_path_factory.mktemp("filled"))
    Corpus(workspace).replace(sample()[:150])
    create_digest_samples(workspace)
    run_study(workspace, "seven", Design(test_innings=5), raters=[])
    for study in list_studies(workspace):
        add_raters(study, ["ann"])
    for name in ("older", "newer"):
        study = make_study(workspace, name)
        for position in range(8):
            answer(study, "bo", position, 1 + position % 4)
    with Server(workspace) as server:
        yield server
    assert "Traceback" not in server.log.read_text(), server.log.read_text()


def main(page):
    return page.get_by_test_id("stMain")


def go(page, name, language=0):
    title = PAGES[name][language]
    page.get_by_test_id("stSidebarNav").get_by_role("link").get_by_text(title, exact=True).dispatch_event(
        "click"
    )
    expect(main(page).get_by_role("heading", level=1)).to_contain_text(
        "Pressbox" if name == "home" else title
    )
    drawn(page)


def drawn(page):
    main(page).get_by_role("heading", level=1).wait_for()
    settle(page)
    assert main(page).get_by_test_id("stAlertContentError").all_inner_texts() == [], page.url


def views(page, language=0):
    """Stop at each tab of each page."""
    for name in PAGES:
        go(page, name, language)
        tabs = main(page).get_by_role("tablist").first.get_by_role("tab")
        for index in range(max(1, tabs.count())):
            if tabs.count() and tabs.nth(index).get_attribute("aria-selected") != "true":
                changing_address(page, tabs.nth(index).click)
            yield name


def changing_address(page, action):
    before = page.url
    action()
    expect(page).not_to_have_url(before)
    drawn(page)


def choices(page):
    return main(page).get_by_test_id("stSelectbox").get_by_role("combobox").locator("visible=true")


def on_screen(page):
    tabs = main(page).get_by_role("tab", selected=True).all_inner_texts()
    return page.url, tabs, [box.input_value() for box in choices(page).all()[:1]]


def pick_another(page):
    """Change the page's first choice, if it has one with a second option."""
    if choices(page).count():
        choices(page).first.click()
        page.get_by_role("option").first.wait_for()
        others = page.get_by_role("option", selected=False)
        others.first.click() if others.count() else page.keyboard.press("Escape")
        drawn(page)


def test_no_page_goes_round_the_shared_mechanisms():
    calls = [
        f"{path.name}:{node.lineno} {node.func.attr}"
        for path in (PACKAGE_ROOT / "pages").rglob("*.py")
        if path.name not in MECHANISMS
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and node.func.attr in UNSHARED
        if ast.unparse(node.func.value) == "st"
    ]
    assert calls == []


def test_every_page_opens_in_an_empty_workspace(owner):
    page = owner(locale="ja-JP")
    for name in PAGES:
        go(page, name, language=1)


def test_the_place_survives_a_change_of_language_back_and_a_reload(filled, visit):
    page = visit(filled.owner_url())
    for index, name in enumerate(PAGES):
        language = index % 2
        go(page, name, language)
        tabs = main(page).get_by_role("tab", selected=False)
        if tabs.count():
            changing_address(page, tabs.first.click)
        address = page.url
        page.get_by_role("radio", name=("日本語", "English")[language]).click()
        expect(page.get_by_test_id("stSidebarNav")).to_contain_text(PAGES["home"][1 - language])
        drawn(page)
        left = on_screen(page)
        assert page.url == address
        pick_another(page)
        if page.url != address:
            chosen = on_screen(page)
            page.reload()
            until(page, on_screen, chosen)
            page.go_back()
            until(page, on_screen, left)


def until(page, read, wanted):
    for _ in range(200):
        if read(page) == wanted:
            break
        page.wait_for_timeout(100)
    settle(page)
    assert read(page) == wanted


def test_the_place_carries_to_every_other_page(filled, visit):
    page = visit(f"{filled.owner_url('games')}&study=older&split=original&part=valid")
    drawn(page)
    game = parse_qs(urlsplit(page.url).query)["game"][0]
    seen = set()
    for name in PAGES:
        go(page, name)
        seen |= {(name, box.input_value()) for box in choices(page).all()}
    assert {("studies", "older"), ("results", "older"), ("digest", game), ("claim_checker", game)} <= seen


def test_a_link_to_what_has_gone_says_so(filled, visit):
    page = visit(f"{filled.owner_url('studies')}&study=gone")
    expect(page.get_by_test_id("stToast")).to_contain_text("“gone” was not found, so “newer” is shown")


def test_drafts_and_uploads_survive_a_visit_to_another_page(filled, visit, tmp_path):
    def held(page):
        return [box.input_value() for box in boxes.all()], main(page).get_by_text("kept.txt (").count()

    (tmp_path / "kept.txt").write_text("item,system,text\n1,a,x\n")
    page, tried = visit(filled.owner_url()), 0
    boxes = main(page).locator("[data-testid=stTextInput] input, textarea").locator("visible=true")
    uploaders = main(page).locator("input[type=file][accept*='.txt']")
    for name in views(page):
        # A box that starts full holds a setting, which may refuse what is typed.
        empty = [box for box in boxes.all() if box.is_editable() and not box.input_value()]
        if not (empty or uploaders.count()):
            continue
        if empty:
            empty[-1].fill("森 右安")
            empty[-1].blur()
            settle(page)
        if uploaders.count():
            uploaders.last.set_input_files(tmp_path / "kept.txt")
            main(page).get_by_text("kept.txt (").wait_for(state="attached")
        settle(page)
        before, tried = held(page), tried + 1
        go(page, "plan" if name == "home" else "home")
        page.go_back()
        expect(main(page).get_by_role("heading", level=1)).to_contain_text(PAGES[name][0])
        until(page, held, before)
    assert tried >= 10


def test_a_destructive_action_asks_happens_once_and_can_be_undone(filled, visit):
    def said(page):
        return on_screen(page), (
            main(page)
            .locator(
                ":is([data-testid=stText], [data-testid=stAlert], label, td, code):not(.st-key-notice *)"
            )
            .all_inner_texts()
        )

    page, tried = visit(filled.owner_url()), set()
    dialog, notice = page.get_by_role("dialog"), page.locator(".st-key-notice")
    for name in views(page):
        buttons = main(page).get_by_role("button", name=DESTRUCTIVE, disabled=False)
        for label in set(buttons.all_inner_texts()):
            if (label, "raters" in page.url or name) in tried:
                continue
            tried.add((label, "raters" in page.url or name))
            before, address = said(page), page.url
            buttons.filter(has_text=label).first.dblclick()
            expect(dialog).to_contain_text("?")
            assert said(page) == before
            dialog.get_by_role("button", name=label).dblclick()
            expect(dialog).to_have_count(0)
            notice.get_by_role("button", name="Undo").wait_for()
            settle(page)
            assert said(page) != before
            notice.get_by_role("button", name="Undo").dblclick()
            expect(notice).to_have_count(0)
            if page.url != address:
                page.goto(address)
            until(page, said, before)
    assert len(tried) >= 4


def test_progress_follows_the_raters_with_no_reload(filled, visit):
    page = visit(filled.owner_url())
    for name, tab in FOLLOWING.items():
        page.goto(f"{filled.url}/{name.replace('home', '')}?{tab}")
        drawn(page)
        before = main(page).inner_text()
        for study in list_studies(filled.workspace):
            seat, (criterion,) = seat_of(study), study.task.criteria.values()
            event = {"field": criterion.name, "value": next(iter(criterion.rubric)), "at": now()}
            assert exchange(seat, [event | {"position": opening(seat)["next"]}])["saved"] == [True]
        expect(main(page)).not_to_have_text(before, use_inner_text=True)


def test_nothing_is_cut_off_and_downloads_and_the_place_survive_a_restart(filled, visit):
    """Two checks share one tour of every tab, since a tour is slow."""
    first, cut, addresses = visit(filled.owner_url(), locale="ja-JP", color_scheme="dark"), {}, {}
    for name in views(first, language=1):
        for width in (390, 1280):
            first.set_viewport_size({"width": width, "height": 800})
            first.wait_for_timeout(300)
            if first.evaluate(CUT_OFF):  # Give the layout time to follow.
                first.wait_for_timeout(2000)
                cut |= {(first.url, width, text): None for text in first.evaluate(CUT_OFF)}
        if first.locator(DOWNLOADS).count():
            addresses[name] = first.url
    assert list(cut) == []
    assert len(addresses) >= 7

    pages = [first.context.new_page() for _ in addresses]
    for page, address in zip(pages, addresses.values(), strict=True):
        page.goto(address)
        drawn(page)
    places = list(map(on_screen, pages))
    offers = [re.search(r"download-\w+-\d+", page.content())[0] for page in pages]
    filled.kill()
    filled.start()
    for page, place, offer in zip(pages, places, offers, strict=True):
        expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-connection-state", "CONNECTED")
        until(page, on_screen, place)
        expect(page.locator(f".st-key-{offer}")).to_have_count(0)  # The new server has drawn the page.
        with page.expect_download() as download:
            page.locator(DOWNLOADS).first.press("Enter")
        assert download.value.path().stat().st_size > 0
