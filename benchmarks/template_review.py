"""Click to page redrawn, in Chromium, for each kind of click in the template review on 20,000 innings."""

import statistics
import time
from collections import defaultdict
from collections.abc import Callable
from typing import Any

import psutil
from playwright.sync_api import Locator, Page

from benchmarks import innings_data
from benchmarks.served import Server, chromium
from benchmarks.stopwatch import Stopwatch, Timing
from benchmarks.synthetic import scratch_workspace
from core.innings.review.log import DecisionLog
from core.innings.store.corpus import Corpus

TARGET_MS = 300


class _Clicker:
    def __init__(self, page: Page, server: psutil.Process) -> None:
        self.page, self._stopwatch = page, Stopwatch(page, server)
        self.times: dict[str, list[Timing]] = defaultdict(list)

    def timed(self, name: str, action: Callable[[], None]) -> None:
        self.times[name].append(self._stopwatch.time(action))

    def click(self, name: str, target: Locator) -> None:
        target.hover()  # Finding the target and scrolling to it are not the page's work.
        self.timed(name, self._press)

    def _press(self) -> None:
        self.page.mouse.down()  # A tab opens on this, and a button on the release.
        self.page.mouse.up()

    def button(self, name: str, label: str) -> None:
        self.click(name, self.page.get_by_role("button", name=label, disabled=False).first)

    def view(self, label: str) -> None:
        self.click(f"open {label}", self.page.get_by_role("tab", name=label, exact=True))

    def type(self, name: str, label: str, text: str) -> None:
        box = self.page.get_by_label(label, exact=True)
        box.fill(text)
        self.timed(name, lambda: self.page.keyboard.press("Enter"))

    def rows(self, table: str) -> Locator:
        return self.page.locator(f".st-key-{table} tbody tr")


def _round(user: _Clicker, number: int) -> None:
    page = user.page
    user.click("cluster on the map", page.locator(f"svg [data-id='{20 + number}']"))
    user.type("search clusters", "Search templates", "安打" if number % 2 else "四球")
    user.click("cluster in the table", user.rows("cluster_table").nth(1 + number))
    user.button("merge", "Merge with it")
    user.click("tick a template", user.rows("member_table").last)
    user.button("approve", "Approve")
    user.button("pin", "Pin as representative")
    user.type("type a wording", "Wording", "続いて" + page.get_by_label("Wording", exact=True).input_value())
    user.button("reword", "Reword")
    user.button("split", "Split off")
    user.button("undo", "Undo last")
    user.click("source inning", user.rows("source_table").first)
    user.button("next inning", "Next")
    user.button("reject an event", "Reject")
    user.type("search innings", "Search reports and ids", "満塁" if number % 2 else "犠打")
    user.view("Number of clusters")
    user.type("preview N", "N", str(int(page.get_by_label("N", exact=True).input_value()) - 3))
    user.button("apply N", "Apply N")
    for view in ("Decisions", "Retrain", "Import and export", "Events", "Clusters"):
        user.view(view)


def run(quick: bool) -> dict[str, Any]:
    """Five rounds of every kind of click, or with `quick` one round on 2,000 innings."""
    source, innings = innings_data.innings(2000 if quick else 20_000)
    rounds = 1 if quick else 5
    with scratch_workspace() as workspace:
        Corpus(workspace).replace(innings_data.with_generated_reports(innings))
        with Server(workspace) as server, chromium() as browser:
            page = browser.new_page(viewport={"width": 1366, "height": 900}, locale="en-US")
            user = _Clicker(page, psutil.Process(server.process.pid))
            start = time.perf_counter()
            page.goto(server.owner_url("templates"))
            page.locator(".st-key-source_table tbody").wait_for(timeout=300_000)
            opening = time.perf_counter() - start
            for number in range(rounds):
                _round(user, number)
        decisions = len(DecisionLog(workspace).entries())
    clicks = {
        name: {
            "median_ms": round(statistics.median(each.waited for each in times)),
            "worst_ms": round(max(each.waited for each in times)),
            "server_cpu_ms": round(statistics.median(each.server_cpu for each in times)),
            "browser_cpu_ms": round(statistics.median(each.browser_cpu for each in times)),
        }
        for name, times in user.times.items()
    }
    return {
        "source": source,
        "innings": len(innings),
        "first_opening_seconds": round(opening, 1),
        "decisions_made": decisions,
        "clicks": clicks,
        "over_target": [name for name, click in clicks.items() if click["median_ms"] > TARGET_MS],
    }
