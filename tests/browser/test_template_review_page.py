import csv
import json
import re

import psutil
from playwright.sync_api import expect

from core import jobs
from core.innings import desk
from core.innings.review.log import DecisionLog
from core.innings.store.corpus import Corpus
from core.innings.systems import System
from tests.browser.actions import click, confirm, fill, settle, upload
from tests.innings.paper import inning

RESULTS = "森 中安, 林 四球, 岡 三振, 原 三振, 谷 三振"
HIT = "<選手>が<安打>で出塁。"
USUAL = [
    inning(
        RESULTS, id=str(n), report="森が安打で出塁。林が四球を選ぶ。無得点。", report_origin="model-written"
    )
    for n in range(4)
]


def view(page, name):
    page.get_by_role("tab", name=name, exact=True).click()
    settle(page)


def rows(page, table, text=None):
    return page.locator(f".st-key-{table} tbody tr").filter(has_text=text)


def pick(page, table, text):
    rows(page, table, text).first.click()
    settle(page)


def written(workspace):
    return desk.write(workspace, USUAL[:1], System.SEMI)[0].text


def test_clusters_of_the_sample(owner, workspace):
    page = owner("templates")
    expect(page.get_by_text("This is the sample")).to_contain_text("model-written")
    fill(page, "Deciding as", "Aoi")
    heading = page.get_by_role("heading", name="Cluster ")
    page.locator("svg [data-id='1']").click()
    expect(heading).to_have_text("Cluster 1: 三者凡退。")

    fill(page, "Search templates", "四球 塁>とする")
    page.get_by_text("Only mixed meanings").click()
    expect(rows(page, "cluster_table")).to_have_count(1)
    expect(page.get_by_role("alert")).to_contain_text("batters 1 / 2")
    expect(rows(page, "member_table", "★")).to_have_count(4)
    click(page, "Split by meaning")
    expect(rows(page, "member_table", "<選手>と<選手>")).to_have_count(0)
    click(page, "Undo last")
    expect(rows(page, "member_table", "<選手>と<選手>").first).to_be_visible()

    page.get_by_text("Only mixed meanings").click()
    fill(page, "Search templates", "凡打")
    pick(page, "cluster_table", "<選手>が<凡打>に倒れる。")
    pick(page, "member_table", "<選手>は<凡打>に倒れる。")
    click(page, "Pin as representative")
    expect(heading).to_contain_text("<選手>は<凡打>に倒れる。")
    fill(page, "Wording", "<選手>は倒れる。")
    click(page, "Reword")
    expect(page.get_by_role("alert").filter(has_text="loses the slot <凡打>")).to_be_visible()
    fill(page, "Wording", "<選手>は**惜しい**<凡打>。")
    click(page, "Reword")
    expect(page.get_by_role("alert").filter(has_text="cannot verify this wording")).to_be_visible()
    fill(page, "Wording", "<選手>は<凡打>に終わる。")
    click(page, "Reword")
    expect(heading).to_contain_text("<選手>は<凡打>に終わる。")
    pick(page, "member_table", "<選手>も<凡打>に倒れる。")
    page.get_by_role("button", name="Reject").dblclick()
    expect(rows(page, "member_table", "<選手>も<凡打>に倒れる。")).to_contain_text("rejected")
    click(page, "Approve")
    click(page, "Split off")
    expect(rows(page, "cluster_table", "<選手>も<凡打>に倒れる。")).to_have_count(1)
    pick(page, "member_table", "<選手>が<凡打>に倒れる。")
    click(page, "Move ticked there")
    expect(rows(page, "member_table", "<選手>が<凡打>に倒れる。")).to_have_count(0)
    size = rows(page, "member_table").count()
    click(page, "Merge with it")
    expect(rows(page, "member_table").nth(size)).to_be_visible()

    view(page, "Number of clusters")
    fill(page, "N", "20")
    expect(rows(page, "regrouped_table").first).to_be_visible()
    assert len(DecisionLog(workspace).in_force()) == 7
    click(page, "Apply N = 20")
    view(page, "Decisions")
    expect(rows(page, "decision_table").first).to_contain_text(re.compile(r"Set N to 20Aoi\d{4}-.*In force"))
    pick(page, "decision_table", "Set N to 20")
    click(page, "Undo the chosen decision")
    expect(rows(page, "decision_table").first).to_contain_text("Undone by Aoi")

    view(page, "Import and export")
    with page.expect_download() as download:
        click(page, "CSV")
    exported = {
        row["template"]: row
        for row in csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    }
    assert exported["<選手>は<凡打>に終わる。"]["representative"] == "True"


