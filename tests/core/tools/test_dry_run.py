import json

import pytest

from support.documents import dated
from support.sitemaps import BASE


def modified(when):
    return f"<meta property=article:modified_time content={when}><p>Text"


def run(project, command, *flags, **more):
    return project.invoke(command, "site", "--base-url", BASE, *flags, **more)


def test_it_prints_what_would_change(project):
    project.write({"site/new/index.html": "<p>New", "site/a.html": modified("2024-01-01"), "site/b.html": "<p>B"})
    project.write({"site/sitemap.xml": dated(**{"gone": "", "a.html": "2024-02-01", "b.html": ""})})
    assert run(project, "build", "--dry-run").stdout.splitlines() == [
        f"added    {BASE}new/",
        f"removed  {BASE}gone",
        f"redated  {BASE}a.html  2024-02-01 -> 2024-01-01",
    ]


def test_it_writes_only_the_report(project):
    project.write({"site/index.html": "<p>Home"})
    run(project, "build", "--dry-run", "--ledger", "ledger.json", "--report", "report.json")
    assert {path.name for path in project.folder.rglob("*")} == {"site", "index.html", "report.json"}
    assert json.loads(project.read("report.json"))["totals"]["listed"] == 1


@pytest.mark.parametrize("flags", [(), ("--max-urls", 1, "--gzip"), ("--formats", "txt", "--max-urls", 1)])
def test_after_a_build_nothing_would_change(project, flags):
    project.write({"site/é.html": modified("2024-01-01T10:00:00.5"), "site/b.html": "<p>B"})
    run(project, "build", "--timezone", "Asia/Tehran", *flags)
    assert run(project, "build", "--timezone", "Asia/Tehran", *flags, "--dry-run").stdout == ""


def test_a_merge_is_compared_with_the_last_merge(project):
    project.write({"site/a/sitemap.xml": dated(**{"a/": ""})})
    run(project, "merge")
    published = project.published()
    project.write({"site/b/sitemap.xml": dated(**{"b/": ""})})
    assert run(project, "merge", "--dry-run").stdout == f"added    {BASE}b/\n"
    assert project.published() == published


def test_a_broken_sitemap_does_not_stop_it(project):
    project.write({"site/index.html": "<p>Home", "site/sitemap.xml": "<urlset><url>"})
    done = run(project, "build", "--dry-run")
    assert done.stdout == f"added    {BASE}\n"
    assert "every page counts as added" in done.stderr


def test_strict_fails_it_as_it_would_the_build(project):
    project.write({"site/index.html": "<meta http-equiv=refresh content='0; url=https://example.net/'>"})
    assert "nothing-listed" in run(project, "build", "--dry-run", "--strict", status=1).stderr
