"""From `pressbox serve` to a usable page, then each page's actions in Chromium, from click to finished script.

Small is the workspace that `pressbox demo` makes. Large adds 100,000 ratings, 5,000 innings and 1,200 games.
A page's first opening includes its imports. `template-review` times that page's many clicks, and `judging` the keys.
"""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import psutil
from playwright.sync_api import Browser, Page

import app
from benchmarks.commands import LARGE, SMALL, pressbox, write_inputs
from benchmarks.served import Server, chromium
from benchmarks.synthetic import scratch_workspace
from core.workspace import Workspace

_STOPWATCH = """
new MutationObserver(([change]) => {
  if (change.target.dataset.testScriptState === "notRunning") window.finished = Date.now();
}).observe(document.querySelector("[data-testid=stApp]"), { attributeFilter: ["data-test-script-state"] });
for (const kind of ["pointerup", "keydown", "change"]) addEventListener(kind, () => (window.pressed = Date.now()), true);
"""
_ENLARGE = [
    "innings train corpus.jsonl",
    "digests import games.jsonl --results results.csv",
    "study import large ratings.csv",
]


def _seconds(page: Page, action: Callable[[], object]) -> float:
    page.wait_for_timeout(400)
    page.evaluate("window.finished = 0")
    action()
    page.wait_for_function("window.finished", polling=50, timeout=20_000)
    return float(page.evaluate("(finished - pressed) / 1000"))


def _actions(page: Page, folder: Path) -> dict[str, dict[str, Callable[[], object]]]:
    def click(name: str) -> Callable[[], object]:
        return page.get_by_role("button", name=name).locator("visible=true").first.click

    def enter(label: str, text: str, key: str = "Enter") -> Callable[[], object]:
        def act() -> None:
            box = page.get_by_label(label).and_(page.locator("input, textarea")).locator("visible=true").first
            box.fill(text)
            box.press(key)

        return act

    def upload(name: str) -> Callable[[], object]:
        return lambda: page.locator("input[type=file]").first.set_input_files(folder / name)

    def pick_last(label: str) -> Callable[[], object]:
        def act() -> None:
            page.get_by_test_id("stSelectbox").filter(has_text=label).locator(
                "visible=true"
            ).last.get_by_role("combobox").click()
            page.get_by_role("option").last.click()

        return act

    return {
        "new_study": {
            "upload and preview": upload("outputs.csv"),
            "name raters": enter("Raters (names", "a,b"),
        },
        "studies": {"add a rater": enter("Add raters", "late"), "exclude": click("Exclude from results")},
        "results": {
            "change the margin": enter("Smallest difference", "0.3"),
            "another study": pick_last("Study"),
        },
        "tasks": {"another task": pick_last("Task")},
        "report_desk": {"type an inning": enter("Batter results", "森 右安, 南 左本②", "Control+Enter")},
        "games": {"another game": pick_last("Game")},
        "digest": {"another game": pick_last("Game")},
        "claim_checker": {"check a text": enter("Digest", "They have won four straight.", "Control+Enter")},
    }


def _tour(workspace: Workspace, browser: Browser) -> dict[str, float]:
    page = browser.new_page(viewport={"width": 1366, "height": 1000}, locale="en-US")
    start = time.perf_counter()
    with Server(workspace) as server:
        page.goto(server.owner_url())
        page.get_by_role("button", name="Try the sample study").wait_for()
        figures = {"start to a usable page": time.perf_counter() - start}
        figures["server MB by then"] = psutil.Process(server.process.pid).memory_info().rss / 2**20
        page.evaluate(_STOPWATCH)
        actions = _actions(page, workspace.root)
        titles = {
            name: title
            for entries in app.SECTIONS.values()
            for name, title, _, _ in entries
            if name != "home"
        }
        for visit in ("first open", "open again"):
            for name, title in titles.items():
                link = page.get_by_test_id("stSidebarNav").get_by_role("link").get_by_text(title, exact=True)
                figures[f"{title}: {visit}"] = _seconds(page, link.click)
                for label, action in actions.pop(name, {}).items():
                    figures[f"{title}: {label}"] = _seconds(page, action)
    page.close()
    return dict(sorted(figures.items()))


def run(quick: bool) -> dict[str, Any]:
    with scratch_workspace() as workspace, chromium() as browser:
        demo = pressbox(workspace.root, "demo")
        write_inputs(workspace.root, SMALL)
        tours = {"small": _tour(workspace, browser)}
        if not quick:
            write_inputs(workspace.root, LARGE)
            for line in _ENLARGE:
                pressbox(workspace.root, line)
            tours["large"] = _tour(workspace, browser)
    return {"demo_s": demo} | {
        name: {size: tour[name] for size, tour in tours.items()} for name in tours["small"]
    }