def test_events_in_japanese(owner, workspace):
    odd = inning(
        RESULTS, id="odd", report="森が安打で出塁。続いて歩く。無得点。", report_origin="model-written"
    )
    Corpus(workspace).replace([*USUAL, odd])
    page = owner("templates", locale="ja-JP")
    fill(page, "テンプレートを検索", "四球")
    pick(page, "source_table", "林が四球")
    expect(page.get_by_text("1 / 5")).to_be_visible()
    page.get_by_text("要確認", exact=True).click()
    second = page.locator(".st-key-event-1")
    expect(second).to_contain_text("除外: 打者の名前がありません")
    second.get_by_role("combobox").first.click()
    page.get_by_role("option", name="2 林").click()
    second.get_by_role("button", name="対応付け直す").click()
    expect(rows(page, "batter_table", "林")).to_have_text("2 林四球B")
    second.get_by_role("button", name="却下").click()
    expect(second).to_contain_text("却下されました")
    second.get_by_role("button", name="承認").click()
    expect(second).to_contain_text("承認済み")

    fill(page, "区切り: 1行に1イベント", "森が安打。")
    click(page, "区切り直す")
    expect(page.get_by_role("alert")).to_contain_text("改行だけ")
    fill(page, "区切り: 1行に1イベント", "森が安打で出塁。続いて歩く。\n無得点。")
    click(page, "区切り直す")
    expect(rows(page, "batter_table", "END0")).to_have_text("6 END0B")
    page.get_by_role("radio", name="English").click()
    click(page, "Accept")
    expect(page.locator(".st-key-event-0")).to_contain_text("Accepted")
    view(page, "Decisions")
    expect(rows(page, "decision_table", "nothing in this corpus matches")).to_have_count(3)


def test_import_retrain_cancel_and_kill(owner, workspace, tmp_path):
    def latest():
        return jobs.list_jobs(workspace, "innings")[0]

    (tmp_path / "bad.csv").write_text("id,name,result,report\n1,森,投げ,森が安打。\n", "utf-8")
    records = [{**each.as_record(), "report_origin": ""} for each in USUAL]
    (tmp_path / "ours.json").write_text(json.dumps(records), "utf-8")
    page = owner("templates")
    view(page, "Import and export")
    upload(page, tmp_path / "bad.csv")
    click(page, "Import and retrain")
    expect(page.get_by_role("alert")).to_contain_text("unknown result")
    upload(page, tmp_path / "ours.json")
    fill(page, "Who wrote the reports", "a test")
    click(page, "Import and retrain")
    expect(page.get_by_text("4 innings (a test)")).to_be_visible()
    before = written(workspace)

    view(page, "Clusters")
    fill(page, "Search templates", "安打")
    pick(page, "member_table", HIT)
    fill(page, "Wording", "<選手>が<安打>を放つ。")
    click(page, "Reword")
    view(page, "Retrain")
    click(page, "Retrain every system")
    confirm(page, "Stop")
    expect(page.get_by_text("was cancelled")).to_be_visible()
    click(page, "Retrain every system")
    expect(page.get_by_role("progressbar")).to_be_visible()
    psutil.Process(latest().pid).kill()
    expect(page.get_by_text("did not finish")).to_be_visible()
    expect(page.get_by_text("Changes waiting")).to_be_visible()
    assert written(workspace) == before

    click(page, "Retrain every system")
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.close()
    page = owner("templates")
    view(page, "Retrain")
    expect(page.get_by_text("The last job finished")).to_be_visible()
    page.get_by_text("semi (4)").click()
    expect(page.get_by_text("4 of 4 reports changed.")).to_be_visible()
    expect(page.get_by_text("＋ 森が安打を放つ。")).to_have_count(4)
    expect(page.get_by_text("Changes waiting")).to_have_count(0)
    assert written(workspace) == before.replace("で出塁", "を放つ") != before
