import csv
import json

from playwright.sync_api import expect

from core import jobs
from core.innings.store.corpus import Corpus, sample
from core.studies.frames import study_ratings
from core.studies.study import list_studies
from tests.browser.actions import choose, click, fill, part, settle, upload

TRAINING_MS = 240_000


def tab(page, name):
    page.get_by_role("tab", name=name).click()
    settle(page)


def source(page, name):
    page.get_by_text(name, exact=True).click()
    settle(page)


def test_the_desk_from_an_empty_workspace(owner, workspace, tmp_path):
    page = owner("report_desk")
    report, cards = page.locator(".st-key-report"), page.locator(".diamonds li")
    expect(report).to_contain_text("明石のタイムリー")
    assert [job.arguments for job in jobs.list_jobs(workspace, "innings")] == [["innings", "train"]]

    fill(page, "Batter results", "A 三振, B 謎")
    expect(page.get_by_text("unknown result")).to_be_visible()
    fill(page, "Score before (batting side first)", "1-2")
    fill(page, "Batter results", "<b>細川</b> 左中3\n森福 登板\n暴投\n明石 四球\n明石 盗塁")
    expect(report).to_contain_text("ここで森福が登板。暴投で同点。")
    expect(report).to_contain_text("<b>細川</b>")
    expect(cards).to_have_count(5)
    expect(cards.first).to_contain_text("<b>細川</b>")
    expect(cards.last).to_contain_text("0 out; 2nd")
    expect(cards.last.locator("i.on")).to_have_count(1)

    # A game from a table, while the systems train.
    source(page, "Whole game")
    path = tmp_path / "game.csv"
    rows = [
        (each.id, each.team, name, play.spelling, play.rbi)
        for each in sample()
        for name, play in zip(each.names, each.plays, strict=True)
        if each.game == "g003"
    ]
    path.write_text(
        "\n".join(["id,team,name,result,rbi", *(",".join(map(str, row)) for row in rows)]), "utf-8"
    )
    upload(page, path)
    expect(page.get_by_text("? means at least")).to_be_visible()
    fill(page, "Final score (visitors first)", "0-4")
    expect(page.locator(".st-key-recap")).to_contain_text("白鷺が紅葉に4-0で勝利。")
    expect(page.locator(".text-table tbody tr")).to_have_count(17)
    expect(page.get_by_text("6 of 6 systems are trained")).to_be_visible(timeout=TRAINING_MS)
    settle(page)
    with page.expect_download() as download:
        page.get_by_test_id("stDownloadButton").get_by_text("CSV").click()
    with download.value.path().open(encoding="utf-8-sig") as file:
        lines = list(csv.DictReader(file))
    assert len(lines) == 18
    assert "金泰成" in lines[1]["report"]

    source(page, "Stored inning")
    expect(report).to_contain_text("田所のタイムリーで2点を先制")
    expect(page.locator(".text-table:visible")).to_contain_text("<選手>の<適時打>")
    tab(page, "Systems side by side")
    systems = page.locator(".text-table:visible tbody tr")
    expect(systems).to_have_count(8)
    expect(systems.last).to_contain_text("model-written")
    source(page, "Leave blanks, as the paper does")
    expect(systems.filter(has_text="A点")).to_have_count(8)

    tab(page, "Add to the corpus")
    click(page, "Save to the corpus")
    expect(page.get_by_text("In the corpus as generated")).to_be_visible()
    fill(page, "Your report", "2死から田所のタイムリーで2点を先制。")
    click(page, "Save to the corpus")
    expect(page.get_by_text("In the corpus as human-corrected")).to_be_visible()
    source(page, "Write my own")
    fill(page, "Your report", "田所が2点タイムリー。")
    click(page, "Save to the corpus")
    expect(page.get_by_text("In the corpus as human-written")).to_be_visible()
    corpus = Corpus(workspace).innings()
    assert (len(corpus), corpus[-1].report) == (len(sample()) + 1, "田所が2点タイムリー。")

    # A cancelled training leaves the models in use.
    before = report.inner_text()
    click(page, "Train on the corpus")
    click(page, "Cancel")
    expect(page.get_by_text("The last job was cancelled.")).to_be_visible()
    expect(page.get_by_text("6 of 6 systems are trained")).to_be_visible()
    assert report.inner_text() == before


def test_the_study_from_setup_to_table_5(owner, visit, workspace):
    page = owner("inning_study")
    fill(page, "Raters (names, separated by commas)", "ann, Ann")
    click(page, "Create the study")
    expect(page.get_by_text("already a rater")).to_be_visible()
    fill(page, "Raters (names, separated by commas)", "ann, bo")
    fill(page, "Test innings", "12")
    page.get_by_text("as an eighth system").click()
    click(page, "Create the study")
    expect(page.get_by_text("This goes on if you close the tab.")).to_be_visible()
    page.close()

    page = owner("inning_study")
    links = page.locator("code", has_text="rater=")
    expect(links).to_have_count(2, timeout=TRAINING_MS)
    (study,) = list_studies(workspace)
    rater, received = visit("about:blank"), []
    rater.on(
        "websocket", lambda socket: socket.on("framereceived", lambda frame: received.append(repr(frame)))
    )
    rater.on("response", lambda reply: reply.request.method == "POST" and received.append(reply))
    rater.goto(links.first.inner_text())
    part(rater, "text").wait_for()
    expect(rater.get_by_text("count as right")).to_be_visible()
    marked = 0
    for number in range(study.details()["units"]):
        marked += rater.locator("tr.strong", has_text="●").count()
        rater.keyboard.press("34"[number % 2])
    expect(part(rater, "finished")).to_be_visible()
    expect(part(rater, "status")).to_have_text("Saved")
    assert marked
    seen = json.dumps([each if isinstance(each, str) else each.text() for each in received])
    assert "Batter results" in seen
    assert not [system for system in ("semi-c", "bio-c", "one2one", "model-written") if system in seen]
    assert len(study_ratings(study)) == 12 * 8

    page.reload()
    choose(page, "Study", study.name)
    tab(page, "Results (Table 5)")
    with page.expect_download() as download:
        click(page, "Markdown")
    table = download.value.path().read_text("utf-8")
    assert "| System | 4 | 3 | 2 | 1 | Mean |" in table
    assert "| model-written |" in table
    assert "p (Holm)" in table
