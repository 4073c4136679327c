import json

import pytest

from sitemapkit import Entry, Reason, Result, SitemapError
from sitemapkit.model.result import Outcome
from sitemapkit.publish.report import write_report
from support.project import page, typed
from support.sitemaps import BASE

HOSTILE = "</script><img src=x onerror=alert(1)>"
PAGES = {
    "a.html": page(title=HOSTILE, translation_key="a", metadata={"updated": "2024-03-05"}),
    "de.html": page(language="de", translation_key="a"),
    "only.html": typed(sitemap_priority=HOSTILE),
    "secret.html": "<meta name=robots content=noindex>",
}


def test_json_says_why_and_where_dates_came_from(project):
    project.generate(PAGES, report="report.json")
    report = json.loads(project.read("report.json"))
    assert (report["totals"]["listed"], report["reasons"]) == (3, {"noindex": 1})
    assert (report["pages"][0]["lastmod"], report["pages"][0]["date_source"]) == ("2024-03-05", "modified")
    assert report["diagnostics"][0]["code"] == "bad-metadata"


@pytest.mark.parametrize("path", ["site/report.html", "site/../site/a/report.json", "docs/report.html"])
def test_it_never_lands_where_it_would_be_published(project, path):
    with pytest.raises(SitemapError, match="can name hidden pages"):
        project.generate(PAGES, {"copied_folders": [project.folder / "docs"]}, report=path)
    assert project.published() == {}


def test_in_a_browser_text_stays_text_and_gaps_show(project, tab):
    project.generate(PAGES, report="report.html")
    tab.goto((project.folder / "report.html").as_uri())
    assert HOSTILE in tab.inner_text("#pages")
    assert HOSTILE in tab.inner_text("#diagnostics")
    assert tab.locator("img").count() == 0
    tab.select_option("#status", "noindex")
    assert tab.locator("#pages tbody a").all_inner_texts() == ["/secret.html"]
    tab.check("#gaps")
    assert tab.locator("#languages tbody td").all_inner_texts() == ["/only.html", "missing", "✓"]


def test_fifty_thousand_pages_can_be_searched(project, tab):
    pages = [Outcome(f"{BASE}p{n}", f"p{n}.md", entry=Entry(f"{BASE}p{n}")) for n in range(50_000)]
    pages.append(Outcome(f"{BASE}caf%C3%A9", "x.md", reason=Reason.DRAFT))
    write_report(Result(pages), project.folder / "report.html", BASE)
    tab.goto((project.folder / "report.html").as_uri())
    tab.click("#pages >> text=Next")
    assert tab.inner_text("#pages .pager span") == "101–200 of 50,001"
    tab.fill("#search", "CAFÉ")
    assert tab.locator("#pages tbody a").all_inner_texts() == ["/café"]
